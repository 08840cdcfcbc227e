"""Dashboard processes behind nginx, set up as docs/hosting.md says, on this machine's loopback.

The command and the configuration are read from that page, so what is measured is what it says.
"""

import re
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.server import HOST, ROOT, Server, free_port, running, serve

NGINX = ("nginx", "/usr/sbin/nginx")
BASE_PATH = "/craps"
COMMAND = (sys.executable, "-c", "from craps_ui.launch import main; main()")
EXAMPLE_HOST, FIRST_PORT, SECOND_PORT = "example.org", "8501", "8502"
BALANCER_PORT = "8500"

# What Debian's nginx.conf provides on two cores, in one process that writes only to its folder.
NGINX_FRAME = """
daemon off;
master_process off;
pid nginx.pid;
error_log stderr crit;
events { worker_connections 1536; }
http {
    access_log off;
    client_body_temp_path body;
    fastcgi_temp_path fastcgi;
    proxy_temp_path proxy;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    include craps.conf;
}
"""
# What a host's own server block may hold already, and the documented location has to survive.
HOSTS_OWN_HEADER = "Strict-Transport-Security"
EXISTING_SITE = rf"""
    add_header {HOSTS_OWN_HEADER} "max-age=0" always;
    location ~* \.(js|css)$ {{ return 404; }}
    location / {{ return 404; }}
"""


@dataclass(frozen=True)
class Cluster:
    """A running nginx and the dashboards behind it."""

    host: str
    port: int
    processes: tuple[Server, ...]
    base_path: str = BASE_PATH

    @property
    def url(self) -> str:
        """The dashboard's public address, without a final slash."""
        return f"http://{self.host}:{self.port}{self.base_path}"


@contextmanager
def cluster(processes: int = 2, host: str = HOST, embedded: bool = False) -> Iterator[Cluster]:
    """Start them all. nginx gives each visitor without a cookie the next process in turn.

    `host` is a name of loopback. `embedded` adds what the page asks for in another site's frame.
    """
    program = next(filter(None, map(shutil.which, NGINX)), None)
    if program is None:
        raise SystemExit("This needs nginx, which is not on the PATH.")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        started = [
            stack.enter_context(dashboard(free_port(), host, embedded)) for _ in range(processes)
        ]
        port, ports = free_port(), [process.port for process in started]
        (folder / "craps.conf").write_text(_configuration(host, port, ports, embedded))
        (folder / "nginx.conf").write_text(NGINX_FRAME)
        command = [program, "-p", str(folder), "-c", "nginx.conf"]
        stack.enter_context(running(command, port, folder))
        yield Cluster(host, port, tuple(started))


def dashboard(
    port: int, host: str = HOST, embedded: bool = False
) -> AbstractContextManager[Server]:
    """One process, started with the documented flags."""
    line = _changed(documented("behind nginx", "sh"), {EXAMPLE_HOST: host, FIRST_PORT: str(port)})
    if embedded:
        line += documented("course page", "text")
    _, *flags = shlex.split(line.replace("\\\n", " "))
    return serve([*COMMAND, *flags], port)


def documented(heading_end: str, language: str) -> str:
    """The one block in this language under the heading that ends in these words."""
    page = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    section = page.split(f"{heading_end}\n")[1].split("\n## ")[0]
    (block,) = re.findall(rf"```{language}\n(.*?)```", section, re.DOTALL)
    return str(block)


def _configuration(host: str, port: int, ports: Sequence[int], embedded: bool) -> str:
    lines = []
    for line in documented("behind nginx", "nginx").splitlines():
        if FIRST_PORT in line:
            lines += [line.replace(FIRST_PORT, str(each)) for each in ports]
        elif SECOND_PORT not in line:
            lines.append(line)
    changes = {
        EXAMPLE_HOST: host,
        f":{BALANCER_PORT};": f":{free_port()};",
        "listen 80;": f"listen {HOST}:{port};{EXISTING_SITE}",
    }
    if embedded:
        changes["SameSite=Lax"] = documented("course page", "nginx").strip()
    return _changed("\n".join(lines), changes)


def _changed(text: str, changes: dict[str, str]) -> str:
    for old, new in changes.items():
        if old not in text:
            raise LookupError(f"docs/hosting.md no longer has {old!r} where it is expected.")
        text = text.replace(old, new)
    return text

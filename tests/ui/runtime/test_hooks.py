"""What the hooks into Streamlit promise, on a real server."""

import ast
import asyncio
import socket
import sys
import time
from pathlib import Path

import pytest

import craps_ui
from benchmarks.server import HOST, serve
from benchmarks.visitor import visit
from craps_ui.runtime import hooks

PUBLIC = {"streamlit", "streamlit.delta_generator", "streamlit.web"}
# The server notes in its log each piece of input that is freed.
WATCHED_STREAMLIT = """
import os, sys, weakref, streamlit.web.cli
os.dup2(os.open(sys.argv.pop(1), os.O_WRONLY | os.O_CREAT), 2)
from craps_ui.shell.held_input import Upload
make = Upload.__init__
def watched(self, data, *rest):
    make(self, data, *rest)
    weakref.finalize(self, print, "freed", data, file=sys.stderr)
Upload.__init__ = watched
streamlit.web.cli.main()
"""
FLAGS = ["--server.disconnectedSessionTTL", "1", "--server.enableXsrfProtection", "false"]


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    log = tmp_path_factory.mktemp("server") / "log"
    with serve([sys.executable, "-c", WATCHED_STREAMLIT, str(log), "run", "app.py", *FLAGS]) as it:
        yield it, log


def test_no_other_module_reaches_into_streamlit():
    reaching = {
        path.name
        for path in Path(craps_ui.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom)
        and node.module.startswith(("streamlit", "starlette"))
        and node.module not in PUBLIC
    }
    assert reaching == {Path(hooks.__file__).name}


def test_an_idle_server_frees_what_a_departed_visitor_pasted_and_an_aborted_upload_is_quiet(
    watched,
):
    server, log = watched

    async def paste_and_leave():
        async with visit(server, "rolls", "") as visitor:
            await visitor.rerun()
            await visitor.edit("roll_text", "3 4 5 6")
            with socket.create_connection((HOST, server.port)) as upload:
                upload.sendall(
                    f"PUT /_stcore/upload_file/{visitor.session}/a HTTP/1.1\r\nHost: {HOST}\r\n"
                    "Content-Type: multipart/form-data; boundary=x\r\n"
                    "Content-Length: 9999\r\n\r\n--x\r\n".encode()
                )
                await visitor.rerun()
            assert "freed" not in log.read_text()

    asyncio.run(paste_and_leave())
    deadline = time.monotonic() + 20
    while "freed 3 4 5 6" not in log.read_text() and time.monotonic() < deadline:
        time.sleep(0.1)
    assert "freed 3 4 5 6" in log.read_text()
    assert "Traceback" not in log.read_text()


@pytest.mark.parametrize(
    ("path", "opened", "said"),
    [
        ("compar", "compare", "nearest one: Fair vs loaded"),
        ("Lengths", "lengths", "nearest one: Game lengths"),
        ("nonsense", "", "first one: Set up a run"),
    ],
)
def test_an_address_that_is_no_page_says_so_and_keeps_its_settings(watched, path, opened, said):
    async def arrive():
        async with visit(watched[0], path, "games=77") as visitor:
            await visitor.rerun()
            return visitor

    visitor = asyncio.run(arrive())
    (warning,) = (each.replace("\\", "") for each in visitor.warnings)
    assert f"/{path}" in warning
    assert said in warning
    assert visitor.control("menu")["here"] == opened
    assert visitor.control("games")["value"] == "77"

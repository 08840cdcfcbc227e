"""The wheel, installed outside the checkout, is the whole product."""

import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import Distribution
from pathlib import Path

import psutil
import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from playwright.sync_api import expect

from benchmarks.server import HOST, ROOT, free_port, running
from craps_core import __version__
from tests.browser.acting import answer, button, ready


def read(name):
    return (ROOT / name).read_text("utf-8")


PINS = [Requirement(line) for line in read("requirements.txt").splitlines() if line[0] != "#"]


def python(*arguments, cwd, executable=sys.executable):
    """What a Python command prints. It must succeed."""
    done = subprocess.run([executable, *arguments], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def folder(name, prefix):
    return Path(sysconfig.get_path(name, "venv", {"base": prefix, "platbase": prefix}))


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """A new environment with the wheel, built from the source archive, and borrowed libraries."""
    work = tmp_path_factory.mktemp("wheel")
    prefix = work / "environment"
    python("-m", "build", "--no-isolation", "--outdir", work, ROOT, cwd=work)
    venv.create(prefix, symlinks=True)
    (wheel,) = work.glob("*.whl")
    python("-m", "pip", "--python", prefix, "install", "--no-index", "--no-deps", wheel, cwd=work)
    (folder("purelib", prefix) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return prefix


@pytest.fixture(scope="module")
def installed(prefix):
    (distribution,) = Distribution.discover(path=[str(folder("purelib", prefix))])
    return distribution


def test_metadata_has_the_version_and_the_runtime_requirements(installed):
    assert installed.version == __version__
    assert set(map(Requirement, installed.requires)) == set(PINS)


def test_each_supported_python_gets_one_version_of_every_library(installed):
    allowed = SpecifierSet(installed.metadata["Requires-Python"])
    minors = [minor for minor in range(30) if f"3.{minor}" in allowed]
    assert f"(3, {minors[0]}) <= sys.version_info < (3, {minors[-1] + 1})" in read("Makefile")
    assert f"Python 3.{minors[0]} to 3.{minors[-1]}" in read("docs/hosting.md")
    for python_version in (f"3.{minor}" for minor in minors):
        machine = {"python_version": python_version}
        names = [pin.name for pin in PINS if not pin.marker or pin.marker.evaluate(machine)]
        assert sorted(names) == sorted({pin.name for pin in PINS})


def test_help_and_version_speak_of_this_program(prefix, tmp_path):
    program = folder("scripts", prefix) / "craps-dashboard"
    version = python("--version", cwd=tmp_path, executable=program)
    assert version == f"craps-dashboard {__version__}\n"
    help_text = python("--help", cwd=tmp_path, executable=program)
    assert help_text.startswith("usage: craps-dashboard")
    assert "--server.address" in help_text


def test_only_two_packages_are_installed(installed):
    top_level = {file.parts[0] for file in installed.files} - {".."}
    assert top_level == {"craps_core", "craps_ui", f"craps_dashboard-{__version__}.dist-info"}


def test_every_source_file_is_installed(installed):
    files = {file.as_posix() for file in installed.files}
    for package, place in [("craps_core", ""), ("craps_ui", ""), ("pages", "craps_ui/site/")]:
        sources = [path for path in (ROOT / package).rglob("*.*") if path.suffix != ".pyc"]
        assert sources
        assert {place + path.relative_to(ROOT).as_posix() for path in sources} <= files


def test_the_installed_code_is_what_runs(prefix, tmp_path):
    code = "import craps_core as c, craps_ui as u; print(c.__file__, u.__file__, sep='\\n');"
    code += "print(c.solve(c.Dice(), c.Rules.named('casino')).win)"
    output = python("-c", code, cwd=tmp_path, executable=folder("scripts", prefix) / "python")
    core, interface, win = output.splitlines()
    assert Path(core).is_relative_to(prefix)
    assert Path(interface).is_relative_to(prefix)
    assert win == "244/495"


def test_a_type_checker_sees_the_types_of_the_core(prefix, tmp_path):
    code = "from craps_core import games_needed; reveal_type(games_needed(0.5, 0.01))"
    target = folder("scripts", prefix) / "python"
    output = python("-m", "mypy", "--python-executable", target, "-c", code, cwd=tmp_path)
    assert 'Revealed type is "int"' in output


def test_the_command_serves_a_themed_deep_link_from_any_folder(prefix, visit, tmp_path):
    themes = tomllib.loads(read(".streamlit/config.toml"))["theme"]
    port = free_port()
    program = str(folder("scripts", prefix) / "craps-dashboard")
    command = [program, "--server.port", str(port), "--server.headless", "true"]
    with running(command, port, cwd=tmp_path) as server:
        sockets = psutil.Process(server.pid).net_connections()
        assert {s.laddr for s in sockets if s.status == psutil.CONN_LISTEN} == {(HOST, port)}

        for scheme in ("dark", "light"):
            page = visit(f"{server.url}/lengths?games=12345", color_scheme=scheme)
            expect(page.get_by_role("heading", level=1)).to_have_text("How long does a game last?")
            expect(page.get_by_text("12,345 games played")).to_be_visible()
            expect(page.locator(".st-key-share")).to_contain_text(f"{server.url}/lengths?")
            expect(page.get_by_test_id("stVegaLiteChart").first).to_be_visible()
            expect(page.get_by_test_id("stException")).to_have_count(0)
            app = page.get_by_test_id("stApp")
            expect(app).to_have_css("background-color", rgb(themes[scheme]["backgroundColor"]))
            expect(app).to_have_css("color", rgb(themes[scheme]["textColor"]))

        page.goto(f"{server.url}/class?games=10")
        button(page, "Start a class").click()
        expect(page.locator(".invitation b")).to_be_visible()
        button(visit(ready(page).url), "Play the rest").click()
        expect(answer(page)).to_contain_text("1 has thrown")
        page.goto(f"{server.url}/class?class_page=guide")
        expect(page.locator(".st-key-guide")).to_contain_text("Start a class")


def test_the_installed_code_reads_in_a_child(prefix, tmp_path):
    code = "from functools import partial; from craps_ui.runtime import child;"
    code += "from craps_ui.shared import readers;"
    code += "work = partial(readers.slim_rolls, '3-4 1-2', '', readers.Corrections());"
    code += "read = child.attempt_in_child(work);"
    code += "print(read.result.log.rolls)"
    assert (
        python("-c", code, cwd=tmp_path, executable=folder("scripts", prefix) / "python") == "2\n"
    )


def rgb(colour):
    return f"rgb{tuple(bytes.fromhex(colour.removeprefix('#')))}"

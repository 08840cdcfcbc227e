import doctest
import re
from pathlib import Path

import pytest

import craps_core
from craps_ui.link import parameters

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
MANUAL = "\n".join(page.read_text("utf-8") for page in DOCS.glob("*.md"))


@pytest.mark.parametrize(
    "name", [p.name for p in DOCS.glob("*.md") if "```pycon" in p.read_text("utf-8")]
)
def test_the_examples_run(name):
    result = doctest.testfile(str(DOCS / name), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_public_names_are_the_documented_ones():
    imports = re.findall(r"from craps_core import (.+)", MANUAL)
    assert set(", ".join(imports).split(", ")) == set(craps_core.__all__)


def test_every_link_parameter_is_documented():
    tables = "\n".join(line for line in MANUAL.splitlines() if line.startswith("|"))
    assert [each.name for each in parameters.ALL if f"`{each.name}`" not in tables] == []


@pytest.mark.parametrize("page", [ROOT / "README.md", *DOCS.glob("*.md")], ids=lambda p: p.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []

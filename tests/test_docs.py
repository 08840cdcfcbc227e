import doctest
import re
from pathlib import Path

import pytest

import craps_core
from craps_ui.link import parameters
from craps_ui.link.parameters.strategy_form import OPTIONS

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


def row_of(page, name):
    lines = (DOCS / page).read_text("utf-8").splitlines()
    return next(line for line in lines if line[:1] == "|" and f"`{name}`" in line.split("|")[1])


@pytest.mark.parametrize(
    ("page", "name", "values"),
    [
        *(("bets.md", word, option.values) for word, option in OPTIONS.items()),
    ],
)
def test_every_word_of_a_choice_is_documented(page, name, values):
    row = row_of(page, name)
    assert [value for value in values if not value.isdigit() and f"`{value}`" not in row] == []


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [ROOT / "README.md", *DOCS.glob("*.md")], ids=lambda p: p.name)
def test_links_between_pages_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)

"""Copy table, pasted as a document and as a sheet would take it."""

from playwright.sync_api import expect

from tests.browser.acting import button, ready

CELLS = "table => [...table.rows].map(row => [...row.cells].map(cell => cell.innerText))"
TARGETS = """() => document.body.insertAdjacentHTML("beforeend",
  '<textarea id="sheet"></textarea><div id="document" contenteditable></div>')"""


def test_a_table_pastes_as_it_is_shown(server, visit):
    kept = "kept_a=100~2~casino~1,1,1,1,1,1~~~Mine"
    page = ready(visit(f"{server.url}/compare?games=1000&{kept}", width=390, touch=True))
    page.evaluate(TARGETS)
    sheet, document = page.locator("#sheet"), page.locator("#document")
    tables, buttons = page.locator(".table table"), page.locator(".is-copyTable button")
    expect(buttons).to_have_text(["Copy table"] * 2)
    for number in range(2):
        shown = tables.nth(number).evaluate(CELLS)
        buttons.nth(number).tap()
        expect(button(page, "Copied").last).to_be_visible()
        for target in (sheet, document):
            target.press("Control+A")
            target.press("Control+V")
        assert document.locator("table").last.evaluate(CELLS) == shown
        lines = [line.split("\t") for line in sheet.input_value().split("\n")]
        assert lines == [[cell.replace("\n", " ") for cell in row] for row in shown]

    # A sheet must take a minus for a minus, and a user's text for text.
    cells = tables.last.locator("td")
    for number, text in enumerate(("=1+1", "−3.5%")):
        cells.nth(number).evaluate("(cell, text) => { cell.textContent = text }", text)
    buttons.last.tap()
    sheet.press("Control+A")
    sheet.press("Control+V")
    assert sheet.input_value().split("\n")[1].startswith("'=1+1\t-3.5%\t")

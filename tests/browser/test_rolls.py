"""Entering rolls in a real browser, over a slow link."""

import re

import pytest
from playwright.sync_api import expect

from craps_core.rolls import MAX_BYTES
from tests.browser.acting import answer, button, choose_file, control, query_of, ready


@pytest.mark.parametrize("touch", [False, True], ids=["keyboard", "phone"])
def test_a_tally_typed_at_half_a_second_a_box(slow_server, visit, touch):
    page = ready(visit(f"{slow_server.url}/rolls", 390 if touch else 1366, touch=touch))
    button(page, "Type a tally").click()
    counts = ["21", "19", "20", "22", "18", "23"]
    boxes = [page.get_by_label(f"Face {face}", exact=True) for face in range(1, 7)]
    boxes[0].click()
    for box, count in zip(boxes, counts, strict=True):
        assert "bias" not in answer(page).inner_text()
        if touch:
            box.tap()
        page.keyboard.type(count)
        page.wait_for_timeout(500)
        if not touch or box is boxes[-1]:
            page.keyboard.press("Enter" if touch else "Tab")
    expect(answer(page)).to_contain_text("No sign of bias in 123 rolls")
    ready(page)
    assert [box.input_value() for box in boxes] == counts


def test_pasted_rolls_and_then_use_these_dice(slow_server, visit):
    page = ready(visit(f"{slow_server.url}/rolls"))
    box, use = control(page, "roll_text").locator("textarea"), button(page, "Use these dice")
    for counts in ("23,12,18,23,16,18", "31,42,53,64,75,86"):
        box.fill(counts)
        use.click()
        expect(page).to_have_url(re.compile(counts.replace(",", "(,|%2C)")))
    assert query_of(ready(page).url)["die1"] == box.input_value() == counts


def test_taps_on_the_table_all_count_and_a_huge_paste_leaves_the_page_working(slow_server, visit):
    page = ready(visit(f"{slow_server.url}/rolls", 390, touch=True))
    box = control(page, "roll_text").locator("textarea")
    box.fill("red,blue\n" + "1,2\n3,4\n6,5\n2,2\n" * 5)
    expect(answer(page)).to_contain_text("in 20 rolls")
    for place, role in (("column 1", "Ignore"), ("row 2", "Ignore"), ("column 2", "Rolls")):
        page.locator(f'[data-place="{place}"]').select_option(label=role)
    expect(page.get_by_text("Read 19 rolls of one die from column 2")).to_be_visible()
    expect(ready(page).locator('.own-table td[data-use="rolls"]')).to_have_count(19)
    # Laying out so much text would take longer than the rest of the test.
    box.evaluate(
        """box => {
            Object.defineProperty(box, "value", { value: "7 ".repeat(15e6), configurable: true });
            box.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste" }));
        }"""
    )
    expect(page.get_by_text("more than 5 MB of text, so it was not used")).to_be_visible()
    button(page, "Take back my choices").tap()
    expect(answer(page)).to_contain_text("in 20 rolls")


def test_the_browser_takes_what_the_core_takes_and_says_why_not(server, visit):
    page = ready(visit(f"{server.url}/rolls"))
    button(page, "Upload").click()
    not_uploaded = page.get_by_text("A file may hold at most 5 MB")
    # The server counts a few hundred bytes of wrapping towards its own limit.
    choose_file(page, "good.txt", b"1-2\n3-4\n6-5\n".ljust(MAX_BYTES - 1000))
    expect(answer(page)).to_contain_text("in 3 rolls")
    expect(not_uploaded).to_be_hidden()
    choose_file(page, "huge.txt", b"7\n" * MAX_BYTES)
    expect(not_uploaded).to_be_visible()
    ready(page)
    expect(answer(page)).to_contain_text("in 3 rolls")
    choose_file(page, "next.txt", b"1-2\n3-4\n")
    expect(answer(page)).to_contain_text("in 2 rolls")
    expect(not_uploaded).to_be_hidden()

from playwright.sync_api import expect

from tests.browser.acting import CHART, answer, button, control, download, query_of, ready


def test_a_result_typed_without_waiting_on_a_slow_link(slow_server, visit):
    page = ready(visit(f"{slow_server.url}/check", 390, touch=True))
    expect(page.get_by_text("Fill in both boxes")).to_be_visible()
    page.get_by_role("textbox", name="Games it played").fill("10000")
    page.get_by_role("textbox", name="Games it won").tap()
    page.keyboard.type("4950\n")
    verdict = page.get_by_text("a correct program could well give this result")
    expect(verdict).to_be_visible()
    assert query_of(ready(page).url)["my_wins"] == "4950"
    ready(page.reload() and page)
    expect(verdict).to_be_visible()
    page.get_by_role("textbox", name="Games it won").fill("many")
    page.keyboard.press("Enter")
    expect(control(page, "my_wins_typed")).to_contain_text("must be a whole number")
    expect(verdict).to_have_count(0)


def test_a_class_on_a_phone(slow_server, visit):
    page = ready(visit(f"{slow_server.url}/check?whose=class", 390, touch=True))
    rows = "Name;Games;Wins\nStudent 2;10000;4926\nStudent 10;10000;5011\n<b>Student</b>;100;0"
    page.locator("textarea").fill(rows)
    button(page, "Upload").tap()
    expect(page.locator("input[type=file]")).to_be_attached()
    button(page, "Paste").tap()
    expect(answer(page)).to_contain_text("3 results with 20,100 games in all")
    labels = page.locator(f"{CHART} .role-axis-label text").filter(has_text="Student")
    expect(labels).to_have_text(["Student 2", "Student 10", "<b>Student</b>"])
    expect(page.locator(f"{CHART} .mark-symbol.role-mark path")).to_have_count(3)
    assert page.locator(".table").evaluate("table => table.scrollWidth <= table.clientWidth")
    assert list(download(ready(page), "class")["Verdict"]) == ["Fits", "Fits", "Does not fit"]

    button(page, "Upload").tap()
    file = {"name": "class.csv", "mimeType": "text/csv", "buffer": b"Games,Wins\n100,49\n100,52"}
    page.locator("input[type=file]").set_input_files(file)
    expect(answer(page)).to_contain_text("2 results with 200 games in all")

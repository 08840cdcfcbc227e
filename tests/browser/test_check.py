from playwright.sync_api import expect

from tests.browser.acting import CHART, answer, button, control, download, query_of, ready


def test_a_result_typed_without_waiting_on_a_slow_link(slow_server, visit):
    page = ready(visit(f"{slow_server.url}/check", 390, touch=True))
    expect(page.get_by_text("Enter the games and the wins")).to_be_visible()
    page.get_by_role("textbox", name="Games played").fill("20000")
    page.get_by_role("textbox", name="Games won").tap()
    page.keyboard.type("Won 4950 out of 10000\n")
    verdict = page.get_by_text("A correct program could well give this result")
    expect(verdict).to_be_visible()
    expect(page.get_by_role("textbox", name="Games played")).to_have_value("10,000")
    expect(page.get_by_role("textbox", name="Games won")).to_have_value("4,950")
    expect(page.locator(CHART).get_by_text("Your result")).to_be_visible()
    assert query_of(ready(page).url)["my_wins"] == "4950"
    ready(page.reload() and page)
    expect(verdict).to_be_visible()
    page.get_by_role("textbox", name="Games won").fill("many")
    page.keyboard.press("Enter")
    expect(control(page, "my_wins_typed")).to_contain_text("must be a whole number")
    expect(verdict).to_have_count(0)


def test_a_class_on_a_phone(slow_server, visit):
    page = ready(visit(f"{slow_server.url}/check?whose=class", 390, touch=True))
    rows = "Name;Games;Wins\nStudent 2;10000;4926\nStudent 10;10000;5011\n<b>A</b>;100;0"
    page.locator("textarea").fill(rows)
    button(page, "Upload").tap()
    expect(page.locator("input[type=file]")).to_be_attached()
    button(page, "Paste").tap()
    expect(answer(page)).to_contain_text("1 of 3 results is too far out")
    labels = page.locator(f"{CHART} .role-axis-label text").filter(has_not_text="%")
    expect(labels).to_have_text(["Student 2", "Student 10", "<b>A</b>"])
    expect(page.locator(f"{CHART} .mark-symbol.role-mark path")).to_have_count(3)
    assert page.locator(".table").evaluate("table => table.scrollWidth <= table.clientWidth")
    assert list(download(ready(page), "class")["Verdict"]) == ["Fits", "Fits", "Does not fit"]
    page.get_by_label("Role of row 4").select_option("ignore")
    expect(answer(page)).to_contain_text("Each of the 2 results could be right")

    button(page, "Upload").tap()
    file = {"name": "class.csv", "mimeType": "text/csv", "buffer": b"Games,Wins\n100,49"}
    page.locator("input[type=file]").set_input_files(file)
    expect(answer(page)).to_contain_text("The result could be right")

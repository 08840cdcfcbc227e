"""Quick hands, a slow link, a restart and a strict browser lose nothing that a visitor did."""

from playwright.sync_api import expect

from benchmarks.server import free_port, serve
from tests.browser.acting import (
    answer,
    box,
    button,
    choose_file,
    control,
    messages_sent,
    nudge,
    open_share,
    query_of,
    ready,
    settings_line,
    spot,
    weight,
    with_typed_settings,
)

KEPT = "kept_a=100~2~casino~1,1,1,1,1,1~~~One&kept_b=100~3~casino~1,1,1,1,1,1~~~Two"
WATCH_PRINTING = """() => { window.print = () => window.printed = [
  document.querySelector(".answer").innerText, document.querySelectorAll("svg.marks").length] }"""
# As Safari does past its limit.
LIMIT_HISTORY = """for (const name of ["pushState", "replaceState"]) {
  const change = History.prototype[name];
  History.prototype[name] = function (...all) {
    if (window.isLimited) throw new DOMException("Too many calls", "SecurityError");
    change.apply(this, all);
  };
}"""


def drag(page, track, share):
    page.mouse.move(*spot(track, 0.17))
    page.mouse.down()
    page.mouse.move(*spot(track, share), steps=6)
    page.mouse.up()


def shown_weights(page):
    return ",".join(control(page, "dice").locator(".weight > b").all_inner_texts())


def test_quick_hands_on_a_slow_link(slow_server, visit):
    page = with_typed_settings(visit(f"{slow_server.url}/?{KEPT}"))
    drag(page, weight(page, 1).locator(".track"), 0.5)
    drag(page, control(page, "games").locator(".track"), 0.1)
    first = query_of(ready(page).url)["die1"]
    assert first == shown_weights(page) != "1,1,1,1,1,1"

    page.get_by_text("Load the second die differently").click()
    weight(page, 6).get_by_role("button", name="heavier").click()
    query = query_of(ready(page).url)
    assert (query["die1"], query["die2"]) == (first, f"{first}.1")

    page.get_by_role("button", name="Remove").first.dblclick()
    assert [name for name in query_of(ready(page).url) if "kept" in name] == ["kept_b"]

    before = page.url
    box(page, "Any number of games").press_sequentially("7")
    page.go_back()
    assert ready(page).url == before

    page.evaluate(WATCH_PRINTING)
    button(page, "1 and 6 ×2").click()
    open_share(page)
    button(page, "Print or save as PDF").click()
    words, charts = page.wait_for_function("window.printed").json_value()
    assert ("43.90%" in words, charts) == (True, 1)


def test_edits_while_the_server_is_down_and_pasted_rolls_outlive_it(visit):
    port = free_port()
    with serve(port=port) as server:
        page, pasted, uploaded = (ready(visit(f"{server.url}/{r}")) for r in ("", "rolls", "rolls"))
        pasted.locator("textarea").fill("red,blue\n1,2\n3,4\n6,5\n2,2")
        pasted.keyboard.press("Tab")
        ready(pasted).get_by_label("Role of row 5").select_option("ignore")
        expect(answer(ready(pasted))).to_contain_text("3 rolls")
        button(uploaded, "Upload").click()
        choose_file(uploaded, "mine.csv", b"red,blue\n1,2\n3,4\n")
        expect(answer(uploaded)).to_contain_text("2 rolls")
    expect(page.get_by_text("The connection is down")).to_be_visible()
    for face in (1, 2, 3):
        drag(page, weight(page, face).locator(".track"), 0.2 * face + 0.2)
    meant = shown_weights(page)
    assert len({*meant.split(",")}) == 4
    with serve(port=port):
        expect(settings_line(page)).to_contain_text(meant.replace(",", ", "))
        expect(uploaded.get_by_text("Please enter the file mine.csv again")).to_be_visible()
        pasted.reload()
        expect(answer(pasted)).to_contain_text("3 rolls")
        expect(pasted.locator("textarea")).to_have_value("red,blue\n1,2\n3,4\n6,5\n2,2")


def test_the_address_catches_up_and_back_sends_one_message(server, visit):
    page = visit("about:blank")
    page.add_init_script(LIMIT_HISTORY)
    sent = messages_sent(page)
    page.goto(f"{server.url}/?die1=10,1,1,1,1,1")
    ready(page).evaluate("window.isLimited = true")
    for face, word in ((2, "lighter"), (1, "heavier")):
        weight(page, face).get_by_role("button", name=word).click()
    assert query_of(ready(page).url) == {"die1": "10,1,1,1,1,1"}
    page.evaluate("window.isLimited = false")
    page.wait_for_url("**die1=11,0.9,1,1,1,1*")
    nudge(page, "games")
    ready(page)
    sent.clear()
    page.go_back()
    expect(settings_line(ready(page))).to_contain_text("100,000 games")
    assert len(sent) == 1

from tests.browser.acting import answer, control, ready

LEFT_BEHIND = "[localStorage.length, history.length, matchMedia('print').matches]"


def test_a_tab_that_is_lent_again_remembers_nothing(server, tabs):
    with tabs.visit(f"{server.url}/rolls") as first:
        before = ready(first).evaluate(LEFT_BEHIND)
        control(first, "roll_text").locator("textarea").fill("1-2\n3-4\n")
        answer(first).get_by_text("2 rolls").wait_for()
        first.evaluate("localStorage.key = 1, history.pushState(0, ''), history.pushState(0, '')")
        first.emulate_media(media="print")
    with tabs.visit(f"{server.url}/rolls") as second:
        assert second is first
        assert ready(second).evaluate(LEFT_BEHIND) == before
        assert control(second, "roll_text").locator("textarea").input_value() == ""

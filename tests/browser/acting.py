"""What a visitor does and sees, for all browser tests."""

import io
from urllib.parse import parse_qsl, urlsplit

import pandas as pd
from playwright.sync_api import expect

from benchmarks.server import IDLE

CHART = "[data-testid=stVegaLiteChart] svg.marks"
SHARE = ".st-key-share code"
CLOSED_FOLDS = ".fold[aria-expanded=false]"


def ready(page):
    """Wait until the server has answered every edit, and the page is complete."""
    # This looks on every frame, where waiting for a selector soon looks only twice a second.
    done = f"[data-edits=settled] {IDLE}:not(:has([data-stale=true])):has({SHARE})"
    page.wait_for_function("done => document.querySelector(done) !== null", arg=done)
    return page


def answer(page):
    return page.locator(".answer").first


def settings_line(page):
    return page.locator(".settings-line").first


def control(page, key):
    return page.locator(f".st-key-{key} craps-control")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def weight(page, face):
    """A face's row in the dice editor."""
    return control(page, "dice").locator(".weight").nth(face - 1)


def felt(page):
    return page.locator(".felt")


def choose_dice(page, name):
    if not button(page, name).is_visible():
        button(page, "Other dice").click()
    button(page, name).click()


def nudge(page, key, direction="ArrowRight"):
    control(page, key).locator("input[type=range]").first.press(direction)


def menu(page, title):
    links = page.locator("nav a").filter(has_text=title)
    if not links.locator("visible=true").count():
        page.locator("nav .more").click()
    links.locator("visible=true").click()


def open_share(page):
    if not control(page, "share").is_visible():
        button(page, "Share").click()


def unfold(page, title):
    page.locator(".fold").filter(has_text=title).click()


def with_typed_settings(page):
    """Open the panel's fold."""
    if not control(ready(page), "rules").is_visible():
        unfold(page, "Rules, second die")
        control(page, "rules").wait_for()
    return ready(page)


def messages_sent(page):
    """A list that grows with each message to the server. Call it before the page is opened."""
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(data)))
    return sent


def open_every_fold(page):
    """Those inside others too. All at once, because one that opens moves those below it."""
    while ready(page).locator(CLOSED_FOLDS).evaluate_all("all => all.map(f => f.click()).length"):
        pass
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
    expect(page.locator(CHART)).to_have_count(page.get_by_test_id("stVegaLiteChart").count())


def choose_file(page, name, data):
    file = {"name": name, "mimeType": "text/plain", "buffer": data}
    page.locator("input[type=file]").set_input_files(file)


def query_of(url):
    return dict(parse_qsl(urlsplit(url).query))


def copy_link(page, key="share"):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("navigator.clipboard.writeText('')")
    open_share(page)
    control(page, key).get_by_role("button").first.click()
    page.wait_for_function("() => document.body.dataset.edits === 'settled'")
    expect(control(page, key).get_by_role("button").first).to_have_text("Copied")
    page.keyboard.press("Escape")
    return page.evaluate("navigator.clipboard.readText()")


def download(page, name):
    with page.expect_download() as started:
        control(page, f"download_{name}").get_by_role("button").click()
    return pd.read_csv(io.BytesIO(started.value.path().read_bytes()))


def spot(locator, share=0.5):
    """The point this far along an element, scrolled into view."""
    # Unlike Playwright's way, this keeps it from under a phone's chart.
    locator.evaluate("e => (e.querySelector('input') ?? e).scrollIntoView({block: 'nearest'})")
    box = locator.bounding_box()
    return box["x"] + share * box["width"], box["y"] + box["height"] / 2


def finger(page):
    """Sends a real finger's events: Chromium decides for itself what gesture they make."""
    session = page.context.new_cdp_session(page)

    def send(kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    return send


def drag(send, start, end, steps=8):
    """Put a finger down and move it, without lifting it."""
    send("touchStart", start)
    for step in range(1, steps + 1):
        send("touchMove", [a + (b - a) * step / steps for a, b in zip(start, end, strict=True)])


def swipe(page, start, end, steps=8):
    drag(send := finger(page), start, end, steps)
    page.wait_for_timeout(120)  # A finger at rest does not fling the page.
    send("touchEnd")


def box(page, name):
    return page.get_by_role("textbox", name=name)

"""One run: the edits, the menu, the page, and the receipt."""

from craps_ui.edits.actions import action, call_of
from craps_ui.edits.protocol import receipt
from craps_ui.link.routes import HOME
from craps_ui.runtime.neighbours import gathering
from craps_ui.runtime.scheduler import rest_seconds, turn
from craps_ui.shell import browser, navigation, sharing
from craps_ui.shell.browser.scripts import connect
from craps_ui.shell.state import catch_up, one_run_at_a_time, open_address, visit


def run_requested_page() -> None:
    """Apply the visitor's edits, and run the page to which they lead."""
    navigation.register_pages()
    with one_run_at_a_time(), turn(visit().own_seed, visit().route), gathering():
        requested = navigation.requested_page()
        route, now = requested.url_path or HOME, visit()
        catch_up(log := connect(), route)
        # Until the scripts own the history, Streamlit would add its own steps to it.
        if route != now.route and log:
            navigation.switch_page()
        now.root = now.root or sharing.guess_root()
        sharing.note_result()
        navigation.menu()
        try:
            if route == now.route:
                requested.run()
            else:
                navigation.draw_page()
            now.edits.raise_fault()
        except Exception:
            _receipt()
            raise
        _receipt()


@action
def _correct_root(root: str) -> None:
    visit().root = root


def _receipt() -> None:
    """Confirm the edits. It comes last, so it also tells the browser that the page is complete."""
    now = visit()
    browser.show(
        "receipt",
        "receipt",
        **receipt(now.edits.progress, now.address),
        rest=round(1000 * rest_seconds()),
        url=sharing.share_url(),
        root=now.root,
        calls={"open": call_of(open_address), "root": call_of(_correct_root)},
    )

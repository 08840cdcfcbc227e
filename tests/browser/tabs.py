"""Visitors' tabs. Most of a page's load is Streamlit's scripts, which a used tab has compiled."""

from collections import defaultdict
from contextlib import contextmanager

USUAL_TIMEOUT_MS = 30_000
USUAL_MEDIA = {"media": "null", "color_scheme": "light", "reduced_motion": "null"}


class Tabs:
    """Lends tabs that share nothing. Those on the `lasting` servers are wiped and lent again.

    A test that needs an empty cache, or adds scripts, routes or listeners, starts at about:blank.
    """

    def __init__(self, browser):
        self.browser, self.lasting, self._spare = browser, [], defaultdict(list)

    @contextmanager
    def visit(self, url, width=1366, touch=False, **media):
        server = next((each for each in self.lasting if f"{url}/".startswith(f"{each.url}/")), None)
        spare = self._spare[server, touch]
        tab = spare.pop() if spare else self.browser.new_page(has_touch=touch, is_mobile=touch)
        tab.set_viewport_size({"width": width, "height": 768 if width > 500 else 844})
        tab.set_default_timeout(USUAL_TIMEOUT_MS)
        tab.emulate_media(**USUAL_MEDIA | media)
        try:
            tab.goto(url)
            yield tab
        finally:
            if server:
                _wipe(tab, server)
                spare.append(tab)
            else:
                tab.close()


def _wipe(tab, server):
    """Leave only the cache."""
    tab.goto(f"{server.url}/_stcore/health")
    tab.evaluate("localStorage.clear(), sessionStorage.clear()")
    tab.mouse.move(0, 0)
    tab.context.clear_cookies()
    tab.context.clear_permissions()
    session = tab.context.new_cdp_session(tab)
    session.send("Page.resetNavigationHistory")
    session.detach()

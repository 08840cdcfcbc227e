import re
from pathlib import Path

import pytest

from craps_ui.link.routes import MENU
from tests.ui.app import (
    APP,
    go_to,
    open_page,
    problems,
    query,
    settings_line,
    share_link,
    text,
    unfold,
)

LOPSIDED = "1000000000,0.00000000000000000001,1/3,0,0,1e-20"
EXTREMES = [
    "games=10&die1=1,0,0,0,0,0&scale=log&error_kind=absolute&bet=dont-pass",
    "games=1&die1=0,0,1,0,0,0&tail=1&measure=tail&repeats=1&given=rate&faces=1,2,3,4,5,6",
    "games=1000000000000&die1=1000,1,0,0,0,0&tail=1000&scale=log&odds=2x&goal=none",
    "games=10&die1=1,1,1,0,0,0&rules=crapless&faces=none&hand=1000&my_wins=0&system=paroli",
    f"games=999999999999&die1={LOPSIDED}&tail=1000&measure=tail&error=0.00000001",
    "srr=1&scale=log",
    "die1=1,0,0,0,0,1000000000&srr=1000000000&games=7",
    "rules=custom&first_wins=2,3,4,5,6,7&first_loses=8,9,10,11,12&point_loses=&scale=log",
    "rules=custom&first_wins=none&first_loses=none&point_loses=2,3,4,5,6,7,8,9,10,11,12",
]


@pytest.mark.parametrize("settings", ["", *EXTREMES])
def test_every_page_copes(settings):
    app = open_page("home", settings)
    for route in MENU:
        unfold(go_to(app, route))
        assert "The link's" not in text(app)
        assert not app.error
        assert not re.search(r"\b(nan|inf)\b", text(app), re.IGNORECASE)
        assert not problems(app)
        assert f"/{route.replace('home', '')}?v=1&games=" in share_link(app)


def test_settings_follow_the_visitor_between_pages():
    app = open_page("home", "games=12345&seed=9&rules=crapless&die1=2,1,1,1,1,2&tail=77")
    words = "12,345 games · dice weighted 2, 1, 1, 1, 1, 2 · crapless rules · seed 9"
    for route in MENU:
        go_to(app, route)
        assert route not in list(MENU)[:4] or settings_line(app) == words
        assert "games=12345&seed=9&rules=crapless&die1=2,1,1,1,1,2" in share_link(app)
        assert "tail=77" in share_link(app)
    assert query(app)["games"] == "12345"


def test_a_bad_value_is_named_and_the_good_ones_are_kept():
    app = open_page("lengths", "games=500&seed=[x](http://example.com)&colour=red")
    (warning,) = app.warning
    assert "`seed`" in warning.value
    assert "`[x](http://example.com)`" in warning.value
    assert "Using 1 instead" in warning.value
    assert settings_line(app).startswith("500 games")


@pytest.mark.parametrize(
    "script", [Path(APP), *Path(APP).parent.glob("pages/*.py")], ids=lambda path: path.name
)
def test_a_script_waits_for_the_process_before_it_imports_anything_else_of_ours(script):
    first = re.search(r"^(from|import) craps_\S+", script.read_text("utf-8"), re.MULTILINE)
    assert first[0] == "import craps_ui.process"

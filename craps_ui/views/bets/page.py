"""Bets."""

from craps_ui.link.systems import evening_changes
from craps_ui.shared import settings
from craps_ui.shell import layout, navigation
from craps_ui.views.bets import edges


def show() -> None:
    """Draw the page."""
    link, stage = navigation.begin("bets", ("dice", "rules")), layout.stage()
    with stage.lead:
        navigation.title("What do these dice cost at the table?")
        edges.pass_line(link)
    with stage.picture:
        edges.ranking(link)
    with stage.panel:
        settings.panel(live=True)
    with stage.details:
        edges.details(link)
        layout.heading("An evening at the table")
        layout.words(
            "A betting system cannot change these prices. It decides how much is staked, and so "
            "how an evening tends to end."
        )
        systems = "Play evenings of flat bets, Martingale and Paroli"
        navigation.link_to("strategies", systems, evening_changes(link), name="go_systems")
        navigation.link_to("strategies", "Choose or build other strategies")

"""Game lengths, and the shooter's hand."""

from craps_ui import parameters as p
from craps_ui import results
from craps_ui.formats import one_in
from craps_ui.layout import answer
from craps_ui.navigation import page
from craps_ui.sections import lengths

with page("lengths", "How long does a game last?") as link:
    exact = results.exact(link.settings.dice, link.settings.rules)
    tail = link[p.TAIL]
    chance, long_games = results.long_game(exact, tail), lengths.long_games(link)
    answer(
        f"**{one_in(chance, 'game', 'take').capitalize()} {tail:,} or more throws**: "
        f"**{long_games.value}** in this run, against an exact **{long_games.exact_text}**. "
        "The first throw counts."
    )
    lengths.body(link)

"""Game lengths, and the shooter's hand."""

import craps_ui.process  # noqa: F401
from craps_ui import parameters as p
from craps_ui import results
from craps_ui.formats import one_in
from craps_ui.layout import answer
from craps_ui.navigation import page
from craps_ui.sections import lengths, prediction, settings

with page("lengths", "How long does a game last?") as link:
    tail, waiting = link[p.TAIL], prediction.waits_for(link, p.GUESS_LONG)
    if waiting:
        prediction.ask(p.GUESS_LONG, f"What share of games take {tail:,} or more throws?")
    else:
        chance = results.long_game(results.exact(link.settings.dice, link.settings.rules), tail)
        long_games = lengths.long_games(link)
        answer(
            f"**{one_in(chance, 'game', 'take').capitalize()} {tail:,} or more throws**: "
            f"**{long_games.value}** in this run, against an exact "
            f"**{long_games.exact_text}**. The first throw counts."
            + prediction.beside(link, p.GUESS_LONG, chance)
        )
    if waiting:
        settings.folded_panel(preview=False)
    else:
        lengths.body(link)

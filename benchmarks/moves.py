"""What a visitor does on each page."""

import json
import random

from benchmarks.visitor import Visitor

CONTROLS = {
    "": (*["dice"] * 6, "games"),
    "compare": (*["dice"] * 6, "games"),
    "lengths": ("tail",),
    "accuracy": ("error",),
    "learn": ("throw_once",),
    "check": ("my_wins_typed",),
    "rolls": ("roll_text",),
    "bets": ("rounds",),
    "strategies": ("shooters",),
}
PASTED_ROLLS = 200
MOST_SHOOTERS = 100  # More are refused at the default number of evenings.


async def move_a_control(visitor: Visitor, rng: random.Random) -> float:
    """Use one of the page's controls at random. The seconds until the page has answered."""
    key = rng.choice(CONTROLS[visitor.route])
    return await visitor.edit(key, new_text(visitor, key, rng))


def new_text(visitor: Visitor, key: str, rng: random.Random) -> str:
    """Something that this control could send, other than what it shows."""
    shown = visitor.control(key)
    match shown["kind"]:
        case "dice":
            dice = json.loads(shown["value"])
            weights, face = dice["die1"].split(","), rng.randrange(6)
            tenths = (f"{step / 10:g}" for step in range(1, 61))
            weights[face] = rng.choice([each for each in tenths if each != weights[face]])
            return json.dumps(dice | {"die1": ",".join(weights)})
        case "slider":
            stops = (text for text, _ in shown["options"] if text != shown["value"])
            return str(
                rng.choice([s for s in stops if key != "shooters" or int(s) <= MOST_SHOOTERS])
            )
        case "textarea":
            rolls = (f"{rng.randint(1, 6)},{rng.randint(1, 6)}" for _ in range(PASTED_ROLLS))
            return "\n".join(["red,blue", *rolls])
        case "text":
            return str(rng.randint(4_500, 5_500))
    return ""

"""What a visitor does on each page."""

import random

from benchmarks.visitor import Visitor

CONTROLS = {
    "": (*["dice"] * 6, "games"),
    "compare": (*["dice"] * 6, "games"),
    "lengths": ("tail",),
    "explore": ("dice",),
    "accuracy": ("error",),
    "learn": ("dice",),
    "check": ("my_wins_typed",),
    "rolls": ("roll_text",),
    "bets": ("dice",),
    "strategies": ("shooters",),
}
PASTED_ROLLS = 200
MOST_SHOOTERS = 100  # More are refused at the default number of evenings.


async def move_a_control(visitor: Visitor, rng: random.Random) -> float:
    """Use one of the page's controls at random. The seconds until the page has answered."""
    key = rng.choice(CONTROLS[visitor.route])
    if key == "dice":
        return await move_a_weight(visitor, rng)
    return await visitor.edit(key, *_new_text(visitor, key, rng))


async def move_a_weight(visitor: Visitor, rng: random.Random, is_dragging: bool = False) -> float:
    """Give one face another weight. The seconds until the page has answered."""
    weights, face = visitor.control("dice")["dice"][0], rng.randint(1, 6)
    tenths = (f"{step / 10:g}" for step in range(1, 61))
    weight = rng.choice([each for each in tenths if each != weights[face - 1]])
    return await visitor.edit("dice", 1, face, weight, call="weigh", is_dragging=is_dragging)


def _new_text(visitor: Visitor, key: str, rng: random.Random) -> list[str]:
    """Something that this control could send, other than what it shows. A button sends nothing."""
    shown = visitor.control(key)
    match shown["kind"]:
        case "slider":
            stops = (text for text, _ in shown["options"] if text != shown["value"])
            return [rng.choice([s for s in stops if key != "shooters" or int(s) <= MOST_SHOOTERS])]
        case "textarea":
            rolls = (f"{rng.randint(1, 6)},{rng.randint(1, 6)}" for _ in range(PASTED_ROLLS))
            return ["\n".join(["red,blue", *rolls])]
        case "text":
            return [str(rng.randint(4_500, 5_500))]
    return []

"""What a visitor does on each page."""

import random

from streamlit.proto.Slider_pb2 import Slider

from benchmarks.visitor import Visitor

FACES = tuple(f"die1_face{face}" for face in range(1, 7))
SLIDERS = {
    "": (*FACES, "games"),
    "compare": (*FACES, "games"),
    "lengths": ("tail",),
    "accuracy": ("repeats",),
    "bets": ("rounds",),
}
PASTED_ROLLS = 200


async def move_a_control(visitor: Visitor, rng: random.Random) -> float:
    """Use one of the page's controls at random. The seconds until the page has answered."""
    if visitor.route == "learn":
        return await visitor.rerun("throw_once", trigger_value=True)
    if visitor.route == "rolls":
        rolls = (f"{rng.randint(1, 6)},{rng.randint(1, 6)}" for _ in range(PASTED_ROLLS))
        return await visitor.rerun("roll_text", string_value="\n".join(["red,blue", *rolls]))
    key = rng.choice(SLIDERS[visitor.route])
    slider = visitor.widget(key)
    if slider.type == Slider.SELECT_SLIDER:
        shown = slider.raw_value or [slider.options[int(slider.default[0])]]
        option = rng.choice([option for option in slider.options if option not in shown])
        return await visitor.rerun(key, string_array_value={"data": [option]})
    # The lowest stop is left out: six weights of 0 would rightly be refused.
    steps = range(1, round((slider.max - slider.min) / slider.step) + 1)
    stops = [round(slider.min + step * slider.step, 9) for step in steps]
    value = rng.choice([stop for stop in stops if stop not in (slider.value or slider.default)])
    return await visitor.rerun(key, double_array_value={"data": [value]})

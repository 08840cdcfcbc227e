"""The longest link that is legal: a student has changed every long value of a long task."""

from craps_ui.link import query_text
from craps_ui.link.parameters.kept import LETTERS, LONGEST_NAME
from craps_ui.link.parameters.strategy_form import MAX_CHARACTERS

LONGEST_ADDRESS = 64 * 1024 - 1  # What docs/hosting.md lets nginx take, and Streamlit takes.


def longest_query():
    def die(digit):
        return ",".join(f"99999999{face}.{digit * 20}" for face in range(6))

    def task(digit, sign):
        run = {"games": digit * 12, "seed": digit * 19, "die1": die(digit), "die2": die("9")}
        # A line that is not understood is kept as it was typed, and each sign takes three places.
        lines = {f"s{slot}": sign * MAX_CHARACTERS for slot in range(1, 5)}
        return run | lines | {"srr": f"7.{digit * 20}"}

    rules = "2,3,4,5,6.7,8,9,10,11.2,3,4,5,6,7,8,9,10,11,12"
    run = f"{'1' * 12}~{'1' * 19}~{rules}~{die('1')}~{die('2')}~7.{'1' * 20}"
    kept = {f"kept_{letter.lower()}": f"{run}~{'🎲' * LONGEST_NAME}" for letter in LETTERS}
    teachers = {f"was_{name}": text for name, text in task("1", "?").items()}
    return query_text(task("2", "!") | kept | teachers | {"task": "run~strategies"})

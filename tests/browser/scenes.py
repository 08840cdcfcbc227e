"""Every page, and every state that brings out more controls: an address and what is done there."""

from craps_ui.link.parameters.live import tidied
from craps_ui.runtime import class_store
from tests.browser.acting import button, choose_file, control, menu, ready
from tests.core.rolls.files import xlsx

PAIRS = [(1 + n % 6, 1 + n * n % 7 % 6) for n in range(240)]
ROLLS = "\n".join(f"{first}-{second}" for first, second in PAIRS)
CLASS = [("Name", "Games", "Wins"), ("A", 100, 49), ("B", 100, 52)]
LINES = "s1=place-6+6+then+place-6+12,come+5&s2=pass&s3=none&s_evenings=100"


def press(*titles):
    def act(page):
        for title in titles:
            button(page, title).first.click()
            ready(page)

    return act


def paste(text):
    def act(page):
        page.locator("textarea").fill(text)
        page.keyboard.press("Tab")
        ready(page)

    return act


def upload(name, data):
    def act(page):
        choose_file(page, name, data)
        page.locator("code", has_text=name).first.wait_for()
        ready(page)

    return act


def type_in(key, text):
    def act(page):
        control(page, f"{key}_typed").locator("input").fill(text)
        page.keyboard.press("Enter")
        ready(page)

    return act


def go_to(title):
    def act(page):
        menu(page, title)
        page.wait_for_function("title => document.title.startsWith(title)", arg=title)
        ready(page)

    return act


def fill_class(page, players=24):
    """Players guess and finish, as their phones would have the server do."""
    code = tidied(page.locator(".invitation b").inner_text())
    for number in range(players):
        class_store.join(code, f"player {number}")
        class_store.guess(code, f"player {number}", 1, (35 + number) / 100)
        class_store.finish(code, f"player {number}", 1)
    page.get_by_text(f"{players} have thrown").wait_for()
    ready(page)


ROLL_BOOK = upload("rolls.xlsx", xlsx(Monday=[("red", "blue"), *PAIRS], Friday=PAIRS[:30]))
CLASS_BOOK = upload("class.xlsx", xlsx(Monday=CLASS, Friday=CLASS[:2]))

SCENES = {
    "home": ("",),
    "home, custom rules, two dice, dice control": ("?rules=custom&die2=1,1,1,1,1,2&srr=7",),
    "home, kept runs": ("?games=1000", press("Keep this run", "Roll again", "Keep this run")),
    "home, predict first": ("?predict=1",),
    "compare": ("compare",),
    "compare, predict first": ("compare?predict=1",),
    "lengths": ("lengths",),
    "lengths, predict first": ("lengths?predict=1",),
    "explore": ("explore",),
    "explore, faces together": ("explore?vary=together&curve=tail&beside=1",),
    "accuracy": ("accuracy?measure=tail&repeats=10&die1=2,1,1,1,1,2",),
    "accuracy, with a result": ("accuracy?my_wins=4600&repeats=10",),
    "learn": ("learn", press("Throw")),
    "check, wins": ("check?my_wins=4659",),
    "check, a rate": ("check?given=rate&my_rate=0.4931",),
    "check, the example": ("check?whose=class", press("Example")),
    "check, a pasted class": ("check?whose=class", paste("Name,Wins\nA,49\nB,52")),
    "check, a class to confirm": (
        "check?whose=class",
        paste("Name,Games,Hits\nA,100,49\nB,100,52"),
    ),
    "check, a class's workbook": ("check?whose=class", press("Upload"), CLASS_BOOK),
    "rolls, pasted": ("rolls", paste(f"{ROLLS}\n3-9\n1-2")),
    "rolls, a question": ("rolls", paste("3 4 2 5 6 2")),
    "rolls, to confirm": ("rolls", paste("total\n" + "7\n11\n4\n8\nvoid\n99\n" * 5)),
    "rolls, which sheet": ("rolls", press("Upload"), ROLL_BOOK),
    "rolls, a workbook and a bad file": (
        "rolls",
        press("Upload"),
        ROLL_BOOK,
        press("Monday"),
        upload("notes.txt", b"no rolls"),
    ),
    "rolls, a tally of one die": ("rolls", press("Type a tally"), type_in("tally_die1_1", "9")),
    "rolls, a tally of two dice": ("rolls", press("Type a tally", "Two dice")),
    "rolls, a tally of totals": ("rolls", press("Type a tally", "Totals")),
    "rolls, only sevens": ("rolls", press("Type a tally", "Only sevens")),
    "rolls, the example": ("rolls", press("Example")),
    "class": ("class?games=100",),
    "class, the board": ("class?games=100&ask_first=1", press("Start a class"), fill_class),
    "class, the board of a mystery, revealed": (
        "class?games=100&mystery=1",
        press("Start a class"),
        fill_class,
        press("Reveal", "New round"),
    ),
    "class, a phone": (
        "class?games=100&mystery=1",
        press("Start a class"),
        fill_class,
        press("Teacher’s key, and a student’s view", "Play as a student", "Play the rest"),
    ),
    "class, alone": ("class?class_page=alone", press("Play the rest")),
    "bets": ("bets",),
    "strategies": ("strategies?s_evenings=100",),
    "strategies, the editor": (f"strategies?{LINES}", press("Edit strategy 1")),
    "strategies, hours and own rolls": (
        "rolls?clock=hours&hours=4&s_evenings=100&buy_in=none&win_goal=none",
        paste(ROLLS),
        go_to("Strategies"),
    ),
}

"""Both halves of the protocol, joined by a bad network, with a user who knows what she meant."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from urllib.parse import parse_qsl, urlencode

from craps_ui.edits import protocol
from craps_ui.edits.actions import action, call_of
from craps_ui.edits.clerk import Clerk
from craps_ui.edits.log import Log, read_log

SLIDERS = "abc"
START = dict.fromkeys([*SLIDERS, "presses"], "0")


class Refused(Exception):
    pass


class Server:
    """One session of a small app: three sliders, a button, and notes that no address holds."""

    def __init__(self):
        self.values, self.notes = {}, {}
        self.clerk = Clerk(self, Refused)

    @property
    def address(self):
        return urlencode(self.values)

    def open(self, address):
        self.values = dict(parse_qsl(address))

    def run(self, log):
        """The page: what each slider is to show, and the receipt."""
        Server.running = self
        with suppress(ZeroDivisionError):
            self.clerk.catch_up(log)
        self.clerk.answer("download", lambda: self.address)
        sliders = {k: [self.clerk.standing(k, "")["seen"], self.values[k]] for k in SLIDERS}
        receipt = protocol.receipt(self.clerk.progress, self.address)
        return sliders, receipt | {"rest": 30, "calls": {"open": call_of(go_to)}}


@action
def put(key, text):
    if text == "refused":
        raise Refused
    Server.running.values[key] = str(1 / 0 if text == "faulty" else text)


@action
def press():
    put("presses", int(Server.running.values["presses"]) + 1)


@action
def write_note(name, text):
    Server.running.notes[name] = text
    Server.running.clerk.back_up(name, partial(write_note, name, text) if text else None)


@action
def add_to_note(name, text):
    write_note(name, Server.running.notes.get(name, "") + text)


@action
def ask():
    Server.running.clerk.ask()


@action
def go_to(address, after):
    Server.running.clerk.return_to(address, after)


@dataclass
class Entry:
    """In the browser's history. `meant` is what the user had set when she was last on it."""

    step: int
    address: str
    meant: dict


class World:
    """`browser` calls a function of runner.mjs. Each method of DOINGS is a thing that happens."""

    def __init__(self, browser, random):
        self.browser, self.random, self.now = browser, random, 10**12
        self.entries, self.at = [Entry(-1, urlencode(START), START)], 0
        self.stored, self.notes, self.replies = {}, {}, []
        self.finger = self.typed = self.alarm = None
        self.is_limited = self.has_lost = self.was_refused = False
        self.load()

    @property
    def entry(self):
        return self.entries[self.at]

    def load(self):
        for entry in self.entries:  # A new page knows the earlier steps by their addresses alone.
            entry.meant = dict(parse_qsl(entry.address))
        self.browser("start", self.entry.step, self.stored, self.now)
        self.server, self.up, self.last_log = Server(), [], None
        self.shown, self.drawn, self.touched = {}, {}, set()
        self.down = [self.server.run(Log(self.entry.address))]
        self.draw(self.down.pop())

    # The browser

    def happen(self, kind, **event):
        for message in self.browser("step", {"type": kind, "now": self.now, **event}):
            self.carry_out(message)

    def carry_out(self, message):
        match message:
            case {"type": "push" | "write"} if self.is_limited:
                self.was_refused = True
                self.happen("refused", message=message)
            case {"type": "push", "step": step}:
                self.entries[self.at + 1 :] = [Entry(step, self.entry.address, self.entry.meant)]
                self.at += 1
            case {"type": "write", "step": step, "address": address}:
                self.entry.step, self.entry.address = step, address
            case {"type": "send", "log": log}:
                self.up.append(log)
                self.last_log = log
            case {"type": "reply", "reply": reply}:
                assert reply == self.replies.pop(0), "A file is not of the state that asked for it."
            case {"type": "store", "backup": backup}:
                self.stored = backup
            case {"type": "wake", "at": at}:
                self.alarm = at
            case {"type": "back"}:
                self.move(-1)

    def draw(self, page):
        """As main.js does."""
        sliders, receipt = page
        for key, data in sliders.items():
            self.drawn[key] = max(data, self.drawn.get(key, data), key=lambda each: each[0])
        for key in self.browser("current", {key: seen for key, (seen, _) in self.drawn.items()}):
            if key != self.finger:
                self.shown[key] = self.drawn[key][1]
        for key in self.touched:
            assert self.shown[key] == self.entry.meant[key], "A late page has undone an edit."
        self.happen("receipt", receipt=receipt)

    # The user

    def edit(self, control, call, changes=None, *, goes_on=False, **options):
        """One that has `changes` is a step for Back."""
        self.enter_typing()
        self.was_refused = False
        is_step = changes is not None
        self.happen("edit", control=control, call=call_of(call), isStep=is_step, **options)
        if is_step and not goes_on and not self.was_refused:
            before = self.entries[self.at - 1].meant if self.at else None
            assert before == self.entry.meant, "Back would undo two changes."
        self.entry.meant = self.entry.meant | (changes or {})

    def set(self, key, text, **options):
        self.enter_typing()
        is_used = text.isdigit()
        self.edit(key, partial(put, key, text), {key: text} if is_used else {}, **options)
        self.shown[key] = text
        (self.touched.add if is_used else self.touched.discard)(key)

    def digit(self):
        return str(self.random.randrange(5))

    def tap(self):
        self.lift()
        text = self.random.choice([self.digit()] * 6 + ["refused", "faulty"])
        self.set(self.random.choice(SLIDERS), text)

    def slide(self):
        goes_on, self.finger = bool(self.finger), self.finger or self.random.choice(SLIDERS)
        self.set(self.finger, self.digit(), drag="moving", goes_on=goes_on)

    def lift(self):
        if key := self.finger:
            self.finger = None
            self.set(key, self.digit(), drag="done", goes_on=True)

    def type(self):
        self.lift()
        self.enter_typing()
        self.was_refused = False
        self.happen("typing")
        self.typed = self.digit()
        if self.was_refused:  # It has no step of its own.
            self.enter_typing()

    def enter_typing(self):
        if text := self.typed:
            self.typed = None
            self.set("c", text)

    def count(self):
        self.lift()
        self.edit("presses", press, {"presses": str(int(self.entry.meant["presses"]) + 1)})

    def note(self):
        self.lift()
        change, text = self.random.choice([(write_note, ""), (add_to_note, self.digit())])
        self.edit("note", partial(change, "typed", text))
        self.notes["typed"] = text and self.notes.get("typed", "") + text

    def upload(self):
        """It changes the backup without any edit."""
        self.settle()
        self.notes["file"] = self.digit()
        Server.running = self.server
        write_note("file", self.notes["file"])
        self.draw(self.server.run(self.repeated_log()))

    def download(self):
        self.lift()
        self.edit("download", ask, asks=True)
        self.replies.append(urlencode(self.entry.meant))

    def move(self, by=None):
        self.lift()
        to = self.at + (by or self.random.choice([-1, -1, 1]))
        if 0 <= to < len(self.entries):
            entries = len(self.entries)
            self.enter_typing()  # The page learns of a move too late to make a step for this.
            assert len(self.entries) == entries, "Back would undo two changes."
            self.at, self.touched = to, set()
            self.happen("moved", step=self.entry.step, address=self.entry.address)

    def reload(self):
        self.settle()
        self.load()

    # The network, the server and the clock

    def pick(self, queue):
        """Any message may overtake the others, and may come again."""
        at = self.random.choice([0, self.random.randrange(len(queue))])
        return queue[at] if self.random.random() < 0.2 else queue.pop(at)

    def deliver_log(self):
        if self.up:
            self.down.append(self.server.run(read_log(self.pick(self.up))))

    def deliver_page(self):
        if self.down:
            self.draw(self.pick(self.down))

    def lose(self):
        self.random.choice([self.up, self.down]).clear()
        self.has_lost = True

    def reconnect(self):
        self.has_lost = False
        self.happen("connection")

    def repeated_log(self):
        """What Streamlit sends by itself."""
        return read_log(self.last_log) if self.last_log else Log(self.entry.address)

    def restart(self):
        self.server, self.up, self.has_lost = Server(), [], True
        self.down = [self.server.run(self.repeated_log())]

    def limit_history(self):
        self.is_limited = self.random.random() < 0.4

    def wait(self):
        self.now += self.random.choice([1, 20, 2000])
        if self.alarm is not None and self.alarm <= self.now:
            self.alarm = None
            self.happen("woken")

    DOINGS = (
        *(tap, tap, slide, slide, slide, lift, lift, type, count, note, download, move, move),
        *(deliver_log, deliver_page) * 5,
        *(lose, reconnect, restart, limit_history, wait, wait),
    )

    def live(self, doings):
        for _ in range(doings):
            is_rare = self.random.random() < 0.03
            self.random.choice((World.upload, World.reload) if is_rare else self.DOINGS)(self)
        self.settle()

    def settle(self):
        """Once the user stops and the network mends, everything must agree with her."""
        self.lift()
        self.enter_typing()
        self.is_limited = False
        if self.has_lost:
            self.reconnect()
        for _ in range(200):
            if not (self.up or self.down or self.alarm):
                break
            self.deliver_log()
            self.deliver_page()
            self.wait()
        meant = self.entry.meant
        assert self.browser("isSettled"), "An edit is never confirmed."
        assert not self.up, "The messages never end."
        assert not self.replies, "A reply never comes."
        assert self.server.values == meant, "The server is wrong."
        assert self.entry.address == urlencode(meant), "The address is wrong."
        assert self.shown == {key: meant[key] for key in SLIDERS}, "A control is wrong."
        seen = {key: self.server.clerk.standing(key, "")["seen"] for key in SLIDERS}
        assert self.browser("current", seen) == [*SLIDERS], "A control ignores the server."
        written = [{k: v for k, v in each.items() if v} for each in (self.server.notes, self.notes)]
        assert written[0] == written[1], "A note is lost."

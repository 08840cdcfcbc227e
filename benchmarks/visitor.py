"""A visitor who speaks Streamlit's websocket protocol as a browser does, but draws nothing."""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import count
from math import inf
from typing import Any

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.AutoRerun_pb2 import AutoRerun
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.cluster import Cluster
from benchmarks.server import Server
from craps_ui.link.routes import MENU, path_of
from craps_ui.shell.browser.scripts import LOG_KEY

ROUTES = tuple(map(path_of, MENU))
FIRST_THREE = ROUTES[:3]
ANSWER_SECONDS = 120
LONG_TEXT = 100_000  # After an edit this long, the browser sends its log again without it.
SEED = re.compile(r"\bseed[ =]([0-9][0-9,]*)")


class Visitor:
    """One open tab. It keeps what the last run showed, and every fault and seed it ever saw."""

    def __init__(self, socket: ClientConnection, url: str, route: str, query: str) -> None:
        self.route = route
        self.errors: list[str] = []
        self.warnings: list[str] = []
        self.seeds_seen: set[int] = set()
        self.runs = 0
        self.session = ""
        self.words = ""  # The paragraphs of the last run.
        # The moment, by `time.perf_counter`, before which a drag is to send nothing more.
        self.rest_until = 0.0
        self._socket = socket
        self._state = ClientState(page_name=route, query_string=query)
        self._state.context_info.url = f"{url}/{route}"
        self._controls: dict[str, dict[str, Any]] = {}
        self._widget_ids: dict[str, str] = {}
        self._edit_numbers = count(1)
        self._timer = AutoRerun(interval=inf)

    def control(self, key: str) -> dict[str, Any]:
        """The data of the control with this key."""
        if key not in self._controls:
            raise LookupError(f"/{self.route} shows no {key}. Its errors: {self.errors}")
        return self._controls[key]

    async def rerun(self) -> float:
        """Load the page. The seconds until the run has ended."""
        return await self._run([])

    async def edit(
        self, key: str, *arguments: object, call: str = "call", is_dragging: bool = False
    ) -> float:
        """Use a control, as browser/edits.js does. The seconds until the run has ended."""
        edit = [next(self._edit_numbers), key, [*self.control(key)[call], *arguments]]
        seconds = await self._send_log([edit], is_dragging)
        if any(len(str(each)) > LONG_TEXT for each in arguments):
            await self._send_log([], is_dragging)
        return seconds

    async def _send_log(self, edits: list[Any], is_dragging: bool) -> float:
        receipt = self.control("receipt")
        log = {
            "start": receipt["address"],
            "since": receipt["applied"],
            "edits": edits,
            "dragging": is_dragging,
        }
        return await self.set_widget(LOG_KEY, json_value=json.dumps({"log": log}))

    async def set_widget(self, key: str, **value: Any) -> float:
        """Give one of Streamlit's widgets a value. The seconds until the run has ended."""
        return await self._run([WidgetState(id=self._widget_ids[key], **value)])

    async def unfold(self, ending: str = "") -> float:
        """Open the folds in view whose keys end so. The seconds until the run has ended."""
        folds = (data for data in self._controls.values() if data["kind"] == "fold")
        chosen = [fold for fold in folds if fold["key"].endswith(ending)]
        edits = [[next(self._edit_numbers), fold["key"], [*fold["call"], "1"]] for fold in chosen]
        return await self._send_log(edits, is_dragging=False)

    async def idle(self, seconds: float) -> None:
        """Wait this long, or until the server has had the page drawn again: see `hooks.Bell`."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._timer.interval > ANSWER_SECONDS:
                    self._receive(ForwardMsg.FromString(await self._socket.recv(decode=False)))
        if self._timer.interval <= ANSWER_SECONDS:
            await asyncio.sleep(self._timer.interval)
            await self._run([], self._timer.fragment_id)

    async def _run(self, changed: list[WidgetState], fragment: str = "") -> float:
        self.runs, self.words = self.runs + 1, ""
        request = BackMsg(rerun_script=self._state)
        request.rerun_script.fragment_id = fragment
        # The server keeps the values of the widgets that are not sent.
        request.rerun_script.widget_states.widgets.extend(changed)
        start = time.perf_counter()
        await self._socket.send(request.SerializeToString())
        async with asyncio.timeout(ANSWER_SECONDS):
            while not self._receive(ForwardMsg.FromString(await self._socket.recv(decode=False))):
                pass
        return time.perf_counter() - start

    def _receive(self, message: ForwardMsg) -> bool:
        """Take in a message, and say whether it ends the run."""
        match message.WhichOneof("type"):
            case "delta" if message.delta.HasField("new_element"):
                self._see(message.delta.new_element)
            case "new_session":
                self.session = message.new_session.initialize.session_id
                self._timer = AutoRerun(interval=inf)
            case "auto_rerun":
                self._timer = message.auto_rerun
            case "page_info_changed":
                self._state.query_string = message.page_info_changed.query_string
            case "navigation":
                self._state.page_script_hash = message.navigation.page_script_hash
            case "page_not_found":
                self.errors.append("The page was not found.")
            case "script_finished":
                if message.script_finished == ForwardMsg.FINISHED_WITH_COMPILE_ERROR:
                    self.errors.append("The page did not compile.")
                return message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
        return False

    def _see(self, element: Element) -> None:
        kind = element.WhichOneof("type")
        if kind == "exception":
            self.errors.append(f"The page raised an exception: {element.exception.message}")
        elif kind == "alert" and element.alert.format == Alert.ERROR:
            self.errors.append(element.alert.body)
        elif kind == "alert" and element.alert.format == Alert.WARNING:
            self.warnings.append(element.alert.body)
        elif kind == "markdown":
            self._note_seeds(element.markdown.body)
        elif kind and (widget_id := getattr(getattr(element, kind), "id", "")):
            key = widget_id.split("-", 2)[-1]  # An id reads "$$ID-<hash>-<key>".
            self._widget_ids[key] = widget_id
            sent = element.bidi_component.json or element.bidi_component.mixed.json
            for data in json.loads(sent or "{}").get("controls", ()):
                self._controls[data["key"]] = data
                self.words += data.get("text", "")
                self._note_seeds(data.get("url") or data.get("text", ""))
                self.errors += [data["problem"]] if "problem" in data else []
                if "rest" in data:
                    self.rest_until = time.perf_counter() + data["rest"] / 1000

    def _note_seeds(self, text: str) -> None:
        self.seeds_seen.update(int(seed.replace(",", "")) for seed in SEED.findall(text))


@asynccontextmanager
async def visit(server: Server | Cluster, route: str, query: str) -> AsyncIterator[Visitor]:
    """Connect a visitor, whose first `rerun` loads the page."""
    address = f"{server.url.replace('http', 'ws', 1)}/_stcore/stream"
    async with connect(address, proxy=None, max_size=None, ping_interval=None) as socket:
        yield Visitor(socket, server.url, route, query)

"""One thread watches the classes for all open tabs, so that a waiting tab costs nothing."""

import time
from contextlib import suppress
from dataclasses import dataclass
from threading import Event, Lock, Thread

from craps_core import InputError
from craps_ui.runtime import class_store
from craps_ui.runtime.class_store import LiveClass, Version
from craps_ui.runtime.hooks import Bell, hang_bell

LOOK_SECONDS = 0.2
RING_AGAIN_SECONDS = 2


@dataclass
class _Watch:
    bell: Bell
    code: str
    shown: Version
    # A teacher's change is rung at once, and any other no sooner than this.
    changes_from: float
    quiet_until: float = 0

    def is_due(self, version: Version | None, now: float) -> bool:
        is_urgent = version is None or version.orders != self.shown.orders
        is_stale = is_urgent or (version != self.shown and now >= self.changes_from)
        return is_stale and now >= self.quiet_until


_watches: dict[str, _Watch] = {}
_lock, _somebody_waits = Lock(), Event()


def redraw_on_change(shown: LiveClass, patience: float) -> None:
    """Draw this page again when the teacher acts, or after `patience` seconds if a player has."""
    if bell := hang_bell():
        with _lock:
            _watches[bell.session] = _Watch(
                bell, shown.code, shown.version, time.monotonic() + patience
            )
            _somebody_waits.set()
            if not _watcher.is_alive():
                _watcher.start()


def _ring_the_due(watches: list[_Watch]) -> None:
    versions, now = class_store.versions({each.code for each in watches}), time.monotonic()
    for watch in watches:
        if watch.is_due(versions.get(watch.code), now) and watch.bell.ring():
            watch.quiet_until = now + RING_AGAIN_SECONDS


def _watch() -> None:
    while _somebody_waits.wait():
        time.sleep(LOOK_SECONDS)
        with _lock:
            for session in [key for key, each in _watches.items() if not each.bell.is_heard()]:
                del _watches[session]
            if not (watches := list(_watches.values())):
                _somebody_waits.clear()
        with suppress(InputError):  # The file is in trouble, which the next tap will tell.
            _ring_the_due(watches)


_watcher = Thread(target=_watch, name="class watcher", daemon=True)

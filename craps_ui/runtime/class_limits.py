"""The limit on wrong codes and keys, which each process counts in its memory."""

from collections import OrderedDict
from threading import Lock
from time import monotonic
from typing import NamedTuple

from craps_core import InputError

# A whole school may share one address.
MOST_BY_BROWSER, MOST_BY_ADDRESS, WINDOW_SECONDS = 20, 2_000, 60


class Asker(NamedTuple):
    """A browser's token, and its network address."""

    browser: str
    address: str


class WrongCodes:
    """Those of the last minute. A page that is drawn again does not count twice."""

    def __init__(self) -> None:
        self._times: OrderedDict[tuple[Asker, int], float] = OrderedDict()
        self._lock = Lock()

    def count(self, asker: Asker, text: str) -> None:
        """Note a wrong one."""
        with self._lock:
            self._times.setdefault((asker, hash(text)), monotonic())

    def refuse_past_limit(self, asker: Asker) -> None:
        """Call it for right codes too, or the refusal would tell which are wrong."""
        with self._lock:
            while self._times and next(iter(self._times.values())) < monotonic() - WINDOW_SECONDS:
                self._times.popitem(last=False)
            askers = [each for each, _ in self._times]
        by_browser = sum(each.browser == asker.browser for each in askers)
        by_address = sum(each.address == asker.address for each in askers)
        if by_browser >= MOST_BY_BROWSER or by_address >= MOST_BY_ADDRESS:
            raise InputError("Too many wrong codes have been tried. Wait a minute, and try again.")


WRONG_CODES = WrongCodes()

"""A visitor's file or text: held within one memory budget, and read without holding others up.

On the server it stays in the visitor's session: never on disk, in the link or in a shared cache.
"""

import io
import json
import pickle
import sys
import zipfile
from bisect import bisect
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from hashlib import sha256
from itertools import count
from threading import Lock
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from craps_core import InputError
from craps_core.tabular.corrections import Corrections
from craps_core.tabular.reading import Reading
from craps_ui.runtime.child import attempt, attempt_in_child
from craps_ui.runtime.scheduler import SLICE_SECONDS, aside

T = TypeVar("T")

# For all visitors together. With the server and a child at its largest, it comes to under 500 MB.
BUDGET_BYTES = 40 * 2**20
OBJECTS_PER_PICKLE = 3  # About how much larger a result is in memory.
HAD_TO_GO = "The server ran short of memory and had to let go of your input. Enter it again."

# Reads queue by size, so a small one never waits for a large one. Threads share one interpreter:
# beside a busy one, a page waits for it hundreds of times. So only small reads stay in the server,
# and a reader must be picklable and must not import Streamlit.
_QUEUE_SIZES = (100_000, 1_000_000)
_QUEUES = tuple(ThreadPoolExecutor(threads, "read") for threads in (2, 1, 1))

_last_used: WeakKeyDictionary["Upload", int] = WeakKeyDictionary()
_clock = count()
_budgeting = Lock()


class Upload:
    """A file or pasted text, which remembers what each reader last made of it."""

    def __init__(self, data: bytes | str, name: str = "") -> None:
        self.data, self.name = data, name
        self.corrections = Corrections()  # `uploads.correct` changes them.
        self.is_dropped = False
        self._reads: dict[Hashable, tuple[dict[str, Any], Future[Any]]] = {}
        self._result_sizes: dict[Hashable, int] = {}
        _note_use(self)

    @property
    def size(self) -> int:
        """The memory that it takes, with its results."""
        return sys.getsizeof(self.data) + sum(self._result_sizes.copy().values())

    @cached_property
    def digest(self) -> str:
        """What stands for the data, in any process."""
        data = self.data
        return sha256(data.encode(errors="replace") if isinstance(data, str) else data).hexdigest()

    @property
    def proposal(self) -> str:
        """What stands for this data as it is read now, so that a visitor agrees to nothing else."""
        said = json.dumps(replace(self.corrections, agreed="").as_json(), sort_keys=True)
        return sha256(f"{self.digest}{said}".encode()).hexdigest()[:16]

    def reading(self, reader: Callable[..., Reading[T]]) -> Reading[T]:
        """What `reader` makes of it, with the visitor's corrections."""
        read = self.read(reader, said=self.corrections)
        return Reading(read) if isinstance(read, InputError) else read

    def is_settled(self, reader: Callable[..., Reading[T]]) -> bool:
        """Whether it gives a result, and that is sure or was confirmed."""
        read = self.reading(reader)
        is_trusted = not read.account.confirm or self.corrections.agreed == self.proposal
        return is_trusted and not isinstance(read.result, InputError)

    def drop(self) -> None:
        """Let go of the data and the results."""
        self.is_dropped, self.data, self._reads, self._result_sizes = True, "", {}, {}

    def read(self, reader: Callable[..., T], **options: Any) -> T | InputError:
        """`reader(data, name, **options)` or its refusal, worked out once and in turn."""
        earlier = self._reads.get(reader)
        if earlier is None or earlier[0] != options:
            queue = _QUEUES[bisect(_QUEUE_SIZES, _unpacked_size(self.data))]
            run = attempt if queue is _QUEUES[0] else attempt_in_child
            earlier = self._reads[reader] = options, queue.submit(self._work, run, reader, options)
        if not wait([earlier[1]], SLICE_SECONDS).done:
            with aside():
                wait([earlier[1]])
        _note_use(self)
        return InputError(HAD_TO_GO) if self.is_dropped else cast(T, earlier[1].result())

    def _work(self, run: Callable[..., Any], reader: Any, options: dict[str, Any]) -> Any:
        """The data is fetched only now, so that a queue holds nothing that was dropped."""
        if self.is_dropped:
            return None
        result = run(partial(reader, self.data, self.name, **options))
        self._result_sizes[reader] = OBJECTS_PER_PICKLE * len(pickle.dumps(result))
        return result


def _note_use(upload: Upload) -> None:
    """Beyond the budget, large inputs go before small ones, and the longest unused first."""
    with _budgeting:
        if not upload.is_dropped:
            _last_used[upload] = next(_clock)
        sizes = {each: each.size for each in _last_used}
        excess = sum(sizes.values()) - BUDGET_BYTES
        while excess > 0 and (others := {*_last_used} - {upload}):
            gone = min(others, key=lambda each: (sizes[each] < _QUEUE_SIZES[-1], _last_used[each]))
            gone.drop()
            del _last_used[gone]
            excess -= sizes[gone]


def _unpacked_size(data: bytes | str) -> int:
    """A workbook is a zip file, and takes as long to read as its contents are large."""
    if isinstance(data, bytes) and len(data) < _QUEUE_SIZES[-1]:
        # The reader explains whatever is wrong with a damaged one.
        with suppress(Exception), zipfile.ZipFile(io.BytesIO(data)) as archive:
            return max(len(data), sum(part.file_size for part in archive.infolist()))
    return len(data)

"""Owns the NumPy arrays behind a `Sim`, and calls the kernels on them.

Most of a large world's tables hold nothing from one step to the next. So it borrows those for each
call, and a process needs one set for each thread that steps, however many worlds it has.
"""

from collections.abc import Iterator
from itertools import accumulate
from threading import get_ident, main_thread
from typing import Any
from weakref import ref

import numpy as np
from numpy.typing import NDArray

from gustlab import limits
from gustlab._errors import Interrupted, SimulationError
from gustlab._kernels.control import (
    BrokenOffError,
    Control,
    CrushedError,
    MisfitError,
    SpentError,
    TooFastError,
    TooLargeError,
)
from gustlab._kernels.lang.access import CACHE_LINE
from gustlab._kernels.lang.layout import StructType, TableFullError, TableType
from gustlab._kernels.probe_state import Recording
from gustlab._kernels.scratch.precise import Precise
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.state import Environment
from gustlab._kernels.step import run

Rows = NDArray[Any]


def _tables(kind: StructType, offset: int = 0, path: str = "") -> Iterator[tuple[str, int, Any]]:
    """Each table's dotted name, the index of its header among the struct's words, and its dtype."""
    for name, member in kind.members.items():
        start = offset + kind.offset(name)
        if isinstance(member, TableType):
            yield path + name, start // 8, member.item_dtype
        elif isinstance(member, StructType):
            yield from _tables(member, start, f"{path}{name}.")


_TABLES = {name: (word, dtype) for name, word, dtype in _tables(Sim.kind)}
_FIRST_ROWS = 16
_FIRST_LINES = (-(-_FIRST_ROWS * dtype.itemsize // CACHE_LINE) for _, dtype in _TABLES.values())
_FIRST_STARTS = [CACHE_LINE * lines for lines in accumulate(_FIRST_LINES, initial=0)]
_SMALL = 1024  # rows
_MANY = 512  # bodies. Tables for so many get fresh pages, which take no memory until they are used.
_SOLVERS = ("strips.", "precise.", "pile.")
_ADDRESS, _COUNT, _CAPACITY, _WANTED = range(4)
_INTERRUPTED, _MAIN_THREAD = (
    Sim.kind.offset("control") + Control.kind.offset(name)
    for name in ("interrupted", "main_thread")
)
_TICK = (Sim.kind.offset("environment") + Environment.kind.offset("tick")) // 8
_DUE, _COLLISIONS_SEEN = (
    Sim.kind.offset("recording") + Recording.kind.offset(name)
    for name in ("due", "collisions_seen")
)

_FEW = 64  # bodies. Borrowing would add more than a few percent to the step of fewer.
_COLLISION_COUNT = _TABLES["collisions"][0] + _COUNT
_BODY_COUNT = _TABLES["bodies"][0] + _COUNT
_BORROWED = {
    name
    for name in _TABLES
    if name.startswith(("motions", "bounds", "pairs", "islands", *_SOLVERS))
} - {"strips.pens", "strips.near"}
_BORROWED_WORDS = np.array([_TABLES[name][0] + part for name in _BORROWED for part in range(4)])
# The strides are stamped with this count, so it goes where they go.
_SUMS = (Sim.kind.offset("precise") + Precise.kind.offset("sums")) // 8
_IDLE_LENDERS: list[ref["Memory"]] = []
"""A lender lives as long as a world that it has served last."""


def _aligned(size: int) -> tuple[Rows, int]:
    """So many zero bytes from the start of a cache line, and their address."""
    raw = np.zeros(size + CACHE_LINE, np.uint8)
    address = raw.ctypes.data
    start = -address % CACHE_LINE
    return raw[start : start + size], address + start


def _idle_lender() -> "Memory":
    try:
        while (lender := _IDLE_LENDERS.pop()()) is None:
            pass
    except IndexError:
        return Memory()
    return lender


class Memory:
    def __init__(self) -> None:
        self._struct = np.zeros(1, Sim.kind.dtype)
        self._address = self._struct.ctypes.data
        self._words = self._struct.view(np.int64).data
        self._flags = self._struct.view(np.bool_).data
        # By address, because the kernels swap the two contact tables.
        self._arrays: dict[int, Rows] = {}
        self._lender: Memory | None = None
        self._allocations = self._allocations_seen = 0  # its own, and its lender's
        self.environment = self._struct["environment"][0]
        self.recording = self._struct["recording"][0]
        self.work = self._struct["work"][0]
        # One block for all, as a sweep or a slider makes worlds by the hundred.
        block, address = _aligned(_FIRST_STARTS[-1])
        for (word, dtype), start in zip(_TABLES.values(), _FIRST_STARTS, strict=False):
            self._arrays[address + start] = np.ndarray(_FIRST_ROWS, dtype, block.data, start)
            self._words[word + _ADDRESS], self._words[word + _CAPACITY] = (
                address + start,
                _FIRST_ROWS,
            )

    def _allocate(self, name: str, capacity: int) -> None:
        word, dtype = _TABLES[name]
        block, address = _aligned(capacity * dtype.itemsize)
        array = np.ndarray(capacity, dtype, block.data)
        owner = self._lender if self._lender and name in _BORROWED else self
        arrays, before = owner._arrays, self._words[word + _ADDRESS]
        array[: len(arrays[before])] = arrays[before]
        # In this order, so that Ctrl-C never leaves the kernels an address that has been freed.
        arrays[address] = array
        owner._allocations += 1
        for words in (owner._words, self._words):
            words[word + _ADDRESS], words[word + _CAPACITY] = address, capacity
        del arrays[before]

    @property
    def tick(self) -> int:
        """Read as a plain word, since a record's field would cost a small step a tenth."""
        return self._words[_TICK]

    def forget_collisions(self) -> None:
        self._words[_COLLISION_COUNT] = 0
        self._flags[_DUE], self._words[_COLLISIONS_SEEN // 8] = False, 0

    def rows(self, name: str) -> Rows:
        """A view of a table's rows, valid until it next changes size."""
        word = _TABLES[name][0]
        return self._arrays[self._words[word + _ADDRESS]][: self._words[word + _COUNT]]

    def count(self, name: str) -> int:
        return self._words[_TABLES[name][0] + _COUNT]

    def write_bytes(self, name: str, count: int, data: bytes) -> None:
        """As `replace`, in a fifth of the time that NumPy takes for a few structured rows."""
        self.resize(name, count)
        self._bytes(name)[: len(data)] = data

    def take_bytes(self, name: str) -> bytes:
        """A table's rows, which leaves it empty."""
        (word, dtype), words = _TABLES[name], self._words
        size, words[word + _COUNT] = words[word + _COUNT] * dtype.itemsize, 0
        return self._bytes(name)[:size].tobytes()

    def _bytes(self, name: str) -> memoryview:
        return self._arrays[self._words[_TABLES[name][0] + _ADDRESS]].data.cast("B")

    def resize(self, name: str, count: int) -> None:
        word = _TABLES[name][0]
        if count > self._words[word + _CAPACITY]:
            self._allocate(name, count + count // 2)
        self._words[word + _COUNT] = count

    def reserve(self, name: str, capacity: int) -> None:
        if capacity > self._words[_TABLES[name][0] + _CAPACITY]:
            self._allocate(name, capacity)

    def hand_over(self, name: str) -> Rows:
        """A table's rows to keep, with no copy made. It starts anew, empty."""
        rows, (word, dtype) = self.rows(name), _TABLES[name]
        del self._arrays[self._words[word + _ADDRESS]]
        self._arrays[word] = np.empty(0, dtype)  # with no capacity, its address is only a key
        self._words[word + _ADDRESS] = word
        for part in (_COUNT, _CAPACITY, _WANTED):
            self._words[word + part] = 0
        return rows

    def replace(self, name: str, rows: Rows) -> None:
        self.resize(name, len(rows))
        self.rows(name)[:] = rows

    def extend(self, name: str, rows: Rows) -> None:
        count = len(self.rows(name))
        self.resize(name, count + len(rows))
        self.rows(name)[count:] = rows

    def run(self, task: int, last_tick: int) -> bool:
        """Call the kernels. A step that outgrows a table starts over with a larger one."""
        if self._lender is None and self._words[_BODY_COUNT] <= _FEW:
            return self._run(task, last_tick)
        lender = _idle_lender()
        if lender is not self._lender or lender._allocations != self._allocations_seen:
            self._allocations_seen = -1  # until the copy is known to be whole
            np.asarray(self._words)[_BORROWED_WORDS] = np.asarray(lender._words)[_BORROWED_WORDS]
            self._lender, self._allocations_seen = lender, lender._allocations
        self._words[_SUMS] = lender._words[_SUMS]
        try:
            return self._run(task, last_tick)
        finally:
            lender._words[_SUMS] = self._words[_SUMS]
            _IDLE_LENDERS.append(ref(lender))

    def _run(self, task: int, last_tick: int) -> bool:
        self._flags[_MAIN_THREAD] = get_ident() == main_thread().ident
        while True:
            try:
                return run(self._address, task, last_tick)
            except TableFullError:
                self._grow_full_tables()
            except BrokenOffError:
                raise Interrupted("the step was broken off") from None
            except TooFastError:
                raise SimulationError.because(
                    "too_fast_to_follow",
                    "the motion is too fast to follow in {most:,} substeps a step: give the scene"
                    " a `scale` with a shorter `time`, or make it slower or softer",
                    most=limits.MAX_SUBSTEPS,
                ) from None
            except MisfitError:
                raise SimulationError.because(
                    "joints_conflict",
                    "some joints cannot all be met, or pull bodies into each other: change a"
                    " joint's `length`, or remove one",
                ) from None
            except CrushedError:
                raise SimulationError.because(
                    "crushed",
                    "a fixed body's `motion` crushes other bodies, which have nowhere to go: end"
                    " it sooner, or make room for them",
                ) from None
            except SpentError:
                raise SimulationError.because(
                    "mass_used_up",
                    "a push's `mass_flow` is about to use up all of its body's mass: give the push"
                    " a `schedule` that ends it sooner",
                ) from None
            except TooLargeError:
                raise SimulationError.because(
                    "too_many_joined",
                    "too many bodies are joined to each other to solve them together:"
                    " remove some joints",
                ) from None

    def ask(self, task: int) -> None:
        """Do a task that takes no step."""
        self.interrupt(False)
        self.run(task, 0)

    def interrupt(self, wanted: bool) -> None:
        self._flags[_INTERRUPTED] = wanted

    def _grow_full_tables(self) -> None:
        """By much, as each time the step starts over. Rows that are never used take no memory."""
        bodies = len(self.rows("bodies"))
        least = 4 * bodies if bodies > _SMALL else 0
        for name, (word, _) in _TABLES.items():
            wanted = self._words[word + _WANTED]
            if wanted > self._words[word + _CAPACITY]:
                self._allocate(name, max(2 * wanted, min(8 * wanted, _SMALL), least))
                self._make_room_beside(name, bodies)

    def _make_room_beside(self, full: str, bodies: int) -> None:
        """A solver that outgrows one table would outgrow its others, each in another attempt."""
        solver = tuple(prefix for prefix in _SOLVERS if full.startswith(prefix))
        for name, (word, dtype) in _TABLES.items():
            cheap = dtype.itemsize <= CACHE_LINE or bodies > _MANY
            if name.startswith(solver) and cheap and self._words[word + _CAPACITY] < bodies:
                self._allocate(name, 4 * bodies)

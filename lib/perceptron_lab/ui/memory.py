"""The process keeps to a budget of memory.

What is in use is measured. What is about to be used is claimed first, and a claim waits until it
fits. Results make way for claims, oldest first, because they can be worked out again.
"""

import ctypes
import gc
import math
import os
import sys
import time
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from threading import RLock
from typing import Any, Self
from weakref import WeakSet

import psutil
import pyarrow

VARIABLE = "PERCEPTRON_LAB_MEMORY_MB"
MARGIN = 30 * 10**6  # for what nobody claims: ordinary runs of pages, and messages on their way
PAUSE = 0.1  # seconds between two tries of a claim
PATIENCE = 300  # seconds that a claim waits while other claims come and go
STANDSTILL = 3  # and while there are none

FULL = (
    "The server's memory is full just now. Try again in a few minutes, use a smaller file, "
    "or run Perceptron Lab on your own computer."
)
TOO_LARGE = (
    "That needs more memory than this server has. Use fewer rows or columns, "
    "or run Perceptron Lab on your own computer."
)

_libc = ctypes.CDLL(None) if sys.platform == "linux" else None
_counting = RLock()


class NoRoom(Exception):
    """The message is for the user."""


class BadBudget(ValueError):
    """The message is for the host."""


class Results:
    """Things that can be worked out again. They are dropped when their memory is needed."""

    def __init__(self) -> None:
        self.held: dict[Hashable, Any] = {}
        self.used = 0.0  # when they were last wanted
        with _counting:
            _results.add(self)


class Claim:
    """Memory that some work may take at any moment until the claim ends."""

    def __init__(self, results: Results | None = None) -> None:
        self.size, self.results = 0, results

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.end()

    def end(self) -> None:
        with _counting:
            self.size = 0
            _claims.discard(self)

    def pauses(self, size: int) -> Iterator[float]:
        """Raise the claim to `size` bytes, or raise NoRoom. The caller sleeps for each pause."""
        if size <= self.size:
            return
        if size > space():
            raise NoRoom(TOO_LARGE)
        self.end()  # or two that both want more would wait for each other
        began = moved = time.monotonic()
        while not self._granted(size):
            now = time.monotonic()
            moved = now if _claims else moved
            if now > min(began + PATIENCE, moved + STANDSTILL):
                collect()
                if self._granted(size):
                    return
                raise NoRoom(FULL)
            yield PAUSE

    def _granted(self, size: int) -> bool:
        with _counting:
            # Its own results go last, and only if waiting for others cannot help.
            if make_room(size, self.results) or (not _claims and make_room(size)):
                self.size = size
                _claims.add(self)
            return self.size == size


_results: WeakSet[Results] = WeakSet()
_claims: set[Claim] = set()


def make_room(size: int, spared: Results | None = None) -> bool:
    """Drop results that nobody is working with until `size` more bytes fit. Whether they do."""
    with _counting:
        most = budget() - MARGIN - size - sum(claim.size for claim in _claims)
        if resident() <= most:
            return True
        _give_back_once(time.monotonic() // PAUSE)  # a whole class may be asking
        in_use = {spared, *(claim.results for claim in _claims)}
        idle = [results for results in _results if results.held and results not in in_use]
        for results in sorted(idle, key=lambda results: results.used):
            if resident() <= most:
                break
            results.held.clear()
            give_back()
        return resident() <= most


def resident() -> int:
    return int(_process().memory_info().rss)


def space() -> int:
    """What the budget leaves for all visitors together."""
    return budget() - MARGIN - _at_start()


def give_back() -> None:
    """The C library keeps freed memory for a next time, and the host counts it as used."""
    if hasattr(_libc, "malloc_trim"):
        _libc.malloc_trim(0)  # type: ignore[union-attr]


def collect() -> None:
    gc.collect()
    give_back()


def begin() -> None:
    """Call this once the server has loaded what it always needs."""
    # Arrow's own allocator, and each of the C library's arenas, would keep a reserve of its own.
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    if hasattr(_libc, "mallopt"):
        mmap_threshold, arena_max = -3, -8  # their numbers in glibc's malloc.h
        _libc.mallopt(mmap_threshold, 2**20)  # type: ignore[union-attr]
        _libc.mallopt(arena_max, 1)  # type: ignore[union-attr]
    give_back()
    space()


@cache
def budget() -> int:
    """In bytes: what the host sets, or else all that the process is allowed."""
    if not (text := os.environ.get(VARIABLE, "").strip()):
        return min([psutil.virtual_memory().total, *cgroup_limits(Path("/"))])
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return int(float(text) * 10**6)
    raise BadBudget(f"{VARIABLE} must be a number of megabytes, such as 690, not {text!r}.")


def cgroup_limits(root: Path) -> Iterator[int]:
    """Linux limits a container by its control group, and by each group above that one."""
    groups = []
    with suppress(OSError):
        groups = (root / "proc/self/cgroup").read_text().splitlines()
    for _, controllers, group in (line.split(":", 2) for line in groups):
        if controllers in ("", "memory"):  # version 2, and version 1
            name = "memory.limit_in_bytes" if controllers else "memory.max"
            inner = Path(group.lstrip("/"))
            for folder in (inner, *inner.parents):
                with suppress(OSError, ValueError):  # no such file, or it says "max"
                    yield int((root / "sys/fs/cgroup" / controllers / folder / name).read_text())


@lru_cache(maxsize=1)
def _give_back_once(moment: float) -> None:
    give_back()


@cache
def _process() -> psutil.Process:
    return psutil.Process()


@cache
def _at_start() -> int:
    return resident()

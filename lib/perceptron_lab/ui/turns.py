"""Runs of a page go one after another.

Python runs one thread at a time anyway. Side by side, ten runs all end late, and crowd out the
thread that sends their results; in a queue, most end early.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event, Lock

HEAD_START = 0.03  # seconds that a run has to itself; a longer one holds nobody up


class _Queue:
    def __init__(self) -> None:
        self.front = Lock()
        self.done, self.due = Event(), 0.0  # of the run that began last


_queue = _Queue()
_done: ContextVar[Event | None] = ContextVar("done", default=None)  # of this run


@contextmanager
def in_turn() -> Iterator[None]:
    queue_up()
    try:
        yield
    finally:
        give_way()


def queue_up() -> None:
    """Also for a run that has waited for shared work: a whole class wakes at the same moment."""
    give_way()
    with _queue.front:
        _queue.done.wait(max(0, _queue.due - time.monotonic()))
        _queue.done, _queue.due = Event(), time.monotonic() + HEAD_START
        _done.set(_queue.done)


def give_way() -> None:
    if done := _done.get():
        done.set()

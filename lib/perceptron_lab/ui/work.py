"""Long work: it is done once, shows progress, stops when unwanted, and leaves room for others."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from threading import Lock
from typing import TypeVar, cast
from weakref import WeakValueDictionary

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from perceptron_lab.learning.training import Progress
from perceptron_lab.ui.memory import Claim, NoRoom, Results, make_room
from perceptron_lab.ui.text import fault
from perceptron_lab.ui.turns import give_way, queue_up

T = TypeVar("T")

QUICK = 0.1  # seconds of work that need no progress bar and no turn
TURN = 0.25  # seconds of long work before the next visitor's long work has a go
LONG_WORK = 24 * 10**6  # bytes that the longest run on built-in data takes while it lasts
RECENT = 64  # results that are kept for visitors who ask later
NOT_YET = object()


class _Job:
    """One piece of work, and then its result. Whoever holds `doing` does it for all."""

    def __init__(self, key: Hashable) -> None:
        self.key, self.result = key, NOT_YET
        self.doing, self.share = Lock(), 0.0
        self.waiting: set[object] = set()


_shared: WeakValueDictionary[Hashable, _Job] = WeakValueDictionary()
_recent = Results()
_sharing, _long_work, _writing = Lock(), Lock(), Lock()
_private: ContextVar[tuple[Claim, DeltaGenerator] | None] = ContextVar("private", default=None)
_place: ContextVar[DeltaGenerator] = ContextVar("place")


def show_progress_in(place: DeltaGenerator) -> None:
    """One place for the whole page, so that work which is already done draws nothing."""
    _place.set(place)


def remembered(
    name: str, key: Hashable, label: str, work: Callable[[Progress], T], *, large: bool = False
) -> T:
    """The result of `work`, which `name` and `key` must settle: all who ask for it share it.

    A visit keeps the latest result of each name. `large` is for long work that cannot report
    progress: it waits for its turn before it starts.
    """
    mine = _visits_results()
    job = mine.held.get(name)
    if job is None or job.key != key:
        job = mine.held[name] = _Job(key) if _private.get() else _shared_job(name, key)
    if job.result is NOT_YET:
        make_room(0, mine)
        _finish(job, _Bar(label), work, large)
    return cast(T, job.result)


@contextmanager
def privately(*, when: bool = True) -> Iterator[None]:
    """For work on a visitor's files. It is never shared, and it says what memory it will `need`."""
    slot = st.empty()
    with Claim(_visits_results()) as claim:
        before = _private.set((claim, slot) if when else None)
        try:
            yield
        except NoRoom as error:
            fault(str(error))
            st.button("Try again")
        finally:
            _private.reset(before)


def is_private() -> bool:
    return _private.get() is not None


def is_remembered(name: str, key: Hashable) -> bool:
    job = _visits_results().held.get(name)
    return job is not None and job.key == key and job.result is not NOT_YET


def need(size: int) -> None:
    """Wait until private work can take this many bytes, or raise NoRoom."""
    if private := _private.get():
        claim, slot = private
        for count, pause in enumerate(claim.pauses(size)):
            if count % 5 == 0:
                slot.progress(0, "Waiting for memory that other visitors' tables are using…")
            time.sleep(pause)
        slot.empty()


def forget_results(*, but: str) -> None:
    """Those from an earlier table would otherwise stand beside the new ones."""
    mine = _visits_results()
    mine.held = {name: job for name, job in mine.held.copy().items() if name == but}


def _visits_results() -> Results:
    results: Results | None = st.session_state.get("results")
    if results is None:
        results = st.session_state["results"] = Results()
    results.used = time.monotonic()
    return results


def one_at_a_time(write: Callable[[], T]) -> T:
    """For downloads. Streamlit makes each in a thread, however many are asked for at once."""
    with _writing:
        return write()


def _shared_job(name: str, key: Hashable) -> _Job:
    with _sharing:
        job = _shared.setdefault((name, key), _Job(key))
        _recent.held[job] = None
        for old in list(_recent.held)[:-RECENT]:
            _recent.held.pop(old, None)
    return job


class _Bar:
    """Drawing is also where Streamlit stops a run, by an exception, if its visitor has moved on."""

    def __init__(self, label: str) -> None:
        self.label = label
        self.slot: DeltaGenerator | None = None
        self.stop: BaseException | None = None

    def draw(self, job: _Job) -> None:
        if not self.stop:
            try:
                self.slot = (self.slot or _place.get()).progress(min(1.0, job.share), self.label)
            except BaseException as stop:
                self.stop = stop

    def stop_if_told(self) -> None:
        try:
            if self.stop:
                raise self.stop
        finally:
            self.stop = None  # its traceback refers to this bar, and to all that the run holds


def _finish(job: _Job, bar: _Bar, work: Callable[[Progress], object], large: bool) -> None:
    """Wait for the visitor who is doing the job, or else do it."""
    if waited := not job.doing.acquire(blocking=False):
        _wait_for(job, bar)
    try:
        if job.result is NOT_YET:
            job.result = _in_turns(job, bar, work, large)
    finally:
        job.doing.release()
    bar.stop_if_told()
    if waited:
        queue_up()
    if bar.slot:
        bar.slot.empty()


def _wait_for(job: _Job, bar: _Bar) -> None:
    give_way()
    job.waiting.add(bar)
    try:
        while not job.doing.acquire(timeout=2 * TURN):
            bar.draw(job)
            bar.stop_if_told()
    finally:
        job.waiting.remove(bar)


def _in_turns(job: _Job, bar: _Bar, work: Callable[[Progress], T], large: bool) -> T:
    due, has_turn = time.monotonic() + QUICK * (not large), False

    def look_up() -> None:
        bar.draw(job)
        if not job.waiting:  # for others, the work goes on even though its own visitor has gone
            bar.stop_if_told()

    def progress(share: float) -> None:
        nonlocal due, has_turn
        job.share = share
        if time.monotonic() < due:
            return
        if has_turn:
            _long_work.release()
            has_turn = False
        elif not _private.get():
            with suppress(NoRoom):  # waiting would not help, and the pages have to work
                for pause in claim.pauses(LONG_WORK):
                    look_up()
                    time.sleep(pause)
        while not has_turn:
            look_up()
            time.sleep(0.001)  # lets one who is waiting take the lock
            has_turn = _long_work.acquire(timeout=TURN)
        due = time.monotonic() + TURN

    with Claim() as claim:
        try:
            progress(0)
            return work(progress)
        finally:
            if has_turn:
                _long_work.release()

"""Sliders that answer under the hand.

When a hand reaches for a slider, a view asks what it would show at each notch, and gets them all
at once. Notches that would take long are left out, and are answered on release. Those that were
made for another visitor are sent without being asked for, which saves a class a run at every drag.
"""

import time
import zlib
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, TypeVar
from uuid import uuid4

from perceptron_lab.data.dataset import Dataset
from perceptron_lab.fit import Fit
from perceptron_lab.learning.training import Progress
from perceptron_lab.player.wire import Message, pack
from perceptron_lab.settings.training import EPOCHS, RATE, TrainingSettings
from perceptron_lab.ui.browser import Report, heard
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.work import is_private

T = TypeVar("T", bound=TrainingSettings)

SLIDERS = {"rate": RATE, "epochs": EPOCHS}
AT_THE_END = ("epochs",)  # nothing but the end of a run depends on these
MOST_CELLS = 200_000  # of the training rows; more are never cheap
FOR_A_NOTCH, FOR_A_SLIDER = 0.08, 0.6  # seconds of work
BUSY = 0.7  # a process is busy if it has used this share of a core
LATELY = 2.0  # in so many seconds
TRICKLE = 0.05  # the share of its time for which a busy process still makes notches
RECENT = 24 * 10**6  # bytes of answers that are kept for others who reach for the same slider

_recent: OrderedDict[Hashable, bytes] = OrderedDict()
_clocks: deque[tuple[float, float]] = deque(maxlen=5)  # the time, and the CPU time used until then
_next_trickle = 0.0


class _TooLong(Exception):
    pass


@dataclass(frozen=True)
class Live(Generic[T]):
    """`glimpse` gives the part of the view's message that a notch changes, at one step."""

    panel: Panel[T]
    key: str  # the view's
    data: Dataset
    glimpse: Callable[[T, Fit, int, Progress], Message]
    variant: object = None  # what else the glimpses depend on

    def message(self) -> bytes:
        """Where the sliders stand, and the notches that the view lacks or has asked for."""
        settings, wishes = self.panel.settings, self.panel.state.wishes
        asked, latest = wishes.notches.pop(self.key, ""), max(heard().values(), default=0)
        is_cheap, is_busy = self.data.train.inputs.size <= MOST_CELLS, _is_busy()
        sliders, notches = {}, b""
        for name, kind in SLIDERS.items():
            others, step = self._others(name), -1 if name in AT_THE_END else wishes.step
            about = {"others": zlib.crc32(others.encode()), "step": step}
            value = kind.write(getattr(settings, name))
            sliders[name] = {"others": about["others"], "value": value, "atEnd": name in AT_THE_END}
            found = _recent.get((others, step))
            # A busy process is not asked. It picks a visitor now and then, and others gain by it.
            is_due = latest and time.monotonic() > _next_trickle if is_busy else name == asked
            if is_due and is_cheap and not found and settings.is_open(name):
                found = self._made(name, others, about)
            # A first visit must be quick, and may touch no slider.
            if found and latest and (name == asked or wishes.sent.get((self.key, name)) != about):
                notches += found
                wishes.sent[self.key, name] = about
        live = {
            "panel": self.panel.name,
            "sliders": sliders,
            "latest": latest,
        }
        return pack({"live": live | {"canAsk": is_cheap and not is_busy}}) + notches

    def _others(self, name: str) -> str:
        """All that a slider's notches depend on, but the step."""
        own = {**vars(self.panel.settings), name: None, "step": None, "large": None}
        table = self.data.known.setdefault("id", uuid4()) if is_private() else None
        return repr((self.key, self.variant, table, *own.values()))

    def _made(self, name: str, others: str, about: dict[str, int]) -> bytes:
        global _next_trickle
        began, _next_trickle = time.thread_time(), time.monotonic() + FOR_A_SLIDER
        parts = dict(self._glimpses(name, about["step"]))
        notches = pack({f"{name} notches": about | {"parts": parts}})
        _next_trickle = time.monotonic() + (time.thread_time() - began) / TRICKLE
        if not is_private():
            _recent[others, about["step"]] = notches
            while sum(map(len, list(_recent.values()))) > RECENT:
                _recent.popitem(last=False)
        return notches

    def _glimpses(self, name: str, step: int) -> Iterator[tuple[str, Message]]:
        """The nearest notches first."""
        kind, now, end = SLIDERS[name], getattr(self.panel.settings, name), 0.0
        last = time.thread_time() + FOR_A_SLIDER

        def watch(_share: float) -> None:
            if time.thread_time() > end:
                raise _TooLong

        for notch in sorted(kind.notches, key=lambda notch: max(notch / now, now / notch)):
            if time.thread_time() > last:
                return
            end = time.thread_time() + FOR_A_NOTCH
            settings = self.panel.settings.changed(**{name: notch})
            with suppress(_TooLong):
                fit = settings.fit_to(self.data, watch)
                yield kind.write(notch), self.glimpse(settings, fit, step, watch)


def take_reach(panel: Panel[T], key: str, report: Report) -> None:
    match report:
        case {"kind": "reach", "name": str(name)} if name in SLIDERS and panel.settings.is_open(
            name
        ):
            panel.state.wishes.notches[key] = name


def _is_busy() -> bool:
    """Then the releases of sliders must be answered first."""
    now, used = time.monotonic(), time.process_time()
    if not _clocks or now > _clocks[-1][0] + LATELY / 4:
        _clocks.append((now, used))
    then, used_then = _clocks[0]
    return used - used_then > BUSY * max(LATELY, now - then)

"""Sliders that answer under the hand.

When a hand reaches for a slider, a view asks what it would show at each notch, and gets them all
at once. Notches that would take long are left out, and are answered on release.
"""

import time
import zlib
from collections import OrderedDict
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
SHARE = 0.25  # of the process's time, at most, goes to making notches
SAVED_UP = 20  # seconds for which a share that is not used is kept
RECENT = 16 * 10**6  # bytes of answers that are kept for others who reach for the same slider

_recent: OrderedDict[Hashable, bytes] = OrderedDict()
_paid_until = -float("inf")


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
        """Where the sliders stand, and any notches that were asked for."""
        settings = self.panel.settings
        is_cheap = self.data.train.inputs.size <= MOST_CELLS
        sliders = {
            name: {
                "value": kind.write(getattr(settings, name)),
                "others": zlib.crc32(self._others(name).encode()),
                "atEnd": name in AT_THE_END,
                "cheap": is_cheap,
            }
            for name, kind in SLIDERS.items()
        }
        live = {"panel": self.panel.name, "sliders": sliders}
        latest = max(heard().values(), default=0)
        reach = self.panel.state.wishes.notches.pop(self.key, None)
        notches = self._notches(*reach) if reach and is_cheap else b""
        return pack({"live": live | {"latest": latest}}) + notches

    def _others(self, name: str) -> str:
        """All that a slider's notches depend on."""
        own = {**vars(self.panel.settings), name: None, "step": None, "large": None}
        table = self.data.known.setdefault("id", uuid4()) if is_private() else None
        return repr((self.key, self.variant, table, *own.values()))

    def _notches(self, name: str, step: int) -> bytes:
        global _paid_until
        step, others = -1 if name in AT_THE_END else step, self._others(name)
        about = {"name": name, "step": step, "others": zlib.crc32(others.encode())}
        if found := _recent.get((others, step)):
            return found
        if _paid_until > time.monotonic():  # a busy server must first answer the releases
            return pack({"notches": about | {"busy": True, "parts": {}}})
        began = time.thread_time()
        found = pack({"notches": about | {"parts": dict(self._glimpses(name, step))}})
        spent = time.thread_time() - began
        _paid_until = max(_paid_until, time.monotonic() - SAVED_UP) + spent / SHARE
        if not is_private():
            _recent[others, step] = found
            while sum(map(len, list(_recent.values()))) > RECENT:
                _recent.popitem(last=False)
        return found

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
        case {"kind": "reach", "name": str(name), "step": int(step)} if name in SLIDERS:
            if panel.settings.is_open(name):
                panel.state.wishes.notches[key] = name, step

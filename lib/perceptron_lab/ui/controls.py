"""A setting's control, as `frontend/controls.js` takes it. Values travel as a link writes them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic

from perceptron_lab.course.typed import readings
from perceptron_lab.explain.numbers import indexed
from perceptron_lab.player.wire import Message
from perceptron_lab.settings.base import S
from perceptron_lab.settings.kinds import Choice, Kind, Number, Numbers, Several, Switch, Words


@dataclass(frozen=True)
class Presets(Generic[S]):
    """A "try this" button for each set of settings."""

    sets: Mapping[str, S]
    otherwise: S | None = None  # where a second press goes, if not to the page's defaults
    keep: tuple[str, ...] = ()  # these settings stay as the visitor has them

    def buttons(self, now: S) -> list[Message]:
        return [{"title": title, "on": self._is_on(one, now)} for title, one in self.sets.items()]

    def chosen(self, title: object, now: S, defaults: S) -> S | None:
        preset = self.sets.get(str(title))
        return (self.otherwise or defaults) if preset and self._is_on(preset, now) else preset

    def _is_on(self, preset: S, now: S) -> bool:
        kept = {name: getattr(now, name) for name in self.keep}
        return now == (replace(preset, **kept) if kept else preset)


def controls(kind: Kind, value: Any) -> list[Message]:
    """One control, or a box for each number of a list. What has no control gives none."""
    common = {"label": kind.label, "help": kind.help, "value": kind.write(value)}
    match kind:
        case Number(notches=()):
            own = {"kind": "number", "low": kind.low, "high": kind.high, "step": kind.step}
        case Number():
            notches = {kind.write(notch): _written(notch) for notch in kind.notches}
            own = {"kind": "slider", "options": [*notches.items()], "typed": kind.typed}
            own["shown"] = _written(value)
        case Numbers():
            return [
                box | {"place": j}
                for j, each in enumerate(value)
                for box in controls(replace(kind.each, label=indexed("w", j)), each)
            ]
        case Choice():
            own = {"kind": "radios" if kind.inline else "list", "options": [*kind.options.items()]}
        case Several():
            own = {"kind": "several", "options": [*kind.options.items()]}
        case Switch():
            own = {"kind": "switch"}
        case Words():
            own = {"kind": "words", "most": kind.most}
        case _:
            return []
    return [common | own]


def read(kind: Kind, text: str) -> Any:
    """A control's value. A number may be typed as in an exercise, such as 0,5 or 1/2."""
    meanings = readings(text) if isinstance(kind, Number) else []
    if len(meanings) > 1:
        raise ValueError(f"clear: {text} can mean {' or '.join(map(kind.write, meanings))}")
    return kind.read(kind.write(meanings[0]) if meanings else text)


def _written(value: float) -> str:
    return f"{value:,.10g}".replace("-", "−")

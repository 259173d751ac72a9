"""A setting's control, as `frontend/controls.js` takes it. Values travel as a link writes them."""

from dataclasses import replace
from typing import Any

from perceptron_lab.explain.numbers import indexed
from perceptron_lab.player.wire import Message
from perceptron_lab.settings.kinds import Choice, Kind, Number, Numbers, Several, Switch, Words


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


def _written(value: float) -> str:
    return f"{value:,.10g}".replace("-", "−")

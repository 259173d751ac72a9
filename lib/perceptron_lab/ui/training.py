"""The parts of a page that trains: the player with its verdict, settings and explanations."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import streamlit as st

from perceptron_lab.explain.formulas import firing_rule, standardising
from perceptron_lab.fit import Fit
from perceptron_lab.learning.loop import learn
from perceptron_lab.learning.rules import RULES
from perceptron_lab.learning.training import Progress
from perceptron_lab.player.message import run_part, scene
from perceptron_lab.player.wire import Message
from perceptron_lab.settings.training import BY_HAND, TrainingSettings
from perceptron_lab.ui import verdict
from perceptron_lab.ui.browser import Report, packed, view
from perceptron_lab.ui.exports import exports
from perceptron_lab.ui.live import Live
from perceptron_lab.ui.page import folded
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.text import as_text
from perceptron_lab.ui.verdict import Summary
from perceptron_lab.ui.work import remembered

T = TypeVar("T", bound=TrainingSettings)

STARTING = ("start", *BY_HAND)
RARE = ("standardise", "bias", *STARTING, "spread", "threshold", "ties", "shuffle", "goal", "keep")


@dataclass(frozen=True)
class Editor:
    """Lets the picture be changed by hand."""

    tools: list[str]  # "points", "line" or both
    on_gesture: Callable[[Report], None]
    is_wanted: bool  # whether the tools are out from the start


def trained(panel: Panel[T]) -> Fit:
    return remembered(panel.name, panel.settings, "Training…", panel.settings.fit)


def player(
    panel: Panel[T],
    fit: Fit,
    *,
    summary: Summary | None = None,
    editor: Editor | None = None,
    worked: bool = False,
    judged: bool = True,
    neuron: int | None = None,
) -> None:
    """The run, point by point, and the verdict on its end.

    `worked` opens the arithmetic. Without `judged`, the verdict is left for a later run.
    Of several neurons, `neuron` shows one alone.
    """

    def part(fit: Fit) -> Fit:
        return fit if neuron is None else fit.parts[neuron]

    settings, key, shown = panel.settings, f"{panel.name}.player", part(fit)
    wishes = panel.state.wishes
    if wishes.cue != panel.cue:
        wishes.cue, wishes.step = panel.cue, settings.step
    elif wishes.epochs != settings.epochs:
        wishes.step = -1
    wishes.epochs = settings.epochs

    def on_report(report: Report) -> None:
        if report.get("kind") in ("seek", "reach") and isinstance(report.get("step"), int):
            wishes.cue, wishes.step = panel.cue, report["step"]
        verdict.take(panel, key, report)
        if on_gesture:
            on_gesture(report)

    def glimpse(settings: T, fit: Fit, step: int, progress: Progress) -> Message:
        found = verdict.judged(settings, part(fit), progress)
        told = verdict.told(settings, part(fit), found, summary)
        return run_part(part(fit), step) | {"verdict": told}

    on_gesture = editor and editor.on_gesture
    found = verdict.judgement(panel, shown) if judged else None
    message = {
        "verdict": found and verdict.told(settings, shown, found, summary),
        "switches": panel.controls("evidence") if len(shown.runs) == 1 else [],
        "holdsBack": settings.verdict == "end",
        "worked": worked,
        "cue": {"count": panel.cue, "step": settings.step},
        "editing": editor
        and {"canUndo": bool(panel.state.earlier), "tools": editor.tools, "out": editor.is_wanted},
    }
    shared = packed(scene, shown, around=wishes.step, evidence=settings.evidence)
    shared += Live(panel, key, fit.data, glimpse, neuron).message()
    view("player", key, message, on_report, shared=shared)


def more_settings(
    panel: Panel[T],
    fit: Fit,
    *first: str,
    without: tuple[str, ...] = (),
    then: Callable[[], None] = lambda: None,
) -> None:
    """The rarer settings, folded away. Those that a link leaves open are in sight.

    `then` adds to the fold.
    """
    settings, names = panel.settings, [*first, *(name for name in RARE if name not in without)]
    freed = [name for name in names if settings.controls != "open" and settings.is_open(name)]
    show_settings(panel, fit, *freed)
    if settings.controls == "hidden":
        then()
    elif fold := folded("More settings", "settings"):
        with fold:
            show_settings(panel, fit, *(name for name in names if name not in freed))
            then()


def show_settings(panel: Panel[T], fit: Fit, *names: str) -> None:
    """As `panel.show`, with boxes for the starting weights when they are set by hand."""
    settings = panel.settings
    unused = set() if settings.start == "given" else set(BY_HAND) - set(settings.free.split("."))
    if not settings.bias:
        unused.add("b")
    panel.show(*(name for name in names if name not in unused), weights=len(fit.data.names))


def explain(fit: Fit) -> None:
    """The downloads; and the result in the data's units, what MSE is, and the loop's source."""
    exports(fit)
    if not (fold := folded("The learned rule, the curves and the source code", "source")):
        return
    rule = as_text(firing_rule(fit))
    fold.markdown(f"**With its {fit.params.keep} weights, the neuron fires where** {rule}")
    if fit.data.encoding.rescales and len(fit.data.names) <= 8:
        fold.markdown(
            "That is in the data's own units. The arithmetic uses **standardised** inputs: "
            f"(value − mean) / standard deviation. {as_text(standardising(fit))}."
        )
    meaning = {
        "step": "For Step it is the share of points that are wrong.",
        "sign": "For Sign a wrong point is off by 2, so it is four times the share that is wrong.",
        "signum": "For Signum a wrong point is off by 2, or by 1 if it is exactly on the line.",
    }.get(fit.params.activation, "It can be above 0 even when a point is in the right class.")
    fold.markdown(
        "**MSE**, the mean squared error, is the mean of (target − output)², with the weights at "
        f"the end of each epoch. {meaning} **Updates** are the corrections made during an epoch, "
        "which is not the number of points wrong after it.\n\n"
        "This is the code that is compiled and run: the loop, its rule and the activation."
    )
    code: list[Callable[..., float]] = [
        learn,
        RULES[fit.params.rule].function,
        fit.params.kind.function,
    ]
    with fold:
        st.code("\n\n".join(inspect.getsource(part) for part in code), language="python")

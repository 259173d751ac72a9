"""The parts of a page that trains a neuron: controls, verdict, player and explanations."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import streamlit as st

from perceptron_lab.explain.formulas import firing_rule, standardising
from perceptron_lab.figures.curves import curves
from perceptron_lab.figures.points import MOST_SHOWN, side_view
from perceptron_lab.figures.style import Figure
from perceptron_lab.fit import Fit
from perceptron_lab.learning.loop import learn
from perceptron_lab.learning.rules import RULES
from perceptron_lab.player.message import evidence_rows, scene
from perceptron_lab.settings.training import BY_HAND, TrainingSettings
from perceptron_lab.ui.browser import Report, chart, packed, view
from perceptron_lab.ui.exports import exports
from perceptron_lab.ui.page import Bench, folded
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.text import as_text
from perceptron_lab.ui.verdict import show_verdict
from perceptron_lab.ui.work import remembered

T = TypeVar("T", bound=TrainingSettings)

STARTING = ("start", *BY_HAND)
RARE = ("standardise", "bias", *STARTING, "spread", "threshold", "ties", "shuffle", "goal", "keep")


@dataclass(frozen=True)
class Editor:
    """Lets the picture be changed by hand."""

    tools: list[str]  # "points", "line" or both
    on_gesture: Callable[[Report], None]


def show_run(layout: Bench, panel: Panel[T], editor: Editor | None = None) -> Fit:
    """Train, and show the verdict and the player."""
    fit = remembered(panel.name, panel.settings, "Training…", panel.settings.fit)
    if fit.run.epochs < fit.params.epochs and panel.settings.is_open("epochs"):
        layout.sliders.caption(f"It stopped in epoch {fit.run.epochs:,}; more would go unused.")
    show_verdict(panel, fit)
    player(panel, fit, editor)
    return fit


def more_settings(panel: Panel[T], fit: Fit, *first: str, without: tuple[str, ...] = ()) -> None:
    """The rarer settings, folded away. Those that a link leaves open are in sight."""
    settings, names = panel.settings, [*first, *(name for name in RARE if name not in without)]
    freed = [name for name in names if settings.controls != "open" and settings.is_open(name)]
    show_settings(panel, fit, *freed)
    if settings.controls != "hidden" and (fold := folded("More settings", "settings")):
        with fold:
            show_settings(panel, fit, *(name for name in names if name not in freed))


def show_settings(panel: Panel[T], fit: Fit, *names: str) -> None:
    """As `panel.show`, with boxes for the starting weights when they are set by hand."""
    settings = panel.settings
    for name in names:
        if name in BY_HAND and settings.start != "given" and name not in settings.free.split("."):
            continue
        if name == "weights":
            panel.show_numbers(name, "w", len(fit.data.names))
        elif name != "b" or settings.bias:
            panel.show(name)


def player(panel: Panel[T], fit: Fit, editor: Editor | None = None) -> None:
    """The run, step by step."""
    data, settings = fit.data, panel.settings
    if len(data.columns) > 2:
        _from_the_side(panel, fit)
    else:
        asked = f"{panel.name}.asked"
        cue, around = st.session_state.get(asked, (None, -1))
        around = around if cue == panel.cue else settings.step

        def on_report(report: Report) -> None:
            if report.get("kind") == "seek" and isinstance(report.get("step"), int):
                st.session_state[asked] = (panel.cue, report["step"])
            elif editor:
                editor.on_gesture(report)

        shared = packed(scene, fit, around=around, evidence=settings.evidence)
        message = {
            "cue": {"count": panel.cue, "step": settings.step},
            "editing": {"canUndo": panel.can_undo, "tools": editor.tools} if editor else None,
        }
        view("player", f"{panel.name}.player", message, on_report, shared=shared)
    if (rows := len(data.train) + len(data.test)) > MOST_SHOWN:
        st.caption(f"The plot shows a random {MOST_SHOWN:,} of the {rows:,} rows. All were used.")


def _side_figure(fit: Fit, evidence: bool) -> Figure:
    proof = fit.proof() if evidence else None
    return side_view(fit, evidence_rows(proof) if proof else None)


def _from_the_side(panel: Panel[T], fit: Fit) -> None:
    left, right = st.columns([3, 2])
    with left:
        alt = "Each point's distance from the boundary. It is a vertical line at 0."
        figure = packed(_side_figure, fit, evidence=panel.settings.evidence)
        chart(figure, f"{panel.name}.edge", alt, 440)
    with right:
        alt = "The MSE and the updates in each epoch."
        chart(packed(curves, fit), f"{panel.name}.curves", alt, 440)
    st.caption(
        f"With {len(fit.data.columns)} inputs the boundary does not fit on two axes, "
        "so you see it from the side. To step through the updates, choose two inputs."
    )


def explain(fit: Fit) -> None:
    """The result in the data's units, what MSE is, and the loop's source."""
    rule = as_text(firing_rule(fit))
    st.markdown(f"**With its {fit.params.keep} weights, the neuron fires where** {rule}")
    if fit.data.encoding.rescales and len(fit.data.names) <= 8:
        st.caption(
            "That is in the data's own units. The arithmetic uses **standardised** inputs: "
            f"(value − mean) / standard deviation. {as_text(standardising(fit))}."
        )
    meaning = {
        "step": "For step it is the share of points that are wrong.",
        "sign": "For sign a wrong point is off by 2, so it is four times the share that is wrong.",
        "signum": "For signum a wrong point is off by 2, or by 1 if it is exactly on the line.",
    }.get(fit.params.activation, "It can be above 0 even when a point is in the right class.")
    st.caption(
        "**MSE**, the mean squared error, is the mean of (target − output)², with the weights at "
        f"the end of each epoch. {meaning} **Updates** are the corrections made during an epoch, "
        "which is not the number of points wrong after it."
    )
    exports(fit)
    if fold := folded("The learning loop's source", "source"):
        fold.caption("This very code is compiled and run: the loop, its rule and the activation.")
        code: list[Callable[..., float]] = [
            learn,
            RULES[fit.params.rule].function,
            fit.params.kind.function,
        ]
        fold.code("\n\n".join(inspect.getsource(part) for part in code), language="python")

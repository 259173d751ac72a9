"""The Line page's own parts."""

from perceptron_lab.data.problems import CANVAS
from perceptron_lab.explain.numbers import equation, percent
from perceptron_lab.fit import Fit
from perceptron_lab.geometry.halfplanes import disagreement
from perceptron_lab.settings.line import LineSettings
from perceptron_lab.settings.training import SEED
from perceptron_lab.ui.panel import Panel


def comparison(fit: Fit) -> str:
    true, learned = fit.data.true_line, fit.boundary_line
    assert true is not None
    return (
        f"True: {equation(*true)}. Learned: {equation(*learned)}. "
        f"They disagree on {percent(disagreement(true, learned, CANVAS))} "
        "of the area that the points come from."
    )


def new_points(panel: Panel[LineSettings]) -> None:
    if panel.settings.is_open("seed"):
        panel.button("New points", lambda now: {"seed": (now.seed + 1) % (SEED.high + 1)})

"""The Line page's own parts."""

from perceptron_lab.datasets import CANVAS
from perceptron_lab.halfplanes import disagreement
from perceptron_lab.settings.line import LineSettings
from perceptron_lab.settings.training import SEED
from perceptron_lab.trial import Trial
from perceptron_lab.ui.panel import Panel
from perceptron_lab.wording import equation, percent


def comparison(trial: Trial) -> str:
    true, learned = trial.data.true_line, trial.boundary_line
    assert true is not None
    return (
        f"True: {equation(*true)}  \nLearned: {equation(*learned)}  \n"
        f"They disagree on **{percent(disagreement(true, learned, CANVAS))}** of the canvas."
    )


def new_points(panel: Panel[LineSettings]) -> None:
    if panel.settings.is_open("seed"):
        panel.button("New points", lambda now: {"seed": (now.seed + 1) % (SEED.high + 1)})

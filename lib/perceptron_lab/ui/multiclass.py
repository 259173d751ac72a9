"""The parts of a page that trains one neuron for each class."""

from typing import TypeVar

from perceptron_lab.explain.multiclass import diverging, overall_verdict
from perceptron_lab.fit import Fit
from perceptron_lab.settings.training import TrainingSettings
from perceptron_lab.ui.banner import banner
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.scores import show_scores
from perceptron_lab.ui.verdict import cure_button
from perceptron_lab.ui.work import remembered

T = TypeVar("T", bound=TrainingSettings)


def trained(panel: Panel[T]) -> Fit:
    return remembered(panel.name, panel.settings, "Training…", panel.settings.fit)


def show_verdict(panel: Panel[T], fit: Fit, noun: str) -> None:
    """`noun` is what one row is."""
    key = fit, noun, panel.settings.epochs
    with banner(
        *remembered(f"{panel.name}.verdict", key, "Scoring…", lambda _: overall_verdict(*key))
    ):
        if diverging(fit):
            cure_button(panel, fit.parts[0])


def judged_on(fit: Fit) -> str:
    return "test" if fit.data.test else "training"


def scores(fit: Fit, key: str) -> None:
    show_scores(fit.scores, fit.data.classes, key)

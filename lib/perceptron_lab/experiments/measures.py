"""What a sweep can measure of each run. An entry added here appears on the page."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from perceptron_lab.data.dataset import Points
from perceptron_lab.data.problems import CANVAS
from perceptron_lab.explain.evidence import bound_applies
from perceptron_lab.explain.numbers import number, percent
from perceptron_lab.fit import Fit, count_wrong
from perceptron_lab.geometry.halfplanes import disagreement
from perceptron_lab.learning.epochs import Ending

NEVER = math.inf  # the run diverged, or ended too soon; it counts as more than any number
NOT_DEFINED = math.nan  # the measure means nothing for this run, which is left out


@dataclass(frozen=True)
class Measure:
    title: str
    meaning: str
    of: Callable[[Fit], float]
    is_share: bool = False
    log_from: float = 0  # above 0: values span decades, from about this one up
    never: str = "diverged"  # what `NEVER` means

    def to_rank(self, fit: Fit) -> float:
        """A diverged run stops early, with weights that mean nothing. It must not look good."""
        value = self.of(fit)
        return NEVER if fit.run.ending is Ending.DIVERGED and not math.isnan(value) else value

    def text(self, value: float) -> str:
        if math.isnan(value):
            return "–"
        if value == NEVER:
            return self.never
        return percent(value) if self.is_share else number(value, 6)


def _epochs(fit: Fit) -> float:
    return NEVER if fit.run.right_since is None else fit.run.right_since


def _updates(fit: Fit) -> float:
    return float(fit.run.updates.sum())


def _share_wrong(fit: Fit, rows: Points) -> float:
    return count_wrong(fit.run.kept, rows) / len(rows)


def _disagreement(fit: Fit) -> float:
    true = fit.data.true_line
    return NOT_DEFINED if true is None else disagreement(true, fit.boundary_line, CANVAS)


def _share_of_bound(fit: Fit) -> float:
    proof = fit.proof() if bound_applies(fit) else None
    return _updates(fit) / proof.mistake_bound if proof and proof.mistake_bound else NOT_DEFINED


MEASURES = {
    "epochs": Measure(
        "Epochs to learn",
        "The epoch after which no training point was wrong again.",
        _epochs,
        log_from=1,
        never="not learned",
    ),
    "updates": Measure(
        "Updates",
        "All the corrections in a run. With step or sign, each one is a mistake.",
        _updates,
        log_from=1,
    ),
    "train": Measure(
        "Training points wrong",
        "The share of the training points that is wrong at the end.",
        lambda fit: _share_wrong(fit, fit.data.train),
        is_share=True,
    ),
    "test": Measure(
        "Test points wrong",
        "The share of the test points that is wrong. The neuron never trained on them.",
        lambda fit: _share_wrong(fit, fit.data.test),
        is_share=True,
    ),
    "disagreement": Measure(
        "Disagreement with the true line",
        "The share of the canvas that the learned line and the true one put in different classes. "
        "Only “Two sides of a line” has a true line.",
        _disagreement,
        is_share=True,
        log_from=0.001,
    ),
    "bound": Measure(
        "Updates as a share of the bound",
        "The theorem allows (R/γ)² updates, where γ is the margin and R the length of the longest "
        "input. It needs a line to exist, step or sign, a zero start and threshold 0.",
        _share_of_bound,
        is_share=True,
        log_from=0.001,
    ),
}

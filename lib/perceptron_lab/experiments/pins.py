"""A few runs side by side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from perceptron_lab.arrays import Floats, Ints
from perceptron_lab.experiments.run import MOST_PINS, RunSettings
from perceptron_lab.fit import Fit
from perceptron_lab.learning.training import Progress, part_of
from perceptron_lab.settings.base import kinds_of
from perceptron_lab.settings.kinds import Choice
from perceptron_lab.settings.limits import most_epochs


@dataclass(frozen=True)
class Curve:
    title: str
    of: Callable[[Fit], tuple[Ints, Floats]]  # the epochs, and the value after each


def _wrong(fit: Fit) -> tuple[Ints, Floats]:
    rows = fit.data.train
    return fit.run.recorded_epochs, fit.run.recorded.wrong(rows.inputs, rows.positive).sum(axis=1)


def _updates(fit: Fit) -> tuple[Ints, Floats]:
    epochs = fit.run.recorded_epochs[1:]
    return epochs, fit.run.updates[epochs - 1].astype(float)


CURVES = {
    "wrong": Curve("Training points wrong", _wrong),
    "mse": Curve("MSE", lambda fit: (fit.run.recorded_epochs, fit.train_mse)),
    "updates": Curve("Updates in the epoch", _updates),
}


def trained(runs: Sequence[RunSettings], progress: Progress | None = None) -> list[Fit]:
    """All the pins and the current run together take no more work than one run on a page."""
    fits = []
    for index, run in enumerate(runs):
        limit = most_epochs(run.data(), run.params()) // (MOST_PINS + 1)
        fits.append(run.fit(part_of(progress, index, len(runs)), limit))
    return fits


def differences(runs: Sequence[RunSettings]) -> list[list[str]]:
    """A row for each setting on which the runs do not all agree: its label, then its values.

    >>> differences([RunSettings(rate=1), RunSettings(bias=False)])
    [['Learning rate', '1', '0.1'], ['Bias', 'on', 'off']]
    """
    rows = []
    for name, kind in kinds_of(runs[0]).items():
        values = [getattr(run, name) for run in runs]
        if len(set(values)) > 1:
            words = kind.options.__getitem__ if isinstance(kind, Choice) else kind.write
            rows.append([kind.label, *map(words, values)])
    return rows

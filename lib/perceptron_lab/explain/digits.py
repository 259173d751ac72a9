"""Neurons that read digits: their weights at moments of training, and what they misread."""

from dataclasses import dataclass

import numpy as np

from perceptron_lab.arrays import Floats, Ints
from perceptron_lab.data.dataset import Points
from perceptron_lab.explain.numbers import counted
from perceptron_lab.fit import Fit
from perceptron_lab.learning.neuron import Neuron, highest

# Most of a picture forms within the first epoch, so that is shown too.
EARLY_VISITS = (1, 2, 3, 5, 10, 20, 50, 100, 200)
MOST_EPOCHS_SHOWN = 20


@dataclass(frozen=True, eq=False)
class Film:
    """The neurons at several moments. The last holds the weights that predict."""

    moments: list[str]
    weights: Floats  # [moment, class, input]
    accuracy: Floats  # [moment], on the judged rows


def film(fit: Fit, noun: str) -> Film:
    """Taken from the runs' records. A neuron that has stopped keeps its last weights."""
    runs, params = fit.runs, fit.params
    before = min(len(fit.data.train), *(run.visits for run in runs))
    visits = np.array([0, *(count for count in EARLY_VISITS if count < before)])
    # Shorter runs are recorded at least as densely as the longest, so they hold its epochs too.
    epochs = max(runs, key=lambda run: run.epochs).recorded_epochs[1:]
    if len(epochs) > MOST_EPOCHS_SHOWN:
        spaced = np.geomspace(1, len(epochs), MOST_EPOCHS_SHOWN).round().astype(np.int64)
        epochs = epochs[np.unique(spaced) - 1]

    moments = ["At the start"]
    moments += [f"After {counted(count, noun)} of epoch 1" for count in visits[1:].tolist()]
    moments += [f"After epoch {epoch:,}" for epoch in epochs.tolist()]
    if params.keep != "last":
        moments.append(f"The {params.keep} weights")
    stacks = []
    for part, run in zip(fit.parts, runs, strict=True):
        early = part.steps(0, int(visits[-1])).neurons[visits]
        later = run.recorded[np.searchsorted(run.recorded_epochs, epochs.clip(max=run.epochs))]
        states = np.concatenate([early.state, later.state, [run.kept.state]])
        stacks.append(Neuron(params, states[: len(moments)], run.kept.unit))

    rows = fit.data.judged
    scores = np.array([stack.scores(rows.inputs).ravel() for stack in stacks])
    read = highest(scores).reshape(len(moments), -1)
    weights = np.stack([stack.weights for stack in stacks], axis=1)
    return Film(moments, weights, (read == rows.y).mean(axis=1))


def average_pictures(fit: Fit) -> Floats:
    """The mean training picture of each class."""
    # Not one matrix product: BLAS would wake threads, which spin for longer than a rerun takes.
    train = fit.data.train
    members = (train.X[train.y == index] for index in range(len(fit.runs)))
    return np.array([rows.sum(axis=0) / max(1, len(rows)) for rows in members])


@dataclass(frozen=True, eq=False)
class Misread:
    rows: Points
    read: Ints
    scores: Floats  # [row, class]


def misread(fit: Fit, only: int | None = None) -> Misread:
    """The judged rows whose own neuron did not win; `only` keeps those of one true class."""
    rows = fit.data.judged
    read = fit.answers(rows)
    wrong = read != rows.y
    if only is not None:
        wrong &= rows.y == only
    return Misread(rows[wrong], read[wrong], fit.model.decision_function(rows.X[wrong]))


def commonest_mistake(counts: Ints, classes: tuple[str, ...]) -> str:
    """
    >>> commonest_mistake(np.array([[5, 1], [2, 4]]), ("3", "8"))
    'No mistake is more common than reading a true 8 as 3, which happened 2 times.'
    """
    mistakes = counts - np.diag(counts.diagonal())
    if not mistakes.any():
        return "Nothing was confused."
    true, read = divmod(int(mistakes.argmax()), len(classes))
    return (
        f"No mistake is more common than reading a true {classes[true]} as {classes[read]}, "
        f"which happened {counted(int(mistakes.max()), 'time')}."
    )

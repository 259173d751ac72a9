"""Any number of classes: which neurons are trained, and which of them predict."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_lab.arrays import Floats
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.learning.neuron import Neuron
from perceptron_lab.learning.sums import PEAKS, WEIGHTS, Rows
from perceptron_lab.learning.training import Progress, Run, part_of, train


def neurons_for(classes: int, params: Hyperparameters) -> int:
    return 1 if classes == 2 and params.multiclass == "ovr" else classes


def train_classes(
    X: Rows,
    y: NDArray[Any],
    classes: NDArray[Any],
    params: Hyperparameters,
    starts: Neuron,
    *,
    origins: Neuron | None = None,
    class_weight: Floats | None = None,
    progress: Progress | None = None,
) -> tuple[Run, ...]:
    """One run for two classes or for the argmax rule; else one for each class against the rest.

    `classes` is sorted, and `starts` is a stack of `neurons_for` them.
    """

    def weighted(k: int | None = None) -> Rows:
        if class_weight is None:
            return X
        weights = class_weight[np.searchsorted(classes, y)]
        if k is not None and len(classes) > 2:  # as in scikit-learn, "the rest" has no class weight
            weights[y != classes[k]] = 1
        return X._replace(
            sample_weight=weights * X.sample_weight if len(X.sample_weight) else weights
        )

    if params.multiclass == "argmax":
        return (train(weighted(), np.searchsorted(classes, y), params, starts, progress=progress),)
    positives = classes[1:] if len(classes) == 2 else classes
    return tuple(
        train(
            *(weighted(k), y == label, params, starts[k]),
            origin=origins[k] if origins else None,
            progress=part_of(progress, k, len(positives)),
        )
        for k, label in enumerate(positives)
    )


def kept_neurons(runs: Sequence[Run]) -> Neuron:
    """The stack that predicts: one neuron for two classes, else one a class."""
    kept = runs[0].kept
    states = np.array([run.kept.state for run in runs]).reshape(-1, *kept.state.shape[-2:])
    if len(states) == 2:  # argmax: the second class wins where the difference is above 0
        states[1, WEIGHTS] -= states[0, WEIGHTS]
        states[1, PEAKS] += states[0, PEAKS]
        states = states[1:]
    return Neuron(kept.params, states, kept.unit)

"""A trained model on its own. Every prediction, in the library and in the app, is made here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_lab.arrays import Floats, Ints
from perceptron_lab.data.dataset import Label
from perceptron_lab.data.encoding import Encoding
from perceptron_lab.learning.neuron import Neuron, highest


@dataclass(frozen=True, eq=False)
class Model:
    """It takes values in the data's own units: standardising and extra inputs happen inside."""

    features: Sequence[str]
    classes: Sequence[Any] | NDArray[Any]
    encoding: Encoding
    neurons: Neuron  # a stack: one neuron for two classes, else one a class
    label: Label | None = None

    @property
    def values(self) -> Floats:
        """In the data's units: one row a neuron, with a weight an input and then the bias."""
        return self.encoding.in_data_units(self.neurons.values)

    @property
    def coef_(self) -> Floats:
        return self.values[:, :-1]

    @property
    def intercept_(self) -> Floats:
        return self.values[:, -1]

    @property
    def classes_(self) -> NDArray[Any]:
        return np.asarray(self.classes)

    def decision_function(self, X: ArrayLike) -> Floats:
        """How far each weighted sum is past the boundary: one column a class if more than two.

        A data frame's columns are taken by name, if it has the features' names.
        """
        if hasattr(X, "columns") and set(self.features) <= set(X.columns):
            X = X[list(self.features)]  # type: ignore[index]
        with np.errstate(all="ignore"):
            scores = self.neurons.scores(self.encoding(X))
        if not np.isfinite(scores).all():
            raise ValueError("X holds NaN, infinity, or values so large that the sums overflow.")
        return scores[0] if len(scores) == 1 else scores.T

    def winners(self, X: ArrayLike) -> Ints:
        """Each row's class, as a position in `classes`."""
        scores = self.decision_function(X)
        if scores.ndim == 1:
            return self.neurons.fires_at(scores).astype(np.int64)
        return highest(scores.T)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return self.classes_.take(self.winners(X))

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of rows that are predicted rightly."""
        predicted, true = self.predict(X), np.asarray(y)
        if true.shape != predicted.shape:
            raise ValueError(f"There are {len(predicted)} rows but labels of shape {true.shape}.")
        return float(np.mean(predicted == true))

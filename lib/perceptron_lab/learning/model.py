"""A trained model on its own. Every prediction, in the library and in the app, is made here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_lab.arrays import Floats, Ints
from perceptron_lab.data.dataset import Label
from perceptron_lab.data.encoding import Encoding
from perceptron_lab.data.names import listing, quote, value_of
from perceptron_lab.data.origin import Origin, column_number, find_feeds
from perceptron_lab.learning.neuron import Neuron, highest

NONE = -1  # in place of a position among the classes


@dataclass(frozen=True, eq=False)
class Model:
    """It takes values in the data's own units: standardising and extra inputs happen inside."""

    features: Sequence[str]
    classes: Sequence[Any] | NDArray[Any]
    encoding: Encoding
    neurons: Neuron  # a stack: one neuron for two classes, else one a class
    label: Label | None = None
    origin: Origin = field(default_factory=Origin)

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

    @property
    def is_against_rest(self) -> bool:
        """Whether one class of a table stands against all others, as in "not setosa"."""
        return self.label is not None and self.classes[0] == f"not {self.classes[1]}"

    def decision_function(self, X: ArrayLike) -> Floats:
        """How far each weighted sum is past the boundary: one column a class if more than two.

        A data frame's columns are taken by name.
        """
        if hasattr(X, "columns"):
            X = self._by_name(X)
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
        """The share of rows that are predicted rightly. A label of no class is refused."""
        predicted, labels = self.winners(X), np.asarray(y)
        if labels.shape != predicted.shape:
            raise ValueError(f"There are {len(predicted)} rows but labels of shape {labels.shape}.")
        true = self.positions(labels.tolist())
        if unknown := [*dict.fromkeys(map(str, labels[true == NONE]))]:
            raise ValueError(
                f"y holds labels that the model does not know: {listing(unknown, 5)}. "
                f"Its classes are {listing([*map(str, self.classes)], 10)}."
            )
        return float(np.mean(predicted == true))

    def positions(self, labels: Iterable[Any]) -> Ints:
        """Each label's position in `classes`, or NONE. 1 and "1" are the same label."""
        known = {value_of(name): k for k, name in enumerate(self.classes)}
        known |= {name: k for k, name in enumerate(self.classes)}
        threshold = self.label.threshold if self.label else None

        def position(label: Any) -> int:
            value = label if label in known else value_of(label)
            if value in known:
                return known[value]
            if not isinstance(value, str | Real) or value != value:  # a gap
                return NONE
            if threshold is not None and not isinstance(value, str):
                return int(float(value) >= threshold)
            return 0 if self.is_against_rest else NONE

        labels = list(labels)
        found = {label: position(label) for label in set(labels)}
        return np.array([found[label] for label in labels], dtype=np.int64)

    def _by_name(self, frame: Any) -> Any:
        """The inputs from a data frame. Position decides only if one side has no names."""
        columns = list(frame.columns)
        names = [str(name) for name in columns]
        try:
            feeds = find_feeds(self.features, names)
        except ValueError:
            has_names = any(isinstance(name, str) for name in columns)
            if has_names and not all(map(column_number, self.features)):
                raise
            return frame
        X = np.empty((len(frame), len(self.features)))
        for feed in feeds:
            cells = np.asarray(frame[columns[feed.position]])
            if not feed.values:
                X[:, feed.inputs] = cells.reshape(len(X), 1)
                continue
            texts, text_of_row = np.unique(cells.astype(str), return_inverse=True)
            inputs = feed.encode(texts.tolist(), self.origin)
            if unknown := texts[np.isnan(inputs[:, 0])].tolist():
                raise ValueError(
                    f"In {quote(feed.name)}, the model does not know {listing(unknown, 5)}."
                )
            X[:, feed.inputs] = inputs[text_of_row]
        return X if feeds else frame

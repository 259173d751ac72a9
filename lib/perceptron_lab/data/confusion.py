"""How good a set of predictions is."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from perceptron_lab.arrays import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Confusion:
    """counts[true class, predicted class], and the measures that follow from it.

    >>> scores = Confusion.of(np.array([0, 0, 1, 1]), np.array([0, 1, 1, 1]))
    >>> scores.counts.tolist(), scores.accuracy, scores.recall.tolist()
    ([[1, 1], [0, 2]], 0.75, [0.5, 1.0])
    """

    counts: Ints

    @classmethod
    def of(cls, true: Ints | Bools, predicted: Ints | Bools, classes: int = 2) -> Self:
        cells = true.astype(np.int64) * classes + predicted
        return cls(np.bincount(cells, minlength=classes**2).reshape(classes, classes))

    @property
    def accuracy(self) -> float:
        return float(self.counts.trace() / self.counts.sum())

    @property
    def support(self) -> Ints:
        """The rows that truly are in each class."""
        rows: Ints = self.counts.sum(axis=1)
        return rows

    @property
    def precision(self) -> Floats:
        """Of the rows put in a class, the share that belongs there; NaN if none was."""
        return self._share(self.counts.sum(axis=0))

    @property
    def recall(self) -> Floats:
        """Of the rows in a class, the share that was found."""
        return self._share(self.support)

    @property
    def f1(self) -> Floats:
        """The harmonic mean of the two."""
        return 2 * self._share(self.counts.sum(axis=0) + self.support)

    def _share(self, of: Ints) -> Floats:
        return np.where(of > 0, self.counts.diagonal() / np.maximum(of, 1), np.nan)

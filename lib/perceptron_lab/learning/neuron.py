"""Neurons with given weights: their scores, and how wrong they are."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from perceptron_lab.arrays import Bools, Floats, Ints, Targets
from perceptron_lab.learning import measures
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.learning.sums import PEAKS, ROUNDING, WEIGHTS, Learner, Rows, Sparse


@dataclass(frozen=True, eq=False)
class Neuron:
    """One neuron, or a stack of them: one for each class, or the same one after each epoch.

    Results have one entry a row of X; a stack puts its own axes in front.

    >>> gate = Neuron.by_hand([0.1, 0.2], -0.3)
    >>> gate.scores([[0, 1], [1, 1]]).round(3).tolist()  # plain floats get 5.6e-17, not 0
    [-0.1, 0.0]
    >>> gate.fires([[0, 1], [1, 1]]).tolist()
    [False, True]
    """

    params: Hyperparameters
    state: Floats  # (..., 2, inputs + 1), as in `Learner`
    unit: float = 1.0

    @classmethod
    def by_hand(
        cls, weights: ArrayLike, bias: float, params: Hyperparameters | None = None
    ) -> Self:
        values = np.append(np.asarray(weights, dtype=float), bias)
        return cls.of(values, params or Hyperparameters())

    @classmethod
    def of(cls, values: Floats, params: Hyperparameters, peaks: Floats | float = 0.0) -> Self:
        """From the weights followed by the bias; one row of them for each neuron of a stack."""
        state = np.empty((*values.shape[:-1], 2, values.shape[-1]))
        state[..., WEIGHTS, :], state[..., PEAKS, :] = values, np.maximum(np.abs(values), peaks)
        return cls(params, state)

    def __getitem__(self, index: int | slice | Ints) -> "Neuron":
        """One neuron, or some, of a stack."""
        return Neuron(self.params, np.ascontiguousarray(self.state[index]), self.unit)

    @property
    def values(self) -> Floats:
        """The weights and then the bias, with 0 for what is only rounding error."""
        values, peaks = self.state[..., WEIGHTS, :], self.state[..., PEAKS, :]
        return np.where(np.abs(values) <= ROUNDING * peaks, 0.0, values * self.unit)

    @property
    def weights(self) -> Floats:
        return self.values[..., :-1]

    @property
    def bias(self) -> float:
        return float(self.values[-1])

    @property
    def peaks(self) -> Floats:
        return self.state[..., PEAKS, :] * self.unit

    def scores(self, X: ArrayLike | Rows) -> Floats:
        """How far each weighted sum is past the boundary: 0 on it, above 0 on its positive side."""
        neurons, rows = self._compiled(X)
        scores = np.empty((len(neurons.state), rows.size))
        measures.fill_scores(neurons, rows, scores)
        return scores.reshape(*self.state.shape[:-2], rows.size)

    def fires(self, X: ArrayLike) -> Bools:
        """Whether each row is on the positive side."""
        return self.fires_at(self.scores(X))

    def fires_at(self, scores: Floats) -> Bools:
        return scores >= 0 if self.params.ties == "positive" else scores > 0

    def wrong(self, X: ArrayLike, positive: ArrayLike) -> Bools:
        """Which rows are wrong. Where a tie belongs to neither class, it is wrong."""
        return self.wrong_at(self.scores(X), positive)

    def wrong_at(self, scores: Floats, positive: ArrayLike) -> Bools:
        wrong: Bools = self.fires_at(scores) != (one_a_row(positive, scores.shape[-1]) > 0)
        wrong |= ~(np.abs(scores) > 0) if self.params.ties == "mistake" else np.isnan(scores)
        return wrong

    def mse(self, X: ArrayLike | Rows, positive: ArrayLike) -> Floats:
        """The mean of (target − output)²."""
        neurons, rows = self._compiled(X)
        mse = np.empty(len(neurons.state))
        measures.fill_mse(neurons, rows, targets_of(positive, rows.size, self.params), mse)
        return mse.reshape(self.state.shape[:-2])

    def _compiled(self, X: ArrayLike | Rows) -> tuple[Learner, Rows]:
        stack = self.state.reshape(-1, *self.state.shape[-2:])
        rows = rows_of(X, stack.shape[-1] - 1, measured=len(stack) > 1)
        return self.params.learner(stack, self.unit), rows


def highest(scores: Floats) -> Ints:
    """Each row's winning class, from scores[class, row]. Of equal scores the first wins.

    >>> highest(np.array([[0.3], [0.1 + 0.2], [-1.0]])).tolist()  # equal on paper
    [0]
    """
    winners = np.empty(scores.shape[1], np.int64)
    measures.fill_winners(np.ascontiguousarray(scores), winners)
    return winners


def random_weights(shape: int | tuple[int, int], scale: float, seed: int) -> Floats:
    """Uniform within ±scale, from a stream that the same seed's shuffling does not use."""
    return np.random.default_rng([seed, 1]).uniform(-scale, scale, shape)


# Compiled code does not check its indices, so shapes are checked on the way in.


def rows_of(X: Any, columns: int | None = None, *, measured: bool = True) -> Rows:
    """Contiguous float64 values are not copied, and a sparse table stays sparse.

    Measuring the radius takes a pass over the table, and makes every later pass faster.
    """
    if isinstance(X, Rows):
        return X
    sparse = None
    if hasattr(X, "tocsr"):
        X = X.tocsr()
        indices = X.indices.astype(np.int32, copy=False).view(np.uint32)
        sparse = Sparse(_read_only(X.data), indices, X.indptr.astype(np.uint64))
    else:
        X = _read_only(X)
    if X.ndim != 2 or columns not in (None, X.shape[1]):
        raise ValueError(f"X must be rows of {columns or 'some'} inputs, not shape {X.shape}.")
    dense = _read_only(np.empty((0, X.shape[1]))) if sparse else X
    radius = measures.radius(dense, sparse) if measured else math.inf
    return Rows(X.shape[0], dense, sparse, np.empty(0), radius)


def targets_of(positive: ArrayLike, rows: int, params: Hyperparameters) -> Targets:
    low, high = params.target_pair
    targets = (one_a_row(positive, rows) > 0).astype(np.int32)
    return targets * np.int32(high - low) + np.int32(low) if low else targets


def one_a_row(labels: ArrayLike, rows: int) -> np.ndarray:
    labels = np.asarray(labels)
    if labels.shape != (rows,):
        raise ValueError(f"There are {rows} rows but labels of shape {labels.shape}.")
    return labels


def _read_only(values: ArrayLike) -> Floats:
    """Numba would compile everything twice if some tables were writable and some not."""
    view = np.ascontiguousarray(values, dtype=np.float64).view()
    view.flags.writeable = False
    return view

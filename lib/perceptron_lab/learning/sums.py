"""What the loop is made of: `weighted_sum`, `output` and `add`.

Exact ties, sparse rows and the tricks for speed are here, so that the loop can stay plain.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptron_lab.arrays import Floats
from perceptron_lab.learning.activations import ACTIVATIONS
from perceptron_lab.learning.compiling import inlined, one_of, vectorised

ROUNDING = 1e-13  # a sum this small, beside its terms, is 0 on paper
EQUAL = 1e-11  # classes' scores this close, beside the largest, are equal on paper
WEIGHTS, PEAKS = 0, 1


class Learner(NamedTuple):
    """A neuron as compiled code takes it. With one more axis in `state`, it is several.

    `state[WEIGHTS]` holds one weight an input and then the bias, counted in `unit`s. In training
    the unit is the learning rate, so whole-number data gives whole numbers and no rounding at all.
    `state[PEAKS]` holds the largest size that each has had, which bounds its rounding error.
    """

    state: Floats
    band: Floats  # one number: no row whose sum is further from the boundary can be a tie
    scores: Floats  # room for one score a neuron
    unit: float
    bias_input: float  # 1, or 0 for a neuron without a bias
    boundary: float  # w·x + b where the class flips, in units
    level: float  # z there
    margin: float
    limit: float  # a z beyond this has diverged
    tie_side: float  # the class of a tie: +1, −1, or 0 for neither
    has_tie_rule: bool  # whether the activation follows `tie_side`
    activation: int  # positions in their tables
    rule: int


class Sparse(NamedTuple):
    """Compressed sparse rows: row r has the values from starts[r] up to starts[r + 1]."""

    values: Floats
    columns: NDArray[np.uint32]
    starts: NDArray[np.uint64]


class Rows(NamedTuple):
    """A table as compiled code takes it."""

    size: int
    dense: Floats  # without rows if the table is sparse
    sparse: Sparse | None
    sample_weight: Floats  # empty if every row counts once
    radius: float  # no row is longer, with its constant 1; infinity if that was not measured


@inlined
def weighted_sum(neuron: Learner, X: Rows, row: int) -> float:
    """z = w·x + b − threshold."""
    return score(neuron, X, row) + neuron.level


@inlined
def score(neuron: Learner, X: Rows, row: int) -> float:
    """How far z is past the boundary. Only a row close to it needs the slower `exact_score`."""
    total = _dot(neuron.state, X.dense, X.sparse, np.uint64(row))
    past = neuron.unit * (total + _offset(neuron, neuron.boundary))
    if abs(past) > neuron.margin + neuron.band[0]:
        return past
    return exact_score(neuron, X, row)


@inlined
def exact_score(neuron: Learner, X: Rows, row: int) -> float:
    """The same, but exactly 0, or exactly the margin, where a pencil would get that."""
    total, size = _dot_and_size(neuron.state, X.dense, X.sparse, np.uint64(row))
    past = _beyond(neuron, total, size, neuron.boundary)
    if neuron.margin:
        edge = math.copysign(neuron.margin, past)
        if _beyond(neuron, total, size, neuron.boundary + edge / neuron.unit) == 0:
            return edge
    return neuron.unit * past


@inlined
def add(neuron: Learner, amount: float, X: Rows, row: int) -> None:
    """w += amount × x, and b += amount. A row with a sample weight counts that many times."""
    step = amount / neuron.unit * weight_of(X, row)
    add_row(neuron.state, step, X.dense, X.sparse, np.uint64(row), neuron.bias_input)
    neuron.band[0] += ROUNDING * abs(amount) * weight_of(X, row) * X.radius**2


_functions = one_of([entry.function for entry in ACTIVATIONS.values()])
_derivatives = one_of([entry.derivative for entry in ACTIVATIONS.values()])


@inlined
def output(neuron: Learner, z: float, target: int) -> float:
    """The activation of z. The target matters only where a tie counts as a mistake."""
    if z == 0 and neuron.has_tie_rule:
        # Ask about a number on the side that the tie belongs to.
        return _functions(neuron.activation, neuron.tie_side or -float(target))
    return _functions(neuron.activation, z)


@inlined
def slope(neuron: Learner, z: float) -> float:
    """The activation's derivative; 0 at a corner, where it has none."""
    derivative = _derivatives(neuron.activation, z)
    return 0.0 if math.isnan(derivative) else derivative


@inlined
def member(neurons: Learner, k: int) -> Learner:
    return Learner(neurons.state[k], *neurons[1:])


@inlined
def winner_of(neurons: Learner, X: Rows, row: int) -> int:
    for k in range(len(neurons.state)):
        neurons.scores[k] = score(member(neurons, k), X, row)
    return highest(neurons.scores)


@inlined
def highest(scores: Floats) -> int:
    """The first of the scores that are highest on paper; −1 if one is not finite."""
    top, size = scores[0], 0.0
    for each in scores:
        if not math.isfinite(each):
            return -1
        top, size = max(top, each), max(size, abs(each))
    k = 0
    while scores[k] < top - EQUAL * size:
        k += 1
    return k


@inlined
def weight_of(X: Rows, row: int) -> float:
    return X.sample_weight[row] if len(X.sample_weight) else 1.0


@inlined
def set_band(neurons: Learner, X: Rows) -> None:
    """A sum's terms add up to at most |peaks| × |x|. From here on, `add` keeps the band wide."""
    longest = 0.0
    for k in range(len(neurons.state)):
        longest = max(longest, squared_length(neurons.state[k, PEAKS]))
    size = math.sqrt(longest) * X.radius + abs(neurons.boundary)
    neurons.band[0] = 2 * ROUNDING * (neurons.unit * size + neurons.margin)


@inlined
def _offset(neuron: Learner, boundary: float) -> float:
    return float(neuron.state[WEIGHTS, -1] - boundary)


@inlined
def _beyond(neuron: Learner, total: float, size: float, boundary: float) -> float:
    """total + bias − boundary, without what is only rounding error."""
    offset, offset_size = _offset(neuron, boundary), neuron.state[PEAKS, -1] + abs(boundary)
    if abs(total + offset) > ROUNDING * (size + offset_size):
        return total + offset
    if not size < math.inf:
        return math.nan

    # A near tie. Judge each part by its own size, or huge inputs would drown
    # a real bias, and tiny ones would drown in the bias's rounding.
    if abs(offset) <= ROUNDING * offset_size:
        offset = 0.0
    if abs(total) < ROUNDING * size:
        return offset
    if abs(total + offset) < ROUNDING * size:
        return 0.0
    return total + offset


# One row's arithmetic. Numba leaves out the sparse half when `sparse` is None.
# Unsigned indices are faster, because they cannot count from the end.


@vectorised
def _dot(state: Floats, dense: Floats, sparse: Sparse | None, row: np.uint64) -> float:
    total = 0.0
    if sparse is None:
        for j in range(dense.shape[1]):
            total += state[WEIGHTS, j] * dense[row, j]
    else:
        for at in range(sparse.starts[row], sparse.starts[1:][row]):
            total += state[WEIGHTS, sparse.columns[at]] * sparse.values[at]
    return total


@vectorised
def _dot_and_size(
    state: Floats, dense: Floats, sparse: Sparse | None, row: np.uint64
) -> tuple[float, float]:
    """Also how large the terms can have been."""
    total = size = 0.0
    if sparse is None:
        for j in range(dense.shape[1]):
            total += state[WEIGHTS, j] * dense[row, j]
            size += state[PEAKS, j] * abs(dense[row, j])
    else:
        for at in range(sparse.starts[row], sparse.starts[1:][row]):
            total += state[WEIGHTS, sparse.columns[at]] * sparse.values[at]
            size += state[PEAKS, sparse.columns[at]] * abs(sparse.values[at])
    return total, size


@inlined
def add_row(
    state: Floats, step: float, dense: Floats, sparse: Sparse | None, row: np.uint64, bias: float
) -> None:
    if sparse is None:
        for j in range(dense.shape[1]):
            _move(state, j, step * dense[row, j])
    else:
        for at in range(sparse.starts[row], sparse.starts[1:][row]):
            _move(state, sparse.columns[at], step * sparse.values[at])
    _move(state, -1, step * bias)


@inlined
def _move(state: Floats, j: int, change: float) -> None:
    new = state[WEIGHTS, j] + change
    state[WEIGHTS, j], state[PEAKS, j] = new, max(state[PEAKS, j], abs(new))


@vectorised
def squared_length(values: Floats) -> float:
    total = 0.0
    for j in range(len(values)):
        total += values[j] ** 2
    return total

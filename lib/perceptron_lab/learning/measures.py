"""Compiled passes over a table that change no weights. `neurons` is always a stack."""

import math

from perceptron_lab.arrays import Floats, Ints, Targets
from perceptron_lab.learning.compiling import compiled
from perceptron_lab.learning.sums import (
    Learner,
    Rows,
    Sparse,
    exact_score,
    highest,
    member,
    output,
    score,
    set_band,
    squared_length,
    weight_of,
    weighted_sum,
    winner_of,
)

BLOCK = 64  # rows that stay in the processor's cache while each neuron takes its turn


@compiled
def radius(dense: Floats, sparse: Sparse | None) -> float:
    """The length of the longest row, with its constant 1."""
    longest = 0.0
    if sparse is None:
        for row in range(len(dense)):
            longest = max(longest, squared_length(dense[row]))
    else:
        for row in range(len(sparse.starts) - 1):
            values = sparse.values[sparse.starts[row] : sparse.starts[row + 1]]
            longest = max(longest, squared_length(values))
    return math.sqrt(1 + longest)


@compiled
def fill_scores(neurons: Learner, X: Rows, scores: Floats) -> None:
    """scores[neuron, row]"""
    set_band(neurons, X)
    for first in range(0, X.size, BLOCK):
        for k in range(len(scores)):
            neuron = member(neurons, k)
            for row in range(first, min(first + BLOCK, X.size)):
                if X.radius < math.inf:
                    scores[k, row] = score(neuron, X, row)
                else:
                    scores[k, row] = exact_score(neuron, X, row)


@compiled
def fill_winners(scores: Floats, winners: Ints) -> None:
    for row in range(len(winners)):
        winners[row] = highest(scores[:, row])


@compiled
def fill_outputs(neuron: Learner, z: Floats, targets: Targets, outputs: Floats) -> None:
    for visit in range(len(z)):
        outputs[visit] = output(neuron, z[visit], targets[visit])


@compiled
def fill_mse(neurons: Learner, X: Rows, targets: Targets, mse: Floats) -> None:
    set_band(neurons, X)
    for k in range(len(mse)):
        neuron, total, weight = member(neurons, k), 0.0, 0.0
        for row in range(X.size):
            error = targets[row] - output(neuron, weighted_sum(neuron, X, row), targets[row])
            total, weight = total + weight_of(X, row) * error**2, weight + weight_of(X, row)
        mse[k] = total / weight


@compiled
def count_wrong(neurons: Learner, X: Rows, targets: Targets, most: float) -> float:
    """The rows that one neuron, or the highest of several, gets wrong. It stops above `most`."""
    wrong, first = 0.0, member(neurons, 0)
    for row in range(X.size):
        if len(neurons.state) > 1:
            missed = winner_of(neurons, X, row) != targets[row]
        else:
            side = score(first, X, row) or neurons.tie_side
            missed = not (side > 0 if targets[row] > 0 else side < 0)
        wrong += missed * weight_of(X, row)
        if wrong > most:
            break
    return wrong

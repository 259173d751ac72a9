"""A perceptron in exact fractions, written apart from the product. It is the tests' oracle."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np

ROWS = [[0, 0], [0, 1], [1, 0], [1, 1]]
AND, OR, NAND, XOR = [0, 0, 0, 1], [0, 1, 1, 1], [1, 1, 1, 0], [0, 1, 1, 0]


@dataclass
class Visit:
    x: list
    target: int
    z: Fraction
    output: int
    before: list
    after: list


@lru_cache(maxsize=4096, typed=True)
def exact(number):
    return Fraction(str(number))


def visits(X, y, rate=1, epochs=100, *, low=0, ties="positive", start=None, threshold=0, bias=1):
    """Every visit, as one list an epoch. `low` is the negative target: 0 for step, −1 for sign."""
    weights = [exact(w) for w in start or [0] * (len(X[0]) + 1)]
    run = []
    while len(run) < epochs:
        run.append([])
        for row, label in zip(X, y, strict=True):
            x = [*map(exact, row), bias]
            z = sum(w * value for w, value in zip(weights, x, strict=True)) - exact(threshold)
            at_zero = {"positive": True, "negative": False, "mistake": not label}[ties]
            output = 1 if z > 0 or (z == 0 and at_zero) else low
            target = 1 if label else low
            step = exact(rate) * (target - output)
            after = [w + step * v for w, v in zip(weights, x, strict=True)] if step else weights
            run[-1].append(Visit(x, target, z, output, weights, after))
            weights = after
        if not updates(run)[-1]:
            break
    return run


def updates(run):
    return [sum(visit.target != visit.output for visit in epoch) for epoch in run]


def last_weights(run):
    return [float(w) for w in run[-1][-1].after]


# Any rule that needs no smooth activation. The options are named as `Perceptron`'s are.


def _sums(weights, x, threshold=0, fit_intercept=True, **_):
    inputs = np.array([*map(exact, x), int(fit_intercept)])
    return inputs, weights @ inputs - exact(threshold)


def _errors(z, label, rule, multiclass, activation, at_zero, margin, **_):
    """One for each neuron."""
    y = 1 if label else -1
    if multiclass == "argmax":
        winner = list(z).index(max(z))
        return [(k == label) - (k == winner) for k in range(len(z))]
    if rule != "error":
        return [y if rule == "hebb" or y * z[0] <= exact(margin) else 0]
    tie = 0 if activation == "signum" else {"positive": 1, "negative": -1, "mistake": -y}[at_zero]
    side = 1 if z[0] > 0 else -1 if z[0] < 0 else tie
    return [Fraction(y - side, 2 if activation == "step" else 1)]


def path(X, y, counts, *, learning_rate, epochs, init, batch_size, reduction, **options):
    """The weights at the start and after every visit, and the updates in each epoch."""
    weights = np.array([[exact(w) for w in neuron] for neuron in init])
    rows = [(x, int(label), exact(c)) for x, label, c in zip(X, y, counts, strict=True) if c]
    size, after, updates = batch_size or len(rows), [weights], []
    while len(updates) < epochs and 0 not in updates:
        updates.append(0)
        for batch in (rows[first : first + size] for first in range(0, len(rows), size)):
            change, wrong = 0, False
            for x, label, count in batch:
                inputs, z = _sums(weights, x, **options)
                errors = _errors(z, label, **options)
                change, wrong = change + count * np.outer(errors, inputs), wrong or any(errors)
            if reduction == "mean" and batch_size != 1:
                change /= sum(count for *_, count in batch)
            after += [weights] * (len(batch) - 1)
            weights = weights + exact(learning_rate) * change
            after.append(weights)
            updates[-1] += wrong
    return np.array(after), updates


def predict(weights, x, *, activation, at_zero, **options):
    _, z = _sums(weights, x, **options)
    if len(z) > 1:
        return list(z).index(max(z))
    return int(z[0] > 0 or (z[0] == 0 and at_zero == "positive" and activation != "signum"))

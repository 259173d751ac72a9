"""Whether a line separates two classes, how wide its margin can be, and the evidence.

Give each row a constant input 1 for the bias, and flip the sign of the negative rows. Weights then
separate the classes exactly when they score every such signed row above zero.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from threadpoolctl import ThreadpoolController

from perceptron_lab.arrays import Bools, Floats, Ints
from perceptron_lab.geometry import inequalities
from perceptron_lab.geometry.inequalities import MARGIN_ERROR, ROUNDING, TOO_CLOSE, Budget

Ties = Literal["positive", "negative", "mistake"]  # the class of a row exactly on the line

_BLAS = ThreadpoolController().select(user_api="blas")


@dataclass(frozen=True)
class Overlap:
    """Evidence that no line exists: a point that would have to lie on both sides of it.

    In each class, the sum of `shares` times `X[rows]` is `point`. With a bias each class's shares
    sum to 1, so the point lies in both convex hulls.

    Without a bias the line passes through the origin, and any positive multiple of a row lies on
    that row's side. The point then lies in both classes' cones, and all the shares together sum
    to 1. If the rows are all of one class the point is the origin, which lies on neither side.
    """

    rows: Ints
    shares: Floats
    point: Floats


@dataclass(frozen=True)
class Separability:
    """The verdict and its evidence. Lengths count the bias, if any, as a constant input 1.

    Attributes:
        separable: Whether some line has each class strictly on its own side.
        radius: R, the length of the longest row.
        margin: The distance from the best separator to the nearest row.
        mistake_bound: (R / margin)². From a zero start, a perceptron makes no more updates.
        weights: The best separator, positive on the second class in sorted order.
        bias: Its bias (0 if none is fitted). Together with the weights it has length 1.
        support: The rows that touch the margin.
        overlap: Why no line exists. Then `support` is empty, and the four before it are None.
    """

    separable: bool
    radius: float
    margin: float | None
    mistake_bound: float | None
    weights: Floats | None
    bias: float | None
    support: Ints
    overlap: Overlap | None


def separability(X: ArrayLike, y: ArrayLike, *, fit_intercept: bool = True) -> Separability:
    """Say whether a line (in more dimensions, a hyperplane) separates the two classes in `y`.

    Decimals that agree to about 13 digits count as touching, as 0.1 + 0.2 and 0.3 do on paper.
    Raises ValueError for unusable input, and rather than give an answer that fails its check.

    >>> corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> separability(corners, [0, 0, 0, 1]).mistake_bound
    51.0
    >>> separability(corners, [0, 1, 1, 0]).overlap.point.round(9).tolist()
    [0.5, 0.5]
    """
    inputs = _as_inputs(X)
    positive = _as_positive(y, len(inputs))
    rows = _signed_rows(inputs, positive, 1.0 if fit_intercept else None)
    strict = np.ones(len(rows), dtype=bool)
    with _solving(inputs):
        system = _inequalities(inputs, positive, fit_intercept)
        found = inequalities.solve(system, strict, Budget(), centre=fit_intercept, few_rows=True)
        if found.weights is not None:
            return _widest(rows, found.rows, fit_intercept)
    overlap = _overlap(inputs, positive, found, fit_intercept)
    no_rows = np.empty(0, np.int64)
    return Separability(False, _longest(rows), None, None, None, None, no_rows, overlap)


def line_exists(
    X: Floats,
    positive: Bools,
    *,
    fit_intercept: bool = True,
    level: float = 0.0,
    ties: Ties = "mistake",
    budget: Budget | None = None,
) -> bool:
    """Say whether any weights put the positive rows above `level` and the others below it.

    A row exactly at the level is right only if `ties` names its class. A bias can move the line
    off any level and any tie, so those two matter only without one.

    Raises WorkLimitError if the `budget` runs out, and ValueError as `separability` does.

    >>> corners = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
    >>> either = corners.any(axis=1)
    >>> line_exists(corners, either, fit_intercept=False)
    False
    >>> line_exists(corners, either, fit_intercept=False, ties="negative")
    True
    """
    if ties not in ("positive", "negative", "mistake"):
        raise ValueError(f"ties must be 'positive', 'negative' or 'mistake', not {ties!r}.")
    if not math.isfinite(level):
        raise ValueError(f"level must be a finite number, not {level}.")
    X = _as_inputs(X)
    positive = _one_per_row(positive, len(X)).astype(bool)
    rows = _inequalities(X, positive, fit_intercept, level)
    strict = np.ones(len(rows), dtype=bool)
    if not fit_intercept and ties != "mistake":
        strict[: len(X)] = positive != (ties == "positive")
    with _solving(X):
        found = inequalities.solve(
            rows, strict, budget or Budget(), centre=fit_intercept, few_rows=False
        )
    return found.weights is not None


def regions_exist(
    X: Floats, classes: Ints | Bools, *, fit_intercept: bool = True, budget: Budget | None = None
) -> bool:
    """Say whether any weights give each row's own class a higher score than every other class.

    Each row and rival class make one row for a single neuron that holds all the classes' weights.

    >>> line = np.array([[1.0], [2.0], [3.0], [4.0]])
    >>> regions_exist(line, np.array([0, 1, 2, 2])), regions_exist(line, np.array([0, 1, 2, 0]))
    (True, False)
    """
    X = np.column_stack([X, np.ones(len(X))]) if fit_intercept else X
    one_hot = np.eye(classes.max() + 1)
    rows, rivals = np.nonzero(1 - one_hot[classes])
    signs = one_hot[classes[rows]] - one_hot[rivals]
    pairs = (signs[:, :, np.newaxis] * X[rows, np.newaxis]).reshape(len(rows), -1)
    return line_exists(pairs, np.ones(len(pairs), bool), fit_intercept=False, budget=budget)


@contextmanager
def _solving(X: Floats) -> Iterator[None]:
    # NumPy and SciPy each bring their own BLAS, whose idle threads spin. Calls that go back and
    # forth between the two then fight for the cores. A small table wakes no threads anyway.
    threads = _BLAS.limit(limits=1) if X.size > 5_000 else nullcontext()
    with threads, np.errstate(all="ignore"):  # a guess that overflows just fails its check
        yield


def _inequalities(X: Floats, positive: Bools, fit_intercept: bool, level: float = 0.0) -> Floats:
    """Rows that some weights all score above zero exactly when a line exists."""
    X = _without_offsets(X, fit_intercept)
    if fit_intercept or level == 0:
        return _signed_rows(X, positive, 1.0 if fit_intercept else None)
    # The level is a bias whose sign is fixed: one more row keeps its weight above zero.
    last = np.append(np.zeros(X.shape[1]), abs(level))
    return np.vstack([_signed_rows(X, positive, -level), last])


@np.errstate(over="ignore")
def _without_offsets(X: Floats, fit_intercept: bool) -> Floats:
    """Whole numbers hold no rounding error, so neighbouring timestamps must not count as touching.

    Taking one column away from another keeps the verdict, and with whole numbers it is exact.
    """
    low, high = X.min(axis=0), X.max(axis=0)
    far = np.flatnonzero((np.abs(low) > 1e6 * (high - low)) & (np.abs(low) < 2**53))
    far = far[(X[:, far] % 1 == 0).all(axis=0)]
    if not len(far):
        return X
    near, X = X[:, far] - low[far], X.copy()
    if fit_intercept:
        X[:, far] = near
    else:  # the first such column stands in for the bias's constant one
        X[:, far[1:]] = near[:, 1:] * low[far[0]] - near[:, :1] * low[far[1:]]
    return X


def _signed_rows(X: Floats, positive: Bools, constant: float | None) -> Floats:
    rows = X.copy() if constant is None else np.column_stack([X, np.full(len(X), constant)])
    rows *= np.where(positive, 1.0, -1.0)[:, None]
    return rows


def _widest(rows: Floats, deciding: Ints, fit_intercept: bool) -> Separability:
    mirrored, normal = _mirrored(rows, deciding)
    found = inequalities.shortest(mirrored, deciding)
    assert found.weights is not None
    radius, margin = _longest(rows), 1 / math.hypot(*found.weights)
    weights = found.weights * margin
    at_least = mirrored @ weights - ROUNDING * (np.abs(mirrored) @ np.abs(weights))
    weights -= (weights @ normal) * normal  # back out of the mirror
    overflows = not radius < 1e150 * at_least.min()  # the bound is the square of their ratio
    if overflows or (rows @ weights).min() <= 0:
        raise ValueError(TOO_CLOSE)
    return Separability(
        separable=True,
        radius=radius,
        margin=margin,
        mistake_bound=_mistake_bound(radius, margin, float(at_least.min())),
        weights=weights[:-1] if fit_intercept else weights,
        bias=float(weights[-1]) if fit_intercept else 0.0,
        support=np.flatnonzero(at_least <= margin * (1 + MARGIN_ERROR)),
        overlap=None,
    )


def _mirrored(rows: Floats, deciding: Ints) -> tuple[Floats, Floats]:
    """The rows in a mirror that puts their common offset on one axis, and the mirror's normal.

    A mirror keeps all lengths, and so the margin. Without it, a column of timestamps and the
    bias's constant column are so nearly in proportion that rounding hides their difference.
    """
    pivot = np.abs(rows[deciding]).min(axis=0).argmax()
    signs = np.sign(rows[:, pivot, None])
    points = rows[deciding] * signs[deciding]
    offset = np.where(np.ptp(points, axis=0) < 1e-3 * np.abs(points[0]), points[0], 0)
    if not offset[pivot] or np.count_nonzero(offset) < 2:
        return rows, 0 * offset
    length = math.hypot(*offset)
    normal = offset / length
    normal[pivot] += 1
    normal /= math.sqrt(normal[pivot])
    # The offset's image is known, so only the small remainders go through rounding.
    mirrored = rows - signs * offset
    mirrored -= np.outer(mirrored @ normal, normal)
    mirrored[:, pivot] -= signs[:, 0] * length
    return mirrored, normal


def _longest(rows: Floats) -> float:
    unit = max(rows.max(), -rows.min()) or 1.0  # so that no square overflows or vanishes
    scaled = rows / unit
    return math.hypot(*rows[np.einsum("ij,ij->i", scaled, scaled).argmax()])


def _mistake_bound(radius: float, margin: float, margin_at_least: float) -> float:
    bound = (radius / margin) ** 2
    # 50.99999999999999 would promise one update too few, so prefer a whole number within reach.
    whole = math.floor((radius / margin_at_least) ** 2 * (1 + 1e-14))
    return float(whole) if whole >= bound * (1 - 1e-12) else bound


def _overlap(
    X: Floats, positive: Bools, found: inequalities.Solution, fit_intercept: bool
) -> Overlap:
    order = np.argsort(found.rows)
    rows, shares = found.rows[order], found.shares[order] / found.shares.sum()
    side = positive[rows]
    if fit_intercept:
        shares /= np.where(side, shares[side].sum(), shares[~side].sum())
    elif side.all() or not side.any():
        return Overlap(rows, shares, np.zeros(X.shape[1]))
    return Overlap(rows, shares, shares[side] @ X[rows[side]])


def _as_inputs(X: ArrayLike) -> Floats:
    try:
        table = np.asarray(X)
        if table.dtype.kind in "cmM":  # NumPy would turn these into floats without complaint
            raise TypeError
        inputs = table.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(
            "X must be a dense table of real numbers, with rows of equal length and none missing."
        ) from error
    if inputs.ndim != 2 or inputs.size == 0:
        raise ValueError(
            f"X must have at least one row and one column, like [[10], [11]], "
            f"but its shape is {inputs.shape}."
        )
    if not np.isfinite(inputs).all():
        row = np.isfinite(inputs).all(axis=1).argmin()
        raise ValueError(f"X has a missing (NaN) or infinite value in row {row}.")
    return inputs


def _one_per_row(y: ArrayLike, count: int) -> np.ndarray:
    labels = np.asarray(y)
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise ValueError(f"y must hold one label for each row, but its shape is {labels.shape}.")
    if len(labels) != count:
        raise ValueError(f"X has {count} rows but y has {len(labels)} labels.")
    return labels


def _as_positive(y: ArrayLike, count: int) -> Bools:
    """Which rows belong to the second class, in sorted order."""
    # As objects, a NaN in a list of words stays a NaN instead of becoming the word "nan".
    labels = _one_per_row(np.array(y, dtype=object) if isinstance(y, list | tuple) else y, count)
    try:
        classes = sorted(set(labels.tolist()))
        if any(label is None or label != label for label in classes):
            raise TypeError
    except TypeError as error:
        raise ValueError("y has missing labels (NaN), or mixes text with numbers.") from error
    if len(classes) != 2:
        found = "only one class" if len(classes) == 1 else f"{len(classes)} classes"
        raise ValueError(f"A line separates two classes, but y has {found}.")
    return np.asarray(labels == classes[1], dtype=bool)

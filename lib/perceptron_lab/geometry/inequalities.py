"""Find weights with `rows @ weights > 0`, or prove that there are none.

Exactly one of two things exists (the theorems of Gordan and Motzkin): such weights, or shares,
none negative, with `shares @ rows == 0`. Rows that cancel cannot all score above zero.

SciPy's solvers guess at both. We rescale the rows to suit them, and believe a guess only after
checking it against the rows as they were given.
"""

import itertools
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import scipy  # it loads `optimize` on first use, and a run that learns never waits for that
from scipy.linalg import cho_solve, qr, solve_triangular

from perceptron_lab.arrays import Bools, Floats, Ints

TIE = 1e-13  # a sum this small beside its own terms is zero on paper, like 0.1 + 0.2 - 0.3
ROUNDING = 1e-15  # the error of a floating-point sum, beside its own terms
MARGIN_ERROR = 1e-7  # the relative error allowed in a margin, on top of rounding
LARGE = 100  # with more rows and more columns than this, `nnls` is slow and stalls other threads
SLOW_GROWTH = 1.07  # of the rows given to `nnls`, so that each call stays short
ONE_SECOND = 2e10  # about the work that one core does in that time
TOO_CLOSE = (
    "Compared with the size of the numbers, the classes are too close together for an answer that "
    "can be checked. Standardise the columns, remove huge outliers, or use fewer columns."
)


class WorkLimitError(Exception):
    """The allowed work was not enough to settle whether a line exists."""


@dataclass
class Budget:
    """The work that is left, roughly in multiplications. Unlike time, it is the same every run."""

    left: float = math.inf

    @property
    def ran_out(self) -> bool:
        return self.left < 0

    def spend(self, work: float) -> None:
        self.left -= work
        if self.ran_out:
            raise WorkLimitError(
                "Finding out whether a line exists needs more work than is allowed."
            )


@dataclass(frozen=True)
class Solution:
    """Weights that satisfy every row, or None; and the rows that decide it, with their shares."""

    weights: Floats | None
    rows: Ints
    shares: Floats


Guesser = Callable[[Floats, Bools, Budget], Iterator[Solution]]


def solve(rows: Floats, strict: Bools, budget: Budget, *, centre: bool, few_rows: bool) -> Solution:
    """Find weights that score the strict rows above zero, and the others at least zero.

    `centre` says that the last column is a bias input (±1), which can absorb any offset.
    `few_rows` asks for only about one deciding row a column, which is slow on a large table.
    Raises ValueError if no guess passes its check.
    """

    def attempt(guesser: Guesser, start: Ints, growth: float) -> Solution:
        return _grow(
            rows,
            start,
            lambda some: _first_proved(guesser, rows[some], strict[some], centre, budget),
            lambda weights: _wrong(rows, strict, weights),
            growth,
        )

    if min(rows.shape) > LARGE and not few_rows:
        with suppress(ValueError):
            return attempt(_by_descent, _sample(rows, per_column=15), growth=2)
    return attempt(_by_nnls, _sample(rows), SLOW_GROWTH)


def shortest(rows: Floats, start: Ints) -> Solution:
    """Find the shortest weights that score every row at least 1, given that some weights do."""
    return _grow(
        rows,
        np.union1d(start, _sample(rows)),
        lambda some: _shortest_few(rows[some]),
        lambda weights: _below_one(rows, weights),
        SLOW_GROWTH,
    )


def _sample(rows: Floats, per_column: int = 3) -> Ints:
    """Rows spread evenly through the table, which may be sorted by class."""
    count = min(len(rows), 300 + per_column * rows.shape[1])
    return np.linspace(0, len(rows), count, endpoint=False, dtype=np.int64)


def _grow(
    rows: Floats,
    some: Ints,
    solve_on: Callable[[Ints], Solution | None],
    fails: Callable[[Floats], Bools],
    growth: float,
) -> Solution:
    """Solve on some rows, then on those that decided it or score lowest, until no row fails.

    Only about one row per column decides the answer, so most rows are only ever checked.
    """
    while found := solve_on(some):
        found = Solution(found.weights, some[found.rows], found.shares)
        if found.weights is None or len(some) == len(rows) or not fails(found.weights).any():
            return found
        scores = rows @ found.weights
        scores[found.rows] = -math.inf
        count = min(len(rows), int(len(some) * growth))  # more each time, so that this ends
        some = np.sort(np.argpartition(scores, count - 1)[:count])
    raise ValueError(TOO_CLOSE)


def _wrong(rows: Floats, strict: Bools, weights: Floats) -> Bools:
    """The rows that these weights do not satisfy."""
    scores = rows @ weights
    band = TIE * (np.abs(rows) @ np.abs(weights))
    right: Bools = np.where(strict, scores > band, scores >= -band)
    return ~right


def _below_one(rows: Floats, weights: Floats) -> Bools:
    at_most: Floats = rows @ weights + ROUNDING * (np.abs(rows) @ np.abs(weights))
    return at_most < 1 - MARGIN_ERROR


def _cancel(rows: Floats, shares: Floats) -> bool:
    """Whether these shares of the rows add up to zero, in every column."""
    return bool((np.abs(shares @ rows) <= TIE * (shares @ np.abs(rows))).all())


def _first_proved(
    guesser: Guesser, rows: Floats, strict: Bools, centre: bool, budget: Budget
) -> Solution | None:
    """Rescale the rows for the guesser, and return its first guess that passes the check."""
    budget.spend(500 * rows.size)
    # Moving the origin, changing a column's unit and stretching a row all keep the verdict, so
    # choose them to suit floating point. Medians, because one outlier would capture a mean.
    sample, middle = _sample(rows, per_column=1), np.zeros(rows.shape[1])
    if centre:
        middle[:-1] = np.sort(rows[sample, :-1] * rows[sample, -1:], axis=0)[len(sample) // 2]
    scaled = rows[:, -1:] * -middle
    scaled += rows
    units = _typical_sizes(scaled[sample])
    scaled /= units
    lengths = np.maximum(scaled.max(axis=1), -scaled.min(axis=1))
    lengths[lengths == 0] = 1
    scaled /= lengths[:, None]
    axes = None
    if rows.shape[1] > len(rows):  # n rows span only n dimensions, so n axes are enough
        budget.spend(10 * rows.size * len(rows))
        axes, triangle = np.linalg.qr(scaled.T)
        scaled = triangle.T

    # Rows that may tie have no margin to absorb rounding, so there huge numbers prove nothing.
    limit = math.inf if strict.all() else 1e11
    for guess in guesser(scaled, strict, budget):
        shares = guess.shares / lengths[guess.rows]
        if guess.weights is None:
            on_strict = guess.shares @ strict[guess.rows]
            if on_strict > guess.shares.sum() / limit and _cancel(rows[guess.rows], shares):
                return Solution(None, guess.rows, shares)
        else:
            weights = guess.weights if axes is None else axes @ guess.weights
            size = np.abs(weights).max()
            weights = np.where(np.abs(weights) < 1e-14 * size, 0, weights) / units
            weights[-1] -= weights @ middle
            if size < limit and not _wrong(rows, strict, weights).any():
                return Solution(weights, guess.rows, shares)
    return None


def _typical_sizes(rows: Floats) -> Floats:
    """The median size of each column's non-zero entries, or 1 if it has none."""
    sizes = np.sort(np.abs(rows), axis=0)
    middle = len(rows) - 1 - (sizes > 0).sum(axis=0) // 2
    typical: Floats = sizes[middle, np.arange(rows.shape[1])]
    typical[typical == 0] = 1
    return typical


def _by_nnls(rows: Floats, strict: Bools, budget: Budget) -> Iterator[Solution]:
    """Guess that some rows cancel, or else that those which come nearest touch the margin."""
    budget.spend(100 * rows.size * rows.shape[1])
    targets = strict.astype(float)
    support, shares = _nearest_to_origin(rows, targets)
    real = shares > 1e-14 * shares.sum()  # the others are only rounding
    yield Solution(None, support[real], shares[real])
    yield Solution(_through(rows[support], targets[support])[0], support, shares)
    yield _balanced(rows, support, shares, budget)


def _by_descent(rows: Floats, strict: Bools, budget: Budget) -> Iterator[Solution]:
    """Guess by going downhill on the squares of the amounts by which scores fall short of 1.

    Either all the scores rise above zero, or at the bottom the shortfalls are shares that cancel.
    """
    quick = rows.astype(np.float32)  # half as much to read, and a guess needs few digits

    def loss(step: Floats, axes: Floats, shortfalls: Floats) -> tuple[float, Floats]:
        budget.spend(15 * rows.size)
        move = solve_triangular(axes, step, check_finite=False).astype(np.float32)
        left = (shortfalls - quick @ move).clip(min=0)
        slope = -left.astype(np.float32) @ quick
        return float(left @ left / 2), solve_triangular(axes, slope, trans="T", check_finite=False)

    weights, shortfalls, before = np.zeros(rows.shape[1]), np.ones(len(rows)), math.inf
    near = _sample(rows)
    for ridge in (1e-3 * 0.3 ** np.arange(40)).clip(min=1e-11):
        # The way down is most direct along axes on which the rows near the line are uncorrelated.
        # So choose new axes now and then, counting a row less the higher it scores.
        axes = _cholesky(rows[near] / (1 - shortfalls[near, None]).clip(min=1), ridge, budget).T
        low = scipy.optimize.minimize(
            loss,
            np.zeros(len(weights)),
            (axes, shortfalls),
            method="L-BFGS-B",
            jac=True,
            options={"maxiter": 25, "ftol": 0, "gtol": 1e-4},
        )
        weights = weights + solve_triangular(axes, low.x, check_finite=False)
        shortfalls = 1 - rows @ weights
        short = np.flatnonzero(shortfalls > 0)
        if (shortfalls[strict] < 1).all():
            yield Solution(weights, short, shortfalls[short])
        if low.fun > 0.8 * before:  # this may be the bottom
            yield _balanced(rows, short, shortfalls[short], budget)
        near, before = np.argsort(-shortfalls)[: max(len(short), 3 * len(weights))], low.fun


def _balanced(rows: Floats, support: Ints, shares: Floats, budget: Budget) -> Solution:
    """Make the smallest change to the shares that cancels the rows. Drop any that reach zero."""
    while len(support):
        some, floor = rows[support], 1e-9 * shares.max()
        factor = _cholesky(some, 1e-11, budget).T, False
        for _ in range(2):  # the second time corrects the rounding of the first
            shares = shares - some @ cho_solve(factor, shares @ some, check_finite=False)
        keep = shares > floor
        if keep.all():
            break
        support, shares = support[keep], shares[keep]
    return Solution(None, support, shares)


def _cholesky(rows: Floats, ridge: float, budget: Budget) -> Floats:
    """Factorise `rows.T @ rows`. A small ridge on its diagonal lets columns repeat each other."""
    budget.spend((len(rows) + rows.shape[1]) * rows.shape[1] ** 2)
    products = rows.T @ rows
    products[np.diag_indices_from(products)] += ridge * (products.diagonal().mean() or 1)
    return np.asarray(np.linalg.cholesky(products))


def _shortest_few(rows: Floats) -> Solution | None:
    """A column's size is its largest entry. If that fails, it may be an outlier: try the median."""
    found = _shortest_by_size(rows, np.abs(rows).max(axis=0))
    return found or _shortest_by_size(rows, _typical_sizes(rows))


def _shortest_by_size(rows: Floats, sizes: Floats) -> Solution | None:
    # Here the units are part of the question and must stay. The factorisations below keep the
    # digits of small columns provided that they meet the large ones first.
    order = np.argsort(-sizes)
    targets = np.ones(len(rows))
    without_outliers = np.minimum(sizes, 100 * _typical_sizes(rows))[order]
    # `nnls` does best with a margin near 1, so try each column's size as the unit. If that fails,
    # shrink the columns that dwarf the unit: their weights are too small to count in the length.
    # That holds only if most of a column is large, and not just an outlier.
    units = 10 ** np.unique(np.log10(sizes[sizes > 0]).round())
    for largest, unit in itertools.product([math.inf, 1e7], units):
        shrink = np.minimum(1, largest * unit / without_outliers)
        shrunk = rows[:, order] * shrink
        narrow = shrunk
        if rows.shape[1] > len(rows):
            narrow = np.transpose(np.linalg.qr(shrunk.T, mode="r"))
        support, _ = _nearest_to_origin(narrow / unit, targets)
        touching = shrunk[support]
        found, shares = _through(touching, targets[support])
        weights = (found * shrink)[np.argsort(order)]

        # No margin exceeds the length of an average of rows, so a margin that reaches it is widest.
        shares = shares.clip(min=0)
        shares /= shares.sum()
        rounding = ROUNDING * (shares @ np.abs(touching))
        at_most = math.hypot(*(np.abs(shares @ touching) - rounding).clip(min=0))
        allowed = MARGIN_ERROR + 4 * rounding @ np.abs(found)
        widest = abs(at_most * math.hypot(*weights) - 1) < allowed < 0.01
        if widest and not _below_one(rows, weights).any():
            return Solution(weights, support, shares)
    return None


def _nearest_to_origin(rows: Floats, targets: Floats) -> tuple[Ints, Floats]:
    """The rows, and the shares of them, whose mixture comes nearest to cancelling."""
    system = np.column_stack([rows, targets])
    goal = np.zeros(system.shape[1])
    goal[-1] = 1
    try:
        shares, _ = scipy.optimize.nnls(system.T, goal, maxiter=10 * sum(system.shape))
    except (RuntimeError, ValueError):  # it went round in circles, or overflowed: no guess
        shares = np.zeros(len(rows))
    support = np.flatnonzero(shares > 0)
    return support, shares[support]


def _through(rows: Floats, targets: Floats) -> tuple[Floats, Floats]:
    """The shortest weights with `rows @ weights == targets`, and the shares that add up to them.

    Both are NaN, which fails every check, if the rows are not independent.
    """
    weights, shares = np.full(rows.shape[1], np.nan), np.full(len(rows), np.nan)
    if 0 < len(rows) <= rows.shape[1]:
        q, r, order = qr(rows.T, mode="economic", pivoting=True, check_finite=False)
        if r.diagonal().all():
            along = solve_triangular(r, targets[order], trans="T", check_finite=False)
            weights = q @ along
            shares[order] = solve_triangular(r, along, check_finite=False)
    return weights, shares

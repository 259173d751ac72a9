"""The points that experiments run on. One seed gives one set of points."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from perceptron_lab.data import problems
from perceptron_lab.data.dataset import Dataset, Points

TEST_POINTS = 200
WIDEST_MARGIN = 80  # pixels; a third of the canvas is then out of use
PIXELS = 50  # to one unit of noise, because the canvas is about 50 times as large as a shape

# Hundreds of seeds would flush the other pages' points from these two caches.
_line, _shape = problems.line.__wrapped__, problems.shape.__wrapped__


@lru_cache(maxsize=256)  # the seeds of one sweep
def prepared(
    dataset: str, count: int, margin: float, noise: float, sort: bool, standardise: bool, seed: int
) -> Dataset:
    """`count` training points and `TEST_POINTS` more, from "line" or one of the shapes."""
    if dataset == "line":
        data = _canvas(count, margin, noise, seed)
    else:
        total = count + TEST_POINTS
        data = _shape(dataset, total, noise, TEST_POINTS / total, seed)
    if sort:
        data = replace(data, train=data.train[np.argsort(data.train.positive, kind="stable")])
    return data.prepared(standardise)


def _canvas(count: int, margin: float, noise: float, seed: int) -> Dataset:
    """The Line page's points, less those within `margin` of the true line, and then jolted."""
    if not margin and not noise:
        return _line(count, seed, test_count=TEST_POINTS)
    needed = count + TEST_POINTS
    data = _line(4 * needed, seed)
    assert data.true_line is not None
    a, b, c = data.true_line
    clear = np.abs(data.train.X @ [a, b] + c) >= margin * math.hypot(a, b)
    rows = data.train[clear][:needed]
    jolts = np.random.default_rng([seed, 3]).normal(0, noise * PIXELS, rows.X.shape)
    rows = Points(rows.X + jolts.round(), rows.positive)
    return replace(data, train=rows[:count], test=rows[count:])


def with_outlier(distance: float, seed: int) -> Dataset:
    """Two clouds that a line parts, and one more point far out on its own class's side."""
    blobs = problems.shape("blobs", 40, 0, 0, seed)
    outlier = Points(np.array([[distance, -0.7 * distance]]), np.array([True]))
    return replace(blobs, train=blobs.train + outlier, box=None)

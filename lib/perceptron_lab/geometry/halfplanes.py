"""The sides of a line within a box. A line (a, b, c) is positive where a·x + b·y + c ≥ 0."""

import numpy as np
from numpy.typing import ArrayLike

from perceptron_lab.arrays import Box, Floats


def corners(box: Box) -> Floats:
    (left, right), (bottom, top) = box
    return np.array([[left, bottom], [right, bottom], [right, top], [left, top]], dtype=float)


def clipped(polygon: Floats, line: ArrayLike) -> Floats:
    """The part of a convex polygon on the line's positive side. No weight is divided by."""
    a, b, c = np.asarray(line, dtype=float)
    heights = polygon @ np.array([a, b]) + c
    kept = []
    for here in range(len(polygon)):
        after = (here + 1) % len(polygon)
        if heights[here] >= 0:
            kept.append(polygon[here])
        if (heights[here] >= 0) != (heights[after] >= 0):
            share = heights[here] / (heights[here] - heights[after])
            kept.append(polygon[here] + share * (polygon[after] - polygon[here]))
    return np.array(kept).reshape(-1, 2)


def crossing(box: Box, line: ArrayLike) -> Floats:
    """The two ends of the line in the box; no rows if it misses the box, or is no line."""
    a, b, c = np.asarray(line, dtype=float)
    side = clipped(corners(box), line)
    size = np.abs(corners(box)).max(axis=0) @ np.abs([a, b]) + abs(c)
    on_line: Floats = side[np.abs(side @ np.array([a, b]) + c) < 1e-12 * size]
    return np.unique(on_line, axis=0)[[0, -1]] if len(on_line) else on_line


def area(polygon: Floats) -> float:
    x, y = polygon.T
    return abs(float(x @ np.roll(y, -1) - y @ np.roll(x, -1))) / 2


def disagreement(first: ArrayLike, second: ArrayLike, box: Box) -> float:
    """The share of the box that two lines put in different classes.

    >>> disagreement((1, 0, -1), (1, 0, -2), ((0, 4), (0, 4)))
    0.25
    """
    whole = corners(box)
    in_first = clipped(whole, first)
    in_one = area(in_first) + area(clipped(whole, second)) - 2 * area(clipped(in_first, second))
    return max(0.0, in_one / area(whole))

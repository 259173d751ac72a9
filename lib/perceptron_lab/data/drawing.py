"""Points drawn by hand: editing them, and writing them into a link."""

import base64
import zlib
from dataclasses import replace

import numpy as np

from perceptron_lab.arrays import Floats
from perceptron_lab.data.dataset import Dataset, Points

MOST_POINTS = 500
REACH = 10.0  # coordinates lie within ±REACH, and have two decimals
BORDER = 0.7  # between a far point and the edge of the picture
VERSION = "1"

# A point is 24 bits: 11 for each coordinate in hundredths, 1 for the class, 1 for "held out".
# The text is VERSION, then base64url of those bytes and of 3 check bytes, which catch a cut link.


def write(data: Dataset) -> str:
    points = data.train + data.test
    if len(points) > MOST_POINTS:
        raise ValueError(f"A drawing holds at most {MOST_POINTS} points. Start from fewer.")
    if np.abs(points.X).max() > REACH:
        raise ValueError(f"A point's x₁ and x₂ must both be from −{REACH:g} to {REACH:g}.")
    x, y = np.rint((points.X + REACH) * 100).astype(np.int64).T
    held_out = np.arange(len(points)) >= len(data.train)
    codes = x << 13 | y << 2 | points.positive.astype(np.int64) << 1 | held_out
    body = b"".join(int(code).to_bytes(3) for code in codes)
    return VERSION + base64.urlsafe_b64encode(body + _check(body)).decode()


def read(text: str) -> tuple[Points, Points]:
    """The training points and the test points."""
    damaged = ValueError("a whole drawing, not one that was cut short or changed")
    if not text.startswith(VERSION) or len(text) > 4 * MOST_POINTS + 5:
        raise damaged
    try:
        raw = base64.urlsafe_b64decode(text[1:])
    except ValueError:
        raise damaged from None
    body = raw[:-3]
    if len(body) % 3 or raw[-3:] != _check(body):
        raise damaged
    codes = np.frombuffer(body, np.uint8).reshape(-1, 3) @ np.array([1 << 16, 1 << 8, 1])
    hundredths = np.column_stack([codes >> 13, codes >> 2 & 0x7FF]) - int(REACH * 100)
    points, held_out = Points(hundredths / 100, codes & 2 > 0), codes & 1 > 0
    if not points[~held_out].has_both_classes:
        raise ValueError("a drawing with training points of both classes")
    return points[~held_out], points[held_out]


def added(data: Dataset, at: Floats, positive: bool) -> Dataset:
    return replace(data, train=data.train + Points(at[np.newaxis], np.array([positive])))


def moved(data: Dataset, row: int, to: Floats) -> Dataset:
    """Rows count through the training points, and then the test points."""
    points = data.train + data.test
    points.X[row] = to
    return replace(data, train=points[: len(data.train)], test=points[len(data.train) :])


def erased(data: Dataset, row: int) -> Dataset:
    stays = np.arange(len(data.train) + len(data.test)) != row
    train, test = data.train[stays[: len(data.train)]], data.test[stays[len(data.train) :]]
    if not train.has_both_classes:
        raise ValueError("Each class needs at least one training point. Move this one instead.")
    return replace(data, train=train, test=test)


def in_view(data: Dataset) -> Dataset:
    """With the picture widened on each side where a point lies outside it."""
    assert data.box is not None
    X, (low, high) = (data.train + data.test).X, np.transpose(data.box)
    least, most = X.min(axis=0), X.max(axis=0)
    left, bottom = np.where(least < low, least - BORDER, low).tolist()
    right, top = np.where(most > high, most + BORDER, high).tolist()
    return replace(data, box=((left, right), (bottom, top)))


def _check(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(4)[1:]

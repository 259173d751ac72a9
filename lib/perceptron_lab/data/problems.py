"""The built-in problems. An entry added to `SHAPES` or `GATES` appears in the Playground."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np
from numpy.random import Generator

from perceptron_lab.arrays import Box, Floats, Ints
from perceptron_lab.data.dataset import Dataset, Points

# Logic gates, each named by its outputs for the rows (0,0), (0,1), (1,0), (1,1).

GATE_NAMES = {
    "0000": "Always 0",
    "0001": "AND",
    "0010": "x₁ AND NOT x₂",
    "0011": "Copy x₁",
    "0100": "x₂ AND NOT x₁",
    "0101": "Copy x₂",
    "0110": "XOR",
    "0111": "OR",
    "1000": "NOR",
    "1001": "XNOR",
    "1010": "NOT x₂",
    "1011": "x₁ OR NOT x₂",
    "1100": "NOT x₁",
    "1101": "x₂ OR NOT x₁",
    "1110": "NAND",
    "1111": "Always 1",
}
GATES = {"and": "0001", "or": "0111", "nand": "1110", "nor": "1000", "xor": "0110"}


@cache
def gate(outputs: str) -> Dataset:
    X = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
    rows = Points(X, np.array([output == "1" for output in outputs]))
    return Dataset(rows, rows[:0], classes=("0", "1"), box=((-1, 2.2), (-0.7, 1.7)), by_hand=True)


@cache
def pond() -> Dataset:
    """A made-up pond: it is water where the two temperatures add up to more than 1."""
    X = np.array([[4.0, 2], [-1, -1], [-4, -3], [-1, 3], [2, -3], [3, 3], [4, -2], [-3, 3]])
    rows, columns = Points(X, X.sum(axis=1) > 1), ("today (°C)", "yesterday (°C)")
    return Dataset(rows, rows[:0], columns, ("ice", "water"), ((-5, 5), (-4, 4)), by_hand=True)


# Shapes: each places points of the given sides (+1 or −1), before noise is added.

REACH = 6.0  # shapes lie within ±REACH


def _blobs(random: Generator, sides: Floats) -> Floats:
    """Two long clouds, a narrow gap apart."""
    across = sides * (0.1 + np.abs(random.normal(0, 1.1, len(sides)))) + 0.8
    along = random.normal(0, 1.7, len(sides)) + 0.8 * sides
    return np.column_stack([0.8 * across + 0.6 * along, 0.6 * across - 0.8 * along])


def _overlapping(random: Generator, sides: Floats) -> Floats:
    return np.outer(sides, [1.2, 0.9]) + random.normal(0, 1.4, (len(sides), 2))


def _moons(random: Generator, sides: Floats) -> Floats:
    angle = random.uniform(0, np.pi, len(sides))
    arc = np.column_stack([3.2 * np.cos(angle) - 1.6, 3.2 * np.sin(angle) - 0.8])
    return arc * sides[:, np.newaxis] + random.normal(0, 0.2, arc.shape)


def _circles(random: Generator, sides: Floats) -> Floats:
    angle = random.uniform(0, 2 * np.pi, len(sides))
    share = random.uniform(size=len(sides))
    radius = np.where(sides > 0, 2.2 * np.sqrt(share), 3.3 + 1.4 * share)
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _xor_clusters(random: Generator, sides: Floats) -> Floats:
    left_or_right = random.choice([-1.0, 1.0], len(sides))
    corners = np.column_stack([left_or_right, -sides * left_or_right])
    return np.asarray(random.normal(2.8 * corners, 0.7))


@dataclass(frozen=True)
class Shape:
    title: str
    place: Callable[[Generator, Floats], Floats]


SHAPES = {
    "blobs": Shape("Blobs", _blobs),
    "overlap": Shape("Overlapping blobs", _overlapping),
    "moons": Shape("Moons", _moons),
    "circles": Shape("Circles", _circles),
    "clusters": Shape("XOR clusters", _xor_clusters),
}


@lru_cache(maxsize=64)
def shape(name: str, count: int, noise: float, test_share: float, seed: int) -> Dataset:
    """`count` points with two decimals, half in each class, of which a share is held out."""
    random = np.random.default_rng([seed, 2])
    training = max(2, round(count * (1 - test_share)))
    alternating = np.resize([-1.0, 1.0], count)
    sides = np.concatenate([random.permutation(part) for part in np.split(alternating, [training])])
    X = SHAPES[name].place(random, sides) + noise * random.normal(size=(count, 2))
    points = Points(X.clip(0.1 - REACH, REACH - 0.1).round(2), sides > 0)
    return Dataset(points[:training], points[training:], box=((-7.5, 7.5), (-REACH, REACH)))


@cache
def sketchpad() -> Dataset:
    """One point of each class, to draw around."""
    points = Points(np.array([[-3.0, -2.0], [3.0, 2.0]]), np.array([False, True]))
    return replace(shape("blobs", 2, 0, 0, 0), train=points)


CANVAS: Box = ((0, 600), (0, 400))


@lru_cache(maxsize=64)
def line(
    count: int = 100, seed: int = 0, left: float = 300, right: float = -100, test_count: int = 0
) -> Dataset:
    """Whole-number points on the canvas, positive on or above the line from (0, left) to
    (600, right). The default is y = 300 − (2/3)x. Test points are drawn besides the `count`."""
    (_, width), (_, height) = CANVAS
    random = np.random.default_rng([seed, 2])
    X = random.integers(0, [int(width), int(height)], (count + test_count, 2), endpoint=True)
    a, b, c = left - right, width, -width * left  # no division, so points on the line are exact
    points = Points(X.astype(float), a * X[:, 0] + b * X[:, 1] + c >= 0)
    return Dataset(
        points[:count], points[count:], ("x", "y"), ("below", "above"), CANVAS, true_line=(a, b, c)
    )


SPECIES = ("setosa", "versicolor", "virginica")
MEASUREMENTS = ("sepal length", "sepal width", "petal length", "petal width")


@cache
def bundled(name: str) -> Points:
    """One of the tables that come with scikit-learn."""
    from sklearn import datasets  # slow to import, and most pages do without

    return Points(*getattr(datasets, f"load_{name}")(return_X_y=True))


def split_rows(count: int, test_share: float, seed: int) -> tuple[Ints, Ints]:
    """The training and test rows that scikit-learn's `train_test_split` picks."""
    order = np.random.RandomState(seed).permutation(count)
    held_out = int(np.ceil(test_share * count))
    return order[held_out:], order[:held_out]


@lru_cache(maxsize=64)
def iris(
    species: str, against: str, columns: tuple[int, ...], test_share: float, seed: int
) -> Dataset:
    """Fisher's 150 flowers: one species against another or against the "rest"; or "all" three."""
    X, kinds = bundled("iris").X, bundled("iris").y
    names = tuple(f"{MEASUREMENTS[column]} (cm)" for column in columns)
    if species == "all":
        return _split(Points(X[:, columns], kinds), test_share, seed, names, SPECIES)
    points = Points(X[:, columns], kinds == SPECIES.index(species))
    if against != "rest":
        points = points[points.positive | (kinds == SPECIES.index(against))]
    return _split(points, test_share, seed, names, (against, species))


SIDE = 8  # a digit is SIDE × SIDE pixels
DARKEST = 16  # a pixel is from 0, blank, to this
DIGITS = tuple("0123456789")


@lru_cache(maxsize=8)  # a megabyte each
def digits(test_share: float, seed: int) -> Dataset:
    """The 1,797 handwritten digits that come with scikit-learn."""
    names = tuple(f"pixel {row + 1},{column + 1}" for row in range(SIDE) for column in range(SIDE))
    return _split(bundled("digits"), test_share, seed, names, DIGITS)


def _split(
    points: Points, test_share: float, seed: int, columns: tuple[str, ...], classes: tuple[str, ...]
) -> Dataset:
    train, test = split_rows(len(points), test_share, seed)
    return Dataset(points[train], points[test], columns, classes)

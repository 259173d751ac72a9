"""Does a sigmoid bend the boundary? Find where its output is 0.5, and hold a ruler to that."""

import numpy as np

from perceptron_lab.arrays import Floats
from perceptron_lab.data import problems
from perceptron_lab.experiments.answer import Answer, Asked, Exhibit
from perceptron_lab.explain.numbers import number
from perceptron_lab.figures.runs import box_of, outputs_figure
from perceptron_lab.fit import Fit
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.learning.training import Progress

GRID = 61
STRAIGHT = 1e-6  # far above rounding error, and far below a pixel


def sigmoid(asked: Asked, progress: Progress | None = None) -> Answer:
    data, params = (
        problems.shape("moons", 100, 0, 0, asked.seed),
        Hyperparameters(activation="sigmoid"),
    )
    x, y = (np.linspace(*ends, GRID) for ends in box_of(data))
    grid = np.stack(np.meshgrid(x, y), axis=-1)
    bends, exhibits, wrong = [], [], []
    for title, extras in (("Inputs x₁ and x₂", ()), ("With sin x₁ as a third input", ("sinx1",))):
        fit = Fit.of(data.prepared(True, extras), params)
        bends.append(bend(boundary_points(fit, grid)))
        wrong.append(fit.wrong)
        figure = outputs_figure(data, x, y, outputs(fit, grid))
        shape = "straight" if bends[-1] < STRAIGHT else "curved"
        exhibits.append(Exhibit(title, figure, f"Two moons, and a {shape} boundary between them."))
    plain, extra = (
        "is straight, to within a millionth"
        if off < STRAIGHT
        else f"is up to {number(off, 2)} away from a straight line"
        for off in bends
    )
    return Answer(
        "No. The output changes smoothly, but the boundary is straight."
        if bends[0] < STRAIGHT
        else "Yes, in this run.",
        f"The places where the output is 0.5 form a boundary that {plain}, and it leaves "
        f"{wrong[0]} of {len(data.train)} points wrong. With sin x₁ as a third input, the "
        f"boundary {extra} and leaves {wrong[1]} wrong.",
        tuple(exhibits),
    )


def outputs(fit: Fit, places: Floats) -> Floats:
    """The activation's output at places in the data's own units; the last axis is (x, y)."""
    kind = fit.params.kind
    z = fit.run.kept.scores(fit.data.encoding(places.reshape(-1, 2))) + fit.params.level
    return np.array([*map(kind.function, z.tolist())]).reshape(places.shape[:-1])


def boundary_points(fit: Fit, grid: Floats) -> Floats:
    """Where the output passes 0.5 between grid points, by halving. It assumes no shape."""
    first = np.vstack([grid[:-1].reshape(-1, 2), grid[:, :-1].reshape(-1, 2)])
    second = np.vstack([grid[1:].reshape(-1, 2), grid[:, 1:].reshape(-1, 2)])
    side = outputs(fit, first) >= 0.5
    crosses = side != (outputs(fit, second) >= 0.5)
    first, second, side = first[crosses], second[crosses], side[crosses]
    for _ in range(30):
        middle = (first + second) / 2
        like_first = ((outputs(fit, middle) >= 0.5) == side)[:, np.newaxis]
        first, second = np.where(like_first, middle, first), np.where(like_first, second, middle)
    return np.asarray(first)


def bend(points: Floats) -> float:
    """How far the furthest point is from the straight line that fits them all best.

    >>> round(bend(np.array([[-3.0, 0], [0, 1.5], [3, 0]])), 9)
    1.0
    """
    centred = points - points.mean(axis=0)
    across = np.linalg.svd(centred, full_matrices=False).Vh[-1]
    return float(np.abs(centred @ across).max())

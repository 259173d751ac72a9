"""The points of a dataset: on their own two axes, or with the boundary seen from the side."""

import numpy as np

from perceptron_lab.arrays import Box, Floats, Ints
from perceptron_lab.data.dataset import Dataset, Points
from perceptron_lab.figures import style
from perceptron_lab.figures.style import CLASSES, Figure, Trace
from perceptron_lab.fit import Fit
from perceptron_lab.learning.neuron import Neuron

MOST_SHOWN = 2000
MOST_RINGED = 100  # more rings would hide the points


def shown_rows(data: Dataset) -> tuple[Ints, Ints]:
    """The training and test rows to plot: all of them, or an even sample of a large table."""
    share = min(1.0, MOST_SHOWN / (len(data.train) + len(data.test)))

    def sample(count: int) -> Ints:
        if share == 1:
            return np.arange(count)
        return np.sort(np.random.default_rng(0).choice(count, round(count * share), replace=False))

    return sample(len(data.train)), sample(len(data.test))


def on_plane(X: Floats) -> Floats:
    """Two coordinates a row: a single input lies along the x axis."""
    return X if X.shape[1] == 2 else np.column_stack([X, np.zeros(len(X))])


def box_around(xy: Floats) -> Box:
    low, high = xy.min(axis=0), xy.max(axis=0)
    pad = np.where(high > low, 0.12 * (high - low), np.maximum(1, 0.1 * np.abs(high)))
    (left, bottom), (right, top) = (low - pad).tolist(), (high + pad).tolist()
    return (left, right), (bottom, top)


def is_to_scale(data: Dataset, box: Box) -> bool:
    """Whether both axes can share a scale, so that right angles look right."""
    (left, right), (bottom, top) = box
    return len(data.columns) == 2 and 1 / 3 < (right - left) / (top - bottom) < 3


def class_traces(train: Points, test: Points, classes: tuple[str, ...]) -> list[Trace]:
    size = style.marker_size(len(train) + len(test))
    return [
        style.markers(
            on_plane(points.X[points.positive == positive]),
            f"{classes[positive]}, test" if hollow else classes[positive],
            CLASSES[positive],
            hollow=hollow,
            size=size,
        )
        for points, hollow in ((train, False), (test, True))
        for positive in (False, True)
        if len(points)
    ]


def scatter(
    data: Dataset, train: Points, test: Points, box: Box, *, fenced: bool = False
) -> Figure:
    """One or two columns, in their own units. `fenced` keeps the view inside the box."""
    x, y = (
        {"range": list(ends), "constrain": "domain"}
        | ({"minallowed": ends[0], "maxallowed": ends[1]} if fenced else {})
        | ({"dtick": 1} if data.is_gate else {})
        for ends in box
    )
    if is_to_scale(data, box):
        y["scaleanchor"] = "x"
    two = len(data.columns) == 2
    return style.figure(
        class_traces(train, test, data.classes),
        xaxis=style.axis(data.columns[0], **x),
        yaxis=style.axis(data.columns[1], **y) if two else {**y, "visible": False},
        legend={"itemclick": False, "itemdoubleclick": False},
    )


def side_view(fit: Fit, marked: Ints | None = None) -> Figure:
    """Any number of inputs, seen so that the boundary is a vertical line.

    Across is each point's true distance from the boundary, so none is on a wrong side by
    accident of the view. Up is the direction in which the points differ most otherwise.
    """
    data, neuron = fit.data, fit.run.kept
    train_rows, test_rows = shown_rows(fit.data)
    train, test = data.train[train_rows], data.test[test_rows]
    both = train + test
    centre, upward = both.inputs.mean(axis=0), _main_other_direction(both.inputs, neuron)
    length = float(np.linalg.norm(neuron.weights)) or 1.0

    def seen(points: Points) -> Points:
        across = neuron.scores(points.inputs) / length
        return Points(np.column_stack([across, (points.inputs - centre) @ upward]), points.positive)

    xy = seen(both).X
    ring = style.marker_size(len(both)) + 8
    traces = class_traces(seen(train), seen(test), fit.data.classes)
    if (wrong := neuron.wrong(both.inputs, both.positive)).sum() <= MOST_RINGED:
        traces.append(style.rings(xy[wrong], size=ring))
    if marked is not None:
        traces.append(style.rings(seen(data.train[marked]).X, "evidence", style.ACCENT, ring + 6))
    (left, right), _ = box_around(np.vstack([xy, [0, 0]]))
    span = {"xref": "x", "yref": "paper", "y0": 0, "y1": 1, "layer": "below"}
    sides = [
        {**span, "type": "rect", "x0": 0, "x1": end, "fillcolor": look.colour}
        | {"opacity": 0.1, "line": {"width": 0}}
        for end, look in zip((left, right), CLASSES, strict=False)
    ]
    boundary = {**span, "type": "line", "x0": 0, "x1": 0, "line": {"color": style.INK, "width": 2}}
    return style.figure(
        traces,
        xaxis=style.axis("distance from the boundary, in the neuron's inputs", range=[left, right]),
        yaxis=style.axis("main remaining direction"),
        shapes=[*sides, boundary],
    )


def _main_other_direction(X: Floats, neuron: Neuron) -> Floats:
    """The first principal component of what is left once the weights' direction is taken out."""
    normal = neuron.weights / (np.linalg.norm(neuron.weights) or 1.0)
    rest = X - X.mean(axis=0)
    rest -= np.outer(rest @ normal, normal)
    direction: Floats = rest[np.square(rest).sum(axis=1).argmax()]
    for _ in range(20):  # power iteration: a full decomposition is slow with many columns
        direction = rest.T @ (rest @ (direction / (np.linalg.norm(direction) or 1.0)))
    direction /= np.linalg.norm(direction) or 1.0
    return direction if direction[np.abs(direction).argmax()] >= 0 else -direction

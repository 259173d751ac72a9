"""The points of a dataset, on their own axes."""

import numpy as np

from perceptron_lab.arrays import Box, Floats, Ints
from perceptron_lab.data.dataset import Dataset, Points
from perceptron_lab.figures import style
from perceptron_lab.figures.style import CLASSES, Figure, Trace

MOST_SHOWN = 2000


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


def scatter(data: Dataset, train: Points, test: Points, box: Box) -> Figure:
    """One or two columns, in their own units."""
    ticks = {"dtick": 1} if data.by_hand else {}
    x, y = ({"range": list(ends), "constrain": "domain", **ticks} for ends in box)
    if is_to_scale(data, box):
        y["scaleanchor"] = "x"
    two = len(data.columns) == 2
    return style.figure(
        class_traces(train, test, data.classes),
        xaxis=style.axis(data.columns[0], **x),
        yaxis=style.axis(data.columns[1], **y) if two else {**y, "visible": False},
        legend={"itemclick": False, "itemdoubleclick": False},
    )

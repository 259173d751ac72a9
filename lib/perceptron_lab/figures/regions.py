"""Three classes on the plane: each neuron's line, and the region in which it scores highest."""

import numpy as np

from perceptron_lab.arrays import Box, Floats
from perceptron_lab.figures import style
from perceptron_lab.figures.gates import shaded
from perceptron_lab.figures.points import box_around
from perceptron_lab.figures.style import CLASSES, Figure, Trace
from perceptron_lab.fit import Fit
from perceptron_lab.geometry import halfplanes

DASHES = ("solid", "dash", "dot")


def regions_figure(fit: Fit) -> Figure:
    """With more than two inputs: only the points, on the last two."""
    data, rows = fit.data, fit.data.train + fit.data.test
    xy, true, read = rows.X[:, -2:], rows.y, fit.answers(rows)
    in_test = np.arange(len(xy)) >= len(data.train)
    box = box_around(xy)

    traces = _lines_and_regions(fit, box) if len(data.columns) == 2 else []
    traces += [
        style.markers(
            xy[(true == index) & (in_test == hollow)],
            f"{name}, test" if hollow else name,
            CLASSES[index],
            hollow=hollow,
            showlegend=not hollow,
        )
        for hollow in (False, True)
        for index, name in enumerate(data.classes)
    ]
    traces.append(style.rings(xy[read != true]))
    x, y = (
        style.axis(name, range=list(ends), minallowed=ends[0], maxallowed=ends[1])
        for name, ends in zip(data.columns[-2:], box, strict=True)
    )
    return style.figure(traces, xaxis=x, yaxis=y)


def _lines_and_regions(fit: Fit, box: Box) -> list[Trace]:
    lines = np.array([part.boundary_line for part in fit.parts])
    regions, drawn = [], []
    for index, name in enumerate(fit.data.classes):
        colour = CLASSES[index].colour
        regions.append(shaded(region(lines, index, box), False) | {"fillcolor": colour + "26"})
        x, y = halfplanes.crossing(box, lines[index]).T
        drawn.append(style.line(x, y, f"{name}'s line", colour, DASHES[index], legendrank=2000))
    return [*regions, *drawn]


def region(lines: Floats, index: int, box: Box) -> Floats:
    """Where one line's score is the highest. A tie goes to the first, as in argmax."""
    polygon = halfplanes.corners(box)
    for other, line in enumerate(lines):
        if other < index and np.array_equal(line, lines[index]):
            return polygon[:0]
        polygon = halfplanes.clipped(polygon, lines[index] - line)
    return polygon

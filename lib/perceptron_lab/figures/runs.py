"""Several runs on one plot: their lines, and their curves."""

from collections.abc import Mapping, Sequence

import numpy as np

from perceptron_lab.arrays import Box, Floats, Ints
from perceptron_lab.data.dataset import Dataset
from perceptron_lab.figures import style
from perceptron_lab.figures.points import box_around, scatter
from perceptron_lab.figures.style import Figure, Trace
from perceptron_lab.geometry import halfplanes

# Told apart by dash as well as by colour, and none in a class's colour.
LOOKS = (
    (style.INK, "solid"),
    (style.ACCENT, "dash"),
    (style.GOOD, "dot"),
    (style.WRONG, "dashdot"),
    (style.MUTED, "longdash"),
    ("#c761a8", "longdashdot"),
)


def lines_figure(data: Dataset, lines: Mapping[str, Floats | None]) -> Figure:
    """Named lines over the training points. A None keeps its look, but is not drawn."""
    box = box_of(data)
    traces = [
        style.line(ends[:, 0], ends[:, 1], name, colour, dash, hoverinfo="name")
        for (name, line), (colour, dash) in zip(lines.items(), LOOKS, strict=False)
        if line is not None and len(ends := halfplanes.crossing(box, line))
    ]
    return over_points(data, traces)


def bundle_figure(data: Dataset, lines: Sequence[Floats]) -> Figure:
    """Many faint lines. They are one trace, with a gap after each."""
    box, gap = box_of(data), np.full((1, 2), np.nan)
    x, y = np.vstack([part for line in lines for part in (halfplanes.crossing(box, line), gap)]).T
    bundle = style.line(x, y, "learned lines", hoverinfo="skip", opacity=0.6)
    bundle["line"]["width"] = 0.6
    return over_points(data, [bundle])


def outputs_figure(data: Dataset, x: Floats, y: Floats, outputs: Floats) -> Figure:
    """A neuron's output between 0 and 1 as shading, with the boundary where it is 0.5."""
    low, high = (look.colour for look in style.CLASSES[:2])
    field = {"x": x, "y": y, "z": outputs, "showscale": False}
    shading = {
        **{"type": "heatmap", "zsmooth": "best", "zmin": 0, "zmax": 1, "opacity": 0.3},
        "colorscale": [[0, low], [0.5, "rgba(134,140,156,0)"], [1, high]],
        "hovertemplate": "output %{z:.3f}<extra></extra>",
    }
    boundary = {
        "type": "contour",
        "contours": {"start": 0.5, "end": 0.5, "size": 1, "coloring": "none"},
        "line": {"color": style.INK, "width": 2},
        **{"name": "output 0.5", "hoverinfo": "skip"},
    }
    return over_points(data, [field | shading, field | boundary])


def over_points(data: Dataset, traces: list[Trace]) -> Figure:
    figure = scatter(data, data.train, data.test[:0], box_of(data))
    figure["data"] += traces
    return figure


def box_of(data: Dataset) -> Box:
    return data.box or box_around(data.train.X)


def curves_figure(curves: Mapping[str, tuple[Ints, Floats]], title: str, log: bool) -> Figure:
    """Each run's values by epoch. A dot marks where it ended."""
    traces = []
    for (name, (epochs, values)), (colour, dash) in zip(curves.items(), LOOKS, strict=False):
        end = {"size": np.where(epochs == epochs[-1], 9, 0), "opacity": 1, "line": {"width": 0}}
        ending = {"mode": "lines+markers", "marker": end, "cliponaxis": False}
        traces.append(style.line(epochs, values, name, colour, dash) | ending)
    scale = {"type": "log"} if log else {"rangemode": "tozero"}
    return style.figure(
        traces,
        xaxis=style.axis("epoch", rangemode="tozero"),
        yaxis=style.axis(title, hoverformat=".4~g", **scale),
        hovermode="x unified",
        showlegend=True,
    )

"""Pictures of logic gates, and of the networks that solve XOR."""

from collections.abc import Callable
from typing import Any

import numpy as np

from perceptron_lab.arrays import Box, Floats
from perceptron_lab.data.dataset import Points
from perceptron_lab.figures import style
from perceptron_lab.figures.style import CLASSES, Figure, Trace
from perceptron_lab.geometry import halfplanes

BOX: Box = ((-0.5, 1.5), (-0.5, 1.5))


def corners_figure(
    rows: Points, behind: list[Trace], box: Box = BOX, names: tuple[str, str] = ("x₁", "x₂")
) -> Figure:
    """A gate's rows on the plane, in front of other traces."""
    points = [
        style.markers(rows.X[rows.positive == output], f"target {output}", CLASSES[output], size=18)
        for output in (0, 1)
    ]
    fixed = {"dtick": 1, "fixedrange": True, "constrain": "domain"}
    return style.figure(
        [*behind, *points],
        xaxis=style.axis(names[0], range=box[0], **fixed),
        yaxis=style.axis(names[1], range=box[1], scaleanchor="x", **fixed),
    )


def shaded(polygon: Floats, positive: bool) -> Trace:
    return {
        **{"x": polygon[:, 0], "y": polygon[:, 1], "mode": "none", "fill": "toself"},
        **{"fillcolor": CLASSES[positive].colour + "26", "showlegend": False, "hoverinfo": "skip"},
    }


def boundary(line: Floats, box: Box = BOX, name: str = "", dash: str = "solid") -> Trace:
    x, y = halfplanes.crossing(box, line).T
    return style.line(x, y, name, dash=dash, showlegend=bool(name), hoverinfo="skip")


def sides(line: Floats, box: Box = BOX) -> list[Trace]:
    """A line and its two shaded sides."""
    whole = halfplanes.corners(box)
    halves = [shaded(halfplanes.clipped(whole, sign * line), sign > 0) for sign in (-1, 1)]
    return [*halves, boundary(line, box)]


def crossing_diagonals(rows: Points) -> Figure:
    """XOR's two classes, each joined by a segment. They meet, so no line can part them."""
    segments = [
        style.line(ends[:, 0], ends[:, 1], "", look.colour, showlegend=False)
        for ends, look in (
            (rows.X[~rows.positive], CLASSES[0]),
            (rows.X[rows.positive], CLASSES[1]),
        )
    ]
    middle = rows.X.mean(axis=0, keepdims=True)
    spot = style.markers(middle, "on both segments", style.ClassLook(style.ACCENT, "x"), size=14)
    return corners_figure(rows, [*segments, spot])


def strip(rows: Points, first: Floats, second: Floats, names: tuple[str, str]) -> Figure:
    """The region in which two neurons both fire."""
    whole = halfplanes.corners(BOX)
    inside = halfplanes.clipped(whole, first)
    regions = [
        shaded(halfplanes.clipped(inside, second), True),
        shaded(halfplanes.clipped(inside, -second), False),
        shaded(halfplanes.clipped(whole, -first), False),
    ]
    lines = [boundary(first, name=names[0]), boundary(second, name=names[1], dash="dash")]
    return corners_figure(rows, [*regions, *lines])


def regions(rows: Points, scores: Callable[[Floats], Floats]) -> Figure:
    """Where any function of the plane is above 0."""
    across = np.linspace(*BOX[0], 61)
    grid = np.stack(np.meshgrid(across, across), axis=-1).reshape(-1, 2)
    heights = {"x": across, "y": across, "z": scores(grid).reshape(61, 61)}
    halves = [
        {
            **{"type": "contour", **heights, "showlegend": False, "hoverinfo": "skip"},
            "contours": {"type": "constraint", "operation": operation, "value": 0},
            "fillcolor": look.colour + "26",
            "line": {"color": style.INK, "width": 2},
        }
        # Plotly fills where a constraint is broken.
        for operation, look in zip("><", CLASSES, strict=False)
    ]
    return corners_figure(rows, halves)


def loss_curve(losses: dict[int, float]) -> Figure:
    return style.figure(
        [style.line(np.array([*losses]), np.array([*losses.values()]), "loss")],
        xaxis=style.axis("update", fixedrange=True),
        yaxis=style.axis("log-loss", rangemode="tozero", fixedrange=True),
    )


def in_space(rows: Points, values: Floats, names: tuple[str, ...], reach: Box) -> Figure:
    """Rows with three inputs, and the plane on which weights and bias `values` sum to 0."""
    low, high = reach[0]
    traces: list[Trace] = [
        {
            **dict(zip("xyz", rows.X[rows.positive == output].T, strict=True)),
            **{"type": "scatter3d", "mode": "markers", "name": f"target {output}"},
            "marker": {
                "color": CLASSES[output].colour,
                "symbol": CLASSES[output].symbol,
                "size": 8,
            },
        }
        for output in (0, 1)
    ]
    ring = dict(zip("xyz", rows.X[[0, 1, 3, 2, 0]].T, strict=True))  # helps the eye with depth
    edges = {"type": "scatter3d", "mode": "lines", "line": {"color": style.MUTED, "width": 3}}
    traces.append({**ring, **edges, "showlegend": False, "hoverinfo": "skip"})
    if len(plane := _plane_in_cube(values, low, high)) >= 3:
        fan = np.arange(1, len(plane) - 1)
        mesh = {"type": "mesh3d", "i": 0 * fan, "j": fan, "k": fan + 1, "hoverinfo": "skip"}
        look = {"color": style.MUTED, "opacity": 0.45}
        traces.append({**dict(zip("xyz", plane.T, strict=True)), **mesh, **look})
    scene: dict[str, Any] = {
        f"{letter}axis": style.axis(name, range=[low, high], dtick=1)
        for letter, name in zip("xyz", names, strict=True)
    }
    scene |= {
        "aspectmode": "cube",
        "camera": {"eye": {"x": 1.55, "y": -1.35, "z": 0.45}, "center": {"z": -0.15}},
    }
    return style.figure(traces, scene=scene, margin={"l": 0, "r": 0, "b": 0})


def _plane_in_cube(values: Floats, low: float, high: float) -> Floats:
    """Solve for the input with the largest weight, over the part of a face where it is in range."""
    steep = int(np.abs(values[:3]).argmax())
    if not values[steep]:
        return np.empty((0, 3))
    height = -np.delete(values, steep) / values[steep]  # a line's (a, b, c)
    face = halfplanes.corners(((low, high), (low, high)))
    face = halfplanes.clipped(face, height - [0, 0, low])
    face = halfplanes.clipped(face, [0, 0, high] - height)
    return np.insert(face, steep, face @ height[:2] + height[2], axis=1)

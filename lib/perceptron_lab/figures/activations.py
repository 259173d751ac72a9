"""Graphs of activations."""

from collections.abc import Callable

import numpy as np

from perceptron_lab.arrays import Floats
from perceptron_lab.figures import style
from perceptron_lab.figures.style import Figure, Trace
from perceptron_lab.learning.activations import Activation, Family


def _graph(
    function: Callable[[float], float], reach: float, name: str, colour: str, dash: str = "solid"
) -> Trace:
    """With a gap at 0, so that a jump is not drawn as a slope."""
    right = np.linspace(1e-9, reach, 60)
    z = np.concatenate([-right[::-1], [np.nan], right])
    values = np.array([value if np.isnan(value) else function(value) for value in z])
    return style.line(z, values, name, colour, dash)


def _dot(x: float, y: float, name: str, colour: str, size: float) -> Trace:
    return style.markers(np.array([[x, y]]), name, style.ClassLook(colour, "circle"), size=size)


def activation_graph(kind: Activation, z: float | None = None) -> Figure:
    """The function, with the neuron's place on it if z is given, or else with its derivative."""
    reach = max(4.0, 1.2 * abs(z or 0))
    traces = [
        _graph(kind.function, reach, "output f(z)", style.INK),
        _dot(0, kind.function(0), "at 0", style.INK, 8 if kind.family is Family.JUMP else 3)
        | {"showlegend": False},
    ]
    if z is None:
        traces.append(_graph(kind.derivative, reach, "derivative f′(z)", style.ACCENT, "dash"))
    else:
        traces.append(_dot(z, kind.function(z), "this neuron", style.ACCENT, 15))
    return style.figure(
        traces, xaxis=style.axis("z", fixedrange=True), yaxis={"fixedrange": True, "nticks": 6}
    )


def one_input(weight: float, offset: float, crossing: Floats) -> Figure:
    """z = weight × x + offset, and where it passes 0."""
    x = np.array([-4.0, 4.0])
    traces = [
        style.line(x, weight * x, "with b = θ = 0", style.MUTED, "dash"),
        style.line(x, weight * x + offset, "this neuron"),
        *(_dot(at, 0, "starts or stops firing", style.ACCENT, 13) for at in crossing),
    ]
    fires = {"type": "rect", "xref": "paper", "x0": 0, "x1": 1, "y0": 0, "y1": 6, "layer": "below"}
    look = {"fillcolor": style.CLASSES[1].colour + "26", "line": {"width": 0}}
    label = {"text": "fires: z ≥ 0", "textposition": "top left"}
    return style.figure(
        traces,
        xaxis=style.axis("input x₁", range=[-4, 4], fixedrange=True),
        yaxis=style.axis("z", range=[-6, 6], fixedrange=True),
        shapes=[{**fires, **look, "label": label}],
    )

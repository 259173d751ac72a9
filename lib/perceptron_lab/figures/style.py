"""One look for every chart."""

from dataclasses import dataclass
from html import escape
from typing import Any

from perceptron_lab.arrays import Floats

Figure = dict[str, Any]
Trace = dict[str, Any]

# The browser swaps these three for the colours of the light or dark theme.
INK, MUTED, PAPER = "@ink", "@muted", "@paper"
WRONG, GOOD, ACCENT = "#e0334c", "#139e73", "#9a6bdb"


@dataclass(frozen=True)
class ClassLook:
    colour: str
    symbol: str


# Negative, positive, and a third class. Told apart by shape as well as by colour.
CLASSES = (
    ClassLook("#db7c00", "square"),
    ClassLook("#2b83d6", "circle"),
    ClassLook(GOOD, "diamond"),
)
DASHES = ("solid", "dash", "dot")  # for a line of each class


def plain(text: str) -> str:
    """Plotly reads HTML tags and %{...} in its labels. This keeps a user's text as text."""
    return escape(text, quote=False).replace("%", "&#37;")


def axis(title: str, **options: Any) -> dict[str, Any]:
    return {"title": {"text": plain(title)}, **options}


def figure(traces: list[Trace], **layout: Any) -> Figure:
    return {"data": traces, "layout": layout}


def line(x: Any, y: Any, name: str, colour: str = INK, dash: str = "solid", **more: Any) -> Trace:
    style = {"color": colour, "width": 2, "dash": dash}
    return {"x": x, "y": y, "name": plain(name), "mode": "lines", "line": style, **more}


def markers(
    xy: Floats, name: str, look: ClassLook, *, hollow: bool = False, size: float = 9, **more: Any
) -> Trace:
    """Points of one class. Test points are hollow."""
    marker = {
        "color": look.colour,
        "symbol": f"{look.symbol}-open" if hollow else look.symbol,
        "size": size * (0.9 if look.symbol == "square" else 1),
        "line": {"width": 1.6} if hollow else {"width": 0.6, "color": PAPER},
    }
    place = {"x": xy[:, 0], "y": xy[:, 1]}
    return {**place, "name": plain(name), "mode": "markers", "marker": marker, **more}


def rings(xy: Floats, name: str = "wrong", colour: str = WRONG, size: float = 17) -> Trace:
    look = ClassLook(colour, "circle")
    return markers(xy, name, look, hollow=True, size=size, hoverinfo="skip")


def marker_size(count: int) -> float:
    return 18 if count <= 10 else 9 if count <= 300 else 5.5

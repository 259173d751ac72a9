"""Changing the Playground by hand: gestures from the player, and a form that does the same."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np
import streamlit as st

from perceptron_lab.arrays import Floats
from perceptron_lab.data import drawing
from perceptron_lab.data.dataset import Dataset
from perceptron_lab.explain.numbers import number
from perceptron_lab.settings.playground import PlaygroundSettings
from perceptron_lab.settings.training import BY_HAND
from perceptron_lab.ui.browser import Report
from perceptron_lab.ui.page import folded
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.training import Editor


def editor(panel: Panel[PlaygroundSettings]) -> Editor | None:
    allowed, is_sketch = _tools(panel.settings), panel.settings.dataset == "sketch"
    return Editor(allowed, partial(_edit, panel), is_sketch) if allowed else None


def _tools(settings: PlaygroundSettings) -> list[str]:
    """What the link leaves open to be changed in the picture."""
    needs = {"points": ("drawing",), "line": BY_HAND}
    return [tool for tool, names in needs.items() if all(map(settings.is_open, names))]


def _edit(panel: Panel[PlaygroundSettings], report: Report) -> None:
    """Carry out one gesture: add, move or erase a point, place the line, or undo."""
    allowed = _tools(panel.settings)
    match report.get("kind"):
        case "undo" if allowed:
            panel.undo()
        case "line" if "line" in allowed:
            with suppress(ValueError):  # only a forged report has no place
                _start_from_line(panel, _place(report, "from"), _place(report, "to"))
        case "add" | "move" | "erase" if "points" in allowed:
            _redraw(panel, lambda data: _after_gesture(data, report))


def _redraw(panel: Panel[PlaygroundSettings], change: Callable[[Dataset], Dataset]) -> None:
    data = panel.settings.dataset_to_learn()
    try:
        if (changed := change(data)) is not data:
            panel.change(drawing=drawing.write(changed))
    except ValueError as refusal:
        st.toast(str(refusal))


def _after_gesture(data: Dataset, report: Report) -> Dataset:
    at = _place(report, "at")
    if report["kind"] == "add":
        return drawing.added(data, at, bool(report.get("positive")))
    rows = np.flatnonzero((at == (data.train + data.test).X).all(axis=1))
    if not len(rows):  # the picture was behind, and that point has already gone
        return data
    if report["kind"] == "move":
        return drawing.moved(data, rows[-1], _place(report, "to"))
    return drawing.erased(data, rows[-1])


def _place(report: Report, name: str) -> Floats:
    match report.get(name):
        case [int() | float() as x, int() | float() as y] if abs(x) < 1e6 and abs(y) < 1e6:
            return np.array([x, y], dtype=float)
    raise ValueError("That is not a place on the plot.")


def _start_from_line(panel: Panel[PlaygroundSettings], start: Floats, end: Floats) -> None:
    """Set the starting weights to the line through two places, firing on its left."""
    settings = panel.settings
    data = settings.data()
    normal = np.array([start[1] - end[1], end[0] - start[0]])
    if np.hypot(*normal) < 1e-9:  # the two places are one
        return
    values = np.zeros(len(data.names) + 1)
    values[:2], values[-1] = normal, -normal @ start
    values = data.encoding.in_input_units(values)
    values /= np.linalg.norm(values[:-1])
    *weights, bias = values.round(2).tolist()
    bias = round(bias + settings.params().boundary, 6)
    panel.change(weights=tuple(weights), b=bias, step=0)


def discard_button(panel: Panel[PlaygroundSettings]) -> None:
    if panel.settings.drawing and panel.settings.is_open("drawing"):
        st.button("Discard my drawing", on_click=lambda: panel.change(drawing=""))


def editing_form(panel: Panel[PlaygroundSettings]) -> None:
    """Every gesture, for a keyboard.

    The boxes have no limits of their own. One that refused a number would keep its last, and the
    buttons would act on that.
    """
    if not panel.settings.is_open("drawing") or not (fold := folded("Edit by typing", "edit")):
        return
    data = panel.settings.dataset_to_learn()

    def place() -> Floats:
        return np.array([st.session_state[f"edit.{name}"] for name in data.columns])

    def row(now: Dataset) -> int:
        count, typed = len(now.train) + len(now.test), int(st.session_state["edit.point"])
        if not 1 <= typed <= count:
            raise ValueError(f"The point number must be from 1 to {count}.")
        return typed - 1

    def button(label: str, change: Callable[[Dataset], Dataset]) -> None:
        st.button(label, on_click=_redraw, args=(panel, change))

    with fold:
        for name in data.columns:
            st.number_input(name, value=0.0, step=0.1, key=f"edit.{name}")
        negative, positive = data.classes
        button(f"Add class {negative} there", lambda now: drawing.added(now, place(), False))
        button(f"Add class {positive} there", lambda now: drawing.added(now, place(), True))
        st.number_input("Point number", value=1, key="edit.point")
        try:
            points, chosen = data.train + data.test, row(data)
            x, y = map(number, points.X[chosen])
            st.caption(f"Class {data.classes[int(points.positive[chosen])]}, at ({x}, {y}).")
        except ValueError as refusal:
            st.caption(str(refusal))
        button("Move it there", lambda now: drawing.moved(now, row(now), place()))
        button("Erase it", lambda now: drawing.erased(now, row(now)))
        if "line" in _tools(panel.settings):
            st.caption("To place the line, choose “Set by hand” under Starting weights.")

"""The one custom component. It draws a view from `frontend/`, and carries its reports back."""

import zlib
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from threading import Lock
from typing import Any
from weakref import WeakKeyDictionary

import streamlit as st
from streamlit.components.v1 import declare_component
from streamlit.components.v2 import component
from streamlit.components.v2.types import ComponentRenderer

from perceptron_lab.figures.style import Figure
from perceptron_lab.fit import Fit
from perceptron_lab.player.wire import pack
from perceptron_lab.ui import internals

Report = dict[str, Any]

MOST_REPORTS = 100  # in one run; the browser sends the rest again
FRONTEND = Path(__file__).with_name("frontend")
PLOTLY = Path(str(files("plotly"))) / "package_data"

_packed: WeakKeyDictionary[Fit, dict[object, tuple[object, bytes]]] = WeakKeyDictionary()


@cache
def served_folders() -> dict[str, Path]:
    """Each name changes with its folder's content, so browsers may keep the files for ever."""
    content = b"".join(path.read_bytes() for path in sorted(FRONTEND.glob("*.*")))
    return {f"views-{zlib.crc32(content):x}": FRONTEND, f"plotly-{version('plotly')}": PLOTLY}


@cache
def _component(runtime: object) -> ComponentRenderer:
    # Declaring a folder as a component is how Streamlit serves files from an installed package.
    views, plotly = (
        declare_component(name, path=folder).name for name, folder in served_folders().items()
    )
    loader = (FRONTEND / "loader.js").read_text(encoding="utf-8")
    code = loader.replace("VIEWS_FOLDER", views).replace("PLOTLY_FOLDER", plotly)
    return component("perceptron_lab", js=code, isolate_styles=False)


def packed(make: Callable[..., dict[str, Any]], fit: Fit, **options: object) -> bytes:
    """`make(fit, **options)`, made once for all who look at this fit. It goes when the fit does."""
    latest = _packed.setdefault(fit, {})
    found = latest.get(make)
    if found is None or found[0] != options:
        found = latest[make] = options, pack(make(fit, **options))
    return found[1]


def view(
    name: str,
    key: str,
    message: dict[str, Any],
    on_report: Callable[[Report], None] | None = None,
    *,
    shared: bytes = b"",
) -> None:
    """Show `frontend/<name>.js` with a message. Its reports arrive before the next run starts.

    The browser repeats each numbered report until it hears that it arrived, because Streamlit
    drops events when reruns overtake each other. A report is untrusted input.
    `shared` is a further part of the message, from `packed`.
    """
    key, last = f"view.{key}", heard()
    # A run that is overtaken goes on for a moment beside the new one, and both get the reports.
    one_at_a_time = st.session_state.setdefault("hearing", Lock())

    def receive() -> None:
        reports = st.session_state[key].get("reports")
        for report in reports[:MOST_REPORTS] if isinstance(reports, list) else []:
            number = report.get("number") if isinstance(report, dict) else None
            with one_at_a_time:
                if isinstance(number, int) and number > last.get(key, 0):
                    last[key] = number
                    if on_report:
                        on_report(report)

    data = pack({"heard": {key: last.get(key, 0)}, **message, "view": name, "viewKey": key}, shared)
    _component(internals.this_server())(key=key, data=data, on_reports_change=receive)


def heard() -> dict[str, int]:
    """For each view, the number of its last report."""
    numbers: dict[str, int] = st.session_state.setdefault("heard", {})
    return numbers


def chart(figure: Figure | bytes, key: str, alt: str, height: int = 320) -> None:
    """A Plotly figure, or a `packed` one, in the page's theme. `alt` says what it shows."""
    shared = figure if isinstance(figure, bytes) else pack(figure)
    view("chart", key, {"alt": alt, "height": height}, shared=shared)

"""The one custom component. It draws a view from `frontend/`, and carries its reports back."""

import json
import zlib
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from threading import RLock
from typing import Any, cast
from weakref import WeakKeyDictionary

import streamlit as st
from streamlit.components.v1 import declare_component
from streamlit.components.v2 import component
from streamlit.components.v2.types import ComponentRenderer

from perceptron_lab.figures.style import Figure
from perceptron_lab.fit import Fit
from perceptron_lab.player import bundle
from perceptron_lab.player.wire import Message, pack
from perceptron_lab.ui import internals

Report = dict[str, Any]

MOST_REPORTS = 100  # in one run; the browser sends the rest again
CARRIER = "tab"  # the view that is on every page, and that delivers the reports of all
FRONTEND = Path(__file__).with_name("frontend")
PLOTLY = Path(str(files("plotly"))) / "package_data"
PLOTLY_NAME = f"plotly-{version('plotly')}"  # so browsers may keep the file for ever
PLOTLY_ADDRESS = f"component/{__name__}.{PLOTLY_NAME}/plotly.min.js"
STYLES = (bundle.FRONTEND / "player.css", FRONTEND / "views.css", FRONTEND / "page.css")

_packed: WeakKeyDictionary[Fit, dict[object, tuple[object, bytes]]] = WeakKeyDictionary()


@dataclass
class _Inbox:
    listeners: dict[str, Callable[[Report], None] | None] = field(default_factory=dict)
    heard: dict[str, int] = field(default_factory=dict)  # the number of each view's last report
    # A run that is overtaken goes on for a moment beside the new one, and both get the reports.
    one_at_a_time: RLock = field(default_factory=RLock)


_this_runs: ContextVar[_Inbox | None] = ContextVar("inbox", default=None)


@cache
def _components(runtime: object) -> tuple[ComponentRenderer, ComponentRenderer]:
    """One for the views, and one that brings their scripts and styles."""
    # Declaring a folder as a component is how Streamlit serves files from an installed package.
    declare_component(PLOTLY_NAME, path=PLOTLY)
    styles = "".join(path.read_text(encoding="utf-8") for path in STYLES)
    loader, views = (FRONTEND / "loader.js").read_text("utf-8"), bundle.bundle(FRONTEND / "app.js")
    app = {"styles": styles, "plotly": PLOTLY_ADDRESS}
    app["version"] = own = f"{zlib.crc32((views + styles + PLOTLY_NAME).encode()):x}"
    # The app may be updated while a tab is open. Old and new views must not share a page.
    start = f"""export default () => {{
        if (!window.perceptronLab) {views}.start({json.dumps(app)});
        else if (window.perceptronLab.version !== "{own}") location.reload();
    }};"""
    return (
        component("perceptron_lab", js=loader, isolate_styles=False),
        component("perceptron_lab_scripts", js=start, isolate_styles=False),
    )


def send_scripts() -> None:
    """They come with the page, so nothing is fetched. Any report shows that they have arrived."""
    if not heard():
        _components(internals.this_server())[1](key="scripts")


def packed(make: Callable[..., Message], fit: Fit, **options: object) -> bytes:
    """`make(fit, **options)`, made once for all who look at this fit. It goes when the fit does."""
    latest = _packed.setdefault(fit, {})
    found = latest.get(make)
    if found is None or found[0] != options:
        found = latest[make] = options, pack(make(fit, **options))
    return found[1]


def view(
    name: str,
    key: str,
    message: Message,
    on_report: Callable[[Report], None] | None = None,
    *,
    shared: bytes = b"",
) -> None:
    """Show the view of this name in `frontend/app.js`. Its reports arrive before the next run.

    A report is untrusted input. `shared` holds further parts of the message, already packed.
    """
    inbox = _inbox()
    inbox.listeners[key] = on_report
    own = {"heard": {key: inbox.heard.get(key, 0)}, **message, "view": name, "viewKey": key}
    callback = {"on_reports_change": hear} if key == CARRIER else {}
    draw: Callable[..., object] = _components(internals.this_server())[0]
    draw(key=f"view.{key}", data=shared + pack(own), **callback)


def hear() -> None:
    """Hand each new report to its view, in the order in which they were made.

    The browser repeats each numbered report until it hears that it arrived, because Streamlit
    drops events when reruns overtake each other.
    """
    inbox, reports = _inbox(), st.session_state.get(f"view.{CARRIER}", {}).get("reports")
    for report in reports[:MOST_REPORTS] if isinstance(reports, list) else []:
        match report:
            case {"view": str(key), "number": int(number)} if key in inbox.listeners:
                with inbox.one_at_a_time:
                    if inbox.heard.get(key, 0) < number < 2**53:
                        inbox.heard[key] = number
                        if listener := inbox.listeners[key]:
                            listener(report)


def heard() -> dict[str, int]:
    """For each view, the number of its last report."""
    return _inbox().heard


def _inbox() -> _Inbox:
    if _this_runs.get() is None:  # each look into the session's state is slow
        _this_runs.set(st.session_state.setdefault("inbox", _Inbox()))
    return cast(_Inbox, _this_runs.get())


def chart(figure: Figure | bytes, key: str, alt: str, height: int = 320) -> None:
    """A Plotly figure, or a `packed` one, in the page's theme. `alt` says what it shows."""
    shared = figure if isinstance(figure, bytes) else pack(figure)
    view("chart", key, {"alt": alt, "height": height}, shared=shared)

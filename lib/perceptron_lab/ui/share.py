"""A link and a QR code that open what is on the screen."""

import re
from collections.abc import Mapping
from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st

from perceptron_lab.settings.base import S, Settings, kinds_of, page_link
from perceptron_lab.settings.kinds import Choice
from perceptron_lab.settings.training import TrainingSettings
from perceptron_lab.ui.browser import Report, view
from perceptron_lab.ui.clicks import last_click, note_click
from perceptron_lab.ui.navigation import HOME
from perceptron_lab.ui.panel import Panel

HOLD = "Hold the verdict back"
DENSE = 600  # characters; phones struggle with the QR code of a longer link
MOST_QR = 2900  # what a QR code can hold
ADDRESS = re.compile(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d+)?(/[!-~]{0,500})?", re.ASCII)


def take(page: str, report: Report) -> None:
    """A page without the player reports no step."""
    if report.get("kind") == "share":
        step = report.get("step")
        step = step if isinstance(step, int) and -1 <= step < 1e10 else None
        st.session_state["sharing"] = {page: step}  # Back may leave the page


def show_dialog(panel: Panel[S]) -> None:
    if panel.name in (sharing := st.session_state.get("sharing", {})):
        _dialog(panel, sharing[panel.name])


def _close() -> None:
    """Only this closes the dialog. A report that is sent twice makes a run, and must not."""
    st.session_state.pop("sharing", None)


@st.dialog("Share what you see", width="medium", on_dismiss=_close)
def _dialog(panel: Panel[S], step: int | None) -> None:
    settings, kinds = panel.settings, kinds_of(panel.settings)
    controls = kinds["controls"]
    assert isinstance(controls, Choice)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        mode = st.segmented_control(
            controls.label,
            list(controls.options),
            default=settings.controls,
            format_func=controls.options.__getitem__,
            required=True,
            help=controls.help,
        )
        looks: dict[str, object] = {
            "large": st.toggle(kinds["large"].label, settings.large, help=kinds["large"].help)
        }
        if step is not None and isinstance(settings, TrainingSettings):
            held = st.toggle(HOLD, settings.verdict == "end", help=kinds["verdict"].help)
            looks["verdict"] = "end" if held else "always"
            step = max(step, 0) if held else step
    place = -1 if step is None else step
    names = [name for name in kinds if name not in (*kinds_of(Settings()), "verdict")]
    # It is always there, so that nothing moves under a hand that is on its way to Copy.
    chosen = st.multiselect(
        "Leave these open",
        names,
        [name for name in names if name in settings.free.split(".")],
        lambda name: kinds[name].label,
        key=f"share.{panel.name}.free",
        placeholder="All are open" if mode == "open" else "None",
        disabled=mode == "open",
    )
    free = "" if mode == "open" else ".".join(chosen)
    shared = settings.changed(step=place, controls=mode or "open", free=free, **looks)
    show_link(panel.name, page_link(shared, panel.defaults), "shared link")
    at = " and the player's place" if place >= 0 else ""
    st.caption(f"The link holds the settings{at}. It never holds an uploaded file.")
    differs = any(value != getattr(settings, name) for name, value in looks.items())
    if differs and st.button("Show it like this here too"):
        panel.change(**looks, step=place)
        _close()
        st.rerun()


def show_link(page: str, parameters: Mapping[str, str], key: str) -> None:
    """The address of a page, to copy and to scan."""
    name = st.session_state.get("linked page", HOME)
    kept = f"address.{name}"

    def on_report(report: Report) -> None:
        note_click(key, report)
        address = report.get("address")
        if isinstance(address, str) and ADDRESS.fullmatch(address):
            st.session_state[kept] = address

    # Streamlit cuts a page's name off the end of any address, even off "/one-neuron".
    # When it has, the browser reports the whole address.
    here = st.session_state.get(kept) or st.context.url or "http://localhost"
    parts = urlsplit(here)
    root = f"{parts.scheme}://{parts.netloc}{parts.path.removesuffix(f'/{name}')}/"
    link = root + (page if page != HOME else "")
    if parameters:
        link += f"?{urlencode(parameters)}"
    view("link", key, {"link": link, "here": here, "click": last_click(key)}, on_report)
    if len(link) <= MOST_QR:
        picture = segno.make_qr(link, error="L").svg_data_uri(light="white", omitsize=True)
        st.html(f'<img class="qr" alt="The link as a QR code" src="{picture}">')
    if len(link) > DENSE:
        st.caption("This link is too long to scan easily. Send it as text.")
    if urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1"):
        st.caption(
            "This address works on this computer only. For a room, start the app with "
            "`perceptron-lab --host 0.0.0.0` and open it by the computer's network address."
        )

"""What all pages share: the heading and the layout."""

from dataclasses import dataclass
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from perceptron_lab.settings.base import S
from perceptron_lab.ui import share, tab
from perceptron_lab.ui.browser import send_scripts
from perceptron_lab.ui.navigation import ensure_routed
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.work import show_progress_in


def open_page(name: str, title: str, lead: str, defaults: S) -> Panel[S]:
    """Begin a page: its title, one sentence on what to look at, and its settings."""
    ensure_routed()
    st.set_page_config(page_title=f"{title} · Perceptron Lab", layout="wide")
    panel = Panel(name, defaults)
    heading = st.container(key="heading")
    with heading:
        st.markdown(f"**Perceptron Lab**\n\n# {title}\n\n{lead}", anchors=False)
        tab.connect(name, panel.state, partial(share.take, name))
        # These come and go. They stand last, so that nothing else loses its place.
        send_scripts()
        panel.offer_way_back()
        panel.show_ignored()
    share.show_dialog(panel)
    show_progress_in(heading)
    return panel


@dataclass(frozen=True)
class Bench:
    """Controls on the left and the picture on the right. A phone stacks them in this order."""

    sliders: DeltaGenerator  # and the page's own controls: all that must be next to the picture
    stage: DeltaGenerator
    controls: DeltaGenerator


def bench() -> Bench:
    outer = st.container(key="bench")
    return Bench(outer.container(key="sliders"), outer.container(key="stage"), controls=outer)


def folded(label: str, key: str) -> DeltaGenerator | None:
    """An expander if it is open, else None: what is folded away costs nothing."""
    expander = st.expander(label, key=f"fold.{key}", on_change="rerun")
    return expander if expander.open else None

"""What all pages share: the heading, the style and the layout."""

from dataclasses import dataclass
from functools import cache

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from perceptron_lab.settings.base import S
from perceptron_lab.ui.browser import FRONTEND
from perceptron_lab.ui.navigation import ensure_routed
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.share import share_button

LARGE_TYPE = "html { font-size: max(18px, min(1.35vw, 2.4vh)) !important }"


def open_page(name: str, title: str, lead: str, defaults: S) -> Panel[S]:
    """Begin a page: its title, one sentence on what to look at, and its settings."""
    ensure_routed()
    st.set_page_config(page_title=f"{title} · Perceptron Lab", layout="wide")
    panel = Panel(name, defaults)
    with st.container(key="heading"):
        st.html(_style(panel.settings.large, slides=panel.settings.controls == "hidden"))
        panel.keep_in_tab()
        st.title(title, anchor=False)
        st.markdown(lead)
        with st.container(key="corner", horizontal=True, vertical_alignment="center"):
            share_button(panel)
            if name != "lessons":
                st.page_link("pages/lessons.py", label="Start here")
            panel.offer_way_back()
    with st.container(key="notices"):
        panel.show_ignored()
    return panel


@cache
def _style(large: bool, *, slides: bool) -> str:
    names = ("page.css", "slides.css") if slides else ("page.css",)
    sheets = "".join((FRONTEND / name).read_text(encoding="utf-8") for name in names)
    return f"<style>{sheets}{LARGE_TYPE if large else ''}</style>"


@dataclass(frozen=True)
class Bench:
    """Controls on the left and the picture on the right. A phone stacks them in this order."""

    sliders: DeltaGenerator
    stage: DeltaGenerator
    controls: DeltaGenerator


def bench() -> Bench:
    with st.container(key="bench"):
        return Bench(*(st.container(key=part) for part in ("sliders", "stage", "controls")))


def folded(label: str, key: str) -> DeltaGenerator | None:
    """An expander if it is open, else None: what is folded away costs nothing."""
    expander = st.expander(label, key=f"fold.{key}", on_change="rerun")
    return expander if expander.open else None

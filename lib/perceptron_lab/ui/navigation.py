"""The list of pages."""

from copy import copy
from dataclasses import dataclass
from functools import cache

import streamlit as st
from streamlit.navigation.page import StreamlitPage


@dataclass(frozen=True)
class Entry:
    name: str  # its script in pages/, and its address
    title: str
    group: str = ""


HOME = "playground"
# The top bar has four items: one for a learner, one for someone who wants to try things, one for a
# teacher, and a menu. A new page goes into the menu.
PAGES = (
    Entry("lessons", "Lessons"),
    Entry("playground", "Playground"),
    Entry("teach", "For teachers"),
    Entry("neuron", "One neuron", "Explore"),
    Entry("line", "Learn a line", "Explore"),
    Entry("iris", "Iris flowers", "Explore"),
    Entry("xor", "XOR", "Explore"),
    Entry("digits", "Digits", "Explore"),
    Entry("experiments", "Experiments", "Explore"),
    Entry("data", "Your own data", "Explore"),
)


def route() -> StreamlitPage:
    """Draw the navigation, and return the page that the address asks for."""
    st.session_state["routed"] = True
    groups: dict[str, list[StreamlitPage]] = {}
    for entry in PAGES:
        groups.setdefault(entry.group, []).append(copy(_page(entry)))
    groups[""].append(copy(_home_by_name()))
    return st.navigation(groups, position="top")


@cache
def _page(entry: Entry) -> StreamlitPage:
    """Making a page searches the disk. Each run takes a copy, because Streamlit marks its own."""
    is_home = entry.name == HOME
    path = "home" if is_home else entry.name  # the default page's is never in an address
    return st.Page(f"pages/{entry.name}.py", title=entry.title, url_path=path, default=is_home)


@cache
def _home_by_name() -> StreamlitPage:
    """Streamlit serves the default page only at the root."""

    def go_home() -> None:
        st.switch_page(f"pages/{HOME}.py", query_params=st.query_params.to_dict())

    return st.Page(go_home, url_path=HOME, visibility="hidden")


def ensure_routed() -> None:
    """If a deep link is a new server's first request, Streamlit skips the router."""
    if "routed" not in st.session_state:
        route()
        st.rerun()

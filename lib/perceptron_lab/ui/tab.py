"""The view that every page has. Through it the browser's tab outlives the session."""

from collections.abc import Callable

import streamlit as st

from perceptron_lab.settings.base import S
from perceptron_lab.ui.browser import CARRIER, Report, heard, view
from perceptron_lab.ui.navigation import PAGES
from perceptron_lab.ui.page_state import MOST_SET_ASIDE, PageState

LONGEST = 10_000  # characters of one page's link


def connect(page: str, state: PageState[S], on_share: Callable[[Report], None]) -> None:
    """Have the tab keep a page's settings, and tell it which reports they already hold.

    The view shows the Share button, since only the browser knows where the player is.
    """
    kept = _kept()

    def on_report(report: Report) -> None:
        on_share(report)
        pages = report.get("pages")
        for entry in PAGES:
            if isinstance(pages, dict) and isinstance(texts := pages.get(entry.name), list):
                texts = texts[: 1 + MOST_SET_ASIDE]
                kept[entry.name] = [text[:LONGEST] for text in texts if isinstance(text, str)]

    looks = {"large": state.settings.large, "slides": state.settings.controls == "hidden"}
    message = {"page": page, "written": state.written(), "looks": looks, "heard": heard()}
    view("tab", CARRIER, message, on_report)


def take_kept(page: str) -> list[str]:
    """What the tab held of a page when it was loaded or reconnected. It is given only once."""
    return _kept().pop(page, [])


def _kept() -> dict[str, list[str]]:
    kept: dict[str, list[str]] = st.session_state.setdefault("kept by the tab", {})
    return kept

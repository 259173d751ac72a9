"""Clicks that the browser acts on only when the server has answered them."""

import streamlit as st

from perceptron_lab.ui.browser import Report


def note_click(key: str, report: Report) -> None:
    click = report.get("click")
    if isinstance(click, int) and 0 < click < 2**53:
        st.session_state[f"click.{key}"] = click


def last_click(key: str) -> int:
    """For the view's next message. By now the server has taken all that was typed before it."""
    return int(st.session_state.get(f"click.{key}", 0))

"""The downloads that every training page offers. Each file is made when its button is pressed."""

import mimetypes
from collections.abc import Callable
from functools import partial

import streamlit as st

from perceptron_lab.exports.model_file import to_json
from perceptron_lab.exports.script import DATA_FILE, data_file, needs_data_file, script
from perceptron_lab.exports.sheets import curves_sheet, steps_sheet
from perceptron_lab.fit import Fit
from perceptron_lab.ui import internals
from perceptron_lab.ui.browser import view
from perceptron_lab.ui.clicks import last_click, note_click
from perceptron_lab.ui.page import folded
from perceptron_lab.ui.work import one_at_a_time

BUTTON_WIDTH = 180


def exports(fit: Fit) -> None:
    if not (fold := folded("Download: tables, model, script, pictures", "exports")):
        return
    steps, curves = steps_sheet(fit), curves_sheet(fit)
    with fold:
        download(
            "Update table (CSV)",
            steps.name,
            steps.write,
            f"A row for each look at a point, with the weights after it. {steps.left_out}",
        )
        download(
            "Curves (CSV)",
            curves.name,
            curves.write,
            f"The MSE, updates and wrong points by epoch. {curves.left_out}",
        )
        download(
            "Model (JSON)",
            "perceptron_model.json",
            lambda: to_json(fit.model),
            "The weights in the data's own units. Open it under Your own data, "
            "or with `perceptron_lab.load_model`.",
        )
        download(
            "Script (Python)",
            "perceptron_run.py",
            lambda: script(fit),
            "Repeats this very run with NumPy alone. Run it, or paste it into a notebook.",
        )
        if needs_data_file(fit.data):
            download(
                "Rows for the script",
                DATA_FILE,
                lambda: data_file(fit.data),
                "They are too many to write into the script. Put this file beside it.",
            )
        with st.container(horizontal=True, vertical_alignment="center"):
            with st.container(width=BUTTON_WIDTH):
                view("saving", "saving", {})
            st.caption(
                "The first chart, as it looks now. Every chart has both in its top right corner.",
                width="stretch",
            )


def download(title: str, name: str, write: Callable[[], str | bytes] | None, note: str) -> None:
    """A button that saves what `write` gives. None means that there is no file just now.

    Streamlit's own button saves the file of the last run, which lacks what was typed since.
    """
    key = f"download.{name}"
    click, address = last_click(key), None
    if click != st.session_state.get(f"answered.{key}", 0):
        st.session_state[f"answered.{key}"] = click
        address = _served(one_at_a_time(write), name) if write else None
    message = {"title": title, "name": name, "exists": bool(write)}
    answer = {"click": click, "address": address}
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(width=BUTTON_WIDTH):
            view("download", key, message | answer, partial(note_click, key))
        st.caption(note, width="stretch")


def _served(content: str | bytes, name: str) -> str:
    content = content.encode(errors="replace") if isinstance(content, str) else content
    kind = mimetypes.guess_type(name)[0] or "text/plain"
    return internals.serve_file(content, kind, name)

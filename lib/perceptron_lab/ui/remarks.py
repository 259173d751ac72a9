"""What changes the meaning of a table's scores, and the ways to change it."""

from functools import partial

import streamlit as st

from perceptron_lab.fit import Fit
from perceptron_lab.owndata.results import Alternative, remarks
from perceptron_lab.owndata.split import USUAL_TEST_SHARE, usual_test_share
from perceptron_lab.settings.data import DataSettings, UploadSettings, column_settings
from perceptron_lab.settings.training import TEST_SHARE
from perceptron_lab.tables import Choices, Examples, Table
from perceptron_lab.ui.columns import Controls
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.source import Source
from perceptron_lab.ui.text import as_text


def show_remarks(
    panel: Panel[DataSettings], source: Source, table: Table, examples: Examples, fit: Fit
) -> None:
    """Each remark, with a button for its alternative if the link allows that."""
    said, place = list(remarks(examples, fit)), st.empty()  # what follows keeps its place
    if not said:
        return
    with place.container(gap="xsmall", key="remarks"):
        for remark in said:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                st.markdown(as_text(remark.text), width="content")
                if remark.alternative:
                    _offer(panel, source.controls, table, remark.alternative, remark.text)


def _offer(
    panel: Panel[DataSettings], controls: Controls, table: Table, other: Alternative, about: str
) -> None:
    if other.choice is None:  # the controls offer the whole range
        return
    if isinstance(other.choice, Choices):
        allowed = controls.page.is_open("inputs" if other.choice.features else "label")
        take = partial(controls.panel.change, **column_settings(table, other.choice))
    else:
        allowed = panel.settings.is_open("test")
        take = partial(_ask_for, panel, controls, other.choice)
    if allowed:
        label = as_text(other.action[0].upper() + other.action[1:])
        st.button(label, key=f"data.instead.{hash(about)}", on_click=take)


def asked_test_share(panel: Panel[DataSettings], source: Source) -> float | None:
    """None if nobody asked for one, so that the table decides."""
    how, share = source.controls.panel.settings, panel.settings.test
    asked = share != USUAL_TEST_SHARE or (isinstance(how, UploadSettings) and how.split)
    return share if asked else None


def choose_test_share(panel: Panel[DataSettings], source: Source, fit: Fit) -> None:
    """The slider shows the share that is in use, which is 0 for a table that is not split."""
    share = panel.settings.test
    if asked_test_share(panel, source) is None and not fit.data.test:
        share = usual_test_share(fit.data.train.X)
    change = partial(_ask_for, panel, source.controls)
    if shared := Controls(panel, panel.settings).widget("test", share, change):
        notches = sorted({*map(float, TEST_SHARE.notches), share})
        st.select_slider(options=notches, value=share, format_func="{:g}".format, **shared)


def _ask_for(panel: Panel[DataSettings], controls: Controls, share: float) -> None:
    panel.change(test=share)
    if isinstance(controls.panel.settings, UploadSettings):
        controls.panel.change(split=True)

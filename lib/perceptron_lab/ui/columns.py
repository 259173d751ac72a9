"""What the columns of a table are for: the label, its positive class and the inputs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import streamlit as st

from perceptron_lab.settings.base import Settings, kinds_of
from perceptron_lab.settings.data import GUESSED, NO_INPUTS
from perceptron_lab.tables import Choices, Column, Table
from perceptron_lab.tables.examples import merged, positive_options
from perceptron_lab.tables.guesses import one_hot_group
from perceptron_lab.ui.page import Bench
from perceptron_lab.ui.panel import Panel

ONE_HOT = "one-hot"  # in the list of labels, beside the numbers of the columns


@dataclass
class _Shown:
    value: object
    options: object
    number: int


@dataclass(frozen=True)
class Controls:
    """For settings whose options depend on the table."""

    panel: Panel[Any]  # holds the settings
    page: Settings  # its link says which of them are locked or hidden

    def select(
        self,
        name: str,
        options: Mapping[str, str],
        chosen: str | None,
        on_change: Callable[[str], None],
    ) -> None:
        """A drop-down list, which reads no Markdown."""

        def take(new: str) -> None:
            if new in options:
                on_change(new)

        if shared := self.widget(name, chosen, take, options):
            index = None if chosen is None else list(options).index(chosen)
            st.selectbox(
                options=list(options), index=index, format_func=options.__getitem__, **shared
            )

    def widget(
        self, name: str, value: object, on_change: Callable[[Any], None], options: object = None
    ) -> dict[str, Any]:
        """The arguments that every widget takes, or none if the setting is hidden.

        Give the widget `value` as its default. A value that is put into the session's state is sent
        only once, and a browser that misses that run would report an empty widget.
        """
        if self.page.controls == "hidden" and not self.page.is_open(name):
            return {}
        place, kind = f"{self.panel.name}.{name}", kinds_of(self.panel.settings)[name]
        shown: _Shown | None = st.session_state.get(f"{place}.shown")
        # A new value gets a new widget. A click that is on its way still carries the old value,
        # and in the same widget that would count as a change back to it.
        if shown is None or (shown.value, shown.options) != (value, options):
            shown = _Shown(value, options, shown.number + 1 if shown else 0)
            st.session_state[f"{place}.shown"] = shown
        key = f"{place}.{shown.number}"

        def changed() -> None:
            # Streamlit also calls this for a widget that is gone, if a click carries its value.
            if (new := st.session_state.get(key, shown.value)) != shown.value:
                shown.value = new
                on_change(new)

        if st.session_state.get(key, value) != value:  # a click overtook the callback
            changed()
            st.rerun()
        return {
            "label": kind.label,
            "key": key,
            "help": kind.help,
            "on_change": changed,
            "disabled": not self.page.is_open(name),
        }


def choose_roles(layout: Bench, controls: Controls, table: Table, filled: Choices) -> None:
    """`filled` has its label and its inputs, whether chosen or guessed.

    No callback refers to the table: Streamlit keeps them, and would keep it in memory too.
    """
    panel, label = controls.panel, table.column(str(filled.label))
    numbers = {name: str(number) for number, name in enumerate(table.names, start=1)}
    own_number, labels = numbers[label.name], {n: name for name, n in numbers.items()}
    if group := one_hot_group(label, table):
        labels[ONE_HOT] = "One-hot: " + ", ".join(column.name for column in group)
    is_one_hot = bool(group and filled.one_hot)
    taken = [column.name for column in group] if is_one_hot else [label.name]
    others = [name for name in numbers if name not in taken]

    def relabel(option: str) -> None:
        number = own_number if option == ONE_HOT else option
        panel.change(**GUESSED | {"label": int(number), "onehot": option == ONE_HOT})

    def take(names: list[str]) -> None:
        chosen = ".".join(numbers[name] for name in names if name in numbers)
        panel.change(label=int(own_number), onehot=is_one_hot, inputs=chosen or NO_INPUTS)

    inputs = [name for name in filled.features or () if name not in taken]
    with layout.sliders:
        controls.select("label", labels, ONE_HOT if is_one_hot else own_number, relabel)
        _choose_positive(controls, merged(group) if is_one_hot else label, filled)
    if shared := controls.widget("inputs", inputs, take, others):
        shared["help"] += " A text column is encoded: each of its values becomes a 0/1 input."
        layout.controls.multiselect(options=others, default=inputs, **shared)


def _choose_positive(controls: Controls, label: Column, filled: Choices) -> None:
    def change(positive: str) -> None:
        controls.panel.change(positive=positive)

    def cut_at(cut: float | None) -> None:
        change("" if cut is None else f">={cut}")

    if options := positive_options(label):
        chosen = filled.positive or ""
        if filled.threshold is not None:
            chosen = f">={label.spell(filled.threshold)}"
        if chosen not in options:
            options = {chosen: chosen or "Guess"} | options
        controls.select("positive", options, chosen, change)
    elif not label.is_text and (shared := controls.widget("positive", filled.threshold, cut_at)):
        shared["label"] = "Positive from"
        shared["help"] = "The label is a number. Rows with this value or more are positive."
        st.number_input(value=filled.threshold, format="%.10g", **shared)

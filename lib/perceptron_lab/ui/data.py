"""Training on a table: the scores, the picture, the verdict and the weights."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from perceptron_lab.data.dataset import Dataset
from perceptron_lab.data.names import listing, quote
from perceptron_lab.explain.formulas import enough_digits
from perceptron_lab.explain.numbers import counted, number, percent
from perceptron_lab.figures.points import MOST_SHOWN
from perceptron_lab.fit import Fit
from perceptron_lab.geometry.inequalities import ONE_SECOND, Budget
from perceptron_lab.learning.model import Model
from perceptron_lab.learning.training import Progress
from perceptron_lab.owndata import needs
from perceptron_lab.owndata.results import baseline, is_separable, kept_weights
from perceptron_lab.owndata.split import split
from perceptron_lab.settings.data import DataSettings
from perceptron_lab.tables import PAGE_LIMITS, Choices, Examples, Table, TableError, make_examples
from perceptron_lab.tables.examples import choose_columns
from perceptron_lab.ui import scores, training
from perceptron_lab.ui.columns import choose_roles
from perceptron_lab.ui.exports import exports
from perceptron_lab.ui.memory import NoRoom
from perceptron_lab.ui.page import Bench, folded
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.remarks import asked_test_share, choose_test_share, show_remarks
from perceptron_lab.ui.source import Source, attempt, show_table
from perceptron_lab.ui.text import as_text, fault
from perceptron_lab.ui.verdict import judgement
from perceptron_lab.ui.work import is_remembered, need, remembered

Prepared = tuple[Examples, Dataset]  # to save memory, only the dataset holds the rows

MOST_CLASSES = 30
MOST_WEIGHTS = 3000  # in the table on the page
MOST_TO_PROVE = 200  # with more inputs and more rows than this, the evidence can take minutes


def train(panel: Panel[DataSettings], layout: Bench, source: Source, table: Table) -> None:
    with layout.stage:
        prepared = _split(panel, layout, source, table)
        if prepared is None:
            return
        (examples, data), settings = prepared, panel.settings
        with layout.sliders:
            panel.show("epochs")
        whole = remembered("data", (data, settings), "Training…", partial(settings.fit_to, data))
        _headline(source, examples, whole)
        show_remarks(panel, source, table, examples, whole)
        neuron, picture = _neuron_to_show(whole), st.container()
        _details(whole)
    with layout.controls:
        panel.show("activation")
        choose_test_share(panel, source, whole)
        training.more_settings(panel, whole, "rate", "seed")
    with picture:  # it can take longer than all the rest, so the rest is sent first
        _play(panel, whole, neuron, large=source.is_large)


def _play(panel: Panel[DataSettings], whole: Fit, neuron: int, *, large: bool) -> None:
    fit = whole.parts[neuron]
    if panel.settings.evidence and min(fit.data.train.inputs.shape) > MOST_TO_PROVE:
        panel.change(evidence=False)
        st.toast(f"With over {MOST_TO_PROVE} inputs, evidence takes too long for a shared page.")
    key = fit, panel.settings.evidence
    remembered("data.measures", key, "Measuring…", lambda _: _measure(*key), large=large)
    show = partial(training.player, panel, whole, neuron=neuron)
    # The verdict on a large table can take seconds, and the picture need not wait for it.
    if picture_first := large and not is_remembered("data.verdict", fit):
        show(judged=False)
    label, budget = "Checking whether any boundary fits…", Budget(ONE_SECOND)
    remembered("data.verdict", fit, label, lambda _: is_separable(fit, budget), large=large)
    if picture_first:
        judgement(panel, fit)
        st.rerun()
    show()
    if (rows := len(fit.data.train) + len(fit.data.test)) > MOST_SHOWN:
        st.caption(f"The plot shows a random {MOST_SHOWN:,} of the {rows:,} rows. All were used.")
    if fit.params.keep != "last":
        st.caption(
            "The MSE is for the weights at the end of each epoch. The accuracy above is for "
            f"the {fit.params.keep} weights, which can do better or worse than the last ones."
        )


def _split(
    panel: Panel[DataSettings], layout: Bench, source: Source, table: Table
) -> Prepared | None:
    """The examples that the chosen columns give; or None, after saying why there are none."""
    settings, large = panel.settings, source.is_large
    choices = source.controls.panel.settings.choices(table)
    guess = partial(_with_columns, table, choices)
    filled = remembered("data.columns", (table, choices), "Preparing…", guess, large=large)
    key = table, choices, asked_test_share(panel, source), settings.seed, settings.standardise
    try:
        need(needs.for_training(table, filled))
        prepared, why = attempt(
            "data.split", key, "Preparing…", partial(_divided, *key), large=large
        )
    except NoRoom as error:
        prepared, why = None, str(error)
    choose_roles(layout, source.controls, table, prepared[0].choices if prepared else filled)
    if prepared is None:
        fault(why)
        show_table(source)
    return prepared


def _with_columns(table: Table, choices: Choices, progress: Progress) -> Choices:
    try:
        label, inputs, _ = choose_columns(table, choices)
    except TableError:  # a link named one column as both
        return choices
    return replace(choices, label=label.name, features=tuple(column.name for column in inputs))


def _divided(
    table: Table, choices: Choices, test: float | None, seed: int, standardise: bool
) -> Prepared:
    if choices.features == ():
        raise TableError("Choose at least one input.")
    examples = make_examples(table, choices)
    if len(examples.classes) > MOST_CLASSES:
        raise TableError(
            f"The label {quote(str(examples.choices.label))} has {len(examples.classes)} classes, "
            f"and this page trains on up to {MOST_CLASSES}. Choose another label, "
            "or one positive class."
        )
    if examples.X.size > PAGE_LIMITS.cells:
        raise TableError(
            "With their text encoded, these inputs have more than the limit of "
            f"{PAGE_LIMITS.cells:,} cells. Choose fewer."
        )
    return replace(examples, X=examples.X[:0].copy()), split(examples, test, seed, standardise)


def _headline(source: Source, examples: Examples, fit: Fit) -> None:
    choices = examples.choices
    label = listing(examples.classes, 5) if choices.one_hot else quote(str(choices.label))
    what = (
        f"{source.name}: {counted(len(examples.y), 'row')}, "
        f"{counted(len(examples.features), 'input')}, and {len(examples.classes)} classes "
        f"in {label}."
    )
    read = source.table.notes if source.table else ()
    st.caption(as_text(" ".join([what, *read])))
    commonest, share = baseline(fit)
    accuracies = (("Test", fit.test_scores), ("Training", fit.train_scores))
    parts = [f"{name} accuracy **{scores.accuracy_text(of)}**." for name, of in accuracies if of]
    st.markdown(
        f"{' '.join(parts)} Always guessing {as_text(quote(commonest))} gets {percent(share)}."
    )


def _neuron_to_show(whole: Fit) -> int:
    if len(whole.runs) == 1:
        return 0
    neurons = {f"{name} against the rest": k for k, name in enumerate(whole.data.classes)}
    done = sum(run.right_since is not None for run in whole.runs)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            "Each class has a neuron, and the highest score wins. "
            f"{done} of the {len(neurons)} got all training rows right."
        )
        name = st.selectbox(
            "Neuron", list(neurons), key="data.neuron", label_visibility="collapsed", width=280
        )
    return neurons.get(name, 0)


def _measure(fit: Fit, evidence: bool) -> object:
    """The MSE takes a pass over the rows for each epoch. The fit keeps it all for the charts."""
    return fit.train_mse, fit.test_mse, evidence and fit.proof()


def _details(fit: Fit) -> None:
    st.subheader(f"On the {'test' if fit.test_scores else 'training'} rows", anchor=False)
    scores.show_scores(fit.scores, fit.data.classes, "data.confusion")
    if fold := folded("The weights", "weights"):
        with fold:
            _weights(fit.model, kept_weights(fit), enough_digits(fit))
    exports(fit)


def _weights(model: Model, kept: str, digits: int) -> None:
    params, neurons = model.neurons.params, len(model.coef_)
    columns = list(np.column_stack([model.coef_, model.intercept_]))
    head = ["Input", *(f"Weight for {name}" for name in model.classes[-neurons:])]
    note = f"The {kept} weights, in the table's own units. "
    if neurons == 1:
        sign = "≥" if params.ties == "positive" else ">"
        note += "The neuron fires where the weighted sum, with the bias, is "
        note += f"{sign} {params.boundary:g}. "
        if model.encoding.rescales:
            head, columns = [*head, "Standardised"], [*columns, model.neurons.values[0]]
            note += "Only standardised weights can be compared with each other. "
    rows = [
        [name, *(number(weight, digits) for weight in row)]
        for name, *row in zip((*model.features, "bias"), *columns, strict=True)
    ]
    if len(rows) > (most := MOST_WEIGHTS // neurons):
        rows = [*rows[:most], rows[-1]]
        note += f"These are the first {most:,} inputs; the model file holds all."
    st.caption(note)
    scores.table(head, rows)

"""Training on a table: the scores, the picture, the verdict and the weights."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from perceptron_lab.forecast import diverges_in
from perceptron_lab.model import Model
from perceptron_lab.owndata import needs
from perceptron_lab.owndata.study import Split, Study, is_separable
from perceptron_lab.settings.data import DataSettings
from perceptron_lab.tables import PAGE_LIMITS, Choices, Table, TableError, make_examples
from perceptron_lab.tables.examples import choose_columns
from perceptron_lab.tables.table import quote
from perceptron_lab.training import Progress
from perceptron_lab.trial import Trial
from perceptron_lab.ui import scores, training
from perceptron_lab.ui.columns import choose_roles
from perceptron_lab.ui.exports import exports
from perceptron_lab.ui.memory import NoRoom
from perceptron_lab.ui.page import Bench, folded
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.source import Source, attempt, show_table
from perceptron_lab.ui.text import as_text, fault
from perceptron_lab.ui.verdict import show_verdict
from perceptron_lab.ui.work import need, remembered
from perceptron_lab.wording import counted, number, percent

MOST_CLASSES = 30
MOST_WEIGHTS = 3000  # in the table on the page
MOST_TO_DECIDE = 200  # with more inputs and more rows than this, the verdict can take minutes


def train(panel: Panel[DataSettings], layout: Bench, source: Source, table: Table) -> None:
    with layout.stage:
        split = _split(panel, layout, source, table)
        if split is None:
            return
        settings = panel.settings
        study = remembered("data", (split, settings), "Training…", partial(settings.study, split))
        _headline(source, study)
        trial = _neuron_to_show(study)
        verdict_place, picture = st.container(), st.container()
        _details(study)
    with layout.controls:
        panel.show("epochs", "activation")
        training.more_settings(panel, trial, "rate", "test", "seed")

    # The verdict can take longer than all the rest, so the rest is sent first.
    decidable = min(trial.problem.train.X.shape) <= MOST_TO_DECIDE
    if settings.evidence and not decidable:
        panel.change(evidence=False)
        st.toast(f"With over {MOST_TO_DECIDE} inputs, evidence takes too long for a shared page.")
    with picture:
        large = source.is_large
        key = trial, panel.settings.evidence
        remembered("data.measures", key, "Measuring…", lambda _: _measure(*key), large=large)
        training.player(panel, trial)
        if trial.rule.keep != "last":
            st.caption(
                "The MSE follows the weights as they change. The accuracy is that of the "
                f"{trial.rule.keep} weights, which stay good when the last ones jump about."
            )
    with verdict_place:
        _verdict(panel, trial, decidable=decidable, large=large)


def _split(panel: Panel[DataSettings], layout: Bench, source: Source, table: Table) -> Split | None:
    """The examples that the chosen columns give; or None, after saying why there are none."""
    settings, large = panel.settings, source.is_large
    choices = source.controls.panel.settings.choices(table)
    guess = partial(_with_columns, table, choices)
    filled = remembered("data.columns", (table, choices), "Preparing…", guess, large=large)
    key = table, choices, settings.test, settings.seed, settings.standardise
    try:
        need(needs.for_training(table, filled))
        split, why = attempt("data.split", key, "Preparing…", partial(_divided, *key), large=large)
    except NoRoom as error:
        split, why = None, str(error)
    with layout.controls:
        choose_roles(source.controls, table, split.examples.choices if split else filled)
    if split is None:
        fault(why)
        show_table(source)
    return split


def _with_columns(table: Table, choices: Choices, progress: Progress) -> Choices:
    try:
        label, inputs, _ = choose_columns(table, choices)
    except TableError:  # a link named one column as both
        return choices
    return replace(choices, label=label.name, features=tuple(column.name for column in inputs))


def _divided(table: Table, choices: Choices, test: float, seed: int, standardise: bool) -> Split:
    if choices.features == ():
        raise TableError("Choose at least one input. With two, you can step through the updates.")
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
    return Split.of(examples, test, seed, standardise=standardise, limited=True)


def _headline(source: Source, study: Study) -> None:
    examples, (commonest, share) = study.split.examples, study.baseline
    accuracies = (("Test", study.test_scores), ("Training", study.train_scores))
    parts = [f"{name} accuracy **{scores.accuracy_text(of)}**." for name, of in accuracies if of]
    st.markdown(
        f"{' '.join(parts)} Always guessing {as_text(quote(commonest))} gets {percent(share)}."
    )
    what = (
        f"{source.name}: {counted(len(examples.y), 'row')}, "
        f"{counted(len(examples.features), 'input')}, and {len(examples.classes)} classes "
        f"in {quote(str(examples.choices.label))}."
    )
    read = source.table.notes if source.table else ()
    st.caption(as_text(" ".join([what, *read, *examples.notes, *examples.reasons, *study.notes])))


def _neuron_to_show(study: Study) -> Trial:
    if len(study.trials) == 1:
        return study.trials[0]
    trials = {f"{trial.data.classes[1]} against the rest": trial for trial in study.trials}
    done = sum(trial.run.right_since is not None for trial in study.trials)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            "Each class has a neuron, and the highest score wins. "
            f"{done} of the {len(trials)} got all training rows right."
        )
        name = st.selectbox(
            "Neuron", list(trials), key="data.neuron", label_visibility="collapsed", width=280
        )
    return trials.get(name, study.trials[0])


def _measure(trial: Trial, evidence: bool) -> object:
    """The MSE takes a pass over the rows for each epoch. The trial keeps it all for the charts."""
    return trial.train_mse, trial.test_mse, evidence and trial.problem.proof(trial.rule)


def _verdict(panel: Panel[DataSettings], trial: Trial, *, decidable: bool, large: bool) -> None:
    run = trial.run
    if not decidable and run.right_since is None and not diverges_in(trial):
        st.info(
            f"After {counted(trial.run.epochs, 'epoch')}, some training rows are still wrong. With "
            f"over {MOST_TO_DECIDE} inputs, finding out whether any flat boundary fits takes too "
            "long for a shared page. `perceptron-lab train` does it on your own computer."
        )
        return
    if decidable:
        label = "Checking whether any boundary fits…"
        remembered("data.verdict", trial, label, lambda _: is_separable(trial), large=large)
    show_verdict(panel, trial)


def _details(study: Study) -> None:
    st.subheader(f"On the {'test' if study.test_scores else 'training'} rows", anchor=False)
    scores.show_scores(study.scores, study.split.rows.classes, "data.confusion")
    if fold := folded("The weights", "weights"):
        with fold:
            _weights(study.model, study.kept, study.digits)
    exports(study.result, study.label)


def _weights(model: Model, kept: str, digits: int) -> None:
    rule, neurons = model.neurons.rule, len(model.coef_)
    columns = list(np.column_stack([model.coef_, model.intercept_]))
    head = ["Input", *(f"Weight for {name}" for name in model.classes[-neurons:])]
    note = f"The {kept} weights, in the table's own units. "
    if neurons == 1:
        sign = "≥" if rule.ties == "positive" else ">"
        note += (
            f"The neuron fires where the weighted sum, with the bias, is {sign} {rule.boundary:g}. "
        )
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

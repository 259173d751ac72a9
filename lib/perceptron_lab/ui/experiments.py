"""The three topics of the Experiments page."""

from functools import partial

import numpy as np
import streamlit as st

from perceptron_lab.experiments import pins, questions
from perceptron_lab.experiments.answer import Asked, sweep_exhibit
from perceptron_lab.experiments.measures import MEASURES
from perceptron_lab.experiments.run import MOST_PINS, RunSettings
from perceptron_lab.experiments.settings import EXPERIMENTS, ExperimentSettings
from perceptron_lab.experiments.spread import Spread, summary, trimming
from perceptron_lab.experiments.sweep import Sweep, sweep
from perceptron_lab.experiments.variations import VARIATIONS
from perceptron_lab.explain.numbers import counted
from perceptron_lab.explain.verdict import verdict
from perceptron_lab.figures.runs import curves_figure, lines_figure
from perceptron_lab.fit import Fit
from perceptron_lab.learning.epochs import Ending
from perceptron_lab.ui import training
from perceptron_lab.ui.banner import banner
from perceptron_lab.ui.browser import chart
from perceptron_lab.ui.controls import Presets
from perceptron_lab.ui.page import bench
from perceptron_lab.ui.panel import Changes, Panel
from perceptron_lab.ui.scores import table
from perceptron_lab.ui.work import remembered

POINT_SETTINGS = ("points", "margin", "noise", "sort", "seed")
SWEEPS: dict[str, dict[str, object]] = {
    "Raw pixels are slow": {"vary": "scaling", "epochs": 10_000, "start": "random"},
    "Add noise": {"vary": "noise", "measure": "test"},
    "Which activation?": {"vary": "activation", "measure": "test", "rate": 0.01},
}
CURRENT = "Current"


def ask(panel: Panel[ExperimentSettings]) -> None:
    settings, layout = panel.settings, bench()
    question = questions.QUESTIONS[settings.question]
    with layout.sliders, st.container(key="menu"):
        panel.show("question")
    with layout.controls:
        panel.show(*question.controls)
    with layout.stage:
        asked = Asked(settings.seed, settings.seeds, settings.outlier)
        work = partial(questions.answer, settings.question, asked)
        answer = remembered("answer", (settings.question, asked), "Running…", work)
        banner(answer.headline, answer.detail)
        columns = st.columns(len(answer.exhibits) + bool(answer.table))
        for place, exhibit in enumerate(answer.exhibits):
            with columns[place]:
                st.markdown(f"**{exhibit.title}**")
                key = f"answer.{settings.question}.{place}"
                chart(exhibit.figure, key, exhibit.alt, 380)
        if answer.table:
            with columns[-1]:
                table(answer.table[0], answer.table[1:])
        st.caption(question.method)


def sweep_a_setting(panel: Panel[ExperimentSettings]) -> None:
    settings, layout = panel.settings, bench()
    run, name = settings.run(), settings.measure
    with layout.sliders:
        panel.show("vary", "measure")
    # The controls are drawn before the work, so that a long sweep can be changed while it runs.
    with layout.controls:
        plain = EXPERIMENTS.changed(part="sweep")
        sweeps = {title: plain.changed(**changes) for title, changes in SWEEPS.items()}
        panel.show("seeds", "epochs", presets=Presets(sweeps, plain, keep=("pins",)))
        _controls(panel, ("dataset",), "rate", "activation")
    with layout.stage:
        work = partial(sweep, run, VARIATIONS[settings.vary], [name], settings.seeds)
        runs = remembered("sweep", (run, settings.vary, name, settings.seeds), "Sweeping…", work)
        banner(*summary(runs, name))
        slot = st.empty()
        if trimmed := trimming(runs, settings.seeds, settings.epochs):
            slot.info(trimmed)
        exhibit = sweep_exhibit("", runs, name)
        chart(exhibit.figure, "sweep", exhibit.alt, 340)
        st.caption(
            f"**{MEASURES[name].title}**: {MEASURES[name].meaning} {questions.DOTS} Each seed "
            f"makes new points, and each run may take up to {counted(runs.epochs, 'epoch')}."
        )
        _spread_table(runs, name)


def _spread_table(runs: Sweep, name: str) -> None:
    text, rows = MEASURES[name].text, []
    for index, label in enumerate(runs.labels):
        results = runs.results[name][index]
        spread = Spread.of(results)
        ranges = (
            text(low) if text(low) == text(high) else f"{text(low)} to {text(high)}"
            for low, high in ((spread.lower, spread.upper), (spread.lowest, spread.highest))
        )
        counts = (~np.isnan(results), runs.learned[index], runs.diverged[index])
        rows.append((label, text(spread.median), *ranges, *(flags.sum() for flags in counts)))
    counted_runs = ("Runs measured", "Learned", "Diverged")
    table((runs.variation.title, "Median", "Middle half", "Range", *counted_runs), rows)


def compare(panel: Panel[ExperimentSettings]) -> None:
    settings, layout = panel.settings, bench()
    current = settings.run()
    with layout.sliders:
        panel.show("rate", "epochs")
    with layout.controls:
        _controls(panel, ("activation", *training.STARTING, "dataset", "curve"))
    with layout.stage:
        runs = {CURRENT: current} | {f"Pin {n}": pin for n, pin in enumerate(settings.pins, 1)}
        found = [
            *remembered("current", current, "Training…", partial(pins.trained, [current])),
            *remembered("pins", settings.pins, "Training…", partial(pins.trained, settings.pins)),
        ]
        fits = dict(zip(runs, found, strict=True))
        _pin_buttons(panel)
        st.caption(_about_pins(settings))
        _compared_charts(fits, pins.CURVES[settings.curve], runs)
        _compared_table(fits, runs)


def _pin_buttons(panel: Panel[ExperimentSettings]) -> None:
    pinned = panel.settings.pins
    if not panel.settings.is_open("pins"):
        return
    full = len(pinned) == MOST_PINS
    with st.container(horizontal=True, vertical_alignment="center"):
        # It stays enabled on a pinned run, since a number that was just typed may make a new one.
        panel.button("Pin this run", _with_current, type="primary", disabled=full)
        for place, pin in enumerate(pinned, 1):
            panel.button(f"Unpin {place}", partial(_without, pin))


def _about_pins(settings: ExperimentSettings) -> str:
    if settings.pins == EXPERIMENTS.pins:
        return (
            "“Current” follows the settings, and a pinned run stays as it is. Two examples are "
            "pinned already: Pin 1 has a random start, and Pin 2 has the identity activation."
        )
    if settings.is_open("pins") and len(settings.pins) == MOST_PINS:
        return "To pin another run, unpin one."
    if settings.run() in settings.pins:
        return "The current run is pinned. Now change a setting."
    return "“Current” follows the settings, and a pinned run stays as it is."


def _with_current(settings: ExperimentSettings) -> Changes:
    return {"pins": tuple(dict.fromkeys((*settings.pins, settings.run())))}


def _without(pin: RunSettings, settings: ExperimentSettings) -> Changes:
    return {"pins": tuple(other for other in settings.pins if other != pin)}


def _compared_charts(fits: dict[str, Fit], curve: pins.Curve, runs: dict[str, RunSettings]) -> None:
    left, right = st.columns(2)
    with left:
        curves = {name: curve.of(fit) for name, fit in fits.items()}
        diverged = any(fit.run.ending is Ending.DIVERGED for fit in fits.values())
        figure = curves_figure(curves, curve.title, log=diverged and curve is pins.CURVES["mse"])
        ends = ", ".join(f"{name} {values[-1]:.3g}" for name, (_, values) in curves.items())
        chart(figure, "compare.curves", f"{curve.title}, by epoch. At the end: {ends}.", 330)
    with right:
        lines = {
            name: fit.boundary_line if runs[name].dataset == runs[CURRENT].dataset else None
            for name, fit in fits.items()
        }
        alt = "The line on which each run ended, over the current run's training points."
        chart(lines_figure(fits[CURRENT].data, lines), "compare.lines", alt, 330)


def _compared_table(fits: dict[str, Fit], runs: dict[str, RunSettings]) -> None:
    measures = [MEASURES[name] for name in ("updates", "train", "test")]
    table(
        ("Run", *runs),
        [
            *pins.differences(list(runs.values())),
            ["Result", *(verdict(fit).headline for fit in fits.values())],
            *([one.title, *map(one.text, map(one.of, fits.values()))] for one in measures),
        ],
    )
    cuts = "".join(
        f" To limit the work, “{name}” was allowed only {counted(fit.params.epochs, 'epoch')}."
        for name, fit in fits.items()
        if fit.params.epochs < runs[name].epochs
    )
    st.caption(
        "The table lists only the settings that differ. "
        "The points shown are the current run's; a run on another kind of data has no line there. "
        f"The link holds the pins, so you can share or bookmark them.{cuts}"
    )


def _controls(panel: Panel[ExperimentSettings], in_sight: tuple[str, ...], *more: str) -> None:
    one_epoch = panel.settings.changed(epochs=1).fit()
    training.show_settings(panel, one_epoch, *in_sight)
    training.more_settings(panel, one_epoch, *more, *POINT_SETTINGS, without=in_sight)

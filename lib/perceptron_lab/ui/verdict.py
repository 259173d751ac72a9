"""The verdict above the picture, and the button that acts on it."""

from typing import TypeVar

import numpy as np
import streamlit as st

from perceptron_lab.evidence import evidence
from perceptron_lab.settings.training import RATE, TrainingSettings
from perceptron_lab.trial import Problem, Trial
from perceptron_lab.ui.banner import banner
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.work import remembered
from perceptron_lab.verdict import Outcome, verdict

T = TypeVar("T", bound=TrainingSettings)

SUCCESSES = (Outcome.LEARNED, Outcome.RIGHT_BUT_ADJUSTING)


def show_verdict(panel: Panel[T], trial: Trial) -> None:
    """Why the run ended as it did, with the cure where there is one."""
    said = verdict(trial)
    good = said.outcome in SUCCESSES or (said.outcome is Outcome.MET_GOAL and not trial.wrong)
    colour = "green" if good else "red" if said.outcome is Outcome.DIVERGED else "orange"
    with banner(said.headline, said.detail, colour):
        if said.outcome is Outcome.DIVERGED:
            cure_button(panel, trial)
        can_go_on = trial.rule.epochs < trial.problem.most_epochs(trial.rule)
        offer = said.outcome is Outcome.NEEDS_EPOCHS and can_go_on
        go_on = offer and panel.settings.is_open("epochs") and st.button("Train on", type="primary")
        panel.show("evidence")
    if go_on:
        longer = remembered("longer", trial, "Training on…", trial.trained_on).run
        needed = longer.epochs
        if longer.rule.kind.smooth and longer.right_since is not None:
            needed = longer.right_since
        panel.change(epochs=needed, step=-1)
        st.rerun()
    slot = st.empty()  # always there, so that the player below keeps its place and its state
    if panel.settings.evidence:
        slot.container(key="evidence").caption(evidence(trial))


def cure_button(panel: Panel[T], trial: Trial) -> None:
    if panel.settings.is_open("rate"):
        st.button("Cure it", type="primary", on_click=_cure, args=(panel, trial))


def _cure(panel: Panel[T], trial: Trial) -> None:
    """Standardise, and take a rate at which no update can overshoot: rate × |x|² ≤ 1."""
    standardise = panel.settings.is_open("standardise") or panel.settings.standardise
    problem = Problem(trial.data, standardise, trial.problem.encoding.extras)
    X = problem.train.X
    safe = min(panel.settings.rate, 1 / (1 + float(np.square(X).sum(axis=1).max())))
    rate = max((notch for notch in RATE.notches if notch <= safe), default=max(safe, RATE.low))
    panel.change(standardise=standardise, rate=rate, step=-1)

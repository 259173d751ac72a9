"""The verdict above the picture, and the button that acts on it."""

from functools import partial
from typing import TypeVar

import streamlit as st

from perceptron_lab.explain.evidence import evidence
from perceptron_lab.explain.verdict import Outcome, Verdict, verdict
from perceptron_lab.fit import Fit
from perceptron_lab.learning.training import Progress
from perceptron_lab.settings.cures import Changes, cure, cure_for_divergence, in_words
from perceptron_lab.settings.training import TrainingSettings
from perceptron_lab.ui.banner import banner
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.work import remembered

T = TypeVar("T", bound=TrainingSettings)

SUCCESSES = (Outcome.LEARNED, Outcome.RIGHT_BUT_ADJUSTING)


def show_verdict(panel: Panel[T], fit: Fit) -> None:
    """Why the run ended as it did, with the cure where there is one."""
    settings = panel.settings
    work = partial(_verdict_and_cure, settings, fit)
    key = fit, settings.controls, settings.free
    said, changes = remembered(f"{panel.name}.said", key, "Looking ahead…", work)
    good = said.outcome in SUCCESSES or (said.outcome is Outcome.MET_GOAL and not fit.wrong)
    colour = "green" if good else "red" if said.outcome is Outcome.DIVERGED else "orange"
    with banner(said.headline, said.detail, colour):
        if said.outcome is Outcome.DIVERGED:
            cure_button(panel, fit)
        elif changes:
            label = "Keep training" if said.enough_epochs else f"Try {in_words(changes)}"
            panel.offer(label, changes)
        panel.show("evidence")
    slot = st.empty()  # always there, so that the player below keeps its place and its state
    if settings.evidence:
        slot.container(key="evidence").caption(evidence(fit))


def _verdict_and_cure(
    settings: TrainingSettings, fit: Fit, progress: Progress
) -> tuple[Verdict, Changes]:
    said = verdict(fit, progress)
    if said.enough_epochs and settings.is_open("epochs"):
        return said, {"epochs": said.enough_epochs}
    if said.outcome in (Outcome.STUCK, Outcome.UNDECIDED):
        return said, cure(settings, fit)
    return said, {}


def cure_button(panel: Panel[T], fit: Fit) -> None:
    if panel.settings.is_open("rate"):
        panel.offer("Cure it", partial(cure_for_divergence, panel.settings, fit))

"""The verdict on a run, and the button that acts on it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

import streamlit as st

from perceptron_lab.explain.evidence import evidence
from perceptron_lab.explain.glossary import TERMS
from perceptron_lab.explain.multiclass import diverging, overall_verdict
from perceptron_lab.explain.verdict import Outcome, verdict
from perceptron_lab.fit import Fit
from perceptron_lab.learning.training import Progress
from perceptron_lab.player.wire import Message
from perceptron_lab.settings.cures import Changes, cure, cure_for_divergence, in_words
from perceptron_lab.settings.training import TrainingSettings
from perceptron_lab.ui.browser import Report, view
from perceptron_lab.ui.live import Live, take_reach
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.work import remembered

T = TypeVar("T", bound=TrainingSettings)
Summary = Callable[[Fit], str]  # a page's own words on the result

SUCCESSES = (Outcome.LEARNED, Outcome.RIGHT_BUT_ADJUSTING)
CURE = "Cure it"


@dataclass(frozen=True)
class Judgement:
    headline: str
    detail: str
    tone: str = ""  # "good", "unsure" or "bad"
    button: str = ""
    changes: Changes = field(default_factory=dict)  # the button's, unless it is CURE


def judged(settings: TrainingSettings, fit: Fit, progress: Progress) -> Judgement:
    """Why the run ended as it did, with the cure where there is one."""
    cure_it = CURE if settings.is_open("rate") else ""
    if len(fit.runs) > 1:
        words = overall_verdict(fit, settings.row_noun(), settings.epochs)
        return Judgement(*words, "bad", cure_it) if diverging(fit) else Judgement(*words)
    said = verdict(fit, progress)
    words = said.headline, said.detail
    if said.outcome is Outcome.DIVERGED:
        return Judgement(*words, "bad", cure_it)
    if said.outcome in SUCCESSES or (said.outcome is Outcome.MET_GOAL and not fit.wrong):
        return Judgement(*words, "good")
    if said.enough_epochs and settings.is_open("epochs"):
        return Judgement(*words, "unsure", "Keep training", {"epochs": said.enough_epochs})
    if said.outcome in (Outcome.STUCK, Outcome.UNDECIDED) and (changes := cure(settings, fit)):
        return Judgement(*words, "unsure", f"Try {in_words(changes)}", changes)
    return Judgement(*words, "unsure")


def judgement(panel: Panel[T], fit: Fit) -> Judgement:
    """A press of the button is acted on here, so it follows whatever was typed just before it."""
    settings = panel.settings
    key, work = (fit, settings.controls, settings.free), partial(judged, settings, fit)
    found = remembered(f"{panel.name}.said", key, "Looking ahead…", work)
    pressed, panel.state.wishes.cure = panel.state.wishes.cure, False
    if pressed and found.button:
        is_cure = found.button == CURE
        panel.change(**cure_for_divergence(settings, fit.parts[0]) if is_cure else found.changes)
        st.rerun()
    return found


def told(
    settings: TrainingSettings, fit: Fit, found: Judgement, summary: Summary | None
) -> Message:
    """As the browser takes it."""
    is_alone = len(fit.runs) == 1
    return {
        "headline": found.headline,
        "detail": found.detail,
        "tone": found.tone,
        "button": found.button,
        "summary": summary(fit) if summary else "",
        "evidence": evidence(fit) if settings.evidence and is_alone else "",
    }


def take(panel: Panel[T], key: str, report: Report) -> None:
    """A report from a view that holds a verdict and follows the sliders."""
    if report.get("kind") == "cure":
        panel.state.wishes.cure = True
    take_reach(panel, key, report)
    panel.take(report)


def show_verdict(panel: Panel[T], fit: Fit) -> None:
    """For a page without the player, which holds its own."""

    def glimpse(settings: T, fit: Fit, _step: int, progress: Progress) -> Message:
        return {"verdict": told(settings, fit, judged(settings, fit, progress), None)}

    key = f"{panel.name}.ending"
    message = {"verdict": told(panel.settings, fit, judgement(panel, fit), None), "glossary": TERMS}
    live = Live(panel, key, fit.data, glimpse).message()
    view("verdict", key, message, partial(take, panel, key), shared=live)

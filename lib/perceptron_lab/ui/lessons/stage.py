"""An experiment's live picture: a part of another page, with only the controls that it needs."""

from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from perceptron_lab.course.lesson import Experiment
from perceptron_lab.course.settings import LessonSettings
from perceptron_lab.course.stage import FACTS, varied
from perceptron_lab.figures import points
from perceptron_lab.fit import Fit
from perceptron_lab.settings.base import S, Settings, to_link
from perceptron_lab.settings.iris import IrisSettings
from perceptron_lab.settings.line import LineSettings
from perceptron_lab.settings.neuron import NeuronSettings
from perceptron_lab.settings.training import TrainingSettings
from perceptron_lab.settings.xor import XorSettings
from perceptron_lab.ui import iris, line, neuron, training, xor
from perceptron_lab.ui.browser import chart
from perceptron_lab.ui.page import bench
from perceptron_lab.ui.panel import Panel


class _StagePanel(Panel[S]):
    """Keeps its changes in the page's setting `tried`, so a reload or a shared link has them."""

    def __init__(self, page: Panel[LessonSettings], stage: S, controls: tuple[str, ...]) -> None:
        opens = (*controls, "evidence") if getattr(stage, "evidence", False) else controls
        defaults = replace(stage, controls="hidden", free=".".join(opens))
        super().__init__(f"stage.{page.settings.lesson}.{page.settings.at}", defaults, linked=False)
        self._page, self._opens = page, opens

    @property
    def settings(self) -> S:
        place, tried = self._page.settings, self.defaults
        with suppress(ValueError):
            tried = varied(self.defaults, place.tried)
        # A link can change only what the experiment's controls can.
        allowed: dict[str, Any] = {name: getattr(tried, name) for name in self._opens}
        return replace(self.defaults, step=tried.step if place.step < 0 else place.step, **allowed)

    @property
    def cue(self) -> int:
        return self._page.cue

    def _set(self, settings: S) -> None:
        # Never empty: for one who came by a link, that would bring back the prediction.
        self._page.change(tried=urlencode(to_link(settings, self.defaults) or {"step": -1}))


def preview(stage: Settings) -> None:
    """The neuron or the points that a prediction is about, with nothing that gives it away."""
    if isinstance(stage, NeuronSettings):
        neuron.diagram(stage)
    elif (
        isinstance(stage, TrainingSettings) and len((data := stage.dataset_to_learn()).columns) == 2
    ):
        box = data.box or points.box_around((data.train + data.test).X)
        figure = points.scatter(data, data.train, data.test[:0], box)
        chart(figure, "preview", "The training points of the two classes.", 380)


def show_stage(page: Panel[LessonSettings], experiment: Experiment) -> None:
    stage = experiment.stage
    panel: Panel[Any] = _StagePanel(page, stage, experiment.controls)
    try:
        varied(stage, page.settings.tried)
    except ValueError:
        st.warning(
            "Part of this link was ignored: the experiment's settings. The defaults are used."
        )
    with st.container(key="experiment"):
        if isinstance(stage, NeuronSettings):
            neuron.PARTS[stage.part](panel)
        elif isinstance(stage, XorSettings) and stage.part != "fail":
            xor.PARTS[stage.part](panel)
        else:
            _run(panel, experiment.controls)


def _run(panel: Panel[Any], controls: tuple[str, ...]) -> None:
    layout = bench()
    with layout.sliders:
        panel.show(*controls)
    settings = panel.settings
    is_scored = isinstance(settings, IrisSettings) and bool(settings.test)
    summary = line.comparison if isinstance(settings, LineSettings) else None
    with layout.stage:
        fit = training.trained(panel)
        # A stage that opens inside the run is about its arithmetic.
        worked = panel.defaults.step >= 0
        training.player(panel, fit, summary=_accuracies if is_scored else summary, worked=worked)
        if is_scored:
            iris.report(fit)


def _accuracies(fit: Fit) -> str:
    training, test = (FACTS[f"{rows}_accuracy"](fit) for rows in ("training", "test"))
    return f"Training accuracy: {training}. Test accuracy: {test}."

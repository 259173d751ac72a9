"""The Experiments page's settings."""

from dataclasses import dataclass
from typing import Annotated

from perceptron_lab.experiments.measures import MEASURES
from perceptron_lab.experiments.pins import CURVES
from perceptron_lab.experiments.questions import QUESTIONS
from perceptron_lab.experiments.run import RUN, Pins, RunSettings
from perceptron_lab.experiments.sweep import MOST_SEEDS
from perceptron_lab.experiments.variations import VARIATIONS
from perceptron_lab.settings.kinds import Choice, Number


@dataclass(frozen=True)
class ExperimentSettings(RunSettings):
    part: Annotated[
        str,
        Choice(
            "Topic",
            "",
            {"ask": "Ask a question", "sweep": "Sweep a setting", "compare": "Compare runs"},
            inline=True,
        ),
    ] = "ask"
    question: Annotated[
        str,
        Choice("Question", "", {name: one.title for name, one in QUESTIONS.items()}, inline=True),
    ] = "rate"
    seeds: Annotated[
        int,
        Number(
            "Repeats",
            "How often the experiment is repeated, each time with the next seed. "
            "One run can be lucky, but many show what is usual.",
            2,
            MOST_SEEDS,
            notches=(5, 10, 20, 50, 100, MOST_SEEDS),
            whole=True,
        ),
    ] = 50
    outlier: Annotated[
        float,
        Number(
            "Outlier at x₁ =",
            "Where the one far point lies. It is always on its own class's side.",
            3,
            40,
            notches=(3, 5, 10, 15, 20, 30, 40),
        ),
    ] = 15.0
    vary: Annotated[
        str,
        Choice(
            "Setting to vary",
            "A sweep tries several values of one setting, and keeps all others the same.",
            {name: variation.title for name, variation in VARIATIONS.items()},
        ),
    ] = "start"
    measure: Annotated[
        str,
        Choice(
            "What to measure",
            "The one number that is taken from each run.",
            {name: measure.title for name, measure in MEASURES.items()},
        ),
    ] = "epochs"
    curve: Annotated[
        str,
        Choice(
            "Curve",
            "What is plotted for each epoch.",
            {name: curve.title for name, curve in CURVES.items()},
        ),
    ] = "wrong"
    pins: Annotated[tuple[RunSettings, ...], Pins("Pinned runs", "")] = (
        RUN.changed(start="random", rate=0.01),
        RUN.changed(activation="identity", rate=0.001, epochs=20),
    )

    def own_work(self) -> tuple[str, ...]:
        pinned = set(self.pins) - set(EXPERIMENTS.pins)
        return ("pinned run", *super().own_work()) if pinned else super().own_work()

    def note(self, name: str) -> str | None:
        if self.part == "sweep":
            if name in VARIATIONS[self.vary].settings:
                return "The sweep sets this."
            if name == "vary" and self.vary == "margin":
                return super().note("margin")
            if name in ("rate", "spread", "ties", "sort"):
                return None  # whether these matter can differ from one value to the next
        return super().note(name)


EXPERIMENTS = ExperimentSettings()

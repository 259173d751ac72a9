"""The shape of a ready-made question's answer."""

from dataclasses import dataclass

from perceptron_lab.experiments.measures import MEASURES
from perceptron_lab.experiments.spread import summary
from perceptron_lab.experiments.spread_figure import spread_figure
from perceptron_lab.experiments.sweep import Sweep
from perceptron_lab.figures.style import Figure


@dataclass(frozen=True)
class Asked:
    """What a learner can change about a question."""

    seed: int
    seeds: int
    outlier: float


@dataclass(frozen=True, eq=False)
class Exhibit:
    title: str
    figure: Figure
    alt: str


@dataclass(frozen=True, eq=False)
class Answer:
    headline: str
    detail: str
    exhibits: tuple[Exhibit, ...]
    table: tuple[tuple[str, ...], ...] = ()  # the head, then the rows


def sweep_exhibit(title: str, sweep: Sweep, name: str) -> Exhibit:
    measure, columns = MEASURES[name], dict(zip(sweep.labels, sweep.results[name], strict=True))
    figure = spread_figure(columns, sweep.seeds, measure, sweep.variation.title.lower())
    return Exhibit(
        title,
        figure,
        f"{measure.title}, with one dot for each seed. {' '.join(summary(sweep, name))}",
    )

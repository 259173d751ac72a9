"""What a lesson puts on the screen, written as a link, and the numbers that its text can quote."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import parse_qsl

from perceptron_lab.data.confusion import Confusion
from perceptron_lab.data.problems import CANVAS
from perceptron_lab.explain.numbers import number, percent
from perceptron_lab.fit import Fit
from perceptron_lab.geometry.halfplanes import disagreement
from perceptron_lab.geometry.separability import Separability
from perceptron_lab.settings.base import S, Settings, from_link
from perceptron_lab.settings.iris import IRIS, IrisSettings
from perceptron_lab.settings.line import LINE
from perceptron_lab.settings.neuron import NEURON
from perceptron_lab.settings.playground import PLAYGROUND
from perceptron_lab.settings.training import TrainingSettings
from perceptron_lab.settings.xor import XOR

PAGES: dict[str, Settings] = {
    "/": PLAYGROUND,
    "/neuron": NEURON,
    "/line": LINE,
    "/iris": IRIS,
    "/xor": XOR,
}


def settings_at(link: str) -> Settings:
    """The settings that a link such as "/line?points=10" opens."""
    page, _, query = link.partition("?")
    if page not in PAGES:
        raise ValueError(f"the page must be one of {', '.join(PAGES)}, not {page!r}")
    return varied(PAGES[page], query)


def varied(settings: S, query: str) -> S:
    settings, ignored = from_link(dict(parse_qsl(query, keep_blank_values=True)), settings)
    if ignored:
        raise ValueError("cannot use " + "; ".join(ignored))
    if isinstance(settings, IrisSettings) and settings.species == "all":
        raise ValueError("a stage shows one neuron, so it cannot use species=all")
    return settings


def _present(value: float | None) -> float:
    if value is None:
        raise ValueError("this run has no such number")
    return value


def _proof(fit: Fit) -> Separability:
    if proof := fit.proof():
        return proof
    raise ValueError("this run has no margin")


def _disagreement(fit: Fit) -> str:
    if fit.data.true_line is None:
        raise ValueError("only /line has a true line")
    return percent(disagreement(fit.data.true_line, fit.boundary_line, CANVAS))


def _accuracy(scores: Confusion | None) -> str:
    return percent(_present(scores.accuracy if scores else None))


FACTS: dict[str, Callable[[Fit], str]] = {
    "epochs": lambda fit: number(fit.run.epochs),
    "learned": lambda fit: number(_present(fit.run.right_since)),
    "updates": lambda fit: number(fit.run.updates.sum()),
    "wrong": lambda fit: number(fit.wrong),
    "mse": lambda fit: number(fit.train_mse[-1], 3),
    "weights": lambda fit: ", ".join(map(number, fit.run.last.weights)),
    "bias": lambda fit: number(fit.run.last.bias),
    "margin": lambda fit: number(_present(_proof(fit).margin)),
    "bound": lambda fit: number(int(_present(_proof(fit).mistake_bound))),
    "disagreement": _disagreement,
    "training_points": lambda fit: number(len(fit.data.train)),
    "test_points": lambda fit: number(len(fit.data.test)),
    "training_accuracy": lambda fit: _accuracy(fit.train_scores),
    "test_accuracy": lambda fit: _accuracy(fit.test_scores),
}


@dataclass(frozen=True)
class Fact:
    """A number from a run. A text writes it as {updates}, or for another run {updates rate=2}."""

    name: str
    settings: TrainingSettings

    @classmethod
    def read(cls, text: str, stage: Settings) -> "Fact":
        name, _, query = text.partition(" ")
        if name not in FACTS:
            raise ValueError(f"{{{text}}} must start with one of {', '.join(FACTS)}")
        if not isinstance(stage, TrainingSettings):
            raise ValueError(f"{{{text}}} needs a run, and this stage trains nothing")
        return cls(name, varied(stage, query))


@lru_cache(maxsize=512)
def value_of(fact: Fact) -> str:
    try:
        return FACTS[fact.name](fact.settings.fit())
    except ValueError as fault:
        raise ValueError(f"{{{fact.name}}} cannot be filled in: {fault}") from None

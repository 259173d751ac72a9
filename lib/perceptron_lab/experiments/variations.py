"""The settings that a sweep can vary. An entry added here appears on the page."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from perceptron_lab.explain.numbers import number
from perceptron_lab.learning.activations import ACTIVATIONS


@dataclass(frozen=True)
class Variation:
    title: str
    values: Mapping[str, Mapping[str, Any]]  # the words on the axis: the settings that they mean

    @property
    def settings(self) -> set[str]:
        return {name for changes in self.values.values() for name in changes}


def _numbers(name: str, values: Iterable[float]) -> dict[str, dict[str, float]]:
    return {number(value): {name: value} for value in values}


VARIATIONS = {
    "rate": Variation("Learning rate", _numbers("rate", (0.001, 0.01, 0.1, 1, 10))),
    "activation": Variation(
        "Activation", {kind.title: {"activation": name} for name, kind in ACTIVATIONS.items()}
    ),
    "start": Variation(
        "Starting weights",
        {"Zero": {"start": "zeros"}}
        | {f"±{spread:g}": {"start": "random", "spread": spread} for spread in (0.1, 1, 10, 100)},
    ),
    "order": Variation(
        "Order of the points",
        {
            "As drawn": {"sort": False, "shuffle": False},
            "Sorted by class": {"sort": True, "shuffle": False},
            "Shuffled": {"sort": False, "shuffle": True},
        },
    ),
    "scaling": Variation(
        "Scaling", {"Raw": {"standardise": False}, "Standardised": {"standardise": True}}
    ),
    "margin": Variation("Margin in pixels", _numbers("margin", (0, 5, 10, 20, 40, 80))),
    "noise": Variation("Noise", _numbers("noise", (0, 0.1, 0.2, 0.5, 1, 2))),
    "points": Variation("Number of points", _numbers("points", (10, 30, 100, 300, 1000))),
}

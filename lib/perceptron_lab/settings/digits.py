"""The Digits page's settings."""

from dataclasses import dataclass, field
from typing import Annotated

from perceptron_lab.data import problems
from perceptron_lab.data.dataset import Dataset
from perceptron_lab.settings.kinds import Choice
from perceptron_lab.settings.training import TEST_SHARE, TrainingSettings


@dataclass(frozen=True)
class DigitsSettings(TrainingSettings):
    test: Annotated[float, TEST_SHARE] = 0.25
    part: Annotated[
        str,
        Choice(
            "Topic",
            "",
            {
                "weights": "The weights",
                "confusion": "What gets confused",
                "misread": "Misread digits",
            },
            inline=True,
        ),
    ] = field(default="weights", compare=False)
    digit: Annotated[
        str,
        Choice(
            "Show",
            "Show only the misread pictures of this true digit.",
            {"all": "All digits"} | {name: f"Only true {name}s" for name in problems.DIGITS},
        ),
    ] = field(default="all", compare=False)

    def row_noun(self) -> str:
        return "digit"

    def dataset_to_learn(self) -> Dataset:
        return problems.digits(self.test, self.seed)

    def data(self) -> Dataset:
        """Too large for the cache that all visitors share."""
        return self.dataset_to_learn().prepared(self.standardise)

    def note(self, name: str) -> str | None:
        note = super().note(name)
        if name == "rate" and note:
            return "From a zero start the rate only scales the weights. The answers stay the same."
        if name == "bias" and note:
            return "With no bias, a score is only the sum of weight × pixel."
        return note


DIGITS = DigitsSettings(standardise=False, epochs=10, rate=1)

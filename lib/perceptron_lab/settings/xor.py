"""The XOR page's settings."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Self

from perceptron_lab.data import problems
from perceptron_lab.data.dataset import Dataset
from perceptron_lab.settings.kinds import Choice, Number
from perceptron_lab.settings.training import SEED, TrainingSettings

GATE = Choice(
    "Gate",
    "Each is listed with its outputs for the inputs (0,0), (0,1), (1,0) and (1,1).",
    {outputs: f"{name} · {' '.join(outputs)}" for outputs, name in problems.GATE_NAMES.items()},
)


@dataclass(frozen=True)
class XorSettings(TrainingSettings):
    gate: Annotated[str, GATE] = "0110"
    part: Annotated[
        str,
        Choice(
            "Topic",
            "",
            {
                "fail": "1 Watch it fail",
                "why": "2 Why no line exists",
                "input": "3 Add a third input",
                "wired": "4 Add a hidden layer",
                "trained": "5 Train that network",
            },
            inline=True,
        ),
    ] = field(default="fail", compare=False)
    hidden: Annotated[
        int,
        Number(
            "Hidden neurons",
            "The neurons between the inputs and the output.",
            2,
            4,
            notches=(2, 3, 4),
            whole=True,
        ),
    ] = field(default=2, compare=False)
    network: Annotated[
        int,
        Number(
            "Network seed",
            "It fixes the network's random starting weights.",
            0,
            SEED.high,
            whole=True,
        ),
    ] = field(default=1, compare=False)

    def changed(self, **changes: Any) -> Self:
        """Every topic is written about XOR, so it opens on XOR."""
        if changes.get("part", self.part) != self.part and self.is_open("gate"):
            changes = {"gate": XOR.gate} | changes
        return super().changed(**changes)

    def dataset_to_learn(self) -> Dataset:
        return problems.gate(self.gate)

    def note(self, name: str) -> str | None:
        if name == "seed" and not self.shuffle and self.start != "random":
            return "With these settings, nothing is random."
        return super().note(name)


XOR = XorSettings(rate=1, epochs=10)

"""The Neuron page's settings: one neuron, set by hand."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from perceptron_lab.arrays import Floats
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.learning.neuron import Neuron
from perceptron_lab.settings.base import Settings
from perceptron_lab.settings.kinds import Choice, Number
from perceptron_lab.settings.training import ACTIVATION
from perceptron_lab.settings.xor import GATE


def _slider(label: str, meaning: str = "") -> Number:
    return Number(label, meaning, -100, 100, notches=tuple(n / 10 for n in range(-30, 31)))


@dataclass(frozen=True)
class NeuronSettings(Settings):
    part: Annotated[
        str,
        Choice(
            "Topic",
            "",
            {
                "sum": "1 The sum",
                "bias": "2 The bias",
                "activations": "3 Activations",
                "gate": "4 Solve a gate",
                "history": "5 History",
            },
            inline=True,
        ),
    ] = "sum"
    inputs: Annotated[
        str, Choice("Inputs", "How many numbers go in.", {n: n for n in "123"}, inline=True)
    ] = "2"
    x1: Annotated[float, _slider("Input x₁", "A number that goes in, such as a measurement.")] = 2.0
    x2: Annotated[float, _slider("Input x₂")] = 1.0
    x3: Annotated[float, _slider("Input x₃")] = 1.0
    w1: Annotated[
        float, _slider("Weight w₁", "How much x₁ counts. A negative weight votes against firing.")
    ] = 1.5
    w2: Annotated[float, _slider("Weight w₂")] = -0.5
    w3: Annotated[float, _slider("Weight w₃")] = 0.5
    b: Annotated[
        float, _slider("Bias b", "It is added to the sum, whatever the inputs are.")
    ] = -2.0
    threshold: Annotated[
        float, _slider("Threshold θ", "The neuron fires when the sum reaches this number.")
    ] = 0.0
    activation: Annotated[str, ACTIVATION] = "step"
    gate: Annotated[str, replace(GATE, label="Gate to solve")] = "0001"

    def given(self) -> Floats:
        return np.array([self.x1, self.x2, self.x3][: int(self.inputs)])

    def neuron(self, inputs: int, activation: str = "step") -> Neuron:
        params = Hyperparameters(activation=activation, threshold=self.threshold)
        return Neuron.by_hand([self.w1, self.w2, self.w3][:inputs], self.b, params)


NEURON = NeuronSettings()

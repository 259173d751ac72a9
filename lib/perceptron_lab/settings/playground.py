"""The Playground's settings."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Any, Self

import numpy as np

from perceptron_lab.arrays import Floats
from perceptron_lab.data import drawing, problems
from perceptron_lab.data.dataset import Dataset
from perceptron_lab.data.encoding import EXTRAS
from perceptron_lab.data.problems import GATE_NAMES, GATES, SHAPES
from perceptron_lab.settings.kinds import Choice, Kind, Number, Several
from perceptron_lab.settings.training import BY_HAND, START, TEST_SHARE, TrainingSettings, shared

DATASET = Choice(
    "Data",
    "The points that the neuron must sort into two classes.",
    {"pond": "Frozen pond"}
    | {name: shape.title for name, shape in SHAPES.items()}
    | {name: f"{GATE_NAMES[outputs]} gate" for name, outputs in GATES.items()}
    | {"sketch": "Draw your own"},
)
POINTS = Number(
    "Points",
    "How many points there are.",
    4,
    2000,
    notches=(4, 10, 20, 50, 100, 200, 500, 1000, 2000),
    whole=True,
)
POND_START = (-1, 1)  # the weights. The first point then causes an update in small whole numbers.
RESCALING = ("drawing", "points", "noise", "test", "seed", "standardise", "extras")


class Drawing(Kind):
    def read(self, text: str) -> str:
        if text:
            drawing.read(text)
        return text


@dataclass(frozen=True)
class PlaygroundSettings(TrainingSettings):
    dataset: Annotated[str, DATASET] = "blobs"
    points: Annotated[int, POINTS] = 100
    noise: Annotated[
        float,
        Number(
            "Noise",
            "How far each point is moved at random. Enough of it mixes the classes.",
            0,
            2,
            notches=(0, 0.1, 0.2, 0.3, 0.5, 0.75, 1, 1.5, 2),
        ),
    ] = 0.0
    test: Annotated[float, TEST_SHARE] = 0.2
    extras: Annotated[
        tuple[str, ...],
        Several(
            "Extra inputs",
            "More inputs, made from x₁ and x₂. With them the same neuron can bend its boundary.",
            {name: extra.title for name, extra in EXTRAS.items()},
        ),
    ] = ()
    drawing: Annotated[str, Drawing("Drawing", "Points that replace the dataset's own.")] = ""
    start: Annotated[
        str, replace(START, options={"usual": "The usual for this data", **START.options})
    ] = "usual"

    def own_work(self) -> tuple[str, ...]:
        return ("drawing", *super().own_work()) if self.drawing else super().own_work()

    def welcome(self) -> dict[str, str]:
        return {"dataset": "pond", "rate": "0.5", "epochs": "10", "step": "1"}

    def changed(self, **changes: Any) -> Self:
        if "dataset" in changes:
            changes = {"drawing": ""} | changes
        new = super().changed(**changes)
        placed = self.start == new.start == "given" and self.bias and any(self.weights)
        rescaled = changes.keys() & RESCALING and not changes.keys() & {*BY_HAND, "dataset"}
        if placed and rescaled and self.is_open("weights"):
            return self._line_carried_to(new)
        return new

    def _line_carried_to(self, new: Self) -> Self:
        """The same line in the picture. On other standardised inputs it has other weights."""
        old, problem = self.data(), new.data()
        *weights, bias = old.encoding.in_data_units(self.first_weights(len(old.names)))
        by_input = dict(zip(old.names, weights, strict=True))
        line = np.array([*(by_input.get(name, 0) for name in problem.names), bias])
        *weights, bias = (float(f"{value:.6g}") for value in problem.encoding.in_input_units(line))
        return new.changed(weights=tuple(weights), b=bias)

    def how_it_starts(self) -> str:
        if self.start != "usual" or self.dataset == "pond":
            return self.start
        return "zeros" if self.dataset in GATES else "random"

    def first_weights(self, inputs: int) -> Floats:
        values = super().first_weights(inputs)
        if self.how_it_starts() == "usual":
            values[:2] = POND_START
        return values

    def dataset_to_learn(self) -> Dataset:
        if self.dataset in GATES:
            data = problems.gate(GATES[self.dataset])
        elif self.dataset in SHAPES:
            data = problems.shape(self.dataset, self.points, self.noise, self.test, self.seed)
        else:
            data = problems.pond() if self.dataset == "pond" else problems.sketchpad()
        return _drawn(data, self.drawing) if self.drawing else data

    def data(self) -> Dataset:
        return shared(self.dataset_to_learn(), self.standardise, self.extras)

    def note(self, name: str) -> str | None:
        match name:
            case "dataset" if self.dataset == "pond":
                return "Is the pond ice or water? The neuron gets two days' temperatures."
            case "points" | "noise" | "test" | "standardise" if self.dataset == "pond":
                return "The pond keeps its whole numbers, for working by hand."
            case "points" | "noise" | "test" if self.drawing:
                return "Your drawing sets the points."
            case "points" | "noise" | "test" if self.dataset in GATES:
                return "A gate always has its four rows."
            case "points" | "noise" | "test" if self.dataset not in SHAPES:
                return "You place these points yourself."
            case "standardise" if self.dataset in GATES:
                return "Gates keep their 0s and 1s."
            case "seed" if not self.shuffle and self.how_it_starts() != "random":
                made = self.dataset in SHAPES and not self.drawing
                return None if made else "Nothing is random just now."
        return super().note(name)


@lru_cache(maxsize=64)
def _drawn(data: Dataset, text: str) -> Dataset:
    train, test = drawing.read(text)
    return drawing.in_view(replace(data, train=train, test=test))


# This seed takes 30 epochs, and about half as many for each doubling of the rate.
PLAYGROUND = PlaygroundSettings(rate=0.01, epochs=30, seed=1070)
PRESETS = {
    "AND by hand": PLAYGROUND.changed(dataset="and", rate=1, step=1),
    "No line fits": PLAYGROUND.changed(dataset="overlap", keep="best", evidence=True),
    "Bend the line": PLAYGROUND.changed(dataset="circles", extras=("x1x1", "x2x2"), rate=0.1),
    "Too fast": PLAYGROUND.changed(activation="identity", rate=1),
}

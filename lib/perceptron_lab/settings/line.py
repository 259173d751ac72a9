"""The Line page's settings."""

from dataclasses import dataclass
from typing import Annotated

from perceptron_lab.data import problems
from perceptron_lab.data.dataset import Dataset
from perceptron_lab.settings.kinds import Number
from perceptron_lab.settings.playground import POINTS
from perceptron_lab.settings.training import TrainingSettings

TEST_POINTS = 50


def _height(x: int) -> Number:
    text = f"The true line's height at x = {x}. The canvas runs from y = 0 to 400."
    return Number(f"True line at x = {x}", text, -2000, 2000, step=25)


@dataclass(frozen=True)
class LineSettings(TrainingSettings):
    points: Annotated[int, POINTS] = 100
    left: Annotated[float, _height(0)] = 300.0
    right: Annotated[float, _height(600)] = -100.0

    def own_work(self) -> tuple[str, ...]:
        usual = (self.left, self.right) == (LINE.left, LINE.right)
        return super().own_work() if usual else ("true line", *super().own_work())

    def dataset_to_learn(self) -> Dataset:
        return problems.line(self.points, self.seed, self.left, self.right, TEST_POINTS)


LINE = LineSettings(activation="sign", start="random", epochs=10_000, seed=6)
CLASSIC = LINE.changed(standardise=False, spread=100, rate=0.1, goal=0.001)
PRESETS = {
    "The classic run": CLASSIC,
    "Only 10 points": LINE.changed(points=10),
    "1,000 points": LINE.changed(points=1000),
}

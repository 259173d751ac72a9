"""Several classes: one neuron for each, trained against the rest. The highest score wins."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from perceptron_lab.arrays import Floats, Ints
from perceptron_lab.datasets import Dataset, Points
from perceptron_lab.neuron import highest
from perceptron_lab.rule import Rule
from perceptron_lab.scoring import Confusion
from perceptron_lab.training import Progress, part_of
from perceptron_lab.trial import Problem, Trial


@dataclass(frozen=True, eq=False)
class Labelled:
    """Rows in the data's own units, each with the index of its class."""

    train_X: Floats
    train_y: Ints
    test_X: Floats
    test_y: Ints
    columns: tuple[str, ...]
    classes: tuple[str, ...]

    def against_rest(self, index: int) -> Dataset:
        return Dataset(
            Points(self.train_X, self.train_y == index),
            Points(self.test_X, self.test_y == index),
            self.columns,
            ("rest", self.classes[index]),
            neurons=len(self.classes) if len(self.classes) > 2 else 1,
        )


@dataclass(frozen=True, eq=False)
class Team:
    data: Labelled
    trials: tuple[Trial, ...]  # one a class

    @classmethod
    def of(
        cls,
        data: Labelled,
        standardise: bool,
        rule: Rule,
        start: Floats | None = None,
        progress: Progress | None = None,
    ) -> Self:
        """Train every neuron from the same start. Together they stay within a page's limit."""
        first = Problem(data.against_rest(0), standardise)
        problems = [first.relabelled(data.against_rest(k)) for k in range(len(data.classes))]
        return cls.on(data, problems, rule, start, progress)

    @classmethod
    def on(
        cls,
        data: Labelled,
        problems: Sequence[Problem],
        rule: Rule,
        start: Floats | None = None,
        progress: Progress | None = None,
    ) -> Self:
        """The same on one problem a class. A problem remembers its verdict from run to run."""
        count = len(problems)

        def trial(index: int) -> Trial:
            report = part_of(progress, index, count)
            return Trial.of(problems[index], rule, start, report)

        return cls(data, tuple(map(trial, range(count))))

    def scores(self, inputs: Floats) -> Floats:
        """One column a class, for rows that are already encoded as the neurons' inputs."""
        return np.column_stack([trial.run.kept.scores(inputs) for trial in self.trials])

    def winners(self, inputs: Floats) -> Ints:
        return highest(self.scores(inputs))

    def confusion(self, *, test: bool) -> Confusion:
        problem = self.trials[0].problem
        rows, true = (
            (problem.test, self.data.test_y) if test else (problem.train, self.data.train_y)
        )
        return Confusion.of(true, self.winners(rows.X), len(self.trials))

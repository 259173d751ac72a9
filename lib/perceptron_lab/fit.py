"""A dataset with the runs that were made on it: what a page, a verdict or an export looks at."""

import sys
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from perceptron_lab.arrays import Floats, Ints
from perceptron_lab.data.confusion import Confusion
from perceptron_lab.data.dataset import Dataset, Points
from perceptron_lab.data.encoding import Encoding
from perceptron_lab.data.names import as_labels
from perceptron_lab.geometry.inequalities import Budget, WorkLimitError
from perceptron_lab.geometry.separability import Separability, regions_exist
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.learning.model import Model
from perceptron_lab.learning.multiclass import kept_neurons, neurons_for, train_classes
from perceptron_lab.learning.neuron import Neuron, highest, rows_of
from perceptron_lab.learning.training import Progress, Run
from perceptron_lab.replay import Steps, replay

NO_LIMIT = sys.maxsize


@dataclass(frozen=True, eq=False)
class Fit:
    data: Dataset
    runs: tuple[Run, ...]  # one, or one for each class against the rest
    limit: int = NO_LIMIT  # the most epochs that its maker allows a run

    @classmethod
    def of(
        cls,
        data: Dataset,
        params: Hyperparameters,
        start: Floats | None = None,
        progress: Progress | None = None,
        limit: int = NO_LIMIT,
    ) -> Self:
        """Train every neuron from `start` (the weights, then the bias), or from zero."""
        if params.epochs > limit:
            params = replace(params, epochs=limit)
        rows, classes = rows_of(data.train.inputs), np.arange(len(data.classes))
        values = np.zeros((neurons_for(len(classes), params), rows.dense.shape[1] + 1))
        if start is not None:
            values[:] = start
        starts = Neuron.of(values, params)
        runs = train_classes(rows, data.train.y, classes, params, starts, progress=progress)
        return cls(data, runs, limit)

    @property
    def params(self) -> Hyperparameters:
        return self.runs[0].params

    @cached_property
    def model(self) -> Model:
        data, neurons = self.data, kept_neurons(self.runs)
        classes = as_labels(data.classes)
        return Model(data.columns, classes, data.encoding, neurons, data.label, data.origin)

    def answers(self, rows: Points) -> Ints:
        """The class that the model gives each of the dataset's rows."""
        ready = Encoding.unscaled(rows.inputs.shape[1])  # they are encoded already
        return replace(self.model, encoding=ready).winners(rows.inputs)

    @cached_property
    def train_scores(self) -> Confusion:
        return Confusion.of(
            self.data.train.y, self.answers(self.data.train), len(self.data.classes)
        )

    @cached_property
    def test_scores(self) -> Confusion | None:
        test = self.data.test
        return Confusion.of(test.y, self.answers(test), len(self.data.classes)) if test else None

    @property
    def scores(self) -> Confusion:
        """On the test rows, or on the training rows if none was held out."""
        return self.test_scores or self.train_scores

    @property
    def parts(self) -> tuple["Fit", ...]:
        """A fit for each run. All that follows is for such a fit."""
        return self._against_rest if len(self.runs) > 1 else (self,)

    @cached_property
    def _against_rest(self) -> tuple["Fit", ...]:
        pairs = zip(self.data.against_rest, self.runs, strict=True)
        return tuple(Fit(data, (run,), self.limit) for data, run in pairs)

    @property
    def run(self) -> Run:
        (run,) = self.runs
        return run

    @property
    def start(self) -> Floats:
        return self.runs[0].recorded[0].values

    @cached_property
    def train_mse(self) -> Floats:
        """After each recorded epoch."""
        return self.run.recorded.mse(self.data.train.inputs, self.data.train.y)

    @cached_property
    def test_mse(self) -> Floats | None:
        test = self.data.test
        return self.run.recorded.mse(test.inputs, test.y) if test else None

    @cached_property
    def wrong(self) -> int:
        """The training rows that the last weights get wrong."""
        return count_wrong(self.run.last, self.data.train)

    @property
    def boundary_line(self) -> Floats:
        """The weights that predict, in the data's units, with a bias that flips the class at 0."""
        (values,) = self.model.values
        return np.append(values[:-1], values[-1] - self.params.boundary)

    def steps(self, first: int = 0, last: int | None = None) -> Steps:
        return replay(self.data.train.inputs, self.data.train.y, self.run, first, last)

    def has_line(self, budget: Budget | None = None) -> bool | None:
        """Whether any weights get every training row right.

        None if rounding hides the answer, or if the `budget` runs out.
        """
        params, rows, bias = self.params, self.data.train, self.params.fit_intercept
        with suppress(ValueError, WorkLimitError):
            if len(self.data.classes) <= 2:
                return self.data.has_line(bias, params.boundary, params.ties, budget)
            exist = regions_exist(rows.inputs, rows.y, fit_intercept=bias, budget=budget)
            return exist if exist or bias else None  # ties might do it
        return None

    def proof(self) -> Separability | None:
        """The evidence for `has_line`, unless the answer hangs on a threshold or a tie."""
        bias = self.params.fit_intercept
        proof = self.data.proof(bias)
        if proof and not bias and (self.params.boundary or proof.separable != self.has_line()):
            return None
        return proof


def count_wrong(neuron: Neuron, rows: Points) -> int:
    """For one neuron, or for the argmax rule's stack."""
    scores = neuron.scores(rows.inputs)
    wrong = neuron.wrong_at(scores, rows.y) if scores.ndim == 1 else highest(scores) != rows.y
    return int(np.count_nonzero(wrong))

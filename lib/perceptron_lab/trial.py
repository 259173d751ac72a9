"""A dataset, the inputs made from it and a run on them: what a page looks at."""

from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from perceptron_lab.arrays import Floats
from perceptron_lab.datasets import Dataset, Points
from perceptron_lab.encoding import EXTRAS, Encoding
from perceptron_lab.geometry import Separability, line_exists, separability
from perceptron_lab.neuron import Neuron
from perceptron_lab.replay import Steps, replay
from perceptron_lab.rule import Rule, Ties
from perceptron_lab.training import Progress, Run, epoch_work, train

MOST_EPOCHS = 1_000_000
MOST_WORK = 10**10  # for one run on a page: a few seconds


class Problem:
    """A dataset as the neuron sees it. Runs that differ only in their rule share one."""

    def __init__(self, data: Dataset, standardise: bool, extras: tuple[str, ...] = ()) -> None:
        self.data = data
        standardise = standardise and not data.is_gate
        self.encoding = Encoding.fit(data.train.X, standardise=standardise, extras=extras)
        self.train = Points(self.encoding(data.train.X), data.train.positive)
        self.test = Points(self.encoding(data.test.X), data.test.positive)
        self.names = (*data.columns, *(EXTRAS[name].title for name in extras))
        self._answers: dict[tuple[bool, float, Ties], bool | None] = {}
        self._proofs: dict[bool, Separability | None] = {}

    def relabelled(self, data: Dataset) -> Self:
        """The same rows under other labels, without a second copy of the inputs."""
        twin = copy(self)
        twin.data, twin._answers, twin._proofs = data, {}, {}
        twin.train = Points(self.train.X, data.train.positive)
        twin.test = Points(self.test.X, data.test.positive)
        return twin

    def has_line(self, rule: Rule) -> bool | None:
        """Whether any weights get every training row right; None if rounding hides the answer."""
        # With a bias, the threshold and the tie rule make no difference.
        key: tuple[bool, float, Ties] = (False, rule.boundary, rule.ties)
        if rule.fit_intercept:
            key = (True, 0.0, "mistake")
        if key not in self._answers:
            bias, level, ties = key
            try:
                answer = line_exists(
                    self.train.X, self.train.positive, fit_intercept=bias, level=level, ties=ties
                )
            except ValueError:
                answer = None
            self._answers[key] = answer
        return self._answers[key]

    def proof(self, rule: Rule) -> Separability | None:
        """The evidence for `has_line`, unless the answer hangs on a threshold or a tie."""
        bias = rule.fit_intercept
        if bias not in self._proofs:
            try:
                answer = separability(self.train.X, self.train.positive, fit_intercept=bias)
            except ValueError:
                answer = None
            self._proofs[bias] = answer
        proof = self._proofs[bias]
        if proof and not bias and (rule.boundary or proof.separable != self.has_line(rule)):
            return None
        return proof

    def most_epochs(self, rule: Rule) -> int:
        """The longest run that a page makes on this many rows. A team's neurons share it."""
        rows, columns = self.train.X.shape
        most = min(MOST_EPOCHS, MOST_WORK // epoch_work(rows, columns, rule))
        return max(1, most // self.data.neurons)

    @cached_property
    def longest(self) -> float:
        """The largest |x|² of a training row, without the bias's input."""
        return float(np.einsum("ij,ij->i", self.train.X, self.train.X).max())


# For the built-in datasets only: a visitor's own rows must not outlive the visit.
shared_problem = lru_cache(maxsize=64)(Problem)


@dataclass(frozen=True, eq=False)
class Trial:
    problem: Problem
    run: Run

    @classmethod
    def of(
        cls,
        problem: Problem,
        rule: Rule,
        start: Floats | None = None,
        progress: Progress | None = None,
    ) -> Self:
        """Train from `start` (the weights, then the bias), for no more than a page's limit."""
        if rule.epochs > (most := problem.most_epochs(rule)):
            rule = replace(rule, epochs=most)
        first = None if start is None else Neuron.of(start, rule)
        rows = problem.train
        run = train(rows.X, rows.positive, rule, first, progress=progress)
        return cls(problem, run)

    @property
    def data(self) -> Dataset:
        return self.problem.data

    @property
    def rule(self) -> Rule:
        return self.run.rule

    @property
    def limit(self) -> int:
        return self.problem.most_epochs(self.rule)

    @property
    def start(self) -> Floats:
        return self.run.recorded[0].values

    @cached_property
    def train_mse(self) -> Floats:
        """After each recorded epoch."""
        return self.run.recorded.mse(self.problem.train.X, self.problem.train.positive)

    @cached_property
    def test_mse(self) -> Floats | None:
        test = self.problem.test
        return self.run.recorded.mse(test.X, test.positive) if len(test) else None

    @cached_property
    def wrong(self) -> int:
        """The training rows that the last weights get wrong."""
        return count_wrong(self.run.last, self.problem.train)

    @property
    def values_in_data_units(self) -> Floats:
        """The weights and the bias that predict, for values as the data gives them."""
        return self.problem.encoding.in_data_units(self.run.kept.values)

    @property
    def boundary_line(self) -> Floats:
        """The same with the threshold folded into the bias, so that the class flips at 0."""
        values = self.values_in_data_units
        return np.append(values[:-1], values[-1] - self.rule.boundary)

    def steps(self, first: int = 0, last: int | None = None) -> Steps:
        return replay(self.problem.train.X, self.problem.train.positive, self.run, first, last)


def count_wrong(neuron: Neuron, rows: Points) -> int:
    return int(np.count_nonzero(neuron.wrong(rows.X, rows.positive)))

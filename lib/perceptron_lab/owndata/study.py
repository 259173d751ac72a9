"""From a table's examples to a scored result. The page and the command both come this way."""

import sys
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from perceptron_lab.arrays import Bools, Floats, Ints
from perceptron_lab.comparison import confusion
from perceptron_lab.learning import Ending
from perceptron_lab.model import Label, Model
from perceptron_lab.printing import enough_digits
from perceptron_lab.result import Result, trials_of
from perceptron_lab.rule import Rule
from perceptron_lab.scoring import Confusion
from perceptron_lab.tables import Examples, TableError
from perceptron_lab.tables.table import listing, quote
from perceptron_lab.team import Labelled, Team
from perceptron_lab.training import Progress
from perceptron_lab.trial import Problem, Trial

USUAL_TEST_SHARE = 0.2
LARGEST = 1e50  # an MSE can hold a value's fourth power, and floating point ends near 1e308
USUAL_VISITS = 2_000_000


def usual_epochs(rows: int) -> int:
    """A large table teaches as much in a few epochs as a small one does in many.

    >>> usual_epochs(150), usual_epochs(50_000), usual_epochs(10**7)
    (100, 40, 5)
    """
    return max(5, min(100, USUAL_VISITS // rows))


def held_out(y: Ints, share: float, seed: int) -> Bools:
    """The test rows: the same share of each class, rounded down, so every class is trained on."""
    random, test = np.random.default_rng([seed, 3]), np.zeros(len(y), dtype=bool)
    for index in range(y.max() + 1):
        rows = np.flatnonzero(y == index)
        count = min(int(share * len(rows) + 1e-9), len(rows) - 1)
        test[random.choice(rows, count, replace=False, shuffle=False)] = True
    return test


class Unlimited(Problem):
    """On the user's own machine a run may take as long as it likes."""

    def most_epochs(self, rule: Rule) -> int:
        return sys.maxsize


@dataclass(frozen=True, eq=False)
class Split:
    """Examples divided into training and test rows, and ready for any rule."""

    examples: Examples  # without its inputs, which are in `rows`
    rows: Labelled
    problems: tuple[Problem, ...]  # one for two classes, else one a class

    @classmethod
    def of(
        cls,
        examples: Examples,
        test_share: float = USUAL_TEST_SHARE,
        seed: int = 0,
        *,
        standardise: bool = True,
        limited: bool = False,
    ) -> Self:
        """`limited` keeps every run within a page's limit of work."""
        X, y, names = examples.X, examples.y, examples.features
        if max(X.max(), -X.min()) > LARGEST:
            column = np.abs(X).max(axis=0).argmax()
            raise _out_of_range(names[column], f"has values beyond ±{LARGEST:g}")
        is_test = held_out(y, test_share, seed)
        train, test = np.flatnonzero(~is_test), np.flatnonzero(is_test)
        rows = Labelled(
            X.take(train, axis=0), y[train], X.take(test, axis=0), y[test], names, examples.classes
        )
        if len(rows.classes) == 2:
            data = [replace(rows.against_rest(1), classes=(rows.classes[0], rows.classes[1]))]
        else:
            data = [rows.against_rest(index) for index in range(len(rows.classes))]
        with np.errstate(all="ignore"):
            first = (Problem if limited else Unlimited)(data[0], standardise)
        if (scale := first.encoding.scale).min() < 1 / LARGEST:
            raise _out_of_range(names[scale.argmin()], f"varies by less than {1 / LARGEST:g}")
        return cls(replace(examples, X=X[:0].copy()), rows, tuple(map(first.relabelled, data)))

    def train(
        self,
        rule: Rule,
        start: Floats | None = None,
        progress: Progress | None = None,
        *,
        last_if_right: bool = False,
    ) -> "Study":
        """With `last_if_right`, `rule.keep` applies only while training rows stay wrong."""
        result: Result
        if len(self.problems) == 1:
            result = Trial.of(self.problems[0], rule, start, progress)
        else:
            result = Team.on(self.rows, self.problems, rule, start, progress)
        if last_if_right:
            trials = tuple(map(_last_if_right, trials_of(result)))
            result = Team(self.rows, trials) if len(trials) > 1 else trials[0]
        return Study(self, result)


@dataclass(frozen=True, eq=False)
class Study:
    split: Split
    result: Result

    @property
    def trials(self) -> tuple[Trial, ...]:
        return trials_of(self.result)

    @property
    def kept(self) -> str:
        """Which weights predict. In a team, some neurons may have got all right and some not."""
        return " or ".join(sorted({trial.rule.keep for trial in self.trials}, reverse=True))

    @property
    def diverged(self) -> bool:
        return any(trial.run.ending is Ending.DIVERGED for trial in self.trials)

    @cached_property
    def train_scores(self) -> Confusion:
        return self._scores(test=False)

    @cached_property
    def test_scores(self) -> Confusion | None:
        return self._scores(test=True) if len(self.split.rows.test_y) else None

    @property
    def scores(self) -> Confusion:
        """On the test rows, or on the training rows if none was held out."""
        return self.test_scores or self.train_scores

    @property
    def baseline(self) -> tuple[str, float]:
        """The commonest training class, and what always guessing it gets in `scores`."""
        commonest, support = int(self.train_scores.support.argmax()), self.scores.support
        return self.split.rows.classes[commonest], float(support[commonest] / support.sum())

    @property
    def label(self) -> Label:
        choices = self.split.examples.choices
        return Label(str(choices.label), choices.positive, choices.threshold)

    @cached_property
    def digits(self) -> int:
        """How many to print of each weight."""
        return max(map(enough_digits, self.trials))

    @cached_property
    def model(self) -> Model:
        return Model.of(self.result, self.label)

    @property
    def notes(self) -> tuple[str, ...]:
        """What a reader of the scores should know."""
        if self.test_scores is None:
            return ("No row is held out for testing, so the scores may flatter the neuron.",)
        unseen = [self.split.rows.classes[k] for k in np.flatnonzero(self.scores.support == 0)]
        return (f"Too small to spare a test row: {listing(unseen, 5)}.",) if unseen else ()

    def _scores(self, *, test: bool) -> Confusion:
        if isinstance(self.result, Team):
            return self.result.confusion(test=test)
        problem = self.result.problem
        return confusion(self.result.run.kept, problem.test if test else problem.train)


def is_separable(trial: Trial) -> bool | None:
    """Whether a flat boundary fits the training rows. A run that found one is proof enough."""
    return trial.run.right_since is not None or trial.problem.has_line(trial.rule)


def _last_if_right(trial: Trial) -> Trial:
    run = trial.run
    if run.right_since is None:
        return trial
    return Trial(trial.problem, replace(run, rule=replace(run.rule, keep="last"), kept=run.last))


def _out_of_range(name: str, fault: str) -> TableError:
    return TableError(
        f"The column {quote(name)} {fault}, which floating point cannot train on. "
        "Change its unit, or leave it out."
    )

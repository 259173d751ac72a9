"""A few runs side by side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from perceptron_lab.arrays import Floats, Ints
from perceptron_lab.rule import Rule
from perceptron_lab.settings.base import kinds_of
from perceptron_lab.settings.kinds import Choice
from perceptron_lab.settings.run import MOST_PINS, RunSettings
from perceptron_lab.training import Progress, part_of
from perceptron_lab.trial import Problem, Trial
from perceptron_lab.verdict import verdict


@dataclass(frozen=True)
class Curve:
    title: str
    of: Callable[[Trial], tuple[Ints, Floats]]  # the epochs, and the value after each


def _wrong(trial: Trial) -> tuple[Ints, Floats]:
    rows = trial.problem.train
    return trial.run.recorded_epochs, trial.run.recorded.wrong(rows.X, rows.positive).sum(axis=1)


def _updates(trial: Trial) -> tuple[Ints, Floats]:
    epochs = trial.run.recorded_epochs[1:]
    return epochs, trial.run.updates[epochs - 1].astype(float)


CURVES = {
    "wrong": Curve("Training points wrong", _wrong),
    "mse": Curve("MSE", lambda trial: (trial.run.recorded_epochs, trial.train_mse)),
    "updates": Curve("Updates in the epoch", _updates),
}


def trained(runs: Sequence[RunSettings], progress: Progress | None = None) -> list[Trial]:
    """All the pins and the current run together take no more work than one run on a page."""
    trials = []
    for index, run in enumerate(runs):
        trimmed = replace(run, epochs=min(run.epochs, _limit(run.problem(), run.rule())))
        trials.append(trimmed.trial(part_of(progress, index, len(runs))))
    return trials


def result(trial: Trial) -> str:
    return verdict(trial, limit=_limit(trial.problem, trial.rule)).headline


def _limit(problem: Problem, rule: Rule) -> int:
    return problem.most_epochs(rule) // (MOST_PINS + 1)


def differences(runs: Sequence[RunSettings]) -> list[list[str]]:
    """A row for each setting on which the runs do not all agree: its label, then its values.

    >>> differences([RunSettings(rate=1), RunSettings(bias=False)])
    [['Learning rate', '1', '0.1'], ['Bias', 'on', 'off']]
    """
    rows = []
    for name, kind in kinds_of(runs[0]).items():
        values = [getattr(run, name) for run in runs]
        if len(set(values)) > 1:
            words = kind.options.__getitem__ if isinstance(kind, Choice) else kind.write
            rows.append([kind.label, *map(words, values)])
    return rows

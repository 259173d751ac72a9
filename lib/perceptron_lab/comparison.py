"""scikit-learn's Perceptron on the same rows, and why it ends up elsewhere."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from perceptron_lab.arrays import Bools, Floats
from perceptron_lab.datasets import Points
from perceptron_lab.neuron import Neuron
from perceptron_lab.rule import Rule
from perceptron_lab.scoring import Confusion
from perceptron_lab.trial import Problem, Trial
from perceptron_lab.verdict import boundary_name
from perceptron_lab.wording import counted, listed, percent


@dataclass(frozen=True)
class Scored:
    """A trained classifier's results. Without test rows, `test` is None."""

    epochs: int
    train: Confusion
    test: Confusion | None

    @classmethod
    def of(cls, problem: Problem, epochs: int, predict: Callable[[Floats], Bools]) -> Self:
        train, test = (
            Confusion.of(rows.positive, predict(rows.X)) if rows else None
            for rows in (problem.train, problem.test)
        )
        assert train is not None
        return cls(epochs, train, test)

    @property
    def judged(self) -> Confusion:
        """On the test rows, or on the training rows if none was held out."""
        return self.test or self.train


def this_neuron(trial: Trial) -> Scored:
    return Scored.of(trial.problem, trial.run.epochs, trial.run.kept.fires)


@lru_cache(maxsize=64)
def scikit_learn(problem: Problem, *, patient: bool = False) -> Scored:
    """With its defaults; `patient` switches off its early stop (`tol=None`).

    It predicts for itself. Our neuron with its weights would differ where rounding decides a tie.
    """
    from sklearn.linear_model import Perceptron  # slow to import, and most pages do without

    model = Perceptron(tol=None) if patient else Perceptron()
    model.fit(problem.train.X, problem.train.positive)
    return Scored.of(problem, int(model.n_iter_), model.predict)


def confusion(neuron: Neuron, rows: Points) -> Confusion:
    return Confusion.of(rows.positive, neuron.fires(rows.X))


def why_they_differ(trial: Trial) -> str:
    problem, rule = trial.problem, trial.rule
    ours, theirs = this_neuron(trial), scikit_learn(problem)
    if len({(one.train.accuracy, one.judged.accuracy) for one in (ours, theirs)}) == 1:
        return "Both score the same here, though their weights may differ."

    habits = {
        "shuffles in its own order": True,
        "starts from zero": trial.start.any(),
        "updates on every tie": rule.ties != "mistake",
        "uses a step": rule.kind.smooth,
        "has a bias": not rule.fit_intercept,
        "keeps its last weights": rule.keep != "last",
    }
    ways = f"scikit-learn {listed([habit for habit, differs in habits.items() if differs])}"
    line = boundary_name(trial)
    if problem.has_line(Rule()) is False:
        return f"No {line} fits the training flowers, so both get some wrong. Besides, {ways}."
    if theirs.train.accuracy < 1:
        patient = scikit_learn(problem, patient=True).judged.accuracy
        return (
            f"scikit-learn stopped after {counted(theirs.epochs, 'epoch')} with training points "
            "still wrong: its default `tol` ends a run whose loss has hardly fallen for five "
            f"epochs. With `tol=None` it scores {percent(patient)} on the "
            f"{'test' if problem.test else 'training'} flowers. Besides, {ways}."
        )
    if ours.train.accuracy < 1:
        return f"Only scikit-learn's weights fit every training flower. Besides, {ways}."
    return f"More than one {line} fits the training flowers, and each found its own: {ways}."

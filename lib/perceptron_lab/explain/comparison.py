"""scikit-learn's Perceptron on the same rows, and why it ends up elsewhere."""

from dataclasses import dataclass
from functools import lru_cache

from perceptron_lab.data.confusion import Confusion
from perceptron_lab.data.dataset import Dataset, Points
from perceptron_lab.explain.numbers import counted, listed, percent
from perceptron_lab.explain.verdict import boundary_name
from perceptron_lab.fit import Fit
from perceptron_lab.learning.activations import Family


@dataclass(frozen=True)
class Scored:
    """A trained classifier's results. Without test rows, `test` is None."""

    epochs: int
    train: Confusion
    test: Confusion | None

    @property
    def judged(self) -> Confusion:
        return self.test or self.train


def this_neuron(fit: Fit) -> Scored:
    return Scored(fit.run.epochs, fit.train_scores, fit.test_scores)


@lru_cache(maxsize=64)
def scikit_learn(data: Dataset, *, patient: bool = False) -> Scored:
    """With its defaults; `patient` switches off its early stop (`tol=None`).

    It predicts for itself. Our neuron with its weights would differ where rounding decides a tie.
    """
    from sklearn.linear_model import Perceptron  # slow to import, and most pages do without

    model = Perceptron(tol=None) if patient else Perceptron()
    model.fit(data.train.inputs, data.train.y)

    def scores(rows: Points) -> Confusion:
        return Confusion.of(rows.y, model.predict(rows.inputs))

    return Scored(int(model.n_iter_), scores(data.train), scores(data.test) if data.test else None)


def why_they_differ(fit: Fit) -> str:
    data, params = fit.data, fit.params
    ours, theirs = this_neuron(fit), scikit_learn(data)
    if len({(one.train.accuracy, one.judged.accuracy) for one in (ours, theirs)}) == 1:
        return "Both score the same here, though their weights may differ."

    habits = {
        "shuffles in its own order": True,
        "starts from zero": fit.start.any(),
        "updates on every tie": params.ties != "mistake",
        "uses the step activation": params.kind.family is not Family.JUMP,
        "has a bias": not params.fit_intercept,
        "keeps its last weights": params.keep != "last",
    }
    ways = f"scikit-learn {listed([habit for habit, differs in habits.items() if differs])}"
    line = boundary_name(fit)
    if data.has_line() is False:
        return f"No {line} fits the training flowers, so both get some wrong. Also, {ways}."
    if theirs.train.accuracy < 1:
        patient = scikit_learn(data, patient=True).judged.accuracy
        return (
            f"scikit-learn stopped after {counted(theirs.epochs, 'epoch')} with training points "
            "still wrong: its default `tol` ends a run whose loss has hardly fallen for five "
            f"epochs. With `tol=None` it scores {percent(patient)} on the "
            f"{'test' if data.test else 'training'} flowers. Also, {ways}."
        )
    if ours.train.accuracy < 1:
        return f"Only scikit-learn's weights fit every training flower. Also, {ways}."
    return f"More than one {line} fits the training flowers, and each found its own: {ways}."

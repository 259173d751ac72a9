"""What the page and the command both say of a fit to a user's table."""

from dataclasses import replace

import numpy as np

from perceptron_lab.data.names import listing
from perceptron_lab.fit import Fit
from perceptron_lab.geometry.inequalities import Budget
from perceptron_lab.learning.training import Run


def last_if_right(fit: Fit) -> Fit:
    """A neuron that got every training row right keeps its last weights, whatever was asked."""

    def kept(run: Run) -> Run:
        if run.right_since is None:
            return run
        return replace(run, params=replace(run.params, keep="last"), kept=run.last)

    return replace(fit, runs=tuple(map(kept, fit.runs)))


def kept_weights(fit: Fit) -> str:
    """Which weights predict. Of several neurons, some may have got all right and some not."""
    return " or ".join(sorted({run.params.keep for run in fit.runs}, reverse=True))


def baseline(fit: Fit) -> tuple[str, float]:
    """The commonest training class, and what always guessing it gets in `fit.scores`."""
    commonest, support = int(fit.train_scores.support.argmax()), fit.scores.support
    return fit.data.classes[commonest], float(support[commonest] / support.sum())


def notes(fit: Fit) -> tuple[str, ...]:
    """What a reader of the scores should know."""
    if fit.test_scores is None:
        return ("No row is held out for testing, so the neuron may do worse on new data.",)
    unseen = [fit.data.classes[k] for k in np.flatnonzero(fit.scores.support == 0)]
    return (f"Too small to spare a test row: {listing(unseen, 5)}.",) if unseen else ()


def is_separable(fit: Fit, budget: Budget) -> bool | None:
    """Whether a flat boundary fits the training rows. A run that found one is proof enough."""
    return fit.run.right_since is not None or fit.has_line(budget)

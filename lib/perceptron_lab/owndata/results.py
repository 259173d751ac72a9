"""What the page and the command both say of a fit to a user's table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from perceptron_lab.data.names import listing, quote
from perceptron_lab.explain.numbers import counted
from perceptron_lab.fit import Fit
from perceptron_lab.geometry.inequalities import Budget
from perceptron_lab.learning.training import Run
from perceptron_lab.owndata.split import FEWEST_TO_SPLIT, USUAL_TEST_SHARE, is_whole_truth_table
from perceptron_lab.tables import Choices, Examples
from perceptron_lab.tables.examples import Caveat

FEW_TEST_ROWS = 5  # with no more than these, a test accuracy is mostly luck


@dataclass(frozen=True)
class Alternative:
    """Another way to use the table: a button on the page, and an option of the command."""

    action: str  # it follows "To"
    option: str  # it follows "To <action>,"
    choice: Choices | float | None  # other columns, another test share, or no single answer


@dataclass(frozen=True)
class Remark:
    """Something that changes what the scores mean."""

    text: str
    alternative: Alternative | None = None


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


def remarks(examples: Examples, fit: Fit) -> Iterator[Remark]:
    """All that must stand beside the scores."""
    for caveat in examples.caveats:
        yield Remark(caveat.text, _alternative(examples, caveat))
    yield from on_the_test(fit)


def on_the_test(fit: Fit) -> Iterator[Remark]:
    train, test = fit.data.train, fit.data.test
    if not test:
        text = "No row is kept for testing, so the neuron may do worse on new data."
        if is_whole_truth_table(train.X):
            text = "The rows are a whole truth table, so all of them are used for training."
        elif len(train) < FEWEST_TO_SPLIT:
            text = f"{len(train)} rows are too few for a fair test, so all are used for training. "
            text += "The neuron may do worse on new data."
        share, option = USUAL_TEST_SHARE, f"use --test {USUAL_TEST_SHARE}"
        can_spare = share * fit.train_scores.support.max() >= 1
        yield Remark(text, Alternative("hold out test rows", option, share) if can_spare else None)
        return
    if len(test) <= FEW_TEST_ROWS:
        text = (
            f"With only {counted(len(test), 'test row')}, the test accuracy is mostly luck. "
            f"Training and its verdict use only the other {len(train):,}."
        )
        yield Remark(text, Alternative("train on all rows", "use --test 0", 0.0))
    if unseen := [fit.data.classes[k] for k in np.flatnonzero(fit.scores.support == 0)]:
        classes = f"{'classes' if unseen[1:] else 'class'} {listing(unseen, 5)}"
        yield Remark(f"No test row is of the {classes}. The test accuracy covers only the others.")


def _alternative(examples: Examples, caveat: Caveat) -> Alternative | None:
    now, other = examples.choices, caveat.instead
    if other is None:
        cut = Alternative("choose another", "add --positive and a number", None)
        return cut if caveat.kind == "guess" else None
    if other.features:
        added = [out for out in examples.left_out if out.column in other.features]
        action = "use them as inputs" if added[1:] else "use it as an input"
        is_text = added[0].reason == "text"
        option = "add --encode-text" if is_text else "list all the inputs in --features"
        return Alternative(action, option, other)
    if other.one_hot:
        return Alternative("learn all these classes", "add --one-hot", other)
    name = str(other.label)
    if name == now.label:
        option = f"use {_label_option(name)} without --one-hot"
        return Alternative(f"learn only {quote(name)}", option, other)
    return Alternative(f"learn {quote(name)}", f"add {_label_option(name)}", other)


def _label_option(name: str) -> str:
    """Double quotes work in every shell. A name that would need more is left to the user."""
    if re.fullmatch(r"\w+", name):
        return f"--label {name}"
    return f'--label "{name}"' if re.fullmatch(r"\w[\w .,()?/-]*", name) else "--label and its name"


def is_separable(fit: Fit, budget: Budget) -> bool | None:
    """Whether a flat boundary fits the training rows. A run that found one is proof enough."""
    return fit.run.right_since is not None or fit.has_line(budget)

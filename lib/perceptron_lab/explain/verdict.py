"""Why a run ended as it did, and what more epochs would do. It speaks of the training points."""

from dataclasses import dataclass
from enum import Enum, auto

from perceptron_lab.explain.forecast import Fate, Forecast, diverges_in, forecast, overshoots
from perceptron_lab.explain.numbers import counted, number
from perceptron_lab.fit import Fit, count_wrong
from perceptron_lab.geometry.inequalities import ONE_SECOND, Budget
from perceptron_lab.learning.epochs import Ending
from perceptron_lab.learning.training import Progress

NO_LIMIT_HINT = "The check stopped at its limit; `perceptron-lab train --full-verdict` has none."


class Outcome(Enum):
    LEARNED = auto()
    RIGHT_BUT_ADJUSTING = auto()
    MET_GOAL = auto()
    NEEDS_EPOCHS = auto()
    STUCK = auto()  # a line exists, but more epochs will not find it within the limit
    NO_LINE = auto()
    DIVERGED = auto()
    ONE_CLASS = auto()
    UNDECIDED = auto()


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    headline: str
    detail: str
    enough_epochs: int | None = None  # a run of so many has been seen to get every point right


def verdict(fit: Fit, progress: Progress | None = None, budget: Budget | None = None) -> Verdict:
    """`budget` is for finding out whether a line exists. The default suits a shared page."""
    run, budget = fit.run, budget or Budget(ONE_SECOND)
    if epoch := diverges_in(fit, progress):
        return _diverged(fit, epoch)
    if not fit.data.train.has_both_classes:
        return Verdict(
            Outcome.ONE_CLASS,
            "All training points are in one class.",
            f"There is nothing to separate. {_count(fit)}",
        )
    if run.ending is Ending.GOAL:
        return Verdict(
            Outcome.MET_GOAL,
            f"Met the MSE goal in epoch {run.epochs:,}.",
            f"The MSE is {number(fit.train_mse[-1], 3)}, below {run.params.mse_goal:g}. "
            + _count(fit),
        )
    if not fit.wrong:
        return _all_right(fit)
    if run.ending is Ending.STUCK:
        return Verdict(
            Outcome.STUCK,
            "Training has stopped with points still wrong.",
            f"{_count(fit)} {run.params.kind.title} has no slope at those points, so the rule "
            "makes no update. Start from other weights.",
        )
    has_line = fit.has_line(budget)
    if has_line is False:
        without = "" if fit.params.fit_intercept else " without a bias"
        which = "all the training points" if _is_split_table(fit) else "them all"
        headline = f"No {boundary_name(fit)}{without} gets {which} right, however long you train."
        return Verdict(Outcome.NO_LINE, headline, _count(fit))
    ahead = forecast(fit, progress)
    if has_line or ahead.fate is Fate.COMES_RIGHT:
        return _not_yet(fit, ahead)
    why = f"Rounding errors make it impossible to tell if a {boundary_name(fit)} exists."
    if budget.ran_out:
        why = f"Whether a {boundary_name(fit)} exists is not settled. {NO_LIMIT_HINT}"
    return Verdict(
        Outcome.UNDECIDED,
        "Training reached its last epoch with points still wrong.",
        f"{_count(fit)} {why}",
    )


def _all_right(fit: Fit) -> Verdict:
    run = fit.run
    since = run.epochs if run.right_since is None else run.right_since
    goes_on = run.params.promise.goes_on
    if goes_on and run.ending is not Ending.CLEAN:
        return Verdict(
            Outcome.RIGHT_BUT_ADJUSTING,
            "Every training point has been correct since "
            + (f"epoch {since:,}." if since else "the start."),
            f"{_count(fit)} {goes_on}, so the updates go on.",
        )
    detail = _count(fit)
    if run.ending is Ending.CLEAN:
        detail += f" Epoch {run.epochs:,} changed nothing, so training stopped."
    headline = (
        f"Learned in epoch {since:,}."
        if since
        else "Every training point was correct from the start."
    )
    return Verdict(Outcome.LEARNED, headline, detail)


def _not_yet(fit: Fit, ahead: Forecast) -> Verdict:
    """A line exists, and the run has not found one."""
    params, limit, promised = fit.params, fit.limit, fit.params.promise
    for_which = " for the training points" if _is_split_table(fit) else ""
    exists, count = f"A {boundary_name(fit)} exists{for_which}, but", _count(fit)
    needs_epochs = f"{exists} it needs more epochs."
    if ahead.fate is Fate.COMES_RIGHT:
        # Where training can stop by itself, one more epoch lets the reader see it do so.
        enough = min(limit, ahead.epoch + promised.converges)
        detail = f"{count} Epoch {ahead.epoch:,} will end with none wrong."
        return Verdict(Outcome.NEEDS_EPOCHS, needs_epochs, detail, enough)

    too_high = "The learning rate is so high that updates can overshoot."
    why = too_high if overshoots(fit) else promised.weakness
    outcome, headline = Outcome.STUCK, f"{exists} more epochs will not find it."
    if ahead.fate is Fate.STOPS_AT_GOAL:
        why = f"The MSE goal will stop training first, in epoch {ahead.epoch:,}."
    elif ahead.fate is Fate.REPEATS:
        why = f"In the end the weights only repeat. {why}"
    elif ahead.fate is Fate.OUT_OF_REACH:
        headline = f"{exists} training will not find it within this page's limit."
        why = f"The limit is {counted(limit, 'epoch')}. {why}"
    elif promised.converges and params.fit_intercept:
        outcome, headline = Outcome.NEEDS_EPOCHS, needs_epochs
        why = f"It is sure to find one, but not by epoch {max(ahead.epoch, fit.run.epochs):,}."
    else:
        outcome, headline = Outcome.UNDECIDED, f"{exists} this run may not find it."
        if ahead.epoch > fit.run.epochs:
            why = f"Some are still wrong in every epoch up to {ahead.epoch:,}. {why}"
    return Verdict(outcome, headline, f"{count} {why}".strip())


def _diverged(fit: Fit, epoch: int) -> Verdict:
    raw = not fit.data.encoding.rescales and not fit.data.by_hand
    past = fit.run.epochs >= epoch
    return Verdict(
        Outcome.DIVERGED,
        f"Diverged in epoch {epoch:,}." if past else "This run will diverge if it goes on.",
        "Updates overshoot, so the errors grow instead of shrinking"
        + ("." if past else f", until training has to stop in epoch {epoch:,}.")
        + f" Use a smaller learning rate{', or standardised inputs' if raw else ''}.",
    )


def _is_split_table(fit: Fit) -> bool:
    """Its reader could take a verdict to be about the whole file."""
    return bool(fit.data.label and fit.data.test)


def _count(fit: Fit) -> str:
    """How many points are wrong, and of which weights at which moment that is true."""
    run, rows, wrong = fit.run, fit.data.train, fit.wrong
    points = counted(len(rows), "training point")
    if wrong:
        verb = "is" if wrong == 1 else "are"
        text = f"After {counted(run.epochs, 'epoch')}, {wrong:,} of {points} {verb} wrong"
    else:
        text = f"All {points} are right at the end of the run"
    if run.params.keep != "last" and (kept := count_wrong(run.kept, rows)) != wrong:
        text += f" (the {run.params.keep} weights, which predict, get {kept:,} wrong)"
    if fit.data.one_of > 1:
        text += f", for this neuron alone (one of {fit.data.one_of})"
    return text + "."


def boundary_name(fit: Fit) -> str:
    """What a weighted sum of these inputs draws."""
    if len(fit.data.classes) > 2:
        return "set of weights"
    if fit.data.encoding.extras:
        return "boundary"
    return {1: "dividing point", 2: "line"}.get(len(fit.data.names), "flat boundary")

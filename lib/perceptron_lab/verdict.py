"""Why a run ended as it did, and what more epochs would do. It speaks of the training points."""

from dataclasses import dataclass
from enum import Enum, auto

from perceptron_lab.forecast import Fate, diverges_in, forecast, overshoots, promises
from perceptron_lab.learning import Ending
from perceptron_lab.training import Progress
from perceptron_lab.trial import Trial, count_wrong
from perceptron_lab.wording import counted, number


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


def verdict(trial: Trial, progress: Progress | None = None, *, limit: int = 0) -> Verdict:
    """`limit` is for a page that allows fewer epochs than `trial.limit`."""
    run = trial.run
    if epoch := diverges_in(trial, progress):
        return _diverged(trial, epoch)
    if not trial.problem.train.has_both_classes:
        return Verdict(
            Outcome.ONE_CLASS,
            "All training points are in one class.",
            f"There is nothing to tell apart. {_count(trial)}",
        )
    if run.ending is Ending.GOAL:
        return Verdict(
            Outcome.MET_GOAL,
            f"Met the MSE goal in epoch {run.epochs:,}.",
            f"The MSE is {number(trial.train_mse[-1], 3)}, below {run.rule.mse_goal:g}. "
            + _count(trial),
        )
    if not trial.wrong:
        return _all_right(trial)
    if trial.problem.has_line(trial.rule) is False:
        without = "" if trial.rule.fit_intercept else " without a bias"
        headline = (
            f"No {boundary_name(trial)}{without} gets them all right, however long you train."
        )
        return Verdict(Outcome.NO_LINE, headline, _count(trial))
    return _not_yet(trial, limit or trial.limit, progress)


def _all_right(trial: Trial) -> Verdict:
    run = trial.run
    since = run.epochs if run.right_since is None else run.right_since
    if run.rule.kind.smooth and run.ending is not Ending.CLEAN:
        return Verdict(
            Outcome.RIGHT_BUT_ADJUSTING,
            "Every training point has been correct since "
            + (f"epoch {since:,}." if since else "the start."),
            f"{_count(trial)} {run.rule.kind.title} outputs still differ from their targets, "
            "so the updates go on.",
        )
    detail = _count(trial)
    if run.ending is Ending.CLEAN:
        detail += f" Epoch {run.epochs:,} changed nothing, so training stopped."
    headline = f"Learned in epoch {since:,}." if since else "Right from the start."
    return Verdict(Outcome.LEARNED, headline, detail)


def _not_yet(trial: Trial, limit: int, progress: Progress | None) -> Verdict:
    ahead, promised = forecast(trial, limit, progress), promises(trial)
    exists, count = f"A {boundary_name(trial)} exists, but", _count(trial)
    needs_epochs = f"{exists} it needs more epochs."
    if ahead.fate is Fate.COMES_RIGHT:
        # Where training can stop by itself, one more epoch lets the reader see it do so.
        enough = min(limit, ahead.epoch + promised.stops_when_right)
        detail = f"{count} Epoch {ahead.epoch:,} will end with none wrong."
        return Verdict(Outcome.NEEDS_EPOCHS, needs_epochs, detail, enough)
    if trial.problem.has_line(trial.rule) is None:
        detail = f"{count} Rounding hides whether a {boundary_name(trial)} exists."
        return Verdict(Outcome.UNDECIDED, "The epochs ran out.", detail)

    too_high = "The learning rate is so high that updates can overshoot."
    why = too_high if overshoots(trial) else promised.weakness
    outcome, headline = Outcome.STUCK, f"{exists} more epochs will not find it."
    if ahead.fate is Fate.STOPS_AT_GOAL:
        why = f"The MSE goal will stop training first, in epoch {ahead.epoch:,}."
    elif ahead.fate is Fate.REPEATS:
        why = f"In the end the weights only repeat. {why}"
    elif ahead.fate is Fate.OUT_OF_REACH:
        headline = f"{exists} training will not find it within this page's limit."
        why = f"The limit is {counted(limit, 'epoch')}. {why}"
    elif promised.finds_a_line:
        outcome, headline = Outcome.NEEDS_EPOCHS, needs_epochs
        why = f"It is sure to find one, but not by epoch {max(ahead.epoch, trial.run.epochs):,}."
    else:
        outcome, headline = Outcome.UNDECIDED, f"{exists} this run may not find it."
        if ahead.epoch > trial.run.epochs:
            why = f"Some are still wrong in every epoch up to {ahead.epoch:,}. {why}"
    return Verdict(outcome, headline, f"{count} {why}".strip())


def _diverged(trial: Trial, epoch: int) -> Verdict:
    raw = not trial.problem.encoding.rescales and not trial.data.is_gate
    past = trial.run.epochs >= epoch
    return Verdict(
        Outcome.DIVERGED,
        f"Diverged in epoch {epoch:,}." if past else "This run is on its way to diverging.",
        "Updates overshoot, so the errors grow instead of shrinking"
        + ("." if past else f", until training has to stop in epoch {epoch:,}.")
        + f" The cure is a smaller learning rate{', or standardised inputs' if raw else ''}.",
    )


def _count(trial: Trial) -> str:
    """How many points are wrong, and of which weights at which moment that is true."""
    run, rows, wrong = trial.run, trial.problem.train, trial.wrong
    points = counted(len(rows), "training point")
    if wrong:
        verb = "is" if wrong == 1 else "are"
        text = f"After {counted(run.epochs, 'epoch')}, {wrong:,} of {points} {verb} wrong"
    else:
        text = f"All {points} are right at the end of the run"
    if run.rule.keep != "last" and (kept := count_wrong(run.kept, rows)) != wrong:
        text += f" (the {run.rule.keep} weights, which predict, get {kept:,} wrong)"
    if trial.data.neurons > 1:
        text += f", for this neuron alone (one of {trial.data.neurons})"
    return text + "."


def boundary_name(trial: Trial) -> str:
    """What a weighted sum of these inputs draws."""
    if trial.problem.encoding.extras:
        return "boundary"
    return {1: "dividing point", 2: "line"}.get(len(trial.problem.names), "flat boundary")

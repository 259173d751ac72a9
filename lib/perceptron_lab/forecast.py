"""What more epochs would do to a run, found by running ahead of it.

A look ahead starts where the run started, and how far it goes does not depend on the run's own
epochs. So it is made once for each setting, and its answer cannot swing as the epochs rise.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from weakref import WeakKeyDictionary

import numpy as np

from perceptron_lab import learning, training
from perceptron_lab.arrays import Bools, Floats
from perceptron_lab.learning import ROUNDING, Ending
from perceptron_lab.neuron import Neuron, inputs, sides_of
from perceptron_lab.promises import Promises
from perceptron_lab.rule import Rule
from perceptron_lab.training import Orders, Progress, epoch_work
from perceptron_lab.trial import MOST_EPOCHS, MOST_WORK, Problem, Trial

LOOK_AHEAD = MOST_WORK // 50  # in `epoch_work`: 16,000 epochs of a sigmoid on 80 points
REMEMBERED = 64  # looks ahead on one problem


class Fate(Enum):
    COMES_RIGHT = auto()  # no training row is wrong after that epoch
    DIVERGES = auto()
    STOPS_AT_GOAL = auto()  # with rows still wrong
    REPEATS = auto()  # the weights have been there before, so they will never be anywhere new
    OUT_OF_REACH = auto()  # some row stays wrong up to the limit
    UNKNOWN = auto()  # some row stays wrong up to that epoch


@dataclass(frozen=True)
class Forecast:
    fate: Fate
    epoch: int


_seen: WeakKeyDictionary[Problem, dict[object, Forecast]] = WeakKeyDictionary()


def promises(trial: Trial) -> Promises:
    return Promises.of(trial.problem, trial.rule)


def overshoots(trial: Trial) -> bool:
    """Whether the rate is high enough that the run might diverge."""
    promised = promises(trial)
    return promised.can_diverge and trial.rule.learning_rate > promised.steady_rate


def diverges_in(trial: Trial, progress: Progress | None = None) -> int | None:
    """The epoch in which the weights get out of hand, even if the run ends before it."""
    run = trial.run
    if run.visits < run.epochs * len(trial.problem.train):
        return run.epochs
    if not overshoots(trial):
        return None
    ahead = _remembered(trial, 0, horizon_of(trial.problem, trial.rule), trial.limit, progress)
    return ahead.epoch if ahead.fate is Fate.DIVERGES else None


def forecast(trial: Trial, limit: int, progress: Progress | None = None) -> Forecast:
    """For a run that has ended with rows wrong, on rows that a line may fit."""
    epochs, horizon = trial.run.epochs, horizon_of(trial.problem, trial.rule)
    if promises(trial).stops_when_right and limit <= MOST_EPOCHS:
        # Such a run seldom needs the whole limit, and only running it shows whether it does.
        horizon = limit if epochs < limit else 0
    ahead = _remembered(trial, 0, min(horizon, limit), limit, progress)
    if ahead.fate is Fate.COMES_RIGHT and ahead.epoch <= epochs:  # and then it went wrong again
        ahead = _remembered(trial, epochs, min(horizon, limit), limit, progress)
    if ahead.fate is Fate.UNKNOWN and max(ahead.epoch, epochs) >= limit:
        return Forecast(Fate.OUT_OF_REACH, limit)
    return ahead


def horizon_of(problem: Problem, rule: Rule) -> int:
    """The epochs that a look ahead can afford."""
    share = LOOK_AHEAD // problem.data.neurons
    return min(problem.most_epochs(rule), _epochs(problem, rule, share))


def _epochs(problem: Problem, rule: Rule, work: int) -> int:
    rows, columns = problem.train.X.shape
    return max(1, work // epoch_work(rows, columns, replace(rule, keep="last")))


def _remembered(
    trial: Trial, after: int, horizon: int, limit: int, progress: Progress | None
) -> Forecast:
    seen = _seen.setdefault(trial.problem, {})
    key = replace(trial.rule, epochs=1, keep="last"), trial.start.tobytes(), after, horizon, limit
    if (ahead := seen.get(key)) is None:
        if len(seen) >= REMEMBERED:
            seen.clear()
        ahead = seen[key] = _look_ahead(trial, after, horizon, limit, progress)
    return ahead


def _look_ahead(
    trial: Trial, after: int, horizon: int, limit: int, progress: Progress | None
) -> Forecast:
    """Watch up to `horizon` epochs for one, later than `after`, that leaves no row wrong."""
    in_order = trial.rule.shuffle_seed is None
    done, found, states = 0, None, None
    for states, right, ending in _batches(trial, horizon):
        epochs = done + 1 + np.flatnonzero(right)
        done += len(right)
        if ending is Ending.DIVERGED:
            return Forecast(Fate.DIVERGES, done)
        if found is None and (later := epochs[epochs > after]).size:
            found = Forecast(Fate.COMES_RIGHT, int(later[0]))
        if found and not overshoots(trial):  # a run on its way to diverging can be right by luck
            return found
        if ending is Ending.GOAL:
            return found or Forecast(Fate.STOPS_AT_GOAL, done)
        same = np.flatnonzero((states[:-1] == states[-1]).all(axis=(1, 2)))
        if in_order and same.size and (found or not right[same[-1] :].any()):
            return found or Forecast(Fate.REPEATS, done)
        if progress:
            progress(done / horizon)
    if found:
        return found
    if in_order and states is not None and _stays_wrong(trial, states, limit - done):
        return Forecast(Fate.OUT_OF_REACH, limit)
    return Forecast(Fate.UNKNOWN, done)


def _stays_wrong(trial: Trial, states: Floats, epochs: int) -> bool:
    """Whether some row is too far on the wrong side for so many more epochs to bring it over.

    At a steady rate, with the rows in a fixed order, no epoch moves the weights further than the
    epoch before it did.
    """
    rate, rows = trial.rule.learning_rate, trial.problem.train
    if rate > promises(trial).steady_rate:
        return False
    before, now = states[-2:, 0] * rate
    move = np.linalg.norm(now - before) + ROUNDING * np.linalg.norm(now)
    neuron = Neuron(trial.rule, states[-1], rate)
    scores = neuron.scores(rows.X)
    reach = epochs * move * np.sqrt(trial.problem.longest + 1)
    return bool((np.abs(scores[neuron.wrong_at(scores, rows.positive)]) > reach).any())


def _batches(trial: Trial, epochs: int) -> Iterator[tuple[Floats, Bools, Ending]]:
    """The run again, a batch of epochs at a time, without the thinning that a `Run` does.

    Each batch gives the state before it and after each epoch, and which epochs ended all right.
    """
    rule, first, rows = trial.rule, trial.run.recorded[0], trial.problem.train
    X, sides, state = inputs(rows.X), sides_of(rows.positive, len(rows)), first.state.copy()
    largest = training.LARGEST_SCORE
    if not rule.kind.bounded:
        largest = training.GROWTH * max(1.0, float(np.abs(first.scores(X)).max()))
    fixed, orders = rule.constants(first.unit, largest), Orders(len(X), rule.shuffle_seed)
    nothing = learning.Keeping(0, state.copy(), np.zeros(1, np.int64), False, state[0].copy())
    size, most = 16, _epochs(trial.problem, rule, training.BATCH_WORK)
    ending = Ending.OUT_OF_EPOCHS
    while epochs and ending is Ending.OUT_OF_EPOCHS:
        size = min(2 * size, most, epochs)
        states = np.repeat([state], size + 1, axis=0)
        log = learning.Log(np.empty(size, np.int64), states[1:], np.empty(size, bool), watch=True)
        ran, _, code = learning.run_epochs(
            *(X, sides, orders.take(size), state, rule.activate, fixed, np.empty(len(X))),
            *(0, float(rule.mse_goal or 0), 0, nothing, log),
        )
        epochs, ending = epochs - ran, Ending(code)
        yield states[: ran + 1], log.all_right[:ran], ending

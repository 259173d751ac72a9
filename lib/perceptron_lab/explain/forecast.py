"""What more epochs would do to a run, found by running ahead of it.

A look ahead starts where the run started, and how far it goes does not depend on the run's own
epochs. So it is made once for each setting, and its answer cannot swing as the epochs rise.
"""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from perceptron_lab.arrays import Floats
from perceptron_lab.data.dataset import Dataset
from perceptron_lab.fit import NO_LIMIT, Fit
from perceptron_lab.learning.activations import Family
from perceptron_lab.learning.epochs import Ending
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.learning.neuron import Neuron, rows_of
from perceptron_lab.learning.sums import ROUNDING, WEIGHTS
from perceptron_lab.learning.trainer import Trainer, batches_of, epoch_work
from perceptron_lab.learning.training import RECORDED_NUMBERS, Progress

LOOK_AHEAD = 2 * 10**8  # in `epoch_work`: 16,000 epochs of a sigmoid on 80 points
REMEMBERED = 64  # looks ahead on one dataset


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


def steady_rate(data: Dataset, params: Hyperparameters) -> float:
    """Up to this rate no update overshoots, because the loss curves by at most slope × |x|²."""
    slope = max(np.nan_to_num([params.kind.derivative(z) for z in (0.0, params.level)]))
    batches = batches_of(params, len(data.train))
    summed = batches.size if batches and not batches.mean else 1
    curvature = slope * summed * (data.longest + params.fit_intercept)
    return 2 / float(curvature) if curvature else math.inf


def overshoots(fit: Fit) -> bool:
    """Whether the rate is high enough that the run might diverge."""
    params = fit.params
    return params.can_diverge and params.learning_rate > steady_rate(fit.data, params)


def diverges_in(fit: Fit, progress: Progress | None = None) -> int | None:
    """The epoch in which the weights get out of hand, even if the run ends before it."""
    run = fit.run
    if run.visits < run.epochs * len(fit.data.train):
        return run.epochs
    if not overshoots(fit):
        return None
    ahead = _remembered(fit, 0, horizon_of(fit.data, fit.params), progress)
    return ahead.epoch if ahead.fate is Fate.DIVERGES else None


def forecast(fit: Fit, progress: Progress | None = None) -> Forecast:
    """For a run that has ended with rows wrong, on rows that a line may fit."""
    epochs, limit, horizon = fit.run.epochs, fit.limit, horizon_of(fit.data, fit.params)
    if fit.params.promise.converges and limit != NO_LIMIT:
        # Such a run seldom needs the whole limit, and only running it shows whether it does.
        horizon = limit if epochs < limit else 0
    ahead = _remembered(fit, 0, horizon, progress)
    if ahead.fate is Fate.COMES_RIGHT and ahead.epoch <= epochs:  # and then it went wrong again
        ahead = _remembered(fit, epochs, horizon, progress)
    if ahead.fate is Fate.UNKNOWN and max(ahead.epoch, epochs) >= limit:
        return Forecast(Fate.OUT_OF_REACH, limit)
    return ahead


def horizon_of(data: Dataset, params: Hyperparameters) -> int:
    """The epochs that a look ahead can afford."""
    rows, columns = data.train.inputs.shape
    return max(
        1, LOOK_AHEAD // data.one_of // epoch_work(rows, columns, replace(params, keep="last"))
    )


def _remembered(fit: Fit, after: int, horizon: int, progress: Progress | None) -> Forecast:
    seen = fit.data.known.setdefault("forecasts", {})
    params = replace(fit.params, epochs=1, keep="last")
    if params.kind.family is Family.JUMP and not (
        fit.start.any() or params.threshold or params.margin
    ):
        params = replace(params, learning_rate=1)  # it then only scales the weights
    key = params, fit.start.tobytes(), after, horizon, fit.limit
    ahead: Forecast | None = seen.get(key)
    if ahead is None:
        if len(seen) >= REMEMBERED:
            seen.clear()
        ahead = seen[key] = _look_ahead(fit, after, min(horizon, fit.limit), progress)
    return ahead


def _look_ahead(fit: Fit, after: int, horizon: int, progress: Progress | None) -> Forecast:
    """Watch up to `horizon` epochs for one, later than `after`, that leaves no row wrong."""
    rows, in_order = fit.data.train, fit.params.shuffle_seed is None
    start = replace(fit.run.recorded[0], params=replace(fit.params, keep="last"))
    trainer = Trainer(rows_of(rows.inputs), rows.y, start)
    trainer.plan = trainer.plan._replace(watch=True)
    size, most = 16, min(trainer.longest_round, RECORDED_NUMBERS // start.state.size + 1)
    found, states = None, None
    while trainer.goes_on(horizon):
        done = trainer.epochs
        size = min(2 * size, most, horizon - done)
        states = np.repeat([trainer.learner.state], size + 1, axis=0)
        _, right = trainer.run(size, states, base=done)
        states, epochs = states[: len(right) + 1], done + 1 + np.flatnonzero(right)
        if trainer.ending is Ending.DIVERGED:
            return Forecast(Fate.DIVERGES, trainer.epochs)
        if found is None and (later := epochs[epochs > after]).size:
            found = Forecast(Fate.COMES_RIGHT, int(later[0]))
        if found and not overshoots(fit):  # a run on its way to diverging can be right by luck
            return found
        if trainer.ending is Ending.GOAL:
            return found or Forecast(Fate.STOPS_AT_GOAL, trainer.epochs)
        same = np.flatnonzero((states[:-1] == states[-1]).all(axis=(1, 2, 3)))
        cycles = in_order and same.size and (found or not right[same[-1] :].any())
        if cycles or trainer.ending is Ending.STUCK:
            return found or Forecast(Fate.REPEATS, trainer.epochs)
        if progress:
            progress(trainer.epochs / horizon)
    if found:
        return found
    done = trainer.epochs
    if in_order and states is not None and _stays_wrong(fit, states[-2:, 0], fit.limit - done):
        return Forecast(Fate.OUT_OF_REACH, fit.limit)
    return Forecast(Fate.UNKNOWN, done)


def _stays_wrong(fit: Fit, last_two: Floats, epochs: int) -> bool:
    """Whether some row is too far on the wrong side for so many more epochs to bring it over.

    On a convex loss, at a steady rate and with the rows in a fixed order, no epoch moves the
    weights further than the epoch before it did.
    """
    params, rate, rows = fit.params, fit.params.learning_rate, fit.data.train
    if not params.promise.convex or rate > steady_rate(fit.data, params):
        return False
    before, now = last_two[:, WEIGHTS] * rate
    move = np.linalg.norm(now - before) + ROUNDING * np.linalg.norm(now)
    neuron = Neuron(params, last_two[-1], rate)
    scores = neuron.scores(rows.inputs)
    reach = epochs * move * np.sqrt(fit.data.longest + 1)
    return bool((np.abs(scores[neuron.wrong_at(scores, rows.y)]) > reach).any())

"""The compiled code that calls the loop: epoch after epoch to train, visit by visit to replay.

`neurons` is a stack: one neuron, or one a class for the argmax rule. `errors` has a row for each.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from perceptron_lab.arrays import Bools, Floats, Ints, Targets
from perceptron_lab.learning.compiling import compiled, inlined
from perceptron_lab.learning.loop import learn, learn_argmax, learn_batch
from perceptron_lab.learning.measures import count_wrong, fill_mse
from perceptron_lab.learning.sums import (
    Learner,
    Rows,
    add_row,
    member,
    set_band,
    weight_of,
    weighted_sum,
)


class Ending(IntEnum):
    """The ways in which a run ends."""

    CLEAN = 0  # an epoch changed nothing, and every row is right
    GOAL = 1  # the MSE fell below its goal
    OUT_OF_EPOCHS = 2
    DIVERGED = 3
    STUCK = 4  # an epoch changed nothing, though rows are wrong


class Batches(NamedTuple):
    """Where this is None, rows are taken one at a time, and Numba compiles only `learn`."""

    size: int
    mean: bool


class Plan(NamedTuple):
    stretch: int  # the rows handed to the loop at once; with batches, one batch
    read_ahead: bool
    mse_goal: float  # 0 for none
    watch: bool  # whether to look, after each epoch, if every row is right
    pocket_every: int  # visits between looks at the pocket; 0 for no pocket
    averaging: bool


class Record(NamedTuple):
    """What the epochs leave behind."""

    updates: Ints  # in each epoch of this call
    right: Bools  # whether each left no row wrong; only if the plan is to watch
    states: Floats  # after the epochs base, base + stride, base + 2 × stride, ...
    base: int
    stride: int  # a power of 2
    kept: Floats  # the pocket; or for the average, the sum of each update × the visits before it
    pocket_wrong: Floats  # one number


@compiled
def run_epochs(
    neurons: Learner,
    X: Rows,
    targets: Targets,
    orders: Ints,
    batches: Batches | None,
    plan: Plan,
    record: Record,
    errors: Floats,
    done: int,
) -> tuple[int, int, int]:
    """Go on after `done` epochs, until `record.updates` is full or the run ends.

    Return the epochs begun, the visits in the last of them, and the ending.
    """
    set_band(neurons, X)
    rows, seen = orders.shape[1], 0
    for index in range(len(record.updates)):
        order, epoch = orders[min(index, len(orders) - 1)], done + index + 1
        seen = updates = looked = 0
        for first in range(0, rows, plan.stretch):
            part = order[first : first + plan.stretch]
            if plan.read_ahead:
                errors[0, 0] = _read_ahead(X.dense, part)  # stored, or the reads are compiled away
            made = advance(neurons, X, targets, part, batches, errors)
            if plan.averaging:
                _add_lag(
                    neurons, X, part[:made], batches, errors, (epoch - 1) * rows + seen, record
                )
            seen, updates = seen + made, updates + _count_updates(errors, made, batches)
            if made < len(part):
                break
            every = plan.pocket_every
            if every and updates > looked and (seen % every < made or seen == rows):
                wrong, looked = count_wrong(neurons, X, targets, record.pocket_wrong[0]), updates
                if wrong <= record.pocket_wrong[0]:
                    record.pocket_wrong[0] = wrong
                    _copy(neurons.state, record.kept)

        record.updates[index] = updates
        record.right[index] = plan.watch and not count_wrong(neurons, X, targets, 0.0)
        if (epoch - record.base) & (record.stride - 1) == 0:
            _copy(neurons.state, record.states[(epoch - record.base) // record.stride])
        if seen < rows:
            return index + 1, seen, Ending.DIVERGED.value
        if updates == 0:
            stuck = plan.watch and not record.right[index]
            return index + 1, seen, Ending.STUCK.value if stuck else Ending.CLEAN.value
        if plan.mse_goal:
            fill_mse(neurons, X, targets, neurons.scores)
            if neurons.scores[0] < plan.mse_goal:
                return index + 1, seen, Ending.GOAL.value
    return len(record.updates), seen, Ending.OUT_OF_EPOCHS.value


@compiled
def run_visits(
    neurons: Learner,
    X: Rows,
    targets: Targets,
    orders: Ints,
    batches: Batches | None,
    errors: Floats,
    skipped: int,
    states: Floats,
    z: Floats,
    noted: Floats,
) -> None:
    """From the start of an epoch, pass over `skipped` visits, and write down those that follow.

    `states[visit]` judges a visit. `z` and `noted`, the errors, are [visit, neuron].
    """
    set_band(neurons, X)
    rows, size = orders.shape[1], 1 if batches is None else batches.size
    at = -skipped  # the place of the next visit among those that are written down
    _copy(neurons.state, states[0])
    while at < len(z):
        epoch, first = divmod(at + skipped, rows)
        count = min(-at, errors.shape[1]) if batches is None and at < 0 else size
        part = orders[min(epoch, len(orders) - 1)][first : first + count]
        wanted = range(max(at, 0), min(at + len(part), len(z)))
        for visit in wanted:
            for k in range(len(errors)):
                z[visit, k] = weighted_sum(member(neurons, k), X, part[visit - at])
            _copy(neurons.state, states[visit + 1])
        advance(neurons, X, targets, part, batches, errors)
        for visit in wanted:
            for k in range(len(errors)):
                noted[visit, k] = errors[k, visit - at]
        at += len(part)
        if -size < at <= len(z):
            _copy(neurons.state, states[max(at, 0)])


@inlined
def advance(
    neurons: Learner, X: Rows, targets: Targets, part: Ints, batches: Batches | None, errors: Floats
) -> int:
    if batches is None:
        neuron = member(neurons, 0)
        if neuron.activation == neuron.rule == 0:
            # The default pair, as constants, gets a copy of the loop with nothing to choose.
            return learn(Learner(*neuron[:-2], 0, 0), X, targets, part, neuron.unit, errors[0])
        return learn(neuron, X, targets, part, neuron.unit, errors[0])
    rate = neurons.unit * _share(X, part, batches)
    if len(neurons.state) > 1:
        return learn_argmax(neurons, X, targets, part, rate, errors)
    return learn_batch(member(neurons, 0), X, targets, part, rate, errors[0])


@inlined
def _share(X: Rows, batch: Ints, batches: Batches) -> float:
    """What each row's correction is multiplied by."""
    total = 0.0
    for row in batch:
        total += weight_of(X, row)
    return 1 / total if batches.mean else 1.0


@inlined
def _count_updates(errors: Floats, visits: int, batches: Batches | None) -> int:
    """A batch changes the weights once, however many of its rows have an error."""
    count = 0
    for k in range(len(errors)):
        for visit in range(visits):
            count += errors[k, visit] != 0
    return count if batches is None else min(count, 1)


@inlined
def _add_lag(
    neurons: Learner,
    X: Rows,
    part: Ints,
    batches: Batches | None,
    errors: Floats,
    visits_before: int,
    record: Record,
) -> None:
    """The average of all weights so far is `weights − lag / visits`: late updates count less."""
    share = 1.0 if batches is None or not len(part) else _share(X, part, batches)
    for k in range(len(errors)):
        for visit, row in enumerate(part):
            if errors[k, visit] != 0:
                before = visits_before + (visit if batches is None else len(part) - 1)
                step = errors[k, visit] * share * weight_of(X, row) * before
                add_row(record.kept[k], step, X.dense, X.sparse, np.uint64(row), neurons.bias_input)


@inlined
def _read_ahead(dense: Floats, rows: Ints) -> float:
    """Read scattered rows into the processor's cache. It can wait for many at once here,
    while the loop would wait for each in turn."""
    total = 0.0
    for row in rows:
        total += dense[row, -1]
        for j in range(0, dense.shape[1], 8):  # 8 numbers fill a cache line
            total += dense[row, j]
    return total


@inlined
def _copy(source: Floats, copy: Floats) -> None:
    for k in range(len(source)):
        for j in range(source.shape[2]):
            copy[k, 0, j], copy[k, 1, j] = source[k, 0, j], source[k, 1, j]

"""Train, and keep the record that everything else looks at."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from perceptron_lab.arrays import Floats, Ints
from perceptron_lab.learning.epochs import Ending
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.learning.neuron import Neuron, rows_of
from perceptron_lab.learning.orders import Bookmarks
from perceptron_lab.learning.sums import Rows
from perceptron_lab.learning.trainer import Trainer

Progress = Callable[[float], None]  # told the share done; may raise to stop the work

MSE_GROWTH = 100  # a run has also diverged if it ends with an MSE this many times its first
RECORDED_EPOCHS = 400  # longer runs keep the weights of every second epoch, then fourth, ...
RECORDED_NUMBERS = 2**20  # and very wide tables those of fewer epochs


@dataclass(frozen=True, eq=False)
class Run:
    """The record of one neuron's training, or with the argmax rule, of a stack of them.

    It holds no rows: `replay` derives the single steps.
    """

    params: Hyperparameters
    ending: Ending
    updates: Ints  # in each epoch
    visits: int  # rows looked at in all; divergence can cut the last epoch short
    recorded_epochs: Ints  # from 0, the start, to the last
    recorded: Neuron  # the neuron after each of those
    kept: Neuron  # the one that predicts: the last, the best or the average
    right_since: int | None  # the epoch after which no row was wrong again; 0 is the start
    sample_weight: Floats  # empty if every row counted once
    bookmarks: Bookmarks  # so that a replay need not shuffle all earlier epochs again

    @property
    def epochs(self) -> int:
        return len(self.updates)

    @property
    def last(self) -> Neuron:
        return self.recorded[-1]


def train(
    X: ArrayLike | Rows,
    y: ArrayLike,
    params: Hyperparameters,
    start: Neuron | None = None,
    *,
    progress: Progress | None = None,
    origin: Neuron | None = None,
) -> Run:
    """Train from `start`, or from zero, to tell the rows with y above 0 from the others.

    For the argmax rule, `start` has a neuron for each class, and y holds positions among them.
    Divergence is growth since the start, or since the `origin` of a run that this one continues.

    >>> gate = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]
    >>> run = train(*gate, Hyperparameters(learning_rate=1))
    >>> run.updates.tolist(), run.last.values.tolist()
    ([2, 3, 3, 2, 1, 0], [2.0, 1.0, -3.0])
    """
    X = rows_of(X, None if start is None else start.state.shape[-1] - 1)
    start = replace(start or Neuron(params, np.zeros((2, X.dense.shape[1] + 1))), params=params)
    trainer = Trainer(X, y, start, origin)
    watch, states = trainer.plan.watch, _States(trainer.learner.state, params.epochs)
    last_wrong = 0 if watch and trainer.wrong() else -1  # the last epoch that left a row wrong
    bookmarks, updates = Bookmarks(), []

    size = 32  # rounds of epochs start small, so that a short run shuffles and allocates little
    while trainer.goes_on(params.epochs):
        done = trainer.epochs
        if size >= trainer.longest_round:
            size = trainer.longest_round
            bookmarks |= trainer.orders.bookmark(done)
        epochs = min(size, params.epochs - done, states.room(done))
        made, right = trainer.run(epochs, states.held, 0, states.stride)
        updates.append(made)
        if watch and not right.all():
            last_wrong = trainer.epochs - int(right[::-1].argmin())
        states.thin(trainer.epochs)
        size *= 4
        if progress:
            progress(trainer.epochs / params.epochs)

    done, ending, last = trainer.epochs, trainer.ending, trainer.neuron
    if ending is Ending.OUT_OF_EPOCHS and params.can_diverge:
        first_mse = float((origin or start).mse(X, y))
        if not last.mse(X, y) < MSE_GROWTH * max(1.0, first_mse):
            ending = Ending.DIVERGED
    if not watch:  # only wrong rows cause updates, so all came right with the last update
        last_wrong = done - 2 if ending is Ending.CLEAN else done if trainer.wrong() else done - 1
    recorded_epochs, recorded = states.close(done, trainer.learner.state)
    return Run(
        params=params,
        ending=ending,
        updates=np.concatenate(updates),
        visits=trainer.visits,
        recorded_epochs=recorded_epochs,
        recorded=Neuron(params, recorded.reshape(-1, *last.state.shape), last.unit),
        kept=trainer.kept(),
        right_since=None if last_wrong == done or ending is Ending.DIVERGED else last_wrong + 1,
        sample_weight=X.sample_weight,
        bookmarks=bookmarks,
    )


def part_of(progress: Progress | None, index: int, count: int) -> Progress | None:
    """For one of `count` equal jobs: it reports its share of the whole."""
    if progress is None:
        return None
    return lambda share: progress((index + share) / count)


class _States:
    """The weights after epochs 0, stride, 2 × stride, ..., thinned so that memory stays bounded."""

    def __init__(self, start: Floats, epochs: int) -> None:
        self.most = max(2, min(RECORDED_EPOCHS, RECORDED_NUMBERS // start.size))
        self.held, self.stride = np.empty((min(self.most, epochs) + 2, *start.shape)), 1
        self.held[0] = start

    def room(self, done: int) -> int:
        """The epochs that can run before it must be thinned."""
        return (self.most + 1) * self.stride - done

    def thin(self, done: int) -> None:
        if not self.room(done):
            for place in range(2, len(self.held), 2):  # a slice would make a copy of them all first
                self.held[place // 2] = self.held[place]
            self.stride *= 2

    def close(self, done: int, last: Floats) -> tuple[Ints, Floats]:
        """The recorded epochs and their states, the last epoch among them."""
        epochs = np.arange(0, done + self.stride, self.stride)
        epochs[-1], self.held[len(epochs) - 1] = done, last
        return epochs, self.held[: len(epochs)].copy()

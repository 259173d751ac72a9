"""A run in progress: it sets the compiled epochs up, and keeps their state between calls."""

import math

import numpy as np
from numpy.typing import ArrayLike

from perceptron_lab.arrays import Bools, Floats, Ints, Targets
from perceptron_lab.learning.epochs import Batches, Ending, Plan, Record, run_epochs
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.learning.measures import count_wrong
from perceptron_lab.learning.neuron import Neuron, one_a_row, targets_of
from perceptron_lab.learning.orders import Orders
from perceptron_lab.learning.sums import WEIGHTS, Rows

GROWTH = 1e6  # an unbounded output has diverged once it is this many times its first size
LARGEST_SCORE = 1e290  # short of overflow
ROUND_WORK = 2**25  # multiplications in one call of compiled code: some 20 ms
STRETCH = 2**11  # rows handed to the loop at once; their errors stay in the processor's cache
CACHED = 2**20  # a larger table does not stay there
READ_AHEAD = 2**12  # so, when it is shuffled, this many of its numbers are read ahead
POCKET_WORK = 2**16  # rows that the pocket may re-check in an epoch of a small table
POCKET_LOOKS = 4  # looks at the pocket in an epoch of a large one


class Trainer:
    """It trains with `start.params`. Divergence is growth since the `origin`, or the start."""

    def __init__(self, X: Rows, y: ArrayLike, start: Neuron, origin: Neuron | None = None) -> None:
        params, rate = start.params, start.params.learning_rate
        self.X, self.orders = X, Orders(X, params.shuffle_seed)
        if not self.orders.rows:
            raise ValueError("There are no rows to train on.")
        limit = LARGEST_SCORE
        if params.can_diverge:
            limit = GROWTH * max(1.0, float(np.abs((origin or start).scores(X)).max()))

        state = start.state.copy() if start.unit == rate else start.state * start.unit / rate
        self.neuron = Neuron(params, state, rate)  # it changes as the epochs run
        self.learner = params.learner(state.reshape(-1, *state.shape[-2:]), rate, limit)
        count = len(self.learner.state)
        self.targets = _targets(y, X.size, count, params)
        self.batches = batches_of(params, self.orders.rows)
        self.plan = _plan(X, params, self.batches)
        self.errors = np.empty((count, self.orders.rows))
        self.epochs, self.visits, self.ending = 0, 0, Ending.OUT_OF_EPOCHS

        self._kept = np.zeros(self.learner.state.shape)
        self._pocket_wrong = np.zeros(1)
        if params.keep == "best":
            self._kept[:], self._pocket_wrong[0] = self.learner.state, self.wrong(math.inf)
        columns = len(X.sparse.values) // X.size if X.sparse else X.dense.shape[1]
        self.longest_round = max(1, ROUND_WORK // (count * epoch_work(X.size, columns, params)))

    def run(self, epochs: int, states: Floats, base: int, stride: int = 1) -> tuple[Ints, Bools]:
        """Run up to so many more epochs. Return their `Record`'s `updates` and `right`."""
        updates, right = np.empty(epochs, np.int64), np.empty(epochs, bool)
        record = Record(updates, right, states, base, stride, self._kept, self._pocket_wrong)
        table, orders = (self.learner, self.X, self.targets), self.orders.take(epochs)
        ran, seen, ending = run_epochs(
            *table, orders, self.batches, self.plan, record, self.errors, self.epochs
        )
        self.epochs, self.ending = self.epochs + ran, Ending(ending)
        self.visits = (self.epochs - 1) * self.orders.rows + seen
        return updates[:ran], right[:ran]

    def goes_on(self, epochs: int) -> bool:
        """Whether a run of so many epochs is still under way."""
        return self.epochs < epochs and self.ending is Ending.OUT_OF_EPOCHS

    def wrong(self, most: float = 0.0) -> float:
        """How many rows are wrong just now, counted until there are more than `most`."""
        self.learner.band[0] = math.inf  # not known here, so every row is judged exactly
        return count_wrong(self.learner, self.X, self.targets, most)

    def kept(self) -> Neuron:
        """The weights that predict."""
        params, state = self.neuron.params, self.neuron.state
        if params.keep == "best":
            state = self._kept.reshape(state.shape)
        elif params.keep == "average":
            state = state.copy()
            lag = self._kept.reshape(state.shape)[..., WEIGHTS, :]
            state[..., WEIGHTS, :] -= lag / max(self.visits, 1)
        return Neuron(params, state, self.neuron.unit)


def batches_of(params: Hyperparameters, rows: int) -> Batches | None:
    if params.batch_size == 1:
        return Batches(1, mean=False) if params.multiclass == "argmax" else None
    return Batches(int(min(params.batch_size or rows, rows)), params.reduction == "mean")


def epoch_work(rows: int, columns: int, params: Hyperparameters) -> int:
    """About how many multiplications take as long as an epoch does."""
    passes = 1 if params.promise.only_mistakes else 3
    if params.keep == "best":
        passes *= 1 + _pocket_looks(rows) // 4
    return (rows + 50) * (columns + 30) * passes


def pocket_every(rows: int) -> int:
    """The visits between two looks at the pocket."""
    return -(-rows // _pocket_looks(rows))


def _pocket_looks(rows: int) -> int:
    """A look costs a pass over the rows. Up to 256 rows, the pocket looks after every update."""
    return min(rows, max(POCKET_LOOKS, POCKET_WORK // rows))


def _targets(y: ArrayLike, rows: int, neurons: int, params: Hyperparameters) -> Targets:
    if params.multiclass != "argmax":
        return targets_of(y, rows, params)
    classes = one_a_row(y, rows).astype(np.int32)
    if neurons < 2 or not 0 <= classes.min() <= classes.max() < neurons:
        raise ValueError(f"The argmax rule needs a neuron for each class, and there are {neurons}.")
    return classes


def _plan(X: Rows, params: Hyperparameters, batches: Batches | None) -> Plan:
    every, columns = pocket_every(X.size) if params.keep == "best" else 0, X.dense.shape[1]
    scattered = params.shuffle_seed is not None and X.dense.size > CACHED and columns < 100
    read_ahead = scattered and not every and not batches
    stretch = READ_AHEAD // columns if read_ahead else every or STRETCH
    return Plan(
        stretch=batches.size if batches else stretch,
        read_ahead=read_ahead,
        mse_goal=float(params.mse_goal or 0),
        watch=not params.promise.only_mistakes,
        pocket_every=every,
        averaging=params.keep == "average",
    )

"""Recover the single steps of any stretch of a run, by running the same loop over it again."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from perceptron_lab.arrays import Floats, Ints
from perceptron_lab.learning.epochs import run_visits
from perceptron_lab.learning.measures import fill_outputs
from perceptron_lab.learning.neuron import Neuron, rows_of
from perceptron_lab.learning.trainer import Trainer
from perceptron_lab.learning.training import Run


@dataclass(frozen=True, eq=False)
class Steps:
    """Consecutive visits. A visit is one look at one row.

    With the argmax rule, z, outputs and errors have a column for each class.
    """

    first: int  # the visits made before these
    rows: Ints
    z: Floats  # the weighted sum, with the bias, less the threshold
    outputs: Floats  # with the argmax rule, 1 for the winner and 0 for the others
    errors: Floats  # the rule adds rate × error × x; in a batch, at its last visit
    neurons: Neuron  # neurons[k] judges visit k, and neurons[k + 1] is what it leaves


def replay(X: ArrayLike, y: ArrayLike, run: Run, first: int = 0, last: int | None = None) -> Steps:
    """The visits from `first` up to `last` of a run that was trained on X and y.

    For one neuron of several, y says which rows are in its class.

    >>> from perceptron_lab import Perceptron
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]
    >>> replay(X, y, Perceptron().fit(X, y).history_.runs[0], 0, 4).errors.tolist()
    [-1.0, 0.0, 0.0, 1.0]
    """
    last = run.visits if last is None else min(last, run.visits)
    if not 0 <= first <= last:
        raise ValueError(f"The run has visits 0 to {run.visits}, not {first} to {last}.")
    shape = run.recorded.state.shape[1:]
    table = rows_of(X, shape[-1] - 1)._replace(sample_weight=run.sample_weight)
    if len(run.sample_weight) not in (0, table.size):
        raise ValueError(f"The run was trained on {len(run.sample_weight)} rows, not {table.size}.")

    # Start from the latest record before the stretch, and wind forward.
    epoch, skipped = divmod(first, int(np.count_nonzero(run.sample_weight)) or table.size)
    record = int(np.searchsorted(run.recorded_epochs, epoch, side="right")) - 1
    start = replace(run.recorded[record], params=replace(run.params, keep="last"))
    trainer = Trainer(table, _positions(y, shape[0] if len(shape) > 2 else 2), start)
    orders, neurons = trainer.orders, trainer.learner._replace(limit=math.inf)

    def visit(order: Ints, skipped: int, count: int) -> tuple[Floats, Floats, Floats]:
        states = np.empty((count + 1, *neurons.state.shape))
        z, errors = np.empty((2, count, len(neurons.state)))
        run_visits(
            *(neurons, table, trainer.targets, order, trainer.batches, trainer.errors),
            *(skipped, states, z, errors),
        )
        return states, z, errors

    orders.skip(int(run.recorded_epochs[record]), run.bookmarks)
    for done in range(int(run.recorded_epochs[record]), epoch, orders.at_once):
        epochs = min(orders.at_once, epoch - done)
        visit(orders.take(epochs), epochs * orders.rows, 0)
    order = orders.take(-(-(last - first + skipped) // orders.rows))
    states, z, errors = visit(order, skipped, last - first)

    rows = order.take(np.arange(skipped, skipped + len(z)), mode="wrap")
    if run.params.multiclass == "argmax":
        outputs = np.eye(shape[0])[trainer.targets[rows]] - errors
    else:
        z, errors, outputs = z[:, 0], errors[:, 0], np.empty(len(z))
        fill_outputs(neurons, z, trainer.targets[rows], outputs)
    judges = replace(run.recorded, state=states.reshape(-1, *shape))
    return Steps(first, rows, z, outputs, errors, judges)


def _positions(y: ArrayLike, classes: int) -> np.ndarray:
    """Labels of any kind become positions in their sorted order, as in `Perceptron`."""
    labels = np.asarray(y)
    if labels.dtype == bool:
        return labels
    names, positions = np.unique(labels, return_inverse=True)
    return positions if len(names) == classes else labels

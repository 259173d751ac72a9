"""The learning loop. Every run in the app and in the library comes from here.

Change it, and the next run follows your change. With NUMBA_DISABLE_JIT=1 it runs as plain Python,
so `print` and a debugger work too.

Each loop notes every row's error, and returns how many rows it has visited.
"""

from perceptron_lab.arrays import Floats, Ints, Targets
from perceptron_lab.learning.compiling import inlined
from perceptron_lab.learning.rules import rule
from perceptron_lab.learning.sums import Learner, Rows, add, member, weighted_sum, winner_of


@inlined
def learn(
    neuron: Learner, X: Rows, targets: Targets, order: Ints, rate: float, errors: Floats
) -> int:
    """Look at the rows one at a time, and correct the weights after each."""
    for visit, row in enumerate(order):
        z = weighted_sum(neuron, X, row)
        if not abs(z) < neuron.limit:
            return visit  # the weights have diverged
        error = rule(neuron, z, targets[row])  # for the perceptron: target − step(z)
        if error != 0:
            add(neuron, rate * error, X, row)  # w += rate × error × x
        errors[visit] = error
    return len(order)


@inlined
def learn_batch(
    neuron: Learner, X: Rows, targets: Targets, batch: Ints, rate: float, errors: Floats
) -> int:
    """Judge all rows of a batch with the same weights, and only then correct the weights."""
    for visit, row in enumerate(batch):
        z = weighted_sum(neuron, X, row)
        if not abs(z) < neuron.limit:
            return 0
        errors[visit] = rule(neuron, z, targets[row])
    for visit, row in enumerate(batch):
        if errors[visit] != 0:
            add(neuron, rate * errors[visit], X, row)
    return len(batch)


@inlined
def learn_argmax(
    neurons: Learner, X: Rows, classes: Targets, batch: Ints, rate: float, errors: Floats
) -> int:
    """Each class has a neuron, and the highest sum wins.

    On a mistake, rate × x is added to the true class and taken from the winner.
    """
    for visit, row in enumerate(batch):
        winner = winner_of(neurons, X, row)
        if winner < 0:
            return 0  # a sum has overflowed
        errors[:, visit] = 0
        errors[classes[row], visit] += 1
        errors[winner, visit] -= 1
    for visit, row in enumerate(batch):
        for k, error in enumerate(errors[:, visit]):
            if error != 0:
                add(member(neurons, k), rate * error, X, row)
    return len(batch)

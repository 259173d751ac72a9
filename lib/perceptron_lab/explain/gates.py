"""What the XOR page shows of a gate: its cycle, its inequalities, and two ways out."""

import warnings
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from perceptron_lab.arrays import Bools, Floats
from perceptron_lab.data import problems
from perceptron_lab.fit import Fit
from perceptron_lab.learning.epochs import Ending
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.learning.neuron import Neuron
from perceptron_lab.replay import Steps

# `trained_network` stops runs early on purpose. A filter that lasts is safe among threads.
warnings.filterwarnings("ignore", "lbfgs failed to converge", module="sklearn.neural_network")

CORNERS = problems.gate("0110").train.X
SUMS = ("b", "w₂ + b", "w₁ + b", "w₁ + w₂ + b")  # the weighted sum at each corner


def inequalities(outputs: str) -> list[str]:
    """What each row of the truth table asks of the weights.

    >>> inequalities("0110")
    ['b < 0', 'w₂ + b ≥ 0', 'w₁ + b ≥ 0', 'w₁ + w₂ + b < 0']
    """
    return [f"{z} {'≥' if out == '1' else '<'} 0" for z, out in zip(SUMS, outputs, strict=True)]


def cycle(fit: Fit) -> Steps | None:
    """An epoch that makes updates and yet ends where it began, so that all later ones repeat it."""
    run, rows = fit.run, len(fit.data.train)
    if run.ending is not Ending.OUT_OF_EPOCHS or run.params.shuffle_seed is not None:
        return None
    steps = fit.steps(0, min(run.epochs, 200) * rows)
    values = steps.neurons.values
    # How far each visit leaves the weights from where its epoch began. Small steps are no cycle.
    moves = np.abs(values[1:].reshape(-1, rows, values.shape[1]) - values[:-1:rows, np.newaxis])
    away = moves.max(axis=2)
    repeats = np.flatnonzero(away[:, -1] < 1e-11 * away.max(axis=1))
    return fit.steps(int(repeats[0]) * rows, int(repeats[0] + 1) * rows) if len(repeats) else None


@cache
def learned(outputs: str, extras: tuple[str, ...] = ()) -> Fit:
    """A gate trained as in a textbook: step, rate 1, from zero."""
    return Fit.of(problems.gate(outputs).prepared(False, extras), Hyperparameters(learning_rate=1))


@dataclass(frozen=True)
class WiredNetwork:
    """XOR = (x₁ OR x₂) AND (x₁ NAND x₂), from three neurons that are set by hand."""

    hidden: tuple[Neuron, Neuron]
    output: Neuron

    def hidden_outputs(self, X: Floats) -> Floats:
        return np.column_stack([neuron.fires(X) for neuron in self.hidden]).astype(float)

    def fires(self, X: Floats) -> Bools:
        return self.output.fires(self.hidden_outputs(X))


def wired_network() -> WiredNetwork:
    either, not_both = Neuron.by_hand([1, 1], -0.5), Neuron.by_hand([-1, -1], 1.5)
    return WiredNetwork((either, not_both), output=Neuron.by_hand([1, 1], -1.5))


@dataclass(frozen=True, eq=False)
class TrainedNetwork:
    """A tanh hidden layer and a sigmoid output, trained by scikit-learn."""

    weights: tuple[Floats, Floats]
    biases: tuple[Floats, Floats]
    losses: dict[int, float]  # the log-loss after some of the optimiser's steps
    wrong: int

    def hidden_outputs(self, X: Floats) -> Floats:
        return np.tanh(X @ self.weights[0] + self.biases[0])

    def scores(self, X: Floats) -> Floats:
        """The output neuron's weighted sum: above 0 means 1."""
        return (self.hidden_outputs(X) @ self.weights[1] + self.biases[1])[:, 0]


@lru_cache(maxsize=256)
def trained_network(outputs: str, hidden: int, seed: int) -> TrainedNetwork:
    from sklearn.neural_network import MLPClassifier  # slow to import, and most pages do without

    rows = problems.gate(outputs).train

    def after(steps: int) -> MLPClassifier:
        model = MLPClassifier((hidden,), "tanh", solver="lbfgs", max_iter=steps, random_state=seed)
        return model.fit(rows.X, rows.positive)

    # This solver keeps no loss curve, so the same run is stopped early at several steps.
    model = after(200)
    early = np.unique(np.geomspace(1, max(1, model.n_iter_), 12).astype(int))[:-1].tolist()
    losses = {steps: after(steps).loss_ for steps in early} | {model.n_iter_: model.loss_}
    wrong = int((model.predict(rows.X) != rows.positive).sum())
    return TrainedNetwork(tuple(model.coefs_), tuple(model.intercepts_), losses, wrong)

"""The settings of every page that trains a neuron."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Any, Self

import numpy as np

from perceptron_lab.arrays import Floats
from perceptron_lab.data.dataset import Dataset
from perceptron_lab.fit import Fit
from perceptron_lab.learning.activations import ACTIVATIONS, Family
from perceptron_lab.learning.hyperparameters import Hyperparameters, Keep, Ties
from perceptron_lab.learning.neuron import random_weights
from perceptron_lab.learning.training import Progress
from perceptron_lab.settings.base import Settings
from perceptron_lab.settings.kinds import Choice, Number, Numbers, Switch, decades
from perceptron_lab.settings.limits import MOST_EPOCHS, most_epochs

RATE = Number(
    "Learning rate",
    "The size of each correction: new weight = old weight + rate × error × input.",
    1e-9,
    1000,
    notches=decades(-4, 1),
    typed=True,
)
EPOCHS = Number(
    "Epochs",
    "An epoch is one pass over all training points. Training stops sooner if one changes nothing.",
    1,
    MOST_EPOCHS,
    notches=(1, 2, 3, 5, 10, 15, 20, 30, 40, *decades(1, 4)[2:]),
    whole=True,
)
ACTIVATION = Choice(
    "Activation",
    "Turns the weighted sum z into the neuron's output.",
    {name: activation.title for name, activation in ACTIVATIONS.items()},
)
SEED = Number(
    "Seed", "Fixes everything random, so the same seed gives the same run.", 0, 999_999, whole=True
)
TEST_SHARE = Number(
    "Test share",
    "Points held back from training, to see how the neuron does on points it never saw.",
    0,
    0.9,
    notches=(0, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9),
)
START = Choice(
    "Starting weights",
    "Where training begins.",
    {"zeros": "All zero", "random": "Random", "given": "Set by hand"},
)
WEIGHT = Number("Weight", "", -1e9, 1e9, step=0.1)
BY_HAND = ("weights", "b")  # the start that is set by hand
PICK_INPUTS = ("dataset", "columns", "inputs")  # on the pages that have them

# For the built-in datasets only: a visitor's own rows must not outlive the visit.
shared = lru_cache(maxsize=64)(Dataset.prepared)


@lru_cache(maxsize=256)  # a sweep asks for each seed's again and again
def _random_start(count: int, seed: int) -> Floats:
    """Within ±1, with two decimals to keep pencil work short."""
    return random_weights(count, 1.0, seed).round(2)


@dataclass(frozen=True)
class TrainingSettings(Settings):
    rate: Annotated[float, RATE] = 0.1
    epochs: Annotated[int, EPOCHS] = 100
    activation: Annotated[str, ACTIVATION] = "step"
    seed: Annotated[int, SEED] = 0
    standardise: Annotated[
        bool,
        Switch(
            "Standardise inputs",
            "Each input becomes (value − mean) / standard deviation, so all have a similar size. "
            "The axes keep the data's own units.",
        ),
    ] = True
    bias: Annotated[
        bool, Switch("Bias", "A weight with a constant input of 1. It lets the line move.")
    ] = True
    start: Annotated[str, START] = "zeros"
    spread: Annotated[
        float,
        Number(
            "Random start within ±",
            "How large the random starting weights can be.",
            0.001,
            1000,
            notches=decades(-2, 2),
        ),
    ] = 1.0
    weights: Annotated[
        tuple[float, ...],
        Numbers("Weights set by hand", "One weight for each input.", WEIGHT, most=16),
    ] = ()
    b: Annotated[
        float, Number("b", "The bias that is set by hand.", WEIGHT.low, WEIGHT.high, step=0.1)
    ] = 0.0
    threshold: Annotated[
        float,
        Number(
            "Threshold θ",
            "The weighted sum must reach θ for the neuron to fire: z = w·x + b − θ.",
            -1000,
            1000,
            step=0.1,
        ),
    ] = 0.0
    ties: Annotated[
        Ties,
        Choice(
            "A point exactly on the line",
            "Books differ on what step and sign do at z = 0. scikit-learn always updates.",
            {
                "positive": "Fires (z ≥ 0)",
                "negative": "Does not fire (z > 0)",
                "mistake": "Is always a mistake",
            },
        ),
    ] = "positive"
    shuffle: Annotated[
        bool, Switch("Shuffle each epoch", "Take the points in a new random order every epoch.")
    ] = False
    goal: Annotated[
        float,
        Number(
            "MSE goal",
            "Stop once the mean squared error is below this. 0 means no goal.",
            0,
            10,
            notches=(0, *decades(-3, 0)),
        ),
    ] = 0.0
    keep: Annotated[
        Keep,
        Choice(
            "Weights that predict",
            "When no line exists, the last weights are just where training happened to stop. "
            "The pocket keeps those with the fewest wrong points; the average smooths them all.",
            {"last": "Last", "best": "Best (pocket)", "average": "Average"},
        ),
    ] = "last"
    evidence: Annotated[
        bool,
        Switch("Evidence", "Show the widest margin, or the few points that rule out any line."),
    ] = field(default=False, compare=False)
    verdict: Annotated[
        str,
        Choice(
            "Verdict",
            "A class can guess first, if the verdict and the curve wait for the player.",
            {"always": "Always shown", "end": "Held back until the end"},
            inline=True,
        ),
    ] = field(default="always", compare=False)

    def own_work(self) -> tuple[str, ...]:
        return ("starting weights",) if self.weights or self.b else ()

    def is_open(self, name: str) -> bool:
        return super().is_open(name) or (name in BY_HAND and super().is_open("start"))

    def changed(self, **changes: Any) -> Self:
        """Weights set by hand are used at once, and only on the inputs that they were set for."""
        if changes.keys() & BY_HAND:
            changes = {"start": "given"} | changes
        picked = changes.keys() & PICK_INPUTS
        other_inputs = any(changes[name] != getattr(self, name) for name in picked)
        if other_inputs and (self.weights or self.b) and self.is_open("weights"):
            start = type(self).start if self.start == "given" else self.start
            changes = {"start": start, "weights": (), "b": 0} | changes
        return super().changed(**changes)

    def row_noun(self) -> str:
        """What one row is, for the verdict on several classes."""
        return "point"

    def dataset_to_learn(self) -> Dataset:
        raise NotImplementedError

    def data(self) -> Dataset:
        return shared(self.dataset_to_learn(), self.standardise)

    def params(self) -> Hyperparameters:
        return Hyperparameters(
            learning_rate=self.rate,
            epochs=self.epochs,
            activation=self.activation,
            at_zero=self.ties,
            threshold=self.threshold,
            fit_intercept=self.bias,
            shuffle_seed=self.seed if self.shuffle else None,
            mse_goal=self.goal or None,
            keep=self.keep,
        )

    def how_it_starts(self) -> str:
        return self.start

    def first_weights(self, inputs: int) -> Floats:
        """The starting weights, then the bias."""
        values = np.zeros(inputs + 1)
        if self.how_it_starts() == "random":
            values = _random_start(inputs + 1, self.seed) * self.spread
        elif self.how_it_starts() == "given":
            given = self.weights[:inputs]
            values[: len(given)], values[-1] = given, self.b
        values[-1] *= self.bias
        return values

    def fit(self, progress: Progress | None = None, limit: int | None = None) -> Fit:
        return self.fit_to(self.data(), progress, limit)

    def fit_to(self, data: Dataset, progress: Progress | None, limit: int | None = None) -> Fit:
        params, start = self.params(), self.first_weights(len(data.names))
        return Fit.of(data, params, start, progress, limit or most_epochs(data, params))

    def note(self, name: str) -> str | None:
        kind, start = ACTIVATIONS[self.activation], self.how_it_starts()
        match name:
            case "rate" if start == "zeros" and kind.family is Family.JUMP and not self.threshold:
                return "From a zero start the rate only scales the weights. The line stays."
            case "activation":
                return kind.use
            case "spread" if start != "random":
                return "Only a random start uses this."
            case "ties" if not kind.has_tie_rule:
                return "Only step and sign have a choice here."
            case "bias" if not self.bias:
                centred = self.data().encoding.rescales
                origin = (
                    "the points' mean, which standardising makes 0" if centred else "the origin"
                )
                if self.params().boundary:
                    return f"With no bias, nothing can change the weighted sum at {origin}."
                return f"With no bias, the line must pass through {origin}."
        return None

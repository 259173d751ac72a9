"""Hold the verdict to its word, on random settings.

python -m tests.promised 3000   tries many more than the tests do, and times the verdict
"""

import random
import sys
import time
from collections import Counter

import numpy as np

from perceptron_lab.explain.verdict import Outcome, verdict
from perceptron_lab.learning.activations import ACTIVATIONS
from perceptron_lab.learning.epochs import Ending
from perceptron_lab.settings.cures import cure, cure_for_divergence
from perceptron_lab.settings.playground import PLAYGROUND

# Mostly data that a line fits, because the rest has an easy answer.
DATASETS = [
    *({"dataset": name} for name in ("and", "or", "nand", "nor", "xor", "overlap", "moons")),
    *[{"dataset": "blobs"}] * 5,
    {"dataset": "circles", "extras": ("x1x1", "x2x2")},
    {"dataset": "clusters", "extras": ("x1x2",)},
]


def random_settings(dice, activation, points=(10, 20)):
    return PLAYGROUND.changed(
        **dice.choice(DATASETS),
        activation=activation,
        points=dice.choice(points),
        seed=dice.randrange(1000),
        rate=dice.choice([1e-4, 0.001, 0.01, 0.1, 0.2, 0.5, 1, 2, 10]),
        epochs=dice.choice([1, 3, 30, 100]),
        start=dice.choice(["zeros", "random"]),
        spread=dice.choice([1, 1, 100]),
        standardise=dice.random() < 0.7,
        shuffle=dice.random() < 0.3,
        bias=dice.random() < 0.8,
        threshold=dice.choice([0, 0, 0, 0.5, -2]),
        ties=dice.choice(["positive", "negative", "mistake"]),
    )


def kept(settings):
    """Check the verdict and its button against real runs, and return what it said."""
    fit = settings.fit()
    said = verdict(fit)
    if said.outcome is Outcome.NEEDS_EPOCHS:
        assert settings.epochs < said.enough_epochs <= fit.limit, settings
        assert not settings.changed(epochs=said.enough_epochs).fit().wrong, settings
    if said.outcome is Outcome.STUCK:
        assert stays_wrong(settings), settings
    if said.outcome in (Outcome.STUCK, Outcome.UNDECIDED):
        assert helps(settings.changed(**cure(settings, fit))), settings
    if said.outcome is Outcome.DIVERGED:
        assert settings.changed(epochs=fit.limit).fit().run.ending is Ending.DIVERGED, settings
        calm = settings.changed(**cure_for_divergence(settings, fit)).fit()
        assert verdict(calm).outcome is not Outcome.DIVERGED, settings
    return said.outcome


def stays_wrong(settings):
    """In each of the next 400 epochs, and in 200 or more spread from there to the page's limit."""
    for epochs in (min(settings.epochs + 300, 400), 1_000_000):
        fit = settings.changed(epochs=epochs).fit()
        rows, run = fit.data.train, fit.run
        later = run.recorded[run.recorded_epochs > settings.epochs]
        if not later.wrong(rows.inputs, rows.positive).any(axis=1).all():
            return False
    return True


def helps(cured):
    """Every point is right at once, or after "Keep training"."""
    more = verdict(cured.fit()).enough_epochs
    return not cured.changed(epochs=more or cured.epochs).fit().wrong


if __name__ == "__main__":
    dice, outcomes, costs = random.Random(0), Counter(), []
    for name in ACTIVATIONS:  # compile the loops first
        verdict(PLAYGROUND.changed(activation=name, epochs=1).fit())
    for _ in range(int(sys.argv[1])):
        settings = random_settings(dice, dice.choice(list(ACTIVATIONS)), points=(20, 100))
        fit, began = settings.fit(), time.thread_time()
        verdict(fit)
        costs.append(1000 * (time.thread_time() - began))
        try:
            outcomes[kept(settings).name] += 1
        except AssertionError as fault:
            outcomes["BROKEN"] += 1
            print(verdict(fit), fault)
    print(dict(outcomes))
    print("ms at 50%, 90%, 99%, 100%:", np.percentile(costs, [50, 90, 99, 100]).round(1))

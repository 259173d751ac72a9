"""The change of settings that is most likely to help, where more epochs alone may not."""

from dataclasses import replace
from typing import Any

from perceptron_lab.data.dataset import Dataset
from perceptron_lab.explain.forecast import horizon_of, steady_rate
from perceptron_lab.explain.numbers import listed
from perceptron_lab.fit import Fit
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.settings.limits import most_epochs
from perceptron_lab.settings.training import RATE, TrainingSettings

Changes = dict[str, Any]

WORDS = {
    "goal": "no MSE goal",
    "standardise": "standardised inputs",
    "rate": "rate {:g}",
    "activation": "Step",
    "start": "a zero start",
    "bias": "a bias",
    "threshold": "θ = 0",
}


def cure_for_divergence(settings: TrainingSettings, fit: Fit) -> Changes:
    """Standardised inputs, and a rate at which no update can overshoot."""
    changes, scaled = _standardised(settings, fit)
    rate = min(settings.rate, _calm_rate(scaled, fit.params))
    return changes | _possible(settings, {"rate": rate})


def cure(settings: TrainingSettings, fit: Fit) -> Changes:
    """The first of a few changes that is seen to keep every point right, with enough epochs.

    Failing that, the textbook's perceptron, which is sure to find a line in the end.
    """
    plain = _possible(settings, {"goal": 0})
    scaling, scaled = _standardised(settings, fit)
    calm = _calm_rate(scaled, fit.params)
    rates = (calm, max(calm / 10, RATE.low)) if fit.params.can_diverge else (1, 10)
    step = {} if fit.params.promise.converges else {"activation": "step"}
    start = {"start": "zeros"} if fit.start.any() else {}
    textbook = {**step, **start, "bias": True, "threshold": 0}
    wishes: list[Changes] = [{}, *({"rate": r} for r in rates), step, {"bias": True}, textbook]
    tries = [(plain, fit.data)]
    tries += [(plain | scaling | _possible(settings, wish), scaled) for wish in wishes]
    for changes, data in tries:
        if changes and (needed := _right_since(settings.changed(**changes), data)) is not None:
            return changes | _possible(settings, {"epochs": max(needed, settings.epochs)})
    return tries[-1][0]


def in_words(changes: Changes) -> str:
    """
    >>> in_words({"standardise": True, "rate": 0.05, "epochs": 40})
    'standardised inputs and rate 0.05'
    """
    return listed([WORDS[name].format(value) for name, value in changes.items() if name in WORDS])


def _possible(settings: TrainingSettings, wishes: Changes) -> Changes:
    """Those that change something, and that the link has not locked."""
    return {
        name: value
        for name, value in wishes.items()
        if settings.is_open(name) and value != getattr(settings, name)
    }


def _standardised(settings: TrainingSettings, fit: Fit) -> tuple[Changes, Dataset]:
    if fit.data.by_hand or not (changes := _possible(settings, {"standardise": True})):
        return {}, fit.data
    return changes, fit.data.prepared(True, fit.data.encoding.extras)


def _right_since(settings: TrainingSettings, data: Dataset) -> int | None:
    """In a short run: there are several to make."""
    params = replace(settings.params(), keep="last")
    params = replace(
        params, epochs=max(1, min(horizon_of(data, params), most_epochs(data, params)) // 10)
    )
    return Fit.of(data, params, settings.first_weights(len(data.names))).run.right_since


def _calm_rate(data: Dataset, params: Hyperparameters) -> float:
    """At half the steady rate, an update goes no further than its target."""
    most = steady_rate(data, params) / 2
    return max((notch for notch in RATE.notches if notch <= most), default=max(most, RATE.low))

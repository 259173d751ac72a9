"""The change of settings that is most likely to help, where more epochs alone may not."""

from dataclasses import replace
from typing import Any

from perceptron_lab.forecast import horizon_of
from perceptron_lab.promises import Promises
from perceptron_lab.rule import Rule
from perceptron_lab.settings.training import RATE, TrainingSettings
from perceptron_lab.trial import Problem, Trial
from perceptron_lab.wording import listed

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


def cure_for_divergence(settings: TrainingSettings, trial: Trial) -> Changes:
    """Standardised inputs, and a rate at which no update can overshoot."""
    changes, scaled = _standardised(settings, trial)
    rate = min(settings.rate, _calm_rate(scaled, trial.rule))
    return changes | _possible(settings, {"rate": rate})


def cure(settings: TrainingSettings, trial: Trial) -> Changes:
    """The first of a few changes that is seen to keep every point right, with enough epochs.

    Failing that, the textbook's perceptron, which is sure to find a line in the end.
    """
    plain = _possible(settings, {"goal": 0})
    scaling, scaled = _standardised(settings, trial)
    promised = Promises.of(scaled, trial.rule)
    calm = _calm_rate(scaled, trial.rule)
    rates = (calm, max(calm / 10, RATE.low)) if promised.can_diverge else (1, 10)
    step = {} if promised.stops_when_right else {"activation": "step"}
    start = {"start": "zeros"} if trial.start.any() else {}
    textbook = {**step, **start, "bias": True, "threshold": 0}
    wishes: list[Changes] = [{}, *({"rate": r} for r in rates), step, {"bias": True}, textbook]
    tries = [(plain, trial.problem)]
    tries += [(plain | scaling | _possible(settings, wish), scaled) for wish in wishes]
    for changes, problem in tries:
        if changes and (needed := _right_since(settings.changed(**changes), problem)) is not None:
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


def _standardised(settings: TrainingSettings, trial: Trial) -> tuple[Changes, Problem]:
    if trial.data.is_gate or not (changes := _possible(settings, {"standardise": True})):
        return {}, trial.problem
    return changes, Problem(trial.data, True, trial.problem.encoding.extras)


def _right_since(settings: TrainingSettings, problem: Problem) -> int | None:
    """In a short run: there are several to make."""
    rule = replace(settings.rule(), keep="last")
    rule = replace(rule, epochs=max(1, horizon_of(problem, rule) // 10))
    return Trial.of(problem, rule, settings.first_weights(len(problem.names))).run.right_since


def _calm_rate(problem: Problem, rule: Rule) -> float:
    """At half the steady rate, an update goes no further than its target."""
    most = Promises.of(problem, rule).steady_rate / 2
    return max((notch for notch in RATE.notches if notch <= most), default=max(most, RATE.low))

"""Everything that decides how a neuron is trained, checked once."""

import math
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Literal, get_args

import numpy as np

from perceptron_lab.arrays import Floats
from perceptron_lab.learning.activations import ACTIVATIONS, Activation, Family
from perceptron_lab.learning.rules import RULES, Promise
from perceptron_lab.learning.sums import Learner

Ties = Literal["positive", "negative", "mistake"]
Keep = Literal["last", "best", "average"]
Reduction = Literal["mean", "sum"]
Multiclass = Literal["ovr", "argmax"]

TIE_SIDES: dict[Ties, float] = {"positive": 1.0, "negative": -1.0, "mistake": 0.0}
OPTIONS = {
    "activation": tuple(ACTIVATIONS),
    "rule": tuple(RULES),
    "at_zero": get_args(Ties),
    "keep": get_args(Keep),
    "reduction": get_args(Reduction),
    "multiclass": get_args(Multiclass),
}


@dataclass(frozen=True)
class Hyperparameters:
    """The settings of a run. `Perceptron` describes each of them."""

    learning_rate: float = 0.1
    epochs: int = 100
    activation: str = "step"
    at_zero: Ties = "positive"
    threshold: float = 0.0
    fit_intercept: bool = True
    shuffle_seed: int | None = None  # None takes the rows in their order
    mse_goal: float | None = None
    keep: Keep = "last"
    rule: str = "error"
    margin: float = 0.0
    targets: tuple[int, int] | None = None
    batch_size: int | None = 1
    reduction: Reduction = "mean"
    multiclass: Multiclass = "ovr"

    def __post_init__(self) -> None:
        rate, goal, size = self.learning_rate, self.mse_goal, self.batch_size
        is_flag = isinstance(self.fit_intercept, bool | np.bool_)
        self._need("learning_rate", is_number(rate) and rate > 0, "a number above 0")
        self._need("epochs", _is_count(self.epochs), "a whole number above 0")
        self._need("threshold", is_number(self.threshold), "a finite number")
        self._need("fit_intercept", is_flag, "True or False")
        self._need("mse_goal", goal is None or (is_number(goal) and goal > 0), "None or above 0")
        self._need("margin", is_number(self.margin) and self.margin >= 0, "a number from 0 up")
        self._need("batch_size", size is None or _is_count(size), "None or a whole number above 0")
        self._need("targets", self.targets in (None, (0, 1), (-1, 1)), "None, (0, 1) or (-1, 1)")
        for name, options in OPTIONS.items():
            if getattr(self, name) not in options:
                self._need(name, False, "one of " + ", ".join(options))
        if reason := self._conflict():
            raise ValueError(reason)

    def _need(self, name: str, holds: object, wanted: str) -> None:
        if not holds:
            raise ValueError(f"{name} must be {wanted}, not {getattr(self, name)!r}.")

    def _conflict(self) -> str | None:
        """Why these settings have no meaning together."""
        rule, kind = RULES[self.rule], self.kind
        if kind.family not in rule.promises:
            return f"rule={self.rule!r} does not go with {self.activation}: {rule.needs}."
        if self.target_pair not in kind.levels:
            return f"targets={self.targets} are not outputs that {self.activation} can reach."
        if self.margin and not rule.has_margin:
            return f"rule={self.rule!r} has no margin. Set margin=0, or rule='mistake'."
        if self.multiclass == "argmax":
            conflicts = {
                f"rule={self.rule!r}": self.rule not in ("error", "mistake"),
                f"activation={self.activation!r}": kind.family is not Family.JUMP,
                "a margin": self.margin,
                "a threshold": self.threshold,
                "an mse_goal": self.mse_goal,
            }
            for setting in filter(conflicts.get, conflicts):
                return (
                    f"multiclass='argmax' does not go with {setting}: it is a rule of its own, "
                    "which only compares the classes' weighted sums."
                )
        return None

    @property
    def kind(self) -> Activation:
        return ACTIVATIONS[self.activation]

    @property
    def promise(self) -> Promise:
        rule = RULES["error" if self.multiclass == "argmax" else self.rule]
        return rule.promises[self.kind.family]

    @property
    def can_diverge(self) -> bool:
        return self.kind.family is Family.UNBOUNDED

    @property
    def target_pair(self) -> tuple[int, int]:
        """For the negative class and the positive one."""
        return self.targets or self.kind.targets

    @property
    def level(self) -> float:
        """The z at which the class flips."""
        return self.kind.levels[self.target_pair]

    @property
    def boundary(self) -> float:
        """The w·x + b at which the class flips."""
        return self.threshold + self.level

    @property
    def ties(self) -> Ties:
        """The class of a point exactly on the boundary; "mistake" is neither."""
        if self.multiclass == "argmax":
            return "negative"  # of equal scores, the first class wins
        if self.kind.has_tie_rule:
            return self.at_zero
        return "mistake" if self.kind.family is Family.JUMP else "positive"

    def learner(self, states: Floats, unit: float, limit: float = math.inf) -> Learner:
        """A stack of neurons with these settings, for compiled code."""
        return Learner(
            state=states,
            band=np.zeros(1),
            scores=np.empty(len(states)),
            unit=float(unit),
            bias_input=float(self.fit_intercept),
            boundary=float(self.boundary / unit),
            level=self.level,
            margin=float(self.margin),
            limit=limit,
            tie_side=TIE_SIDES[self.ties],
            has_tie_rule=self.kind.has_tie_rule,
            activation=OPTIONS["activation"].index(self.activation),
            rule=OPTIONS["rule"].index(self.rule),
        )


def is_number(value: object) -> bool:
    return isinstance(value, float | int | Real) and math.isfinite(value)


def _is_count(value: object) -> bool:
    return isinstance(value, int | Integral) and int(value) > 0

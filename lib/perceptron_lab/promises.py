"""What theory promises of a learning rule. The verdict assumes nothing else about the rule."""

import math
from dataclasses import dataclass
from typing import Self

from perceptron_lab.rule import Rule
from perceptron_lab.trial import Problem


@dataclass(frozen=True)
class Promises:
    stops_when_right: bool  # only wrong points cause updates
    finds_a_line: bool = False  # if one exists, from any start and at any rate, however late
    can_diverge: bool = False  # above the steady rate
    steady_rate: float = 0.0  # up to it, an update never moves two sets of weights further apart
    weakness: str = ""  # why it can miss a line for ever, even at a steady rate

    @classmethod
    def of(cls, problem: Problem, rule: Rule) -> Self:
        """For the update `w += rate × (target − output) × x`."""
        kind = rule.kind
        if not kind.smooth and rule.fit_intercept:  # the perceptron convergence theorem
            return cls(stops_when_right=True, finds_a_line=True)
        if not kind.smooth:  # a threshold or a tie can leave less room than one update takes
            return cls(stops_when_right=True)
        # The update is gradient descent on a convex loss, whose curvature is at most slope × |x|².
        slope = kind.derivative(kind.level)  # each activation is steepest where the class flips
        curvature = slope * (problem.longest + rule.fit_intercept)
        # Larger weights please a bounded output, unless they must also suit a fixed threshold.
        balances = not kind.bounded or (rule.threshold and not rule.fit_intercept)
        weakness = f"{kind.title} also corrects points that are already right."
        return cls(
            stops_when_right=False,
            can_diverge=not kind.bounded,
            steady_rate=2 / curvature if curvature else math.inf,
            weakness=weakness if balances else "",
        )

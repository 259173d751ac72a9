"""The activations, in one table. An entry added here appears everywhere."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from types import MappingProxyType


def step(z: float) -> float:
    return 1.0 if z >= 0 else 0.0


def sign(z: float) -> float:
    return 1.0 if z >= 0 else -1.0


def signum(z: float) -> float:
    return 1.0 if z > 0 else -1.0 if z < 0 else 0.0


def identity(z: float) -> float:
    return z


def relu(z: float) -> float:
    return z if z > 0 else 0.0


def sigmoid(z: float) -> float:
    small = math.exp(-abs(z))  # never the exponential of a large number
    return 1 / (1 + small) if z >= 0 else small / (1 + small)


def tanh(z: float) -> float:
    return math.tanh(z)


def jump_slope(z: float) -> float:
    return 0.0 if z else math.nan


def identity_slope(z: float) -> float:
    return 1.0


def relu_slope(z: float) -> float:
    return 1.0 if z > 0 else 0.0 if z < 0 else math.nan


def sigmoid_slope(z: float) -> float:
    return sigmoid(z) * sigmoid(-z)


def tanh_slope(z: float) -> float:
    small = math.exp(-2 * abs(z))  # 1 − tanh(z)² would lose its digits far from 0
    return 4 * small / (1 + small) ** 2


class Family(Enum):
    JUMP = auto()  # the output jumps from one target to the other
    BOUNDED = auto()  # it changes by degrees, between two limits
    UNBOUNDED = auto()  # it can grow without limit, so training can diverge


@dataclass(frozen=True)
class Activation:
    """What a neuron does with its weighted sum z."""

    title: str
    function: Callable[[float], float]
    derivative: Callable[[float], float]  # NaN where there is none
    family: Family
    # The pairs of targets that it can reach, its own first. Each has the z at which the output
    # is midway between them: there the class flips.
    levels: Mapping[tuple[int, int], float]
    formula: str  # LaTeX
    derivative_formula: str
    other_names: str
    use: str
    has_tie_rule: bool = False

    @property
    def targets(self) -> tuple[int, int]:
        """For the negative class and the positive one."""
        return next(iter(self.levels))


FLAT = r"\begin{cases} 0 & z \ne 0 \\ \text{none} & z = 0 \end{cases}"

ACTIVATIONS = MappingProxyType(
    {
        "step": Activation(
            "Step",
            step,
            jump_slope,
            Family.JUMP,
            levels={(0, 1): 0.0},
            formula=r"\begin{cases} 1 & z \ge 0 \\ 0 & z < 0 \end{cases}",
            derivative_formula=FLAT,
            other_names="Heaviside function, binary step, threshold logic unit (TLU)",
            use=(
                "Its output is 0 or 1. This is the classic perceptron, and the easiest to check "
                "by hand."
            ),
            has_tie_rule=True,
        ),
        "sign": Activation(
            "Sign",
            sign,
            jump_slope,
            Family.JUMP,
            levels={(-1, 1): 0.0},
            formula=r"\begin{cases} +1 & z \ge 0 \\ -1 & z < 0 \end{cases}",
            derivative_formula=FLAT,
            other_names="bipolar step, symmetric hard limiter",
            use=(
                "Its output is −1 or +1, as in most proofs. Its updates are twice as large as "
                "with Step."
            ),
            has_tie_rule=True,
        ),
        "signum": Activation(
            "Signum",
            signum,
            jump_slope,
            Family.JUMP,
            levels={(-1, 1): 0.0},
            formula=r"\begin{cases} +1 & z > 0 \\ 0 & z = 0 \\ -1 & z < 0 \end{cases}",
            derivative_formula=FLAT,
            other_names="sgn, NumPy's sign",
            use=(
                "It is like Sign, but exactly on the line its output is 0, which is wrong for "
                "both classes."
            ),
        ),
        "identity": Activation(
            "Identity",
            identity,
            identity_slope,
            Family.UNBOUNDED,
            levels={(-1, 1): 0.0, (0, 1): 0.5},
            formula="z",
            derivative_formula="1",
            other_names="linear unit",
            use=(
                "Its output is z itself. With it the rule is Adaline, which looks for the "
                "smallest MSE."
            ),
        ),
        "relu": Activation(
            "ReLU",
            relu,
            relu_slope,
            Family.UNBOUNDED,
            levels={(0, 1): 0.5},
            formula=r"\max(0, z)",
            derivative_formula=r"\begin{cases} 1 & z > 0 \\ \text{none} & z = 0 \\ "
            r"0 & z < 0 \end{cases}",
            other_names="rectified linear unit, ramp",
            use=(
                "Its output is z, but never below 0. It is common in hidden layers. The class "
                "changes at z = 0.5."
            ),
        ),
        "sigmoid": Activation(
            "Sigmoid",
            sigmoid,
            sigmoid_slope,
            Family.BOUNDED,
            levels={(0, 1): 0.0},
            formula=r"\frac{1}{1 + e^{-z}}",
            derivative_formula=r"f(z)\,(1 - f(z))",
            other_names="logistic function, soft step",
            use="Its output is between 0 and 1, like a probability. "
            "With it the rule is logistic regression.",
        ),
        "tanh": Activation(
            "Tanh",
            tanh,
            tanh_slope,
            Family.BOUNDED,
            levels={(-1, 1): 0.0, (0, 1): math.atanh(0.5)},
            formula=r"\frac{e^{z} - e^{-z}}{e^{z} + e^{-z}}",
            derivative_formula="1 - f(z)^2",
            other_names="hyperbolic tangent",
            use=(
                "Its output is between −1 and +1, like a sigmoid centred on 0. It is common in "
                "small networks."
            ),
        ),
    }
)

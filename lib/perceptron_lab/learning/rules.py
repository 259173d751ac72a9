"""The learning rules, in one table. An entry added here is trained, replayed and worked out.

A rule returns the error of one row. The loop then adds rate × error × x to the weights.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from perceptron_lab.learning.activations import Family
from perceptron_lab.learning.compiling import inlined, one_of
from perceptron_lab.learning.sums import Learner, output, slope


def error_rule(neuron: Learner, z: float, target: int) -> float:
    return target - output(neuron, z, target)


def mistake_rule(neuron: Learner, z: float, target: int) -> float:
    y = 1.0 if target > 0 else -1.0
    return y if y * z <= neuron.margin else 0.0


def hebb_rule(neuron: Learner, z: float, target: int) -> float:
    return 1.0 if target > 0 else -1.0


def gradient_rule(neuron: Learner, z: float, target: int) -> float:
    return (target - output(neuron, z, target)) * slope(neuron, z)


@dataclass(frozen=True)
class Promise:
    """What is known of a rule. The verdict assumes nothing else."""

    converges: bool = False  # with a bias, it finds a line if there is one, and then stops
    only_mistakes: bool = False  # a point causes an update exactly when it is wrong
    convex: bool = False  # it descends a convex loss
    goes_on: str = ""  # why there can be updates when every point is right
    weakness: str = ""  # why it can miss a line for ever, at any rate


@dataclass(frozen=True)
class Line:
    """A line of arithmetic for the player to fill with numbers.

    A formula is f(z), f′(z), or names joined by +, − and ×. The names are z, target, y (±1),
    margin, and the label of any earlier line, in small letters.
    """

    label: str
    formula: str
    remarks: tuple[str, str] = ("", "")  # for a point that causes no update, and one that does


@dataclass(frozen=True)
class Rule:
    title: str
    function: Callable[[Learner, float, int], float]
    promises: Mapping[Family, Promise]  # for each family of activations that it goes with
    lines: tuple[Line, ...]
    update: str  # what is added to a weight w, whose input is x
    no_update: str = "the error is 0"  # why a point can change nothing
    needs: str = ""  # why it does not go with the other families
    has_margin: bool = False


OUTPUT, ERROR = Line("Output", "f(z)"), Line("Error", "target − output")
OFF_TARGET = "The outputs still differ from their targets"
CORRECTS_ALL = "The rule also corrects points that are already right."
SIDES_ONLY = "it learns only on which side a point lies, so it needs step, sign or signum"

RULES = MappingProxyType(
    {
        "error": Rule(
            "The error rule",
            error_rule,
            {
                Family.JUMP: Promise(converges=True, only_mistakes=True),
                Family.BOUNDED: Promise(convex=True, goes_on=OFF_TARGET),
                Family.UNBOUNDED: Promise(convex=True, goes_on=OFF_TARGET, weakness=CORRECTS_ALL),
            },
            (OUTPUT, ERROR),
            update="rate × error × x",
        ),
        "mistake": Rule(
            "The mistake rule",
            mistake_rule,
            {
                Family.JUMP: Promise(
                    converges=True, goes_on="Some points are not yet past the margin"
                )
            },
            (Line("Check", "y × z", ("above {margin}", "not above {margin}")),),
            update="rate × y × x",
            no_update="this is no mistake",
            needs=SIDES_ONLY,
            has_margin=True,
        ),
        "hebb": Rule(
            "Hebb's rule",
            hebb_rule,
            {
                Family.JUMP: Promise(
                    goes_on="Hebb's rule adds every point, right or wrong",
                    weakness="Hebb's rule never looks at the output.",
                )
            },
            (),
            update="rate × y × x",
            needs=SIDES_ONLY,
        ),
        "gradient": Rule(
            "The delta rule",
            gradient_rule,
            {
                Family.BOUNDED: Promise(
                    goes_on=OFF_TARGET,
                    weakness="Far from the line there is hardly any slope to follow.",
                ),
                Family.UNBOUNDED: Promise(goes_on=OFF_TARGET, weakness=CORRECTS_ALL),
            },
            (OUTPUT, ERROR, Line("Slope", "f′(z)")),
            update="rate × error × slope × x",
            no_update="the error or the slope is 0",
            needs="it follows the activation's slope, and this activation has none",
        ),
    }
)

_rules = one_of([entry.function for entry in RULES.values()])


@inlined
def rule(neuron: Learner, z: float, target: int) -> float:
    """The error by the neuron's own rule."""
    return _rules(neuron.rule, neuron, z, target)

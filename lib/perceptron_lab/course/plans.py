"""The lesson plans in brief. docs/teaching.md has them minute by minute."""

from dataclasses import dataclass

from perceptron_lab.course.course import Place
from perceptron_lab.course.homework import Assignment


@dataclass(frozen=True)
class Plan:
    title: str
    goal: str
    places: tuple[Place, ...]
    homework: Assignment


_FIRST = (("sum", 1), ("bias", 1), ("gates", 1), ("update", 1))
_LAST = (("xor", 1), ("xor", 2))
PLANS = (
    Plan(
        "45 minutes: what a neuron can learn",
        "By the end, learners can work out a neuron's output, carry out one update by hand, and "
        "say why one neuron cannot learn XOR.",
        (*_FIRST, ("update", 3), *_LAST),
        Assignment(
            "First neuron",
            ("output", "set-bias", "build-gate", "update", "after-update", "hidden-layer"),
        ),
    ),
    Plan(
        "90 minutes: when to trust it",
        "By the end, learners can also say when training must stop, explain what the learning "
        "rate does, and judge a model on points that it never saw.",
        (
            *_FIRST,
            ("update", 2),
            ("convergence", 1),
            ("convergence", 2),
            ("rate", 1),
            ("evaluation", 1),
            *_LAST,
        ),
        Assignment(
            "Trusting a neuron",
            (
                "update",
                "bug-stuck",
                "bound",
                "spoil",
                "diverge",
                "standardise",
                "recall",
                "bug-perfect",
                "third-input",
            ),
        ),
    ),
)

"""The exercises, in one table. An entry added here can be set in any lesson or homework.

Links and saved progress hold these names, so a released name must not change.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from perceptron_lab.course.exercises import bugs, explanations, goals, measures, sums, updates
from perceptron_lab.course.question import Dice, Question


@dataclass(frozen=True)
class Exercise:
    title: str
    make: Callable[[Dice], Question]


EXERCISES = {
    "sum": Exercise("Work out the sum", sums.weighted_sum),
    "output": Exercise("Does it fire?", sums.output),
    "negative-weight": Exercise("Read a weight", explanations.negative_weight),
    "biased-sum": Exercise("Add the bias", sums.biased_sum),
    "set-bias": Exercise("Set the bias", sums.set_bias),
    "why-bias": Exercise("Life without a bias", explanations.why_bias),
    "truth-table": Exercise("Fill in a truth table", sums.truth_table),
    "build-gate": Exercise("Build a gate", goals.build_gate),
    "separate": Exercise("Separate the points", goals.separate),
    "update": Exercise("Predict the update", updates.next_update),
    "after-update": Exercise("Did the update fix it?", updates.after_update),
    "mse": Exercise("Work out the MSE", measures.mse),
    "bug-stuck": Exercise("Bug: it never starts", bugs.strict_test),
    "bound": Exercise("The most updates", measures.mistake_bound),
    "spoil": Exercise("Make it impossible", goals.spoil),
    "converged": Exercise("What converged means", explanations.converged),
    "more-epochs": Exercise("More epochs?", explanations.more_epochs),
    "other-rate": Exercise("Change the rate", updates.other_rate),
    "diverge": Exercise("Make it diverge", goals.diverge),
    "standardise": Exercise("Standardise an input", measures.standardise),
    "bug-one-sided": Exercise("Bug: one class is ignored", bugs.labels),
    "accuracy": Exercise("Work out the accuracy", measures.accuracy),
    "recall": Exercise("Precision and recall", measures.precision_and_recall),
    "peeking": Exercise("An honest score", explanations.peeking),
    "bug-perfect": Exercise("Bug: a perfect score", bugs.cancelling_errors),
    "bug-report": Exercise("Bug: the report miscounts", bugs.swapped_report),
    "sigmoid-xor": Exercise("A sigmoid on XOR", explanations.sigmoid_on_xor),
    "hidden-layer": Exercise("Follow a hidden layer", sums.hidden_layer),
    "third-input": Exercise("Solve it with a third input", goals.third_input),
}


@lru_cache(maxsize=1024)
def question(name: str, seed: str) -> Question:
    """The same seed always gives the same question. Numbers that would hide a slip are redrawn."""
    dice = Dice(f"{name} {seed}")
    while not (drawn := EXERCISES[name].make(dice)).is_telling:
        pass
    return drawn

"""The words of the subject, to show beside any text that uses them."""

import re
from functools import lru_cache

# The term, the pattern that finds it if that is more than the term itself, and its meaning.
TERMS = (
    ("accuracy", "", "The share of points that are put in the right class."),
    ("activation", "", "The function that turns the weighted sum z into the output."),
    ("bias", "", "A number b that is added to every weighted sum. It shifts the boundary."),
    ("boundary", "", "Where the neuron changes its answer. With two inputs, a straight line."),
    ("class", r"class(es)?\b", "One of the groups that points are sorted into."),
    ("confusion matrix", "", "A table that counts points by true class and predicted class."),
    ("converge", "converg", "To reach weights that training no longer changes."),
    ("diverge", "diverg", "To overshoot by more and more, so that the weights grow without limit."),
    ("epoch", "", "One pass through all the training points."),
    ("error", "", "Target − output, for one point."),
    ("fire", "fir(e|ing)", "To answer “yes”. A step neuron fires, with output 1, when z ≥ 0."),
    ("gate", "", "A rule that turns inputs of 0 or 1 into an output of 0 or 1, such as AND."),
    ("hidden layer", "hidden", "Neurons whose outputs are the inputs of another neuron."),
    ("identity", "", "The activation that changes nothing: the output is z."),
    ("input", "", "A number that goes into the neuron. They are called x₁, x₂ and so on."),
    ("learning rate", r"rates?\b", "The number that scales every update."),
    ("margin", "", "How far the safest line stays from its nearest point. Written γ (gamma)."),
    ("MSE", "", "Mean squared error: square each point's error, then take the mean."),
    ("neuron", "", "A small calculation: weigh the inputs, add them up, and decide."),
    ("output", "", "The neuron's answer."),
    ("perceptron", "", "A step neuron, together with the rule by which it learns."),
    ("pocket", "", "A copy of the best weights so far: those with the fewest wrong points."),
    ("precision", "", "Of the points put in a class, the share that belongs there."),
    ("recall", "", "Of the points that belong in a class, the share that was found."),
    ("ReLU", "", "The activation that gives z if z is above 0, and else 0."),
    ("seed", "", "A number that fixes everything random, so that a run can be repeated."),
    ("separable", "separa", "Points are separable if a line has each class on its own side."),
    ("sigmoid", "", "An S-shaped activation that rises from 0 to 1. It is 0.5 at z = 0."),
    ("sign", "sign activation", "The activation that gives +1 if z ≥ 0, and else −1."),
    ("signum", "", "Like the sign activation, but it gives 0 when z is exactly 0."),
    ("standard deviation", "", "A measure of how far values typically lie from their mean."),
    ("standardise", "standardis", "To subtract the mean, then divide by the standard deviation."),
    ("step", "step (neuron|activation)", "The activation that gives 1 if z ≥ 0, and else 0."),
    ("support", "", "In a report, the number of points that truly are in a class."),
    ("tanh", "", "An S-shaped activation that rises from −1 to 1."),
    ("target", "", "The right answer for a point: the output that we want."),
    (
        "test points",
        "test (point|flower|set|accuracy)",
        "Points kept out of training, to score on.",
    ),
    ("threshold", "", "The sum θ (theta) that it takes to fire. The same as a bias of −θ."),
    ("training", "train", "Adjusting the weights from examples, which are the training points."),
    ("truth table", "", "A list of a gate's outputs, with one row for each pair of inputs."),
    ("update", "", "One correction: new weight = old weight + rate × error × input."),
    ("weight", r"weights?\b", "How much an input counts. The weight of x₁ is w₁."),
    ("weight vector", "", "The weights, drawn as an arrow. It points to the side that fires."),
    (
        "weighted sum",
        r"weighted sum|z\b",
        "z: each input times its weight, all added, plus any bias.",
    ),
    ("XOR", "", "Exclusive or: the gate that gives 1 when its two inputs differ."),
)


@lru_cache(maxsize=256)
def terms_in(text: str) -> tuple[tuple[str, str], ...]:
    """Each term that the text uses, with its meaning.

    >>> [term for term, _ in terms_in("It diverged at first, in Epoch 2.")]
    ['diverge', 'epoch']
    """
    return tuple(
        (term, meaning)
        for term, pattern, meaning in TERMS
        if re.search(rf"\b(?:{pattern or term})", text, re.IGNORECASE)
    )

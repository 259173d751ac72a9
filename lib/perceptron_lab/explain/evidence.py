"""What proves a verdict, in plain words."""

import math

from perceptron_lab.explain.numbers import exact, number
from perceptron_lab.explain.verdict import boundary_name
from perceptron_lab.fit import Fit
from perceptron_lab.geometry.separability import Overlap, Separability


def evidence(fit: Fit) -> str:
    proof = fit.proof()
    if proof is None:
        return f"There is no margin or overlap to show: {_why_none(fit)}."
    return _margin(fit, proof) if proof.overlap is None else _overlap(fit, proof.overlap)


def bound_applies(fit: Fit) -> bool:
    params = fit.params
    one_by_one = params.promise.converges and params.batch_size == 1 and not params.margin
    return one_by_one and params.kind.has_tie_rule and not params.threshold and not fit.start.any()


def _why_none(fit: Fit) -> str:
    params = fit.params
    if not fit.data.train.has_both_classes:
        return "that takes two classes"
    if not params.fit_intercept and params.boundary:
        return f"without a bias that needs the class to flip at 0, not at {exact(params.boundary)}"
    if not params.fit_intercept and fit.has_line():
        return "without a bias, some point can only be right by lying exactly on the line"
    return "rounding hides it. Standardise the inputs, and remove any huge outlier"


def _overlap(fit: Fit, overlap: Overlap) -> str:
    points, line = f"{len(overlap.rows)} marked points", boundary_name(fit)
    if fit.params.fit_intercept:
        return (
            f"The {points} prove it: one spot is a weighted average of those of one class, and "
            f"also of those of the other. Any {line} would need that spot on both of its sides."
        )
    if len(overlap.rows) == 1:
        return (
            "The marked point's inputs are all 0. Without a bias its z is always 0, "
            f"so no weights can move it off the {line}."
        )
    pivot = "the points' mean" if fit.data.encoding.rescales else "the origin"
    return (
        f"Without a bias every {line} passes through {pivot}, "
        f"and none of those has the {points} each on its own side."
    )


def _margin(fit: Fit, proof: Separability) -> str:
    assert proof.margin is not None
    assert proof.mistake_bound is not None
    inputs = "standardised inputs" if fit.data.encoding.rescales else "inputs"
    if fit.params.fit_intercept:
        inputs += ", with the bias's constant 1 as one more"
    text = (
        f"The safest {boundary_name(fit)} clears every training point by the margin γ = "
        f"{number(proof.margin)}, and the longest input has length R = {number(proof.radius)}. "
        f"Both are measured on the neuron's {inputs}, so they can differ from lengths in the "
        "picture. "
    )
    if not bound_applies(fit):
        return text + "The bound (R/γ)² on updates needs step or sign, a zero start and θ = 0."
    return text + (
        f"There can be at most (R/γ)² = {number(math.floor(proof.mistake_bound))} updates. "
        f"This run made {int(fit.run.updates.sum()):,}."
    )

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
        return "that needs two classes"
    if not params.fit_intercept and params.boundary:
        return (
            "without a bias that needs the class to change at z = 0, not at "
            f"{exact(params.boundary)}"
        )
    if not params.fit_intercept and fit.has_line():
        return "without a bias, some point can only be right by lying exactly on the line"
    return "rounding errors are too large. Standardise the inputs, and remove any huge outlier"


def _overlap(fit: Fit, overlap: Overlap) -> str:
    points, line = f"{len(overlap.rows)} marked points", boundary_name(fit)
    if fit.params.fit_intercept:
        return (
            f"The {points} prove it: one place is a weighted average of the marked points of one "
            "class, and also of those of the other. That place would have to be on both sides of "
            f"the {line}."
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
        inputs += ", with the bias's input of 1 as one more coordinate"
    text = (
        f"The safest {boundary_name(fit)} is as far as it can be from the nearest training point. "
        f"That distance is the margin, γ = {number(proof.margin)}. The distance from the origin "
        f"to the furthest point is R = {number(proof.radius)}. Both are measured on the neuron's "
        f"{inputs}, so they can differ from lengths in the picture. "
    )
    if not bound_applies(fit):
        return text + (
            "The bound (R/γ)² on updates holds only for Step or Sign, with a zero start and θ = 0."
        )
    return text + (
        f"There can be at most (R/γ)² = {number(math.floor(proof.mistake_bound))} updates. "
        f"This run made {int(fit.run.updates.sum()):,}."
    )

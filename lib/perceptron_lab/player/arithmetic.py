"""A rule's arithmetic as the player takes it: equations over named numbers, and those numbers.

The player fills the names in. It knows w0, x0 and new0 (a weight, its input, and the weight
afterwards), w1 and so on, with the bias last; every other name comes from here.
Of many inputs it gets only the first few, and `rest` is what all the others add to the sum.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from perceptron_lab.arrays import Floats
from perceptron_lab.data.dataset import Points
from perceptron_lab.explain.numbers import exact, indexed
from perceptron_lab.learning.activations import Family
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.learning.rules import RULES, Line
from perceptron_lab.player.wire import Message
from perceptron_lab.replay import Steps

Terms = list[tuple[int, list[str]]]  # a sum of products: each one's sign, and its factors

OUTPUT, SLOPE = "f(z)", "f′(z)"
TIES = {"positive": "firing", "negative": "not firing", "mistake": "a mistake"}
MOST_INPUTS, FIRST_FEW = 8, 3


def listed_inputs(inputs: int) -> int:
    return inputs if inputs <= MOST_INPUTS else FIRST_FEW


def working(params: Hyperparameters, all_inputs: int) -> Message:
    """The lines for one visit: the sum, the rule's own lines, and the update."""
    rule, bias, inputs = RULES[params.rule], params.fit_intercept, listed_inputs(all_inputs)
    formula, terms = "w·x", [(1, [f"w{j}", f"x{j}"]) for j in range(inputs)]
    if inputs < all_inputs:
        terms.append((1, ["rest"]))
    if bias:
        formula, terms = f"{formula} + b", [*terms, (1, [f"w{inputs}"])]
    if params.threshold:
        formula, terms = f"{formula} − θ", [*terms, (-1, ["threshold"])]

    weights = [indexed("w", j) for j in range(inputs)] + (["b"] if bias else [])
    updates = [
        {"left": name, "terms": _terms(f"w + {rule.update}", {"w": f"w{j}", "x": f"x{j}"})}
        | {"result": f"new{j}"}
        for j, name in enumerate(weights)
    ]
    return {
        "weights": weights,
        "constants": {
            "rate": params.learning_rate,
            "threshold": params.threshold,
            "margin": params.margin,
        },
        "sum": _line("Sum", formula, [{"left": "z", "terms": terms, "result": "z"}]),
        "rule": [_rule_line(line, params) for line in rule.lines],
        "update": _line("Update", f"w + {rule.update}", updates),
        "noUpdate": f"None: {rule.no_update}, so the weights stay.",
    }


def named_numbers(params: Hyperparameters, steps: Steps, visited: Points) -> dict[str, Floats]:
    """For each visit, the numbers that the lines name."""
    (low, high), positive = params.target_pair, visited.positive
    slopes = np.zeros(len(steps.z))
    if params.kind.family is not Family.JUMP:
        slopes = np.nan_to_num([*map(params.kind.derivative, steps.z.tolist())])
    known = {"z": steps.z, "output": steps.outputs, "slope": slopes}
    known |= {"target": np.where(positive, high, low), "y": np.where(positive, 1, -1)}
    known["amount"] = params.learning_rate * np.abs(steps.errors)
    known["direction"] = np.sign(steps.errors)
    if visited.inputs.shape[1] > MOST_INPUTS:
        others = steps.neurons.weights[:-1, FIRST_FEW:], visited.inputs[:, FIRST_FEW:]
        known["rest"] = np.einsum("ij,ij->i", *others)
    given: dict[str, Any] = {"rate": params.learning_rate, "margin": params.margin}
    for line in RULES[params.rule].lines:
        if line.formula in (OUTPUT, SLOPE):
            values = steps.outputs if line.formula == OUTPUT else slopes
        else:
            values = np.zeros(len(steps.z))
            for sign, factors in _terms(line.formula):
                values = values + sign * math.prod((given | known)[name] for name in factors)
        known[line.label.lower()] = values
    return known


def _rule_line(line: Line, params: Hyperparameters) -> Message:
    result: Message = {"result": line.label.lower()}
    remarks = [remark.format(margin=exact(params.margin)) for remark in line.remarks]
    if line.formula == OUTPUT:
        tie = f"on the line, which counts as {TIES[params.ties]}"
        equation = {"call": params.activation, "slope": "slope"} | result
        return _line(line.label, "", [equation]) | {"remarks": remarks, "tie": tie}
    if line.formula == SLOPE:
        return _line(line.label, "", [{"call": f"{params.activation}′"} | result])
    equation = {"terms": _terms(line.formula)} | result
    return _line(line.label, line.formula, [equation]) | {"remarks": remarks}


def _line(label: str, formula: str, equations: list[Any]) -> Message:
    return {"label": label, "formula": formula, "equations": equations}


def _terms(formula: str, renamed: Mapping[str, str] | None = None) -> Terms:
    """
    >>> _terms("w − rate × x", {"x": "x0"})
    [(1, ['w']), (-1, ['rate', 'x0'])]
    """
    terms: Terms = [(1, [])]
    for word in formula.split():
        if word in ("+", "−"):
            terms.append((1 if word == "+" else -1, []))
        elif word != "×":
            terms[-1][1].append((renamed or {}).get(word, word))
    return terms

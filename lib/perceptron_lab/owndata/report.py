"""A fit to a table, in words and as JSON, for the command line."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from perceptron_lab.data.names import listing, quote
from perceptron_lab.explain.formulas import enough_digits
from perceptron_lab.explain.numbers import counted, number, percent
from perceptron_lab.explain.verdict import verdict
from perceptron_lab.fit import Fit
from perceptron_lab.geometry.inequalities import Budget
from perceptron_lab.learning.epochs import Ending
from perceptron_lab.learning.sums import ROUNDING
from perceptron_lab.owndata.results import (
    baseline,
    is_separable,
    kept_weights,
    on_the_test,
    remarks,
)
from perceptron_lab.tables import Examples, Table


def reading(table: Table, examples: Examples) -> Iterator[str]:
    """What was understood."""
    header = "under a header" if table.has_header else "with no header"
    yield f"Read {counted(table.rows, 'row')} and {len(table.columns):,} columns, {header}."
    yield from table.notes
    label = "one-hot" if examples.choices.one_hot else quote(str(examples.choices.label))
    yield f"Label: {label}, with {listing(examples.classes)}."
    yield f"{counted(len(examples.features), 'input')}: {listing(examples.features)}."


def caveats(examples: Examples, fit: Fit) -> Iterator[str]:
    """All that changes what the scores mean."""
    for remark in remarks(examples, fit):
        other = remark.alternative
        yield f"{remark.text} To {other.action}, {other.option}." if other else remark.text


def results(examples: Examples, fit: Fit) -> Iterator[str]:
    commonest, share = baseline(fit)
    epochs = counted(max(run.epochs for run in fit.runs), "epoch")
    yield f"Trained for {epochs}, and kept the {kept_weights(fit)} weights."
    for name, scores in (("Training", fit.train_scores), ("Test", fit.test_scores)):
        if scores:
            rows = counted(int(scores.counts.sum()), "row")
            yield f"{name} accuracy: {percent(scores.accuracy)} of {rows}"
    yield f"Always guessing {quote(commonest)}: {percent(share)}"
    yield from caveats(examples, fit)

    classes = [quote(name) for name in fit.data.classes]
    which = "Test" if fit.test_scores else "Training"
    yield f"\n{which} rows, with a line for each true class and a column for each predicted one:"
    counts = ([f"{count:,}" for count in row] for row in fit.scores.counts)
    yield from _grid([["", *classes], *([c, *row] for c, row in zip(classes, counts, strict=True))])

    yield "\nWeights, in the data's own units:"
    names = [*map(quote, fit.data.columns), "bias"]
    digits = enough_digits(fit)
    weights = [[number(w, digits) for w in neuron] for neuron in fit.model.values]
    head = ["", *classes[-len(weights) :]]
    yield from _grid([head, *zip(names, *weights, strict=True)])
    if len(weights) == 1:
        sign, level = "≥" if fit.params.ties == "positive" else ">", fit.params.boundary
        yield f"It answers {classes[1]} where the weighted sum plus the bias is {sign} {level:g}."


def verdicts(fit: Fit, budget: Budget) -> Iterator[str]:
    """Each may take a while, so each is given as soon as it is known."""
    for part in fit.parts:
        said, name = verdict(part, budget=budget), quote(part.data.classes[1])
        whose = f"{name} against the rest: " if len(fit.runs) > 1 else ""
        yield f"{whose}{said.headline} {said.detail}"


def as_json(table: Table, examples: Examples, fit: Fit, budget: Budget) -> dict[str, Any]:
    """docs/files.md describes the fields."""
    separable = {part.data.classes[1]: is_separable(part, budget) for part in fit.parts}
    answers = set(separable.values())
    return {
        "rows_used": len(examples.y),
        "rows_dropped": examples.rows_dropped,
        "train_rows": len(fit.data.train),
        "test_rows": len(fit.data.test),
        "label": examples.choices.label,
        "other_label": examples.other_label,
        "features": examples.features,
        "classes": examples.classes,
        "left_out": {out.column: out.explanation for out in examples.left_out},
        "caveats": list(caveats(examples, fit)),
        "notes": [*table.notes, *examples.notes, *(each.text for each in on_the_test(fit))],
        "separable": False if False in answers else None if None in answers else True,
        "separable_by_class": separable,
        "converged": all(run.ending is Ending.CLEAN for run in fit.runs),
        "epochs": max(run.epochs for run in fit.runs),
        "kept": kept_weights(fit),
        "train_accuracy": fit.train_scores.accuracy,
        "test_accuracy": fit.test_scores and fit.test_scores.accuracy,
        "baseline_accuracy": baseline(fit)[1],
        "confusion": fit.scores.counts.tolist(),
        "weights": fit.model.coef_.tolist(),
        "bias": _biases(fit),
    }


def _biases(fit: Fit) -> list[float]:
    """A gate often ends with a row exactly on the boundary, where the reader's floating point could
    put it on either side. The bias then moves by a rounding error to the side that the model takes.
    """
    model, rows = fit.model, fit.data.train
    if len(fit.runs) > 1 or (scores := fit.run.kept.scores(rows.inputs)).all():
        return [float(bias) for bias in model.intercept_]
    (weights,), (bias,) = model.coef_, model.intercept_
    error = ROUNDING * ((np.abs(rows.X[scores == 0]) @ np.abs(weights)).max() + abs(bias))
    return [float(bias + error if fit.params.ties == "positive" else bias - error)]


def _grid(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        yield "  ".join(["", name.ljust(first), *map(str.rjust, cells, widths)])

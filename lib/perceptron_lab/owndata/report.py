"""A fit to a table, in words and as JSON, for the command line."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from perceptron_lab.data.names import listing, quote
from perceptron_lab.explain.formulas import enough_digits
from perceptron_lab.explain.numbers import counted, number, percent
from perceptron_lab.explain.verdict import verdict
from perceptron_lab.fit import Fit
from perceptron_lab.geometry.inequalities import Budget
from perceptron_lab.learning.epochs import Ending
from perceptron_lab.owndata.results import baseline, is_separable, kept_weights, notes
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
    for caveat in examples.caveats:
        other = caveat.instead and caveat.instead.label
        yield f"{caveat.text} To learn that, add {_label_option(other)}." if other else caveat.text
    yield from notes(fit)


def results(examples: Examples, fit: Fit) -> Iterator[str]:
    commonest, share = baseline(fit)
    epochs = counted(max(run.epochs for run in fit.runs), "epoch")
    yield f"Trained for {epochs}, and kept the {kept_weights(fit)} weights."
    for name, scores in (("Training", fit.train_scores), ("Test", fit.test_scores)):
        if scores:
            yield f"{name} accuracy: {percent(scores.accuracy)} of {scores.counts.sum():,} rows"
    yield f"Always guessing {quote(commonest)}: {percent(share)}"
    yield from caveats(examples, fit)

    classes = [quote(name) for name in fit.data.classes]
    yield f"\n{'Test' if fit.test_scores else 'Training'} rows, true down and predicted across:"
    counts = ([f"{count:,}" for count in row] for row in fit.scores.counts)
    yield from _grid([["", *classes], *([c, *row] for c, row in zip(classes, counts, strict=True))])

    yield "\nWeights, in the data's own units:"
    names = [*map(quote, fit.data.columns), "bias"]
    digits = enough_digits(fit)
    weights = [[number(w, digits) for w in neuron] for neuron in fit.model.values]
    head = ["", *classes[-len(weights) :]]
    yield from _grid([head, *zip(names, *weights, strict=True)])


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
        "notes": [*table.notes, *examples.notes, *notes(fit)],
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
        "bias": fit.model.intercept_.tolist(),
    }


def _label_option(name: str) -> str:
    """Double quotes work in every shell. A name that would need more is left to the user."""
    if re.fullmatch(r"\w+", name):
        return f"--label {name}"
    return f'--label "{name}"' if re.fullmatch(r"\w[\w .,()?/-]*", name) else "--label and its name"


def _grid(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        yield "  ".join(["", name.ljust(first), *map(str.rjust, cells, widths)])

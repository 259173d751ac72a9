"""A study in words and as JSON, for the command line."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from perceptron_lab.learning import Ending
from perceptron_lab.owndata.study import Study, is_separable
from perceptron_lab.tables import Examples, Table
from perceptron_lab.tables.table import listing, quote
from perceptron_lab.verdict import verdict
from perceptron_lab.wording import counted, number, percent


def reading(table: Table, examples: Examples) -> Iterator[str]:
    """What was understood."""
    header = "under a header" if table.has_header else "with no header"
    yield f"Read {counted(table.rows, 'row')} and {len(table.columns):,} columns, {header}."
    yield from table.notes
    label = "one-hot" if examples.choices.one_hot else quote(str(examples.choices.label))
    yield f"Label: {label}, with {listing(examples.classes)}."
    yield f"{counted(len(examples.features), 'input')}: {listing(examples.features)}."


def caveats(study: Study) -> Iterator[str]:
    """All that changes what the scores mean."""
    for caveat in study.split.examples.caveats:
        other = caveat.instead and caveat.instead.label
        yield f"{caveat.text} To learn that, add {_label_option(other)}." if other else caveat.text
    yield from study.notes


def results(study: Study) -> Iterator[str]:
    rows, (commonest, share) = study.split.rows, study.baseline
    epochs = counted(max(trial.run.epochs for trial in study.trials), "epoch")
    yield f"Trained for {epochs}, and kept the {study.kept} weights."
    for name, scores in (("Training", study.train_scores), ("Test", study.test_scores)):
        if scores:
            yield f"{name} accuracy: {percent(scores.accuracy)} of {scores.counts.sum():,} rows"
    yield f"Always guessing {quote(commonest)}: {percent(share)}"
    yield from caveats(study)

    classes = [quote(name) for name in rows.classes]
    yield f"\n{'Test' if study.test_scores else 'Training'} rows, true down and predicted across:"
    counts = ([f"{count:,}" for count in row] for row in study.scores.counts)
    yield from _grid([["", *classes], *([c, *row] for c, row in zip(classes, counts, strict=True))])

    yield "\nWeights, in the data's own units:"
    names = [*map(quote, rows.columns), "bias"]
    weights = [
        [number(w, study.digits) for w in trial.values_in_data_units] for trial in study.trials
    ]
    head = ["", *classes[-len(weights) :]]
    yield from _grid([head, *zip(names, *weights, strict=True)])


def verdicts(study: Study) -> Iterator[str]:
    """Each may take a while, so each is given as soon as it is known."""
    for trial in study.trials:
        said, name = verdict(trial), quote(trial.data.classes[1])
        whose = f"{name} against the rest: " * (len(study.trials) > 1)
        yield f"{whose}{said.headline} {said.detail}"


def as_json(table: Table, study: Study) -> dict[str, Any]:
    """docs/files.md describes the fields."""
    examples, rows, trials = study.split.examples, study.split.rows, study.trials
    separable = {trial.data.classes[1]: is_separable(trial) for trial in trials}
    answers = set(separable.values())
    return {
        "rows_used": len(examples.y),
        "rows_dropped": examples.rows_dropped,
        "train_rows": len(rows.train_y),
        "test_rows": len(rows.test_y),
        "label": examples.choices.label,
        "other_label": examples.other_label,
        "features": examples.features,
        "classes": examples.classes,
        "left_out": {out.column: out.explanation for out in examples.left_out},
        "caveats": list(caveats(study)),
        "notes": [*table.notes, *examples.notes, *study.notes],
        "separable": False if False in answers else None if None in answers else True,
        "separable_by_class": separable,
        "converged": all(trial.run.ending is Ending.CLEAN for trial in trials),
        "epochs": max(trial.run.epochs for trial in trials),
        "kept": study.kept,
        "train_accuracy": study.train_scores.accuracy,
        "test_accuracy": study.test_scores and study.test_scores.accuracy,
        "baseline_accuracy": study.baseline[1],
        "confusion": study.scores.counts.tolist(),
        "weights": study.model.coef_.tolist(),
        "bias": study.model.intercept_.tolist(),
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

"""Tables for a spreadsheet: every step of a run, and its curves."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from perceptron_lab.arrays import Floats
from perceptron_lab.fit import Fit, count_wrong

MOST_STEPS = 20_000
MOST_CELLS = 500_000

_SIGN = re.compile(r"[=+\-@]")
# Where lists are written with semicolons, a spreadsheet starts a new cell after each.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+\-@])""")
_AMOUNT = re.compile(r"[+-][$€£]?[\d.,]*\d\.?([eE][+-]?\d+)?%?")

Cell = str | float
Columns = list[tuple[str, Sequence[Cell]]]


@dataclass(frozen=True)
class Sheet:
    """A CSV file that is written only when asked for. Its name, too, says what it leaves out."""

    name: str
    left_out: str
    write: Callable[[], bytes]


def steps_sheet(whole: Fit) -> Sheet:
    """One line a visit, from the start: what the neuron saw, answered and became."""
    fits = whole.parts
    width = 3 * len(fits[0].data.names) + 10
    most = max(1, min(MOST_STEPS, MOST_CELLS // width) // len(fits))
    made = sum(fit.run.visits for fit in fits)
    kept = sum(min(most, fit.run.visits) for fit in fits)

    def write() -> bytes:
        return _stacked(fits, lambda fit: _steps(fit, most))

    if kept == made:
        return Sheet("steps.csv", "", write)
    each = " of each neuron" if len(fits) > 1 else ""
    left_out = f"It holds the first {most:,} rows{each}, and leaves out {made - kept:,}."
    return Sheet(f"steps-first-{kept}-of-{made}.csv", left_out, write)


def curves_sheet(whole: Fit) -> Sheet:
    """One line a recorded epoch; epoch 0 is the start."""
    fits = whole.parts
    stride = max(int(fit.run.recorded_epochs[1]) for fit in fits)
    weights = sum(fit.run.recorded.state[:, 0].size for fit in fits) <= MOST_CELLS
    name, left_out = "curves", []
    if stride > 1:
        name += f"-one-epoch-in-{stride}"
        left_out.append(f"It holds one epoch in {stride:,}, and the last.")
    if not weights:
        name += "-without-weights"
        left_out.append("It leaves out the weights, which are too many.")
    return Sheet(
        f"{name}.csv",
        " ".join(left_out),
        lambda: _stacked(fits, lambda fit: _curves(fit, weights)),
    )


def to_csv(rows: Iterable[Iterable[Cell]]) -> bytes:
    """The byte-order mark tells Excel that the text is UTF-8."""
    file = io.BytesIO()
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    text.flush()
    return file.getvalue()


def inert(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula.

    >>> inert("=1+1"), inert("-1"), inert("a;@b")
    ("'=1+1", '-1', "a;'@b")
    """
    if not _SIGN.search(text) or _AMOUNT.fullmatch(text):
        return text
    return _FORMULA.sub(r"\1'", text)


def _stacked(fits: Sequence[Fit], columns_of: Callable[[Fit], Columns]) -> bytes:
    """One neuron's lines after another's. Where there are several, each line names its neuron."""

    def rows() -> Iterator[Sequence[Cell]]:
        for fit in fits:
            head, cells = zip(*columns_of(fit), strict=True)
            neuron = [fit.data.classes[1]] if len(fits) > 1 else []
            if fit is fits[0]:
                yield ["neuron"] * len(neuron) + list(head)
            yield from ((*neuron, *row) for row in zip(*cells, strict=True))

    return to_csv(rows())


def _steps(fit: Fit, most: int) -> Columns:
    steps, data = fit.steps(0, most), fit.data
    visits, positive = np.arange(len(steps.rows)), data.train.positive[steps.rows].tolist()
    after = steps.neurons.values[1:]
    inputs = zip(data.names, data.train.inputs[steps.rows].T, strict=True)
    scaled = " (standardised)" if data.encoding.rescales else ""
    return [
        ("step", (visits + 1).tolist()),
        ("epoch", (visits // len(data.train) + 1).tolist()),
        ("training row", (steps.rows + 1).tolist()),
        *((f"input {name}{scaled}", _tidy(values)) for name, values in inputs),
        ("class", [fit.data.classes[side] for side in positive]),
        ("target", [fit.params.target_pair[side] for side in positive]),
        ("z", _tidy(steps.z)),
        ("output", _tidy(steps.outputs)),
        ("error", _tidy(steps.errors)),
        # A pencil needs the weights that go with the inputs as the neuron saw them.
        *(_weights(fit, after, scaled) if scaled else []),
        *_weights(fit, data.encoding.in_data_units(after)),
    ]


def _curves(fit: Fit, weights: bool) -> Columns:
    run, data = fit.run, fit.data
    wrong = [count_wrong(run.recorded[k], data.train) for k in range(len(run.recorded_epochs))]
    return [
        ("epoch", run.recorded_epochs.tolist()),
        ("updates in the epoch", np.append(0, run.updates)[run.recorded_epochs].tolist()),
        ("training rows wrong after it", wrong),
        ("training MSE", _tidy(fit.train_mse)),
        *([] if fit.test_mse is None else [("test MSE", _tidy(fit.test_mse))]),
        *(_weights(fit, data.encoding.in_data_units(run.recorded.values)) if weights else []),
    ]


def _weights(fit: Fit, values: Floats, suffix: str = "") -> Columns:
    names = [*(f"weight {name}" for name in fit.data.names), "bias"]
    return [(name + suffix, _tidy(column)) for name, column in zip(names, values.T, strict=True)]


def _tidy(values: Floats) -> list[float]:
    """0.3 where floating point holds 0.30000000000000004."""
    return [float(f"{value + 0.0:.14g}") for value in values.tolist()]

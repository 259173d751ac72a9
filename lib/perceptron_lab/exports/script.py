"""A standalone NumPy script that repeats a run. It holds only the parts that the run used.

A user's text enters it only inside a list, which Python writes with its quotes and escapes.
"""

import inspect
import io
import textwrap
from collections.abc import Callable

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from perceptron_lab.arrays import Floats
from perceptron_lab.data.dataset import Dataset
from perceptron_lab.data.encoding import EXTRAS
from perceptron_lab.fit import Fit
from perceptron_lab.learning.epochs import Ending
from perceptron_lab.learning.hyperparameters import TIE_SIDES
from perceptron_lab.learning.rules import RULES
from perceptron_lab.learning.sums import EQUAL, ROUNDING
from perceptron_lab.learning.trainer import GROWTH, batches_of, pocket_every

DATA_FILE = "perceptron_data.npz"
MOST_INLINE = 15_000  # cells; more would swamp a notebook


def needs_data_file(data: Dataset) -> bool:
    return data.train.X.size + data.test.X.size > MOST_INLINE


def data_file(data: Dataset) -> bytes:
    """The rows of a large table, split and ordered as they were in the run."""
    file = io.BytesIO()
    np.savez(file, X=data.train.X, y=data.train.y, X_test=data.test.X, y_test=data.test.y)
    return file.getvalue()


def script(fit: Fit) -> str:
    """The rule and the activation go in as the very source that the library runs."""
    data, params = fit.data, fit.params
    rule, kind = RULES[params.rule], params.kind
    has_slope = "slope" in rule.function.__code__.co_names
    functions: list[Callable[..., float]] = [
        kind.function,
        *([kind.derivative] if has_slope else []),
        rule.function,
    ]
    # Of several neurons, those that got every row right may have kept their last weights.
    keeps = {run.params.keep for run in fit.runs}
    ran_out = (run.epochs for run in fit.runs if run.ending is Ending.OUT_OF_EPOCHS)

    templates = Environment(
        loader=PackageLoader(__package__, "."),
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
    )
    templates.filters.update(array=_array, table=lambda rows: np.column_stack([rows.X, rows.y]))
    templates.globals.update(ROUNDING=ROUNDING, EQUAL=EQUAL, GROWTH=GROWTH)
    return templates.get_template("script.py.jinja").render(
        data=data,
        runs=fit.runs,
        params=params,
        rule=rule,
        kind=kind,
        functions=[inspect.getsource(function) for function in functions],
        has_slope=has_slope,
        argmax=params.multiclass == "argmax",
        batches=batches_of(params, len(data.train)),
        epochs=max(ran_out, default=params.epochs),
        keep=min(keeps - {"last"}, default="last"),
        last_if_right=len(keeps) > 1,
        look_every=pocket_every(len(data.train)),
        tie_side=int(TIE_SIDES[params.ties]),
        start=fit.runs[0].recorded[0].values,
        extras=[_extra(name) for name in data.encoding.extras],
        data_file=needs_data_file(data) and DATA_FILE,
    )


def _array(values: Floats) -> str:
    """With every digit, and with no line break inside a short row."""
    if values.ndim == 1 and not values.any():
        return f"np.zeros({len(values)})"

    def row(cells: Floats) -> str:
        return ",".join(repr(cell).removesuffix(".0") for cell in cells.tolist())

    if values.ndim == 1:
        text = row(values).replace(",", ", ")
    else:
        text = ", ".join(f"[{row(cells)}]" for cells in values)
    if len(text) > 70:
        lines = textwrap.wrap(text, 92, break_long_words=False, break_on_hyphens=False)
        text = "".join(f"\n    {line}" for line in lines) + ",\n"
    return f"np.array([{text}], dtype=float)"


def _extra(name: str) -> str:
    def factor(function: Callable[[Floats], Floats], column: str) -> list[str]:
        if function is np.ones_like:
            return []
        return [column if function is np.positive else f"np.{function.__name__}({column})"]

    extra = EXTRAS[name]
    return " * ".join(factor(extra.of_first, "X[:, 0]") + factor(extra.of_second, "X[:, 1]"))

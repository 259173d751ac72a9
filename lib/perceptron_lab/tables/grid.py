"""What all formats have in common: a grid of cells, not yet understood."""

from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from perceptron_lab.arrays import Bools
from perceptron_lab.data.names import listing, plain, quote
from perceptron_lab.tables.cells import read_column
from perceptron_lab.tables.layout import Row, filled
from perceptron_lab.tables.table import Limits, Table, TableError

if TYPE_CHECKING:
    import pandas as pd

SUMMARY_WORDS = {"total", "totals", "grand total", "sum", "mean", "average"}
THREADS_FROM = 20_000  # rows


@dataclass(frozen=True)
class Options:
    """The arguments of `read_table`."""

    header: bool | None
    sheet: str | None
    separator: str | None
    decimal: str | None
    as_written: bool
    limits: Limits


@dataclass(frozen=True)
class Grid:
    header: Row | None
    cells: pa.Table  # the rows of data, as text; a column of plain numbers may be parsed already
    decimal: str | None  # the mark that was chosen, or that the first rows prove
    notes: tuple[str, ...]
    lines: Sequence[int]  # where each row is in the file; needed only for `as_written`
    sheets: tuple[str, ...] = ()


def cells_of(columns: Iterable[Sequence[object]]) -> pa.Table:
    """For formats that store values, and not text."""

    def cells(column: Sequence[object]) -> pa.Array:
        if all(type(cell) in (float, int) or cell == "" for cell in column):
            return pa.array([None if cell == "" else cell for cell in column], "float64")
        return pa.array(map(_beyond_doubt, column), "string")

    return pa.table({str(j): cells(column) for j, column in enumerate(columns)})


def as_text(cell: object) -> str:
    """
    >>> as_text(2.0), as_text(True), as_text(None)
    ('2', 'TRUE', '')
    """
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return "" if cell is None else str(cell)


def _beyond_doubt(cell: object) -> str:
    """Among text, a stored 1.234 is written 1.2340, which cannot pass for a thousand and more."""
    text = as_text(cell)
    return text + "0" if isinstance(cell, float) and text[-4:-3] == "." else text


def to_table(grid: Grid, options: Options) -> Table:
    cells, notes = grid.cells, list(grid.notes)
    used = ~_blank_rows(cells)
    if not used.any():
        raise TableError("The table has no rows of data.")
    cells = cells if used.all() else cells.filter(used)
    if summary := _summary_word(cells):
        cells = cells.slice(0, cells.num_rows - 1)
        notes.append(f"Skipped the last row, {quote(summary)}, which is a total of the others.")

    header = [" ".join(name.split()) for name in grid.header or []]
    header += [""] * (cells.num_columns - len(header))
    # Margins and trailing separators leave columns with neither a name nor a value.
    kept = [j for j, name in enumerate(header) if name or not _blank(cells.column(j)).all()]
    options.limits.check(rows=cells.num_rows, columns=len(kept))
    names = [header[j] or f"column {number}" for number, j in enumerate(kept, start=1)]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise TableError(f"Duplicate column names: {listing(repeated)}. Give each its own name.")

    cells = cells.select(kept)
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        each = pool.map if cells.num_rows >= THREADS_FROM else map
        read = list(each(partial(read_column, decimal=grid.decimal), names, cells.columns))
    return Table(
        tuple(column for column, _ in read),
        grid.header is not None,
        (*notes, *(note for _, note in read if note)),
        grid.sheets,
        _written(cells, names, np.asarray(grid.lines)[used]) if options.as_written else None,
    )


def _written(cells: pa.Table, names: list[str], lines: Iterable[int]) -> "pd.DataFrame":
    import pandas as pd

    texts = {
        name: column.to_pandas() if column.type == pa.string() else map(as_text, column.to_pylist())
        for name, column in zip(names, cells.columns, strict=True)
    }
    frame = pd.DataFrame({name: pd.Series(text, dtype="str") for name, text in texts.items()})
    return frame.set_axis(pd.Index(list(lines)[: len(frame)], name="line"))


def _summary_word(cells: pa.Table) -> str | None:
    """The heading of a last row that sums up. A class named "Average" occurs above it too."""
    last = [as_text(column[-1].as_py()) for column in cells.columns]
    word = filled(last)[0]
    if cells.num_rows < 3 or cells.num_columns < 2 or plain(word) not in SUMMARY_WORDS:
        return None
    return None if word in cells.column(last.index(word))[:-1].unique().to_pylist() else word


def _blank(column: pa.ChunkedArray) -> Bools:
    if column.type == pa.float64():
        empty = column.is_null()
    else:
        empty = pc.invert(pc.match_substring_regex(column, r"[^\s\pZ]"))
    return np.asarray(empty) if pc.any(empty).as_py() else np.zeros(len(column), dtype=bool)


def _blank_rows(cells: pa.Table) -> Bools:
    is_blank = np.ones(cells.num_rows, dtype=bool)
    for column in cells.columns:
        if is_blank.any():
            is_blank &= _blank(column)
    return is_blank

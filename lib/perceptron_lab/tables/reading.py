"""The ways to get a `Table`. Each imports what it needs when called, so start-up stays quick."""

from pathlib import Path
from typing import Literal

import numpy as np

from perceptron_lab.data.names import quote
from perceptron_lab.tables.table import NO_LIMITS, Column, Limits, Table, TableError, find

BUNDLED = {"iris": "load_iris", "wine": "load_wine", "breast cancer": "load_breast_cancer"}


def read_table(
    source: bytes | str | Path,
    *,
    header: bool | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: Literal[".", ","] | None = None,
    as_written: bool = False,
    limits: Limits = NO_LIMITS,
) -> Table:
    """Read an upload (bytes), pasted text (str) or a file (Path). Nothing is written to disk.

    The content decides how it is read, never the name. An option left at None is guessed.
    `as_written` fills `Table.written`, which takes more time and memory.
    """
    import pyarrow

    from perceptron_lab.tables.formats import read_grid
    from perceptron_lab.tables.grid import Options, to_table

    options = Options(header, sheet, separator, decimal, as_written, limits)
    try:
        return to_table(read_grid(_content(source, limits), options), options)
    finally:  # Arrow would hold on to twice the file's size, for a next time
        pyarrow.default_memory_pool().release_unused()


def bundled_table(name: str) -> Table:
    """One of scikit-learn's tables, by its name in `BUNDLED`."""
    from sklearn import datasets

    loader = list(BUNDLED.values())[find(name, list(BUNDLED), "table")]
    data = getattr(datasets, loader)()
    inputs = [Column(str(name), data.data[:, j]) for j, name in enumerate(data.feature_names)]
    label = Column("class", data.target.astype(np.float64), tuple(map(str, data.target_names)))
    return Table((*inputs, label), has_header=True)


def _content(source: bytes | str | Path, limits: Limits) -> bytes | str:
    if not isinstance(source, Path):
        return source
    try:
        limits.check(size=source.stat().st_size)
        return source.read_bytes()
    except OSError as error:
        raise TableError(f"Cannot read {quote(source.name)}: {error.strerror}.") from error

"""What a file holds once it is read, and how large it may be."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from perceptron_lab.arrays import Bools, Floats
from perceptron_lab.data.names import listing, plain, quote, squeezed

if TYPE_CHECKING:
    import pandas as pd

TRUTH = ("false", "true")


class TableError(ValueError):
    """The data cannot be used. The message is plain text for the user, and names the cause."""


@dataclass(frozen=True)
class Limits:
    megabytes: float = math.inf
    rows: float = math.inf
    columns: float = 100_000  # each costs time and memory, however few the rows
    cells: float = math.inf

    def check(self, *, size: int = 0, rows: int = 0, columns: int = 0) -> None:
        if size > self.megabytes * 2**20:
            raise TableError(f"The file is larger than the limit of {self.megabytes:,} MB.")
        if rows > self.rows:
            raise TableError(f"The table has more than the limit of {self.rows:,} rows.")
        if columns > self.columns:
            raise TableError(f"The table has more than the limit of {self.columns:,} columns.")
        if rows * columns > self.cells:
            raise TableError(f"The table has more than the limit of {self.cells:,} cells.")


NO_LIMITS = Limits()
PAGE_LIMITS = Limits(megabytes=50, rows=500_000, columns=1_000, cells=10_000_000)


@dataclass(frozen=True, eq=False)
class Column:
    """Numbers, with NaN for a gap. In a column of words they are positions in `categories`."""

    name: str
    values: Floats
    categories: tuple[str, ...] = ()
    unit: str = ""  # what stood after the numbers, such as "mm"
    percentages: Bools | None = None  # the rows whose text was like "39%", and is now 0.39

    def __post_init__(self) -> None:
        self.values.flags.writeable = False

    @property
    def is_text(self) -> bool:
        """False and true are words, but they count as the numbers 0 and 1."""
        return bool(self.categories) and tuple(map(plain, self.categories[:3])) != TRUTH

    @cached_property
    def gaps(self) -> Bools:
        return np.isnan(self.values)

    def has_at_most(self, count: int) -> bool:
        """Whether so few values occur. The first rows often say no, and spare a long sort."""
        return self._first_distinct <= count and len(self.distinct) <= count

    @cached_property
    def _first_distinct(self) -> int:
        return len(set(self.values[:200][~self.gaps[:200]].tolist()))

    @cached_property
    def distinct(self) -> Floats:
        """The values that occur, in rising order."""
        return np.unique(self.values[~self.gaps])

    def spell(self, value: float) -> str:
        """One of the values, as a person would write it."""
        if math.isnan(value):
            return ""
        return self.categories[int(value)] if self.categories else str(value + 0).removesuffix(".0")


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    has_header: bool
    notes: tuple[str, ...] = ()  # remarks on how it was read, in sentences for the user
    sheets: tuple[str, ...] = ()  # a workbook's sheets, the one that was read first
    # With `as_written=True`: the cells as text, and as the index each row's line in the file.
    written: "pd.DataFrame | None" = None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def rows(self) -> int:
        return len(self.columns[0].values)

    def column(self, name: str) -> Column:
        return self.columns[find(name, self.names, "column")]

    def preview(self, rows: int = 10, columns: int | None = None) -> dict[str, list[str]]:
        return {c.name: [*map(c.spell, c.values[:rows])] for c in self.columns[:columns]}


def find(wanted: str, names: Sequence[str], kind: str) -> int:
    """The position of the name that the user means, whatever its case and spacing."""
    if wanted in names:
        return names.index(wanted)
    matches = [i for i, name in enumerate(names) if squeezed(name) == squeezed(wanted)]
    if len(matches) != 1:
        problem = "More than one" if matches else "No"
        raise TableError(f"{problem} {kind} matches {quote(wanted)}. Choose from {listing(names)}.")
    return matches[0]

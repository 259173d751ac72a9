"""A saved model's answers for the rows of a table."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from perceptron_lab.arrays import Floats, Ints
from perceptron_lab.data.confusion import Confusion
from perceptron_lab.learning.model import Model
from perceptron_lab.tables import Column, Table, TableError
from perceptron_lab.tables.table import listing, plain, quote

NONE = -1  # for a row with a gap
CELLS_AT_ONCE = 2**20


@dataclass(frozen=True, eq=False)
class Answers:
    model: Model
    predicted: Ints  # one a row of the table: a position in the model's classes, or NONE
    true: Ints | None  # the same, if the table has the model's label
    notes: tuple[str, ...]

    @classmethod
    def of(cls, model: Model, table: Table) -> Self:
        """Inputs are found by name, in any order."""
        sources = [_source(table, name) for name in model.features]
        predicted = np.full(table.rows, NONE)
        size = max(1, CELLS_AT_ONCE // (len(sources) + len(model.classes)))
        for first in range(0, table.rows, size):
            block = slice(first, first + size)
            X = np.column_stack([_values(column, value, block) for column, value in sources])
            whole = ~np.isnan(X).any(axis=1)
            try:
                predicted[block][whole] = model.winners(X[whole])
            except ValueError as error:
                raise TableError("An input is infinite, or so large that sums overflow.") from error
        notes = list(_unknown_values(sources))
        if gaps := int((predicted == NONE).sum()):
            notes.append(f"No answer for {gaps:,} of {table.rows:,} rows: an input has a gap.")
        return cls(model, predicted, _true_classes(model, table), tuple(notes))

    @property
    def classes(self) -> list[str]:
        return [str(name) for name in self.model.classes]

    @property
    def scores(self) -> Confusion | None:
        """Over the rows that have both an answer and one of the model's classes."""
        if self.true is None or not (both := (self.true != NONE) & (self.predicted != NONE)).any():
            return None
        return Confusion.of(self.true[both], self.predicted[both], len(self.classes))

    def lines(self) -> Iterator[tuple[int | str, ...]]:
        """A heading, and then each row's number and answer."""
        names = [*self.classes, ""]  # NONE picks the last
        yield "data row", "predicted"
        yield from ((row, names[k]) for row, k in enumerate(self.predicted.tolist(), start=1))


def _source(table: Table, feature: str) -> tuple[Column, str | None]:
    """The column behind an input; and for an encoded one, "island = Dream", the value."""
    if feature not in table.names:
        for column in table.columns:
            if column.categories and feature.lower().startswith(f"{column.name} = ".lower()):
                return column, plain(feature[len(column.name) + 3 :])
    column = table.column(feature)
    if column.is_text:
        raise TableError(f"The model needs numbers in {quote(column.name)}, but it holds text.")
    return column, None


def _values(column: Column, value: str | None, rows: slice) -> Floats:
    if value is None:
        return column.values[rows]
    matching = [k for k, name in enumerate(column.categories) if plain(name) == value]
    return np.where(column.gaps[rows], np.nan, np.isin(column.values[rows], matching))


def _unknown_values(sources: list[tuple[Column, str | None]]) -> Iterator[str]:
    for column in dict.fromkeys(column for column, value in sources if value is not None):
        known = {value for source, value in sources if source is column}
        others = [name for name in column.categories if plain(name) not in known]
        if len(others) > (len(known) == 1):  # of two values, one never had an input of its own
            yield f"In {quote(column.name)}, the model cannot tell apart {listing(others, 5)}."


def _true_classes(model: Model, table: Table) -> Ints | None:
    if model.label is None:
        return None
    try:
        column = table.column(model.label.column)
    except TableError:
        return None
    if model.label.threshold is not None:
        reached = column.values >= model.label.threshold
        return None if column.is_text else np.where(column.gaps, NONE, reached)
    positions = {plain(str(name)): k for k, name in enumerate(model.classes)}
    # Against "not setosa", every other value is negative. Otherwise it is no class of the model's.
    other = 0 if model.classes[0] == f"not {model.classes[1]}" else NONE
    found = [positions.get(plain(column.spell(value)), other) for value in column.distinct]
    return np.array([*found, NONE])[np.searchsorted(column.distinct, column.values)]

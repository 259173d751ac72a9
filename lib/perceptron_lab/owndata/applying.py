"""A saved model's answers for the rows of a table."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from perceptron_lab.arrays import Floats, Ints
from perceptron_lab.data.confusion import Confusion
from perceptron_lab.data.names import listing
from perceptron_lab.learning.model import NONE, Model
from perceptron_lab.owndata.matching import Matching
from perceptron_lab.tables import Table, TableError

CELLS_AT_ONCE = 2**20


@dataclass(frozen=True, eq=False)
class Answers:
    model: Model
    table: Table
    predicted: Ints  # one a row of the table: a position in the model's classes, or NONE
    true: Ints | None  # the same, if the table has the model's label
    notes: tuple[str, ...]  # whatever was guessed, or not recognised

    @classmethod
    def of(cls, model: Model, table: Table) -> Self:
        """Inputs are found by name, in any order. Read the table with `as_written=True`."""
        matching = Matching(model, table)
        sources = matching.inputs()
        predicted = np.full(table.rows, NONE)
        size = max(1, CELLS_AT_ONCE // (len(model.features) + len(model.classes)))
        for first in range(0, table.rows, size):
            block = slice(first, first + size)
            X: Floats = np.empty((len(predicted[block]), len(model.features)))
            for source in sources:
                X[:, source.inputs] = source.rows(block)
            whole = ~np.isnan(X).any(axis=1)
            try:
                predicted[block][whole] = model.winners(X[whole])
            except ValueError as error:
                raise TableError("An input is infinite, or so large that sums overflow.") from error
        if lacking := int((predicted == NONE).sum()):
            names = listing([source.name for source in sources if source.has_gaps], 5)
            matching.notes.append(
                f"There is no answer for {lacking:,} of {table.rows:,} rows, "
                f"because of a missing or unknown value in {names}."
            )
        true = matching.true_classes()
        return cls(model, table, predicted, true, tuple(matching.notes))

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
        """A heading, and then each row's line in its file, its answer and all its cells.

        Where the file has an empty line so do these, so the two can be laid side by side.
        """
        table, answers = self.table, [*self.classes, ""]  # NONE picks the last
        heading = ["line", "predicted"]
        while set(heading) & set(table.names):  # as when the table is an earlier file of answers
            heading = [f"new {name}" for name in heading]
        yield (*heading, *table.names)
        rows: Iterator[tuple[Any, ...]]
        if table.written is None:
            spelled = (map(column.spell, column.values) for column in table.columns)
            rows = zip(range(2, table.rows + 2), *spelled, strict=True)
        else:
            # pandas hands out single cells slowly, and all at once they would fill the memory.
            blocks = (table.written.iloc[k : k + 1000] for k in range(0, table.rows, 1000))
            rows = (row for block in blocks for row in block.astype(object).itertuples(name=None))
        due = 0
        for (line, *cells), answer in zip(rows, self.predicted.tolist(), strict=True):
            if due:
                yield from [()] * (line - due)
            yield (line, answers[answer], *cells)
            due = line + 1 + (0 if table.sheets else "".join(cells).count("\n"))

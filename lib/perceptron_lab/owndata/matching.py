"""Find a saved model's inputs and label in a table, and note whatever is not recognised."""

import re
from dataclasses import dataclass, field

import numpy as np

from perceptron_lab.arrays import Floats, Ints
from perceptron_lab.data.names import listing, plain, quote
from perceptron_lab.data.origin import Feed, column_number, find_feeds
from perceptron_lab.learning.model import NONE, Model
from perceptron_lab.tables import Column, Table, TableError
from perceptron_lab.tables.spelling import GAP

FAR = 6  # standard deviations from the training mean, where hardly any real value lies
OTHER_SIZE = 30  # values this many times larger or smaller than in training have another unit


@dataclass(frozen=True, eq=False)
class Source:
    """The inputs that one column gives. A text column has them once for each of its texts."""

    name: str
    inputs: list[int]
    values: Floats
    text_of_row: Ints | None = None

    def rows(self, block: slice) -> Floats:
        return self.values[block if self.text_of_row is None else self.text_of_row[block]]

    @property
    def has_gaps(self) -> bool:
        gaps = np.isnan(self.values[:, 0])
        return bool((gaps if self.text_of_row is None else gaps[self.text_of_row]).any())


@dataclass(frozen=True, eq=False)
class Matching:
    model: Model
    table: Table
    notes: list[str] = field(default_factory=list)

    def inputs(self) -> list[Source]:
        table = self.table
        if not table.has_header and all(map(column_number, table.names)):
            self._check_positions()
        try:
            feeds = find_feeds(self.model.features, table.names)
        except ValueError as error:
            hint = "" if table.has_header else " The table has no header that names them."
            raise TableError(f"{error}{hint}") from error
        return [self._encoded(feed) if feed.values else self._numbers(feed) for feed in feeds]

    def true_classes(self) -> Ints | None:
        """Each row's position in the model's classes, or None if the table lacks the label."""
        model, label = self.model, self.model.label
        if label is None:
            return None
        names = [label.column]
        if label.one_hot:
            names = [str(name) for name in model.classes[int(model.is_against_rest) :]]
        try:
            columns = [self.table.column(name) for name in names]
        except TableError:
            return None

        column = columns[0]
        if label.one_hot:
            ones = np.array([column.values == 1 for column in columns])
            if model.is_against_rest:
                ones = np.array([column.values == 0, ones[0]])
            true = np.where(ones.sum(axis=0) == 1, ones.argmax(axis=0), NONE)
        elif label.threshold is not None and not column.is_text:
            values = self._as_trained(column, label.threshold, abs(label.threshold))
            true = np.where(column.gaps, NONE, values >= label.threshold)
        else:
            true = self._classes_by_name(column)
        if lacking := int((true == NONE).sum()):
            self.notes.append(
                f"The score leaves out {lacking:,} of {len(true):,} rows, "
                "whose label is missing or unknown."
            )
        return true

    def _check_positions(self) -> None:
        """Without names, a column more or fewer would move the others to the wrong inputs."""
        model, columns = self.model, self.table.columns
        numbers = {column_number(feature.partition(" = ")[0]) for feature in model.features}
        label = column_number(model.label.column) if model.label else 0
        trained = model.origin.columns or max(*numbers, label)
        if 0 in numbers or len(columns) == trained:
            return
        mismatch = (
            f"The table has no header, and its number of columns is {len(columns):,}. "
            f"The model expects {trained:,}."
        )
        if len(columns) < trained:  # safe only if nothing but the inputs is left
            fits = numbers == set(range(1, len(columns) + 1)) and not self._ends_in_label()
        else:
            fits = model.origin.columns is None
        if not fits:
            names = listing([f"column {number}" for number in sorted(numbers)], 10)
            raise TableError(f"{mismatch} Add a header that shows which columns are {names}.")
        self.notes.append(f"{mismatch} Its columns are taken in order, from the first.")

    def _ends_in_label(self) -> bool:
        """Whether the last column holds only classes. In a truth table every column does."""
        classes = set(self.model.classes)
        like_label = [classes.issuperset(column.distinct) for column in self.table.columns]
        return like_label[-1] and not all(like_label) and not self.table.columns[-1].is_text

    def _numbers(self, feed: Feed) -> Source:
        column, encoding = self.table.columns[feed.position], self.model.encoding
        name, unit = quote(column.name), self.model.origin.units.get(feed.name, "")
        if column.is_text:
            example = quote(max(column.categories, key=lambda text: not re.search(r"\d", text)))
            raise TableError(f"The model needs numbers in {name}, but it has text like {example}.")
        if unit and column.unit and plain(unit) != plain(column.unit):
            raise TableError(
                f"The model learned {name} in {quote(unit)}, but it is in {quote(column.unit)}."
            )
        mean, scale = encoding.mean[feed.inputs[0]], encoding.scale[feed.inputs[0]]
        is_known = (mean, scale) != (0, 1)  # only standardising records how large the values were
        values = self._as_trained(column, mean, scale if is_known else np.inf)
        largest = np.abs(values[np.isfinite(values)]).max(initial=0)
        if is_known and largest:
            too_small = len(column.distinct) >= 5 and largest * OTHER_SIZE < abs(mean)
            too_large = np.nanmedian(np.abs(values)) > OTHER_SIZE * (abs(mean) + scale)
            if too_small or too_large:
                self.notes.append(
                    f"The values in {name} are far {'smaller' if too_small else 'larger'} than in "
                    f"training, where their mean was {mean:.3g}. Check their unit."
                )
        return Source(column.name, feed.inputs, values[:, np.newaxis])

    def _as_trained(self, column: Column, mean: float, spread: float) -> Floats:
        """Version 1 read the text 39% as 39, but the same cell of a workbook as 0.39.

        Its files do not say which they learned from, so 39 stays unless only 0.39 is plausible.
        """
        if column.percentages is None or not self.model.origin.old_percent:
            return column.values
        shares, back = np.unique(column.values[column.percentages], return_inverse=True)
        whole = column.values.copy()
        # 0.07 * 100 is not quite 7.
        whole[column.percentages] = np.array([float(f"{100 * x:.15g}") for x in shares])[back]
        old, new = (np.nanmedian(np.abs(values - mean)) for values in (whole, column.values))
        is_share = old > FAR * spread > new
        self.notes.append(
            f"This older model reads 50% in {quote(column.name)} as {0.5 if is_share else 50}, "
            "as it seems to have done in training."
        )
        return column.values if is_share else whole

    def _encoded(self, feed: Feed) -> Source:
        column, origin = self.table.columns[feed.position], self.model.origin
        texts, text_of_row = self._texts(column)
        values = feed.encode(texts, origin)
        if other := feed.guessed_value(texts, origin):
            self.notes.append(
                f"This older model names only {quote(feed.values[0])} of the two values in "
                f"{quote(column.name)}. {quote(other)} is taken for the other one."
            )
        if unknown := [texts[k] for k in np.flatnonzero(np.isnan(values[:, 0]))]:
            known = origin.categories.get(feed.name) or [*filter(None, [other]), *feed.values]
            self.notes.append(
                f"In {quote(column.name)}, the model does not know {listing(unknown, 5)}. "
                f"It knows {listing(known, 5)}."
            )
        gap = np.full(len(feed.inputs), np.nan)
        return Source(column.name, feed.inputs, np.vstack([values, gap]), text_of_row)

    def _classes_by_name(self, column: Column) -> Ints:
        """A class may be named by a cell's text, such as "36 months", or by its number."""
        model, (texts, text_of_row) = self.model, self._texts(column)
        classes = [str(name) for name in model.classes]
        by_text = {plain(name): name for name in classes}
        values = np.empty(len(texts) + 1)
        values[text_of_row] = (
            column.values if column.is_text else self._as_trained(column, 0, np.inf)
        )
        labels = [
            by_text.get(plain(text), text if column.is_text or np.isnan(value) else value)
            for text, value in zip(texts, values.tolist(), strict=False)
        ]
        positions = model.positions(labels)
        if unknown := [texts[k] for k in np.flatnonzero(positions == NONE)]:
            self.notes.append(
                f"The model does not know the label {listing(unknown, 5)} in "
                f"{quote(column.name)}. Its classes are {listing(classes, 5)}."
            )
        if model.is_against_rest and (rest := [texts[k] for k in np.flatnonzero(positions == 0)]):
            self.notes.append(f"These labels count as {quote(classes[0])}: {listing(rest, 5)}.")
        return np.append(positions, NONE)[text_of_row]

    def _texts(self, column: Column) -> tuple[list[str], Ints]:
        """The texts that occur in a column, and each row's position among them, or NONE.

        What was text in training can look like numbers here: "36 months", or "2" without "3+".
        """
        written = self.table.written
        if column.categories or written is None:
            texts = [f"{column.spell(value)} {column.unit}".strip() for value in column.distinct]
            return texts, np.where(column.gaps, NONE, column.distinct.searchsorted(column.values))
        cells = written[column.name]
        text_of_row, found = cells.mask(
            cells.str.strip().str.fullmatch(GAP, case=False)
        ).factorize()
        return list(found), text_of_row

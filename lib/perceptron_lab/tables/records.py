"""Split text into records of cells, and find the separator that does it best."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple, Self

from perceptron_lab.tables.layout import SAMPLE_ROWS, Row, is_blank
from perceptron_lab.tables.spelling import is_number, is_word, unit_of
from perceptron_lab.tables.table import TableError

MARKS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
# Columns lined up by eye. The first pattern lets a name hold single spaces.
RUNS = {r"\s{2,}|\t": "runs of spaces or tabs", r"\s+": "spaces"}
SPACES = RUNS | {" ": "single spaces"}
SAMPLE_BYTES = 2**20
END = "\uffff"  # a last line, which only a quote that is never closed can swallow

csv.field_size_limit(max(csv.field_size_limit(), 2**23))


class Record(NamedTuple):
    line: int  # where it starts, from 1: a quoted cell can span lines
    cells: Row


def records(data: bytes, separator: str) -> Iterator[Record]:
    lines: Iterable[str] = io.TextIOWrapper(io.BytesIO(data), "utf-8", "replace", newline="")
    if separator in RUNS:
        lines, separator = _with_tabs(lines, separator), "\t"
    reader = csv.reader(chain(lines, [END]), delimiter=separator, skipinitialspace=separator != " ")
    line = 1
    with suppress(csv.Error):  # an endless cell
        for cells in reader:
            if cells == [END]:
                return
            if cells and cells[-1].endswith(END):
                break
            yield Record(line, cells)
            line = reader.line_num + 1
    raise TableError(f"A quote is opened on line {line:,} and never closed.")


def _with_tabs(lines: Iterable[str], run: str) -> Iterator[str]:
    inside = False  # whether a quoted cell goes on from the line before
    for line in lines:
        parts = (line if inside else line.lstrip()).split('"')  # every second part is in quotes
        parts[inside::2] = [re.sub(run, "\t", part) for part in parts[inside::2]]
        inside ^= len(parts) % 2 == 0
        yield '"'.join(parts) if inside else '"'.join(parts).rstrip()


@dataclass(frozen=True)
class Shape:
    """What the rows of one file have in common."""

    width: int
    least: int  # the columns after these are empty, so a row may leave them off
    endings: frozenset[str]  # the cells of the last column
    ends_in_number: bool

    @classmethod
    def of(cls, rows: list[Row]) -> Self:
        # Titles sit at the top. A lone # starts a remark where spaces are the separator.
        lower = [r[: r.index("#", 1)] if "#" in r[1:] else r for r in rows[len(rows) // 3 :]]
        width = Counter(map(len, lower)).most_common(1)[0][0]
        full = [row for row in rows if len(row) >= width] or rows
        least = next((j for j in range(width, 1, -1) if any(r[j - 1].strip() for r in full)), 1)
        endings = frozenset(row[-1].strip() for row in lower if len(row) == width)
        numeric = not any(is_word(re.split(r"\s#", cell)[0]) for cell in endings)
        return cls(width, least, endings, numeric)

    def fit(self, row: Row) -> Row | None:
        """The row without spare separators or a remark at its end. None if it is ragged."""
        if len(row) < self.width:
            return row + [""] * (self.width - len(row)) if len(row) >= self.least else None
        if len(row) == self.width and "#" not in row[-1]:
            return row
        last, spare = row[self.width - 1], "".join(row[self.width :]).strip()
        if "#" in last and (cut := re.match(r"(.*?\S)\s+#", last)):
            # "Flat #3" is a cell. It is a remark only after what this column usually holds.
            is_value = is_number(cut[1]) if self.ends_in_number else cut[1] in self.endings
            if is_value and (self.ends_in_number or spare or "# " in last):
                return [*row[: self.width - 1], cut[1]]
        return row[: self.width] if spare[:1] in ("", "#") else None


class Sample:
    """The first records, as one separator splits them. A fault further down is left for later."""

    def __init__(self, data: bytes, separator: str) -> None:
        self.data, self.separator = data, separator
        self.records: list[Record] = []
        size = 0
        with suppress(TableError):
            for record in islice(records(data, separator), SAMPLE_ROWS):
                self.records.append(record)
                size += len("".join(record.cells))
                if size > SAMPLE_BYTES and len(self.records) > 5:
                    break
        rows = [cells for _, cells in self.records if not is_blank(cells)] or [[""]]
        self.shape = Shape.of(rows)
        self._fitting = [*filter(None, map(self.shape.fit, rows))] if self.shape.least > 1 else []
        self.share = len(self._fitting) / len(rows)  # of the rows that make a table of one width

    @cached_property
    def clean(self) -> float:
        """The share of those rows' cells that do not look wrongly cut."""
        cells = [cell for row in self._fitting[-10:] for cell in row[: self.shape.least]]
        return 1 - sum(map(_is_miscut, cells)) / len(cells) if cells else 0


def best_sample(data: bytes) -> Sample:
    """Guess the separator: the one that gives the most rows of one width, then the cleanest."""
    start = data[:SAMPLE_BYTES]

    def best(separators: Iterable[str]) -> Sample:
        samples = (Sample(data, separator) for separator in separators)
        return max(samples, key=lambda sample: (sample.share, sample.clean))

    by_mark = best([mark for mark in MARKS if mark == "," or mark.encode() in start])
    if (by_mark.share, by_mark.clean) == (1, 1):
        return by_mark
    # Spaces also occur inside cells, so they must do clearly better.
    by_space = best(SPACES)
    if _is_one_column_with_a_unit(by_space):
        better = False
    elif by_space.share == by_mark.share:
        better = by_space.clean == 1 > by_mark.clean
    else:
        as_clean = by_space.share > by_mark.share and by_space.clean >= by_mark.clean
        better = as_clean or by_space.share >= 2 * by_mark.share
    return by_space if better else by_mark


def _is_one_column_with_a_unit(by_space: Sample) -> bool:
    """Such as "36 months" and "60 months" under the one word "term"."""
    rows = [cells for _, cells in by_space.records if cells]
    units = {unit_of(" ".join(cells)) for cells in rows[1:]}
    return len(units) == 1 and len(rows[0]) == 1 and bool(units.pop())


def _is_miscut(cell: str) -> bool:
    """Whether a cell is empty, or holds several numbers, another separator or a quote."""
    if is_number(cell):
        return False
    return all(map(is_number, cell.split())) or bool(re.search('[\t;|,"]', cell))

"""Read a text file of separated cells.

Its first records settle the form. Arrow then reads a regular file as it is. Any other is first
tidied record by record, which is slower but forgives more, and knows the line of each row.
"""

import csv
import io
import re
from array import array
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv

from perceptron_lab.data.names import listing, quote
from perceptron_lab.tables.grid import Grid, Options
from perceptron_lab.tables.layout import SAMPLE_ROWS, Row, find_layout, is_blank
from perceptron_lab.tables.records import MARKS, RUNS, SPACES, Sample, best_sample, records
from perceptron_lab.tables.spelling import is_number, is_plain_number, proved_mark
from perceptron_lab.tables.table import Limits, TableError

SEPARATOR_NAMES = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|"}
SEPARATOR_NAMES |= {"space": " ", "spaces": r"\s+"}
REMARK_STARTS = ("#", "```")


def read_delimited(data: bytes, options: Options) -> Grid:
    """`data` is UTF-8."""
    _check_lines(data, options.limits)
    sample = _named(data, options.separator) if options.separator else _guessed(data)
    separator, shape = sample.separator, sample.shape
    options.limits.check(columns=shape.width - 2)  # the exact count, without margins, comes later
    if len(sample.records) < 2:
        list(records(sample.data, separator))  # raises if an open quote swallowed the rest
    rows = [_uncommented(cells, separator) for _, cells in sample.records]
    fitted = [shape.fit(row) for row in rows]
    layout = find_layout(
        [fit or row for fit, row in zip(fitted, rows, strict=True)], options.header
    )
    top = list(filter(None, fitted[layout.start :]))

    described = (MARKS | SPACES).get(separator) or quote(separator)
    notes = [f"Columns are separated by {described}."] if shape.width > 1 else []
    notes += layout.notes
    names = layout.header and _fit_header(layout.header, top, shape.width)
    if layout.header and not names:
        # It is a title if an empty row follows, or if only spaces part its words.
        if separator not in SPACES and not is_blank(rows[layout.start - 1]):
            raise TableError(
                f"The rows differ in length: the header has {len(layout.header)} names, "
                f"but most rows have {shape.width} cells."
            )
        notes.append(f"Skipped {quote(' '.join(layout.header))}: it does not fit as a header.")
    if layout.start == len(rows):
        raise TableError("The table has no rows of data.")

    decimal = options.decimal or proved_mark(top)
    numeric = [] if options.as_written else _plain_columns(top[:10], decimal)
    body = _Body(sample, sample.records[layout.start].line)
    cells = None if options.as_written else body.read_regular(numeric, decimal)
    cells = body.read_tidied(numeric, decimal) if cells is None else cells
    if body.remarks:
        notes.append(f"Skipped as comments: {listing(sorted(body.remarks), 3)}.")
    return Grid(names, cells, decimal, tuple(notes), body.lines)


def _check_lines(data: bytes, limits: Limits) -> None:
    """Refuse what is far beyond the limits, before it is split into cells."""
    if limits.rows < len(data):
        codes = np.frombuffer(data, np.uint8)  # unlike bytes.count, NumPy lets other threads run
        ends_of_lines = max(int(np.count_nonzero(codes == end)) for end in b"\n\r")
        limits.check(rows=ends_of_lines // 2 - SAMPLE_ROWS)  # an empty line may follow each row
    most = int(min(max(2**20, 100 * limits.columns), 2**30))
    for start in range(0, len(data) - most, most):
        if all(data.find(end, start, start + most) < 0 for end in b"\n\r"):
            raise TableError(f"A line is longer than {most / 2**20:.0f} MB, so this is no table.")


def _named(data: bytes, wanted: str) -> Sample:
    separator = SEPARATOR_NAMES.get(wanted.lower(), wanted)
    if separator not in RUNS and (len(separator) != 1 or separator in '"\r\n\0'):
        raise TableError(f"The separator must be one character, or {listing([*SEPARATOR_NAMES])}.")
    return Sample(data, separator)


def _guessed(data: bytes) -> Sample:
    sample = best_sample(data)
    lines = list(filter(bytes.strip, data[:20_000].splitlines()))
    # A spreadsheet that took each line for one cell saves each line in quotes.
    quoted = re.compile(rb'"((?:[^"]++|"")*+)"\s*').fullmatch
    if sample.share <= 0.5 and sum(bool(quoted(line)) for line in lines) > len(lines) / 2:
        unwrapped = b"\n".join(
            match[1].replace(b'""', b'"') if (match := quoted(line)) else line
            for line in data.splitlines()
        )
        if (inner := best_sample(unwrapped)).share > 0.5:
            return inner
    if sample.share < 0.8 or len(lines) == 1:
        text = b" ".join(lines).decode(errors="replace")
        sentences = re.findall(r"\b(?:[^\W\d_]++[,.']? ){4,}", text)
        if sum(map(len, sentences)) > len(text) / 2 and re.search(r"\w[.?!](\s|$)", text):
            raise TableError(
                "The file holds sentences, not a table. A table has one example on each line."
            )
    return sample


def _uncommented(row: Row, separator: str) -> Row:
    """NumPy writes its header as a comment."""
    if separator in SPACES and row[:1] == ["#"]:
        return row[1:]
    return [row[0].removeprefix("# "), *row[1:]] if row else row


def _fit_header(names: Row, body: list[Row], width: int) -> Row | None:
    """The names, lined up with the columns, or None if they cannot be."""
    if is_blank(names[width:]) and all(is_blank(row[len(names) :]) for row in body):
        return names[:width]
    first = [row[0] for row in body]
    counts_rows = first == [str(number + 1) for number in range(len(first))]
    names_rows = len(set(first)) == len(first) and not any(map(is_number, first))
    if len(names) == width - 1 and (counts_rows or names_rows):
        return ["", *names]  # R gives its row names no heading
    return None


def _plain_columns(rows: list[Row], decimal: str | None) -> list[int]:
    """The columns that begin with plain numbers. Arrow reads them much faster if told so."""
    swap = str.maketrans(",.", ".,") if decimal == "," else {}
    columns = enumerate(zip(*rows, strict=True))
    return [j for j, cells in columns if all(is_plain_number(c.translate(swap)) for c in cells)]


class _Body:
    """The rows of data, from `first_line` on. Reading them collects the remarks among them."""

    def __init__(self, sample: Sample, first_line: int) -> None:
        data, separator = sample.data, sample.separator
        self.data, self.separator, self.shape = data, separator, sample.shape
        self.first_line = first_line
        self.remarks: set[str] = set()
        self.lines = array("q")
        last_lines = reversed(data[-2000:].decode(errors="replace").splitlines())
        parts = re.compile(separator if separator in RUNS else re.escape(separator)).search
        self.footer = set(takewhile(lambda line: not parts(line.strip(" ")), last_lines))

    def read_regular(self, numeric: list[int], decimal: str | None) -> pa.Table | None:
        data, separator = self.data, self.separator
        if separator in RUNS or not separator.isascii():
            return None
        # Arrow misses a quote after a space, a quote that is never closed, and a remark in a row.
        has_quotes = b'"' in data
        if has_quotes and (f'{separator} "'.encode() in data or data.count(b'"') % 2):
            return None
        if b"#" in data and (b" #" in data or b"\t#" in data):
            return None
        above = islice(re.finditer(rb"\r\n?|\n", data), self.first_line - 1)
        start = max((end.end() for end in above), default=0)
        with suppress(pa.ArrowInvalid):
            text = pa.py_buffer(data)[start:]
            return self._parse(text, separator, has_quotes, numeric, decimal)
        return None

    def read_tidied(self, numeric: list[int], decimal: str | None) -> pa.Table:
        tidied = io.BytesIO()
        text = io.TextIOWrapper(tidied, "utf-8", newline="")
        longest = max(map(csv.writer(text).writerow, self._rows()), default=0)
        text.flush()
        if not longest:
            raise TableError("The table has no rows of data.")
        return self._parse(tidied.getbuffer(), ",", True, numeric, decimal, 4 * longest)

    def _rows(self) -> Iterator[Row]:
        joint = " " if self.separator in RUNS else self.separator
        for line, cells in records(self.data, self.separator):
            if line < self.first_line or is_blank(cells):
                continue
            row = self.shape.fit(cells)
            if row != cells:
                text = joint.join(cells)
                if self._skips(text):
                    continue
                if row is None:
                    raise TableError(
                        f"The rows differ in length: line {line:,} has {len(cells)} cells "
                        f"where most have {self.shape.width}: {quote(text)}."
                    )
                self.remarks.update(re.findall("#.*", text[len(joint.join(row)) :]))
            self.lines.append(line)
            yield row

    def _skips(self, misfit: str) -> bool:
        """Whether a line of another width is a remark. If so, it is noted."""
        if is_remark := misfit.startswith(REMARK_STARTS) or misfit in self.footer:
            self.remarks.add(misfit)
        return is_remark

    def _parse(
        self,
        text: pa.Buffer | memoryview,
        separator: str,
        has_quotes: bool,
        numeric: list[int],
        decimal: str | None,
        longest: int = 0,
    ) -> pa.Table:
        def on_misfit(row: arrow_csv.InvalidRow) -> str:
            return "skip" if not row.text.strip() or self._skips(row.text) else "error"

        names = list(map(str, range(self.shape.width)))
        # Wide tables need larger blocks, or each block holds only a few rows.
        block = max(2**20 * min(1 + len(names) // 50, 64), longest)

        def parse(numbers: list[int]) -> pa.Table:
            types = dict.fromkeys(names, pa.string()) | {str(j): pa.float64() for j in numbers}
            return arrow_csv.read_csv(
                pa.BufferReader(text),
                arrow_csv.ReadOptions(column_names=names, block_size=block),
                arrow_csv.ParseOptions(
                    delimiter=separator,
                    newlines_in_values=has_quotes,
                    invalid_row_handler=on_misfit,
                ),
                arrow_csv.ConvertOptions(
                    column_types=types, null_values=[""], decimal_point=decimal or "."
                ),
            )

        with suppress(pa.ArrowInvalid):  # a word further down
            return parse(numeric)
        return parse([])

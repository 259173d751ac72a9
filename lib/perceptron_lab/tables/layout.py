"""Find the table among the first rows of a file: titles, then a header, then the data."""

import re
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from perceptron_lab.data.names import listing, plain
from perceptron_lab.tables.guesses import LABEL_NAMES
from perceptron_lab.tables.spelling import is_number, is_word, unit_of
from perceptron_lab.tables.table import TableError

SAMPLE_ROWS = 200

Row = list[str]


@dataclass(frozen=True)
class Layout:
    header: Row | None
    start: int  # the first row of data
    notes: tuple[str, ...]


def is_blank(row: Row) -> bool:
    return not any(map(str.strip, row))


def filled(row: Row) -> Row:
    return [cell for cell in row if cell.strip()]


def find_layout(rows: list[Row], header: bool | None) -> Layout:
    """`header` says whether there is one, or is None for a guess."""
    rows = [[] if _is_ruler(row) else row for row in rows]
    used = [row for row in rows if not is_blank(row)]
    if not used:
        raise TableError("The file is empty.")
    # Titles sit at the top, so the lower rows show what each column holds.
    lower = list(zip_longest(*used[len(used) // 2 :][:50], fillvalue=""))
    numeric = [j for j, cells in enumerate(lower) if _holds_numbers(cells)]
    width = sum(any(column) for column in lower)

    def is_wide(row: Row) -> bool:
        return len(filled(row)) > width / 2

    def count(row: Row) -> tuple[int, int]:
        """How many numbers and how many words the row has where numbers belong."""
        cells = [row[j] for j in numeric if j < len(row)]
        return sum(map(is_number, cells)), sum(map(is_word, cells))

    def is_data(row: Row) -> bool:
        numbers, words = count(row)
        return is_wide(row) and (numbers > words or (words == 0 and len(row) >= len(lower)))

    def is_units(row: Row) -> bool:
        numbers, words = count(row)
        return words > numbers

    start = next((i for i, row in enumerate(rows) if is_data(row)), rows.index(used[0]))
    above = [i for i in range(start) if is_wide(rows[i]) or len(filled(rows[i])) > 2]
    if above:
        # Rows of units or of group names repeat themselves; export details end in an empty row.
        at = max(above, key=lambda i: (len(set(filled(rows[i]))), _blanks(rows[:i])))
    elif header or _names_columns(rows[start], rows[start + 1 :], bool(numeric)):
        at, start = start, start + 1
    else:
        return Layout(None, start, _skipped(rows[:start]))

    if header is False:
        return Layout(None, at, _skipped(rows[:at]))
    # A row with many gaps, just under the header, is data. One with words there holds units.
    units = [i for i in range(at + 1, start) if is_units(rows[i]) or is_blank(rows[i])]
    start = max(units, default=at) + 1
    return Layout(rows[at], start, _skipped(rows[:at] + rows[at + 1 : start]))


def _holds_numbers(cells: tuple[str, ...]) -> bool:
    return all(map(is_number, cells[:8])) or sum(map(is_number, cells)) > sum(map(is_word, cells))


def _names_columns(row: Row, below: list[Row], has_numbers: bool) -> bool:
    """Whether a row that could be data is a header all the same."""

    def gist(cell: str) -> str:
        return unit_of(cell) or plain(cell)

    words = {j: gist(cell) for j, cell in enumerate(row) if is_word(cell)}
    if any(j < len(other) and gist(other[j]) == words[j] for other in below for j in words):
        return False  # a name does not come back as a value
    if not has_numbers or any(plain(cell) in LABEL_NAMES for cell in row):
        return True
    # pandas numbers its columns from 0, and statistics offices name theirs by year.
    numbers = [int(cell) for cell in row if re.fullmatch(r"\d{1,4}", cell)]
    counts_up = len(numbers) > 2 and all(b == a + 1 for a, b in pairwise(numbers))
    return counts_up and len(numbers) == sum(map(is_number, row)) and not 0 < numbers[0] < 1000


def _is_ruler(row: Row) -> bool:
    """Whether a row is only dashes, like the one under a Markdown table's header."""
    return not "".join(row).strip("-=:+ ")


def _blanks(rows: list[Row]) -> int:
    return sum(map(is_blank, rows))


def _skipped(rows: list[Row]) -> tuple[str, ...]:
    texts = [" ".join(filled(row)) for row in rows if filled(row)]
    return (f"Skipped above the data: {listing(texts, 3)}.",) if texts else ()

"""Turn a column of cells into numbers or categories.

Arrow works on a whole column at once and releases the GIL, so columns can be read side by side.
"""

import re
from collections import Counter
from contextlib import suppress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from perceptron_lab.arrays import Bools, Floats
from perceptron_lab.data.names import listing, plain, quote
from perceptron_lab.tables import spelling
from perceptron_lab.tables.table import TRUTH, Column, TableError

STRAY_SHARE = 0.05  # with more words than this, a column of numbers is a column of text
MULTIPLIERS = ("bn", "mn", "mio", "thousand", "million", "billion")


def read_column(name: str, cells: pa.ChunkedArray, decimal: str | None) -> tuple[Column, str]:
    """The column, and a note on it. `decimal` settles numbers such as 1,234."""
    if cells.type == pa.float64():
        return Column(name, _numpy(cells)), ""
    if decimal != "," and any(map(spelling.is_plain_number, cells[:20].to_pylist())):
        with suppress(pa.ArrowInvalid):  # the usual case: nothing but plain numbers
            return Column(name, _numpy(cells.cast("float64"))), ""
        with suppress(pa.ArrowInvalid):  # the next most usual: plain numbers and gaps
            trimmed = pc.ascii_trim_whitespace(cells)
            numbers = pc.if_else(_matches(trimmed, spelling.NUMBER_GAP), None, trimmed)
            return Column(name, _numpy(numbers.cast("float64"))), ""

    # Look at each spelling once, however many rows hold it.
    encoded = cells.combine_chunks().dictionary_encode()
    spellings, rows = encoded.dictionary, _numpy(encoded.indices)
    if len(spellings) < 1000 and not re.search(r"\d", "".join(spellings.to_pylist())):
        return _read_text(name, spellings, rows)
    return _read_amounts(name, spellings, rows, decimal)


def _read_amounts(
    name: str, spellings: pa.Array, rows: NDArray[Any], decimal: str | None
) -> tuple[Column, str]:
    """Numbers with whatever people write around them; or text, if too many cells are words."""
    tidy, counts = _tidy(spellings), np.bincount(rows)
    parts = pc.extract_regex(tidy, f"(?i)^(?:{spelling.AMOUNT})$")
    digits, units = parts.flatten()
    unit = _shared_unit(units)
    is_number = np.asarray(pc.is_in(units, pa.array(["", "%", unit])))
    is_word = ~is_number & ~_matches(tidy, spelling.NUMBER_GAP)
    numbers, words = counts[is_number].sum(), counts[is_word].sum()

    if numbers <= words:
        return _read_text(name, spellings, rows)
    note = f"{quote(name)} is read as numbers, without the unit {quote(unit)}." if unit else ""
    if words:
        row = int(is_word[rows].argmax())
        example = f"{quote(spellings[rows[row]].as_py())} in data row {row + 1:,}"
        if words > max(1, STRAY_SHARE * len(rows)):
            column, _ = _read_text(name, spellings, rows)
            return column, f"{quote(name)} is read as text: it has many cells like {example}."
        note = (
            f"In {quote(name)}, cells that are not numbers count as missing: {words:,} such as "
            f"{example}."
        )

    is_percent = _matches(units, "%")
    values = _read_digits(name, pc.if_else(is_number, digits, None), is_percent, decimal)
    values = np.where(_matches(tidy, spelling.NEGATIVE), -values, values)
    if not is_percent.any():
        return Column(name, values[rows], unit=unit), note
    note = note or f"In {quote(name)}, a percentage is read as a share: 50% is 0.5."
    return Column(name, values[rows], percentages=is_percent[rows]), note


def _tidy(cells: pa.Array) -> pa.Array:
    """Undo what spreadsheets and keyboards do to numbers: wide digits, −, and "$ -" for zero."""
    if not pc.all(pc.string_is_ascii(cells)).as_py():
        cells = pc.replace_substring(pc.utf8_normalize(cells, "NFKC"), "−", "-")
    cells = pc.utf8_trim(cells, " \t\r\n\0")
    return pc.if_else(_matches(cells, f"{spelling.CURRENCY} *-|- +{spelling.CURRENCY}"), "0", cells)


def _shared_unit(units: pa.Array) -> str:
    """The unit that can be dropped from a column. Grams beside kilograms have none."""
    found = set(units.unique().to_pylist()) - {None}
    named = found - {""}
    unit = named.pop() if len(named) == 1 else ""
    # Beside a bare 300, "5k" is five thousand, and "1o" is a typing error.
    changes_size = "" in found and (len(unit) == 1 or unit.lower() in MULTIPLIERS)
    return "" if changes_size or unit == "%" else str(unit)


def _read_digits(name: str, digits: pa.Array, is_percent: Bools, decimal: str | None) -> Floats:
    """Read each cell both ways, with a decimal point and a decimal comma, and keep what fits."""

    def read(pattern: str, mark: str, thousands: str) -> Floats:
        text = pc.if_else(_matches(digits, pattern), digits, None)
        for old, new in (thousands, ""), (" ", ""), ("'", ""), (mark, "."):
            text = pc.replace_substring(text, old, new)
        # 39.3e-2 is the very number that a workbook stores, and 39.3 / 100 is not always.
        exact = is_percent & _matches(text, r"[\d.]+")
        text = pc.if_else(exact, pc.binary_join_element_wise(text, "e-2", ""), text)
        values = _numpy(text.cast("float64"))
        return np.where(is_percent & ~exact, values / 100, values)

    with_point = read(spelling.POINT_NUMBER, ".", thousands=",")
    with_comma = read(spelling.COMMA_NUMBER, ",", thousands=".")
    if lead := np.isnan(with_comma).sum() - np.isnan(with_point).sum():
        decimal = "." if lead > 0 else ","  # the column's own cells prove it
    if decimal is None and (unclear := _matches(digits, r"[1-9]\d{0,2},\d{3}")).any():
        cell = digits[int(unclear.argmax())].as_py()
        raise TableError(
            f"{cell} in column {quote(name)} is ambiguous: it may be {cell.replace(',', '')} "
            f"or {cell.replace(',', '.')}. Choose the decimal mark, or remove the commas."
        )
    first, second = (with_comma, with_point) if decimal == "," else (with_point, with_comma)
    return np.where(np.isnan(first), second, first)


def _read_text(name: str, spellings: pa.Array, rows: NDArray[Any]) -> tuple[Column, str]:
    """Spellings that differ only in case or spaces are one category, named by the commonest."""
    texts = [text.strip("\0") for text in spellings.to_pylist()]  # the padding of some exports
    keys = [plain(text) for text in texts]
    is_gap = re.compile(spelling.GAP).fullmatch
    names: dict[str, str] = {}
    for i in np.argsort(-np.bincount(rows), kind="stable").tolist():
        if not is_gap(keys[i]):
            names.setdefault(keys[i], " ".join(texts[i].split()))
    if names and names.keys() <= set(TRUTH):  # true is 1, even where no cell is false
        names = {key: names.get(key, key) for key in TRUTH}
    position = {key: i for i, key in enumerate(sorted(names))}
    values = np.array([position.get(key, np.nan) for key in keys], dtype=np.float64)[rows]
    merged = [names[key] for key, count in Counter(keys).items() if count > 1 and key in names]
    note = (
        f"In {quote(name)}, similar spellings count as one value: {listing(merged, 3)}."
        if merged
        else ""
    )
    return Column(name, values, tuple(names[key] for key in position)), note


def _matches(cells: pa.Array, pattern: str) -> Bools:
    return np.asarray(pc.match_substring_regex(cells, f"(?i)^(?:{pattern})$").fill_null(False))


def _numpy(array: pa.Array | pa.ChunkedArray) -> NDArray[Any]:
    """A copy, with NaN for null, so that all of Arrow's memory can go."""
    if array.null_count:
        return np.array(array)
    # Arrow's own conversion imports pandas, which a plain file would wait a quarter second for.
    return np.concatenate([np.from_dlpack(part) for part in getattr(array, "chunks", [array])])

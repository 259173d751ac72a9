"""The most memory, in bytes, that work on a file may take, judged before the work is done.

The factors are measured: `python -m benchmarks.needs` sets them against files of many shapes.
"""

import io
import re
import zipfile
from contextlib import suppress

import numpy as np

from perceptron_lab.learning.training import RECORDED_EPOCHS
from perceptron_lab.tables import PAGE_LIMITS, Choices, Table
from perceptron_lab.tables.formats import ARFF, WORKBOOK_STARTS, is_libsvm
from perceptron_lab.tables.guesses import MAX_CATEGORIES

ANY_RUN = 12 * 10**6  # the shuffled orders of a batch of epochs, and the charts
CELL = 8 + 16 + 16  # the table; the rows, as they are and standardised; two copies for the verdict
WORD = 120  # a text that occurs only once is an object of its own
BLOCK = 2**20

_INDEX = re.compile(rb"\s(\d{1,9}):")
_is_between_cells = np.isin(np.arange(256), list(b",;|\t\n\r "))


def for_table_file(content: bytes) -> int:
    """To read it, and to train on its numbers."""
    if content.startswith(WORKBOOK_STARTS):
        unpacked = 3 * len(content)  # an .xls file is not packed, but its cells are short
        with suppress(zipfile.BadZipFile, NotImplementedError, ValueError):
            unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).filelist)
        return ANY_RUN + 8 * unpacked
    codes, cells, words = np.frombuffer(content, np.uint8), 0, 0
    for first in range(0, len(codes), BLOCK):
        block = codes[first : first + BLOCK]
        between = _is_between_cells[block]
        initials = block[1:][between[:-1] > between[1:]]
        cells += max(len(initials), int(np.count_nonzero(between & (block > ord(" ")))))  # if empty
        words += int(np.count_nonzero(initials >= ord("A")))
    lines = content.count(b"\n")
    if is_libsvm(content):  # it leaves the zeros out
        cells = lines * max((int(found[1]) for found in _INDEX.finditer(content)), default=1)
    if re.match(ARFF, content):  # its reader makes an object of every cell
        words = cells
    cells = min(cells, int(PAGE_LIMITS.cells))
    reading = 5 * len(content) + 20 * cells
    return ANY_RUN + max(reading, CELL * cells) + WORD * words + 150 * lines


def for_training(table: Table, filled: Choices) -> int:
    """Text that is encoded, and a neuron for each class, can take far more than the table does."""
    chosen = set(filled.features or ())
    widths = (len(column.categories) or 1 for column in table.columns if column.name in chosen)
    inputs = sum(min(width, MAX_CATEGORIES) for width in widths)
    classes = len(table.column(str(filled.label)).distinct)
    neurons = classes if 2 < classes <= MAX_CATEGORIES and not filled.positive else 1
    a_row = (CELL - 8) * inputs + 20 * neurons + 100
    return ANY_RUN + table.rows * a_row + neurons * inputs * 16 * RECORDED_EPOCHS


def for_answers(file_size: int) -> int:
    """Beside the table's own need: its cells as text, and the file of answers."""
    return 6 * file_size


def for_model_file(content: bytes) -> int:
    return ANY_RUN + 30 * len(content)

"""Take the cells of one sheet out of an Excel workbook."""

import io
import re
import zipfile
import zlib

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from perceptron_lab.data.names import quote
from perceptron_lab.tables.grid import Grid, Options, as_text, cells_of
from perceptron_lab.tables.layout import SAMPLE_ROWS, find_layout
from perceptron_lab.tables.spelling import proved_mark
from perceptron_lab.tables.table import Limits, TableError, find

UNPACKED_FACTOR = 5  # an ordinary workbook unpacks to about five times its size
SPARSE_AREA = 2_000_000  # cells that a sheet may span, however few of them are filled

# A cell that holds something, in a sheet's XML: <c r="B7">, but not <c r="B7"/>.
_CELL = re.compile(rb"""<(?:\w+:)?c\s(?:[^<>]*?\s)?r=["']([A-Za-z]{1,9})(\d{1,12})[^<>]*+(?<!/)>""")


def read_workbook(data: bytes, options: Options) -> Grid:
    sheet, limits = options.sheet, options.limits
    try:
        if data.startswith(b"PK"):
            _check_unpacked(zipfile.ZipFile(io.BytesIO(data)), limits)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = book.sheet_names
        if sheet is None:
            shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
            candidates = shown or names
        else:
            candidates = [names[find(sheet, names, "sheet")]]
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in candidates)
        chosen = max(sheets, key=lambda s: s.height * s.width, default=None)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise TableError(
            "The file cannot be opened as a workbook: it is damaged, locked by a password, "
            "or another kind of document."
        ) from error
    if chosen is None or not chosen.height:
        raise TableError("The workbook is empty." if sheet is None else "The sheet is empty.")
    limits.check(rows=chosen.height - SAMPLE_ROWS, columns=chosen.width)

    rows = chosen.to_python()
    top = [list(map(as_text, row)) for row in rows[:SAMPLE_ROWS]]
    layout = find_layout(top, options.header)
    others = [name for name in names if name != chosen.name]
    notes = [f"Read the sheet {quote(chosen.name)}, one of {len(names)}."] if others else []
    first_line = 1 + (chosen.start or (0, 0))[0]
    return Grid(
        layout.header,
        cells_of(zip(*rows[layout.start :], strict=True)),
        options.decimal or proved_mark(top[layout.start :]),
        (*notes, *layout.notes),
        range(first_line + layout.start, first_line + len(rows)),
        (chosen.name, *others),
    )


def _check_unpacked(archive: zipfile.ZipFile, limits: Limits) -> None:
    """Refuse a workbook that would fill the memory, before it is loaded."""
    if "xl/workbook.xml" not in archive.namelist():
        raise TableError("The file is a zip archive, not an Excel workbook. Use .xlsx or CSV.")
    megabytes = UNPACKED_FACTOR * limits.megabytes
    too_large = TableError(f"The workbook unpacks to more than the limit of {megabytes:,} MB.")
    if sum(part.file_size for part in archive.infolist()) > megabytes * 2**20:
        raise too_large
    longest_text = text_cells = 0
    for part in archive.infolist():
        with archive.open(part) as stream:
            xml = stream.read(part.file_size)
        _check_extent(xml, limits)
        text_cells += xml.count(b't="s"')
        if part.filename.endswith("sharedStrings.xml"):
            longest_text = max(map(len, xml.split(b"si>")))
    # A text is stored once, but loaded once for every cell that shows it.
    if longest_text * text_cells > 4 * megabytes * 2**20:
        raise too_large


def _check_extent(xml: bytes, limits: Limits) -> None:
    """A sheet is loaded as a full rectangle, so one far-away cell can cost gigabytes."""
    letters, height, count = set(), 0, 0
    for cell in _CELL.finditer(xml):
        letters.add(cell[1])
        height = max(height, int(cell[2]))
        count += 1
    width = max(map(_column_number, letters), default=0)
    if height * width > max(SPARSE_AREA, 20 * count):
        raise TableError(
            f"A sheet reaches row {height:,} and column {width:,} but is almost empty. "
            "Delete the cells that lie far from the table."
        )
    limits.check(rows=height - SAMPLE_ROWS, columns=len(letters))


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26, AA is 27."""
    return sum((code - ord("A") + 1) * 26**i for i, code in enumerate(letters.upper()[::-1]))

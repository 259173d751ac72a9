"""Tell what kind of file this is from its content, and hand it to the reader for that kind."""

import html
import io
import re

import chardet
import numpy as np
import pyarrow as pa

from perceptron_lab.tables.delimited import read_delimited
from perceptron_lab.tables.grid import Grid, Options, cells_of
from perceptron_lab.tables.table import Limits, TableError

WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .xls
USABLE = "Use a CSV, TSV, text, Excel, ARFF or libsvm file."
NOT_TABLES = {
    rb'\s*\{[^{}]*"format":\s*"perceptron-lab model"': "a saved model",
    rb'\s*(\{\s*["}]|\[\s*([\[\]{"]|-?[\d.]+\s*,))': "JSON",
    rb"(?i)\s*<(!doctype|html|\?xml)": "a web page or XML",
}
ASCII_LINES = re.compile(rb"([\r\n])[\0-\x7f]*(\1|\Z)")
ARFF = rb"(?i)(\s*+%[^\r\n]*+)*+\s*@relation\s"
LIBSVM_LINE = rb"\s*[-+]?[\d.]+(\s+(qid|\d+):[-+.\deE]+)*+\s*(#.*)?"
# A small sparse file can stand for a table that no memory holds.
DENSE_LIMITS = Limits(cells=100_000_000)


def read_grid(content: bytes | str, options: Options) -> Grid:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    options.limits.check(size=len(data))
    if data.startswith(WORKBOOK_STARTS):
        from perceptron_lab.tables.workbook import read_workbook

        return read_workbook(data, options)
    data = (data if isinstance(content, str) else _to_utf8(data)).removeprefix("\ufeff".encode())
    if options.separator is None:
        for start, kind in NOT_TABLES.items():
            if re.match(start, data[:1000]):
                raise TableError(f"The file is {kind}, not a table. {USABLE}")
        if re.match(ARFF, data):
            return _read_arff(data, options)
        if is_libsvm(data):
            return _read_libsvm(data, options)
    return read_delimited(data, options)


def _to_utf8(data: bytes) -> bytes:
    # Lines of plain ASCII say nothing about the encoding, and many of them drown the few that do.
    rest = data[16:20_000] if data.isascii() else ASCII_LINES.sub(rb"\1", data[16:])
    telling = data[:16] + rest  # the first bytes name a binary format
    found = chardet.detect(telling, max_bytes=len(telling) + 1)
    if found["encoding"] is None:
        kind = found["mime_type"] or "unknown"
        what = "an image" if kind.startswith("image/") else "neither text nor a workbook"
        raise TableError(f"The file is {what} ({kind}). {USABLE}")
    if found["encoding"] in ("ascii", "utf-8"):
        return data
    return data.decode(found["encoding"], errors="replace").encode()


def _read_arff(data: bytes, options: Options) -> Grid:
    from scipy.io import arff

    # SciPy holds only ASCII in a nominal value, so other letters travel as &#233; and the like.
    text = data.decode(errors="replace").replace("&", "&amp;").encode("ascii", "xmlcharrefreplace")
    lines = _lines_of_data(data, b"%@")
    options.limits.check(rows=len(lines), columns=len(re.findall(b"(?i)@attribute", text)))
    try:
        rows, meta = arff.loadarff(io.TextIOWrapper(io.BytesIO(text.lstrip()), "ascii"))
    except Exception as error:  # SciPy lets errors of many types through
        raise TableError(
            f"The ARFF file cannot be read ({str(error)[:100] or 'it ends too early'}). "
            "Its attributes must be numeric, nominal or dates, and every row must be complete."
        ) from error
    names = [html.unescape(name).strip("'\"") for name in meta.names()]
    columns = (
        [html.unescape(c.decode()) if isinstance(c, bytes) else c for c in rows[name].tolist()]
        for name in meta.names()
    )
    return Grid(names, cells_of(columns), ".", ("Read as ARFF.",), lines[len(lines) - len(rows) :])


def is_libsvm(data: bytes) -> bool:
    lines = [line for line in data[:100_000].splitlines()[:20] if line.strip()[:1] not in b"#"]
    whole = lines[:-1] or [line.rpartition(b" ")[0] or line for line in lines]  # it may be cut
    return all(re.fullmatch(LIBSVM_LINE, line) for line in whole) and b":" in b"".join(lines)


def _read_libsvm(data: bytes, options: Options) -> Grid:
    from sklearn.datasets import load_svmlight_file

    try:
        X, y = load_svmlight_file(io.BytesIO(data), zero_based=True)
    except (ValueError, OverflowError) as error:
        raise TableError(f"The libsvm file cannot be read: {str(error)[:100]}") from error
    first = min(1, X.indices.min(initial=1))  # features keep the numbers that the file gives them
    for limits in options.limits, DENSE_LIMITS:
        limits.check(rows=len(y), columns=X.shape[1] - first + 1)
    names = [*(f"feature {j}" for j in range(first, X.shape[1])), "label"]
    cells = pa.table([*X.toarray(order="F").T[first:], np.asarray(y)], names)
    note = "Read as libsvm: the label comes first, and a feature that a row leaves out is 0."
    return Grid(names, cells, ".", (note,), _lines_of_data(data, b"#"))


def _lines_of_data(data: bytes, remark_starts: bytes) -> list[int]:
    lines = enumerate(data.splitlines(), start=1)
    return [number for number, line in lines if line.strip()[:1] not in remark_starts]

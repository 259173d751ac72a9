"""The memory that a table takes, beside what the page claims for it: python -m benchmarks.needs

Each file has a new process, in which it is read, trained on and judged. Linux only.
"""

import io
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import openpyxl

from perceptron_lab.owndata import needs
from perceptron_lab.owndata.split import split
from perceptron_lab.settings.data import DATA, UPLOAD
from perceptron_lab.tables import make_examples
from perceptron_lab.ui import memory


def text(rows, columns, style, separator=",", classes=2):
    random, file = np.random.default_rng(0), io.BytesIO()
    X = random.uniform(0, 9.99, (rows, columns))
    styles = [style] * columns + ["%d"]
    np.savetxt(file, np.column_stack([X, np.arange(rows) % classes]), styles, separator)
    return file.getvalue()


def workbook():
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for line in text(15_000, 20, "%.3f").splitlines():
        sheet.append([float(cell) for cell in line.split(b",")])
    book.save(file)
    return file.getvalue()


ARFF = b"@relation r\n%b@data\n" % b"".join(b"@attribute a%d numeric\n" % k for k in range(21))
FILES = {
    "Three decimals": lambda: text(80_000, 20, "%.3f"),
    "One digit": lambda: text(100_000, 20, "%d"),
    "All digits": lambda: text(40_000, 20, "%.18e"),
    "Narrow": lambda: text(500_000, 1, "%.3f"),
    "Wide": lambda: text(5_000, 199, "%.3f"),
    "Spaces": lambda: text(80_000, 20, "%.3f", "  "),
    "Money": lambda: text(80_000, 20, "$%.5f"),
    "Names": lambda: text(300_000, 1, "n%.9f,1.5").replace(b"1.5,0", b"2.5,0"),
    "Words": lambda: text(50_000, 10, "n%.9f,1.5").replace(b"1.5,0", b"2.5,0"),
    "Thirty classes": lambda: text(100_000, 5, "%.3f", classes=30).replace(b"\n", b"c\n"),
    "UTF-16": lambda: text(80_000, 20, "%.3f").decode().encode("utf-16"),
    "Remarks": lambda: text(50_000, 20, "%.3f").replace(b",1\n", b",1 # yes, it is\n"),
    "ARFF": lambda: ARFF + text(50_000, 20, "%.3f"),
    "libsvm": lambda: b"".join(b"%d 1:%d 150:%d\n" % (k % 2, k % 7, k % 5) for k in range(10_000)),
    "Workbook": workbook,
}


def work(content):
    """What the page does. Returns what it would have claimed."""
    table = UPLOAD.read(bytes(bytearray(content)))
    examples = make_examples(table)
    data, examples = split(examples), replace(examples, X=None)
    fit = DATA.changed(epochs=20).fit_to(data, None)
    assert fit.scores
    fit.parts[0].proof()
    held = 8 * table.rows * len(table.columns)
    return max(needs.for_table_file(content), held + needs.for_training(table, examples.choices))


def measure(content):
    memory.begin()
    work(text(100, 3, "$%.3f", classes=3))  # loads and compiles
    memory.give_back()
    before = memory.resident()
    Path("/proc/self/clear_refs").write_text("5")  # the peak starts again
    claimed = work(content)
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024
    print(f"{len(content) / 1e6:.1f} MB took {(peak - before) / 1e6:.0f} of {claimed / 1e6:.0f} MB")


if sys.argv[1:]:
    measure(sys.stdin.buffer.read())
else:
    for name, make in FILES.items():
        print(f"{name}: ", end="", flush=True)
        subprocess.run([sys.executable, "-m", "benchmarks.needs", "-"], input=make(), check=True)

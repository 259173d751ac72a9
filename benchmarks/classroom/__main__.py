"""A class on the product, beside a baseline app: python -m benchmarks.classroom [PART ...]"""

import argparse
import asyncio
import inspect
import sys

from benchmarks.classroom.crowd import together, uploads
from benchmarks.classroom.load import cpu, dragging, fairness, held, memory
from benchmarks.classroom.screens import arrival, cold, follow, opening, redraw

ALL = (
    held,
    dragging,
    cpu,
    redraw,
    follow,
    opening,
    cold,
    arrival,
    memory,
    fairness,
    uploads,
    together,
)
PARTS = {part.__name__: part for part in ALL}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; default: all")
names = parser.parse_args().parts or PARTS
if unknown := set(names) - set(PARTS):
    parser.error(f"there is no part {', '.join(unknown)}")

sys.stdout.reconfigure(line_buffering=True)
for name in names:
    print(f"\n{PARTS[name].__doc__}")
    if inspect.iscoroutine(measuring := PARTS[name]()):
        asyncio.run(measuring)

"""The two servers, and a room full of learners."""

import asyncio
import os
import sys
import time
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import numpy as np
import psutil

from benchmarks.classroom.learner import Learner
from tests.serving import COMMAND, ROOT, serving

RATE = "Learning rate"
PAUSE = 2, 4  # seconds from the start of one move to the start of the next


def product(command=COMMAND, checkout=ROOT, **environment):
    return serving(command, cwd=checkout, PYTHONPATH=f"{checkout}/lib", **environment)


def baseline(imports="numpy", script="baseline.py"):
    """Run from its own folder, where the product's configuration does not reach."""
    flags = "--server.address=127.0.0.1", "--browser.gatherUsageStats=false", "--server.port"
    start = f"import {imports}, streamlit.web.cli; streamlit.web.cli.main()"
    command = sys.executable, "-c", start, "run", script, *flags
    return serving(command, cwd=Path(__file__).parent)


# By default Streamlit collects garbage after every run, and that costs more the more is imported.
BASELINES = {
    "Baseline": baseline,
    "Baseline with scikit-learn": partial(
        baseline, "pandas, sklearn.datasets, sklearn.linear_model"
    ),
}
OURS = {"Perceptron Lab": product}
if other := os.environ.get("AGAINST"):  # a checkout of another version, to be measured beside this
    OURS = {"The other version": partial(product, checkout=other), **OURS}
APPS = BASELINES | OURS


def cpu_seconds(server):
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


def megabytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def p95_ms(seconds):
    return float(np.percentile(seconds, 95)) * 1000


@asynccontextmanager
async def seated(server, count, path="/"):
    learners = [await Learner(server.url, path, seed).arrive() for seed in range(count)]
    try:
        yield learners
    finally:
        await asyncio.gather(*(learner.leave() for learner in learners))


async def waits_during(learners, event, move=lambda learner: learner.slide(RATE)):
    """Everyone makes a move about every 3 s until `event` is over. What each move returned."""
    over, waits = asyncio.ensure_future(event), []

    async def work(learner):
        due = time.monotonic() + learner.random.uniform(0, np.mean(PAUSE))
        while not (await asyncio.wait([over], timeout=max(0, due - time.monotonic())))[0]:
            due = time.monotonic() + learner.random.uniform(*PAUSE)
            waits.append(await move(learner))

    await asyncio.gather(over, *map(work, learners))
    return waits

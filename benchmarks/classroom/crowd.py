"""A whole class does the same thing at the same moment, on a host with little memory."""

import asyncio
import io
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from benchmarks.classroom.learner import Learner
from benchmarks.classroom.load import largest_table
from benchmarks.classroom.room import cpu_seconds, megabytes, seated
from perceptron_lab.ui import memory
from tests.serving import serving

CLASS, BUDGET = 60, 690
UPLOADER = "A CSV, text or Excel file"
LONG_RUNS = {  # where the class is, and the button that it presses or the slider that it moves
    "/data?": "Keep training",
    "/digits?": "Epochs",
    "/iris?species=all&": "Epochs",
    "/?dataset=overlap&points=2000&activation=sigmoid&": "Epochs",
    "/experiments?part=sweep&dataset=overlap&": "Epochs",
}


def small_host(budget=BUDGET):
    return serving(**{memory.VARIABLE: str(budget)})


def peak(server):
    """The most resident memory since the start, as Linux has recorded it."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6


async def uploads():
    """Each learner uploads a different table, with a budget of 690 MB"""
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(CLASS))
    cases = {
        "2 MB each": lambda: [table(2, seed) for seed in range(CLASS)],
        "2 MB each, one digit a cell": lambda: [table(2, seed, "%d") for seed in range(CLASS)],
        "5 MB each": lambda: [table(5, seed) for seed in range(CLASS)],
        "One learner, 15 MB": lambda: [table(15, 0)],
        "One learner, the largest upload": lambda: [largest_table()],
    }
    for name, tables in cases.items():
        with small_host() as server:
            print(f"{name}:")
            await _bring(server, tables())
    with small_host(1100) as server:
        print("One learner, the largest upload, with 1,100 MB:")
        await _bring(server, [largest_table()])


async def _bring(server, tables):
    async with seated(server, len(tables), "/data") as learners:
        for learner in learners:
            learner.may_be_refused = True
        began = time.perf_counter()
        await asyncio.gather(*map(Learner.upload, learners, [UPLOADER] * CLASS, tables))
        _report(server, learners, began)
        if served := [learner for learner in learners if _outcome(learner) == "a result"]:
            began = time.perf_counter()
            await asyncio.gather(*(learner.slide("Epochs", "20") for learner in served))
            _report(server, served, began, "Then each changes the epochs. ")


def _report(server, learners, began, when=""):
    outcomes = Counter(map(_outcome, learners)).items()
    print(
        f"  {when}{', '.join(f'{count} got {outcome}' for outcome, count in outcomes)}, within "
        f"{time.perf_counter() - began:.1f} s. "
        f"Peak {peak(server):.0f} MB, now {megabytes(server):.0f} MB."
    )


def _outcome(learner):
    text = re.sub("[\\\\\u2060]", "", learner.text)
    if "t.csv: " in text and "Test accuracy" in text:
        return "a result"
    assert "accuracy" not in text, text
    (message,) = (message for message in (memory.FULL, memory.TOO_LARGE) if message in text)
    return repr(message.split(".")[0])


def table(megabytes, seed, style="%.3f"):
    """Twenty measurements and a label. No line fits it."""
    random, text = np.random.default_rng(seed), io.BytesIO()
    width = 20 * len(style % 1 + ",") + 2
    X = random.uniform(0, 9.99, (megabytes * 2**20 // width, 20))
    label = X[:, 0] + random.normal(0, 2, len(X)) > X[:, 1]
    np.savetxt(text, np.column_stack([X, label]), [style] * 20 + ["%d"], ",")
    return text.getvalue()


async def together():
    """All ask for the same long run on built-in data"""
    with small_host() as server:
        for place, control in LONG_RUNS.items():
            # Each has a rate of its own, so that none finds the result of the one before.
            await _ask(server, 1, f"{place}rate=0.5", control)
            alone, its_cpu = await _ask(server, 1, f"{place}rate=0.25", control)
            last, cpu = await _ask(server, CLASS, f"{place}rate=0.125", control)
            print(
                f"{place[:-1]}, {control}: one alone {alone:.2f} s, "
                f"the last of {CLASS} {last:.2f} s ({last / alone:.1f}×); "
                f"the server's CPU {its_cpu:.2f} and {cpu:.2f} s ({cpu / its_cpu:.1f}×), "
                f"or {(cpu - its_cpu) / (CLASS - 1) * 1000:.0f} ms for each further learner"
            )
        print(f"Peak {peak(server):.0f} MB")


async def _ask(server, count, path, control):
    async with seated(server, count, path) as learners:
        asking = (
            learner.slide(control, 10_000) if control == "Epochs" else learner.press(control)
            for learner in learners
        )
        before, began = cpu_seconds(server), time.perf_counter()
        await asyncio.gather(*asking)
        return time.perf_counter() - began, cpu_seconds(server) - before

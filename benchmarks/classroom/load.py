"""What the server spends on a class: CPU, waiting and memory."""

import asyncio
import io
import time
from contextlib import ExitStack
from functools import partial

import numpy as np

from benchmarks.classroom.learner import Learner
from benchmarks.classroom.room import (
    APPS,
    BASELINES,
    OURS,
    RATE,
    cpu_seconds,
    megabytes,
    p95_ms,
    product,
    seated,
    waits_during,
)
from perceptron_lab.tables import PAGE_LIMITS
from tests import views

BLOBS = "/?dataset=blobs"
PAGES = {
    "/": RATE,
    BLOBS: RATE,
    "/neuron": "Weight w₁",
    "/neuron?part=gate": "Weight w₁",
    "/line": RATE,
    "/iris": RATE,
    "/iris?species=all": RATE,
    "/xor": "Epochs",
    "/xor?part=trained": "Hidden neurons",
    "/digits": RATE,
    "/experiments?part=compare": RATE,
    "/data": RATE,
    "/data?part=train": "Epochs",
    "/lessons?lesson=rate&tried=rate%3D1": RATE,
}
SMALL_CLASSES, LARGE_CLASSES = range(20, 101, 10), range(100, 601, 25)
SECONDS, HELD = 20, 250  # the length of a class; the p95 in ms under which it is held
HABITS = {  # the controls that each move is drawn from, and the sizes of the classes
    "The rate and the epochs": ([RATE, RATE, "Epochs"], [60, 100, 125, 250]),
    "One move in ten is the activation": ([RATE] * 6 + ["Epochs"] * 3 + ["Activation"], [60]),
}
OTHERS = 50
HEAVIEST_SWEEP = (
    "/experiments?part=sweep&vary=activation&dataset=overlap&shuffle=1&seeds=200&epochs=1000000"
)
BUSIEST_SWEEP = "/experiments?part=sweep&vary=activation&seeds=200&epochs=10"  # nearly all Python


async def cpu():
    """Server CPU for a slider move"""
    for name, baseline in BASELINES.items():
        with baseline() as server:
            print(f"{name}: {await _cpu_ms(server, '/', RATE, 60):.1f} ms")
    with ExitStack() as stack:
        servers = {name: stack.enter_context(app()) for name, app in OURS.items()}
        turns = [[await _cpu_ms(s, BLOBS, RATE, 100) for s in servers.values()] for _ in range(7)]
        for name, times in zip(servers, np.median(turns, axis=0), strict=True):
            print(f"{name}, the median of seven turns on {BLOBS}: {times:.2f} ms")
    with product() as server:
        for path, slider in PAGES.items():
            print(f"{path}, {slider}: {await _cpu_ms(server, path, slider, 200):.1f} ms")


async def _cpu_ms(server, path, slider, moves):
    async with seated(server, 1, path) as (learner,):
        await learner.slide(slider)
        before = cpu_seconds(server)
        for _ in range(moves):
            await learner.slide(slider)
        return (cpu_seconds(server) - before) / moves * 1000


async def held():
    """Learners held on the Playground"""
    for name, app in APPS.items():
        with app() as server:
            for count in SMALL_CLASSES if name in BASELINES else LARGE_CLASSES:
                async with seated(server, count) as learners:
                    before = cpu_seconds(server)
                    waits = await waits_during(learners, asyncio.sleep(SECONDS))
                    each = (cpu_seconds(server) - before) / len(waits) * 1000
                print(f"{name}, {count}: p95 {p95_ms(waits):.0f} ms, {each:.1f} ms of CPU a move")
                if p95_ms(waits) >= HELD:
                    break


async def dragging():
    """Learners who drag, each class on a new server that has made no notches yet"""
    for name, (controls, counts) in HABITS.items():
        for count in counts:
            with product() as server:
                async with seated(server, count) as learners:
                    move = partial(_drag, controls)
                    moves = await waits_during(learners, asyncio.sleep(SECONDS), move)
            reaches, releases, shares = (
                [value for value in column if value is not None]
                for column in zip(*moves, strict=True)
            )
            print(
                f"{name}, {count}: p95 of a release {p95_ms(releases):.0f} ms; {len(reaches)} "
                f"reaches for {len(moves)} moves; {np.mean(shares):.0%} of the notches were live"
            )


async def _drag(controls, learner):
    if (label := learner.random.choice(controls)) != "Activation":
        return await learner.drag(label)
    control = views.controls_in(learner.messages)[label]
    others = [value for value, _ in control["options"] if value != control["value"]]
    return None, await learner.type(label, learner.random.choice(others)), None


async def memory():
    """Resident memory"""
    with product() as server:
        print(f"Before the first visitor: {megabytes(server):.0f} MB")
        for path in PAGES:
            async with seated(server, 1, path):
                pass
        async with seated(server, 100, BLOBS) as learners:
            await asyncio.gather(*(learner.unfold("More settings") for learner in learners))
            print(f"Every page opened, and 100 learners: {megabytes(server):.0f} MB")
            for move in range(200):
                seeds = enumerate(learners, start=10_000 + move * len(learners))
                await asyncio.gather(*(learner.type("Seed", seed) for seed, learner in seeds))
                if move % 40 == 39:
                    print(f"After {(move + 1) * 100:,} fresh seeds: {megabytes(server):.0f} MB")
        for _ in range(10):
            async with seated(server, 100):
                pass
            print(f"Another 100 came and left: {megabytes(server):.0f} MB")


async def fairness():
    """The others' waiting while one visitor asks for the most"""
    table = largest_table()

    async def sweep(path, seed):
        await (await Learner(server.url, f"{path}&seed={seed}").arrive()).leave()

    async def upload(_):
        await uploader.upload("A CSV, text or Excel file", table)
        assert "Test accuracy" in uploader.text

    async def again_and_again(work):
        end, times = time.monotonic() + SECONDS, 0
        while time.monotonic() < end:
            await work(times := times + 1)

    events = {
        "Nothing": lambda _: asyncio.sleep(1),
        "The heaviest sweep": lambda seed: sweep(HEAVIEST_SWEEP, seed),
        "A sweep of short runs": lambda seed: sweep(BUSIEST_SWEEP, seed * 200),
        f"The largest upload, {len(table) / 2**20:.0f} MB": upload,
    }
    with product() as server:
        async with seated(server, OTHERS) as others, seated(server, 1, "/data") as (uploader,):
            for name, work in events.items():
                waits = await waits_during(others, again_and_again(work))
                print(f"{name}: p95 {p95_ms(waits):.0f} ms, {megabytes(server):.0f} MB")


def largest_table():
    """At the limits of rows and cells, and just within that of bytes. No line fits it."""
    random, rows = np.random.default_rng(0), int(PAGE_LIMITS.rows)
    X = random.integers(1000, 10_000, (rows, int(PAGE_LIMITS.cells) // rows - 1))
    label = X[:, 0] + random.normal(0, 1000, rows) > X[:, 1]
    np.savetxt(text := io.BytesIO(), np.column_stack([X, label]), "%d", ",")
    return text.getvalue()

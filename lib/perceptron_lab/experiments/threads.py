"""Long jobs on all cores at once. The compiled loop lets go of Python's lock, so threads do."""

import os
import sys
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from threading import Event
from typing import TypeVar

from perceptron_lab.learning.training import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")

THREADS = min(4, os.cpu_count() or 1)
LOOK_UP = 0.1  # seconds between calls of `on_wait` while a job is running


def in_threads(
    job: Callable[[Item, Progress], Result], items: Sequence[Item], on_wait: Callable[[], None]
) -> Generator[Result, None, None]:
    """Each item's result, in order. Closing the generator, or an error, stops the jobs."""
    stopped = Event()

    def stop_if_told(share: float) -> None:
        if stopped.is_set():
            raise CancelledError

    with ThreadPoolExecutor(THREADS, initializer=_give_way) as pool:
        try:
            for future in [pool.submit(job, item, stop_if_told) for item in items]:
                on_wait()
                while not wait([future], LOOK_UP).done:
                    on_wait()
                yield future.result()
        finally:
            stopped.set()
            pool.shutdown(cancel_futures=True)


def _give_way() -> None:
    """Let other visitors' pages go first. Only Linux has a priority for each thread."""
    if sys.platform == "linux":
        os.nice(10)

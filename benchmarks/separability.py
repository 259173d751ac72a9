"""Time `separability` and `line_exists`: python -m benchmarks.separability

All times are CPU time, summed over threads, so other programs change them little.
"""

import time
import tracemalloc
import warnings
from functools import partial

import numpy as np
from scipy.ndimage import zoom
from sklearn.datasets import load_digits

from perceptron_lab import Perceptron
from perceptron_lab.geometry.separability import line_exists, separability


def timed(job, repeats=1):
    """The job's answer, and its seconds."""
    began = time.process_time()
    for _ in range(repeats):
        answer = job()
    return answer, (time.process_time() - began) / repeats


def small(random):
    X = random.normal(size=(100, 2))
    print("| 100 × 2 | line_exists, ms | separability, ms |\n|---|---|---|")
    for name, y in {"A line": X.sum(axis=1) > 0, "No line": X.prod(axis=1) > 0}.items():
        times = [timed(partial(job, X, y), 1000)[1] for job in (line_exists, separability)]
        print(f"| {name} | {times[0] * 1e3:.2f} | {times[1] * 1e3:.2f} |")


def wide(random):
    print("\n| Table | separability, s | µs a column | Peak, MB | Times the table |")
    print("|---|---|---|---|---|")
    for columns in (2_000, 5_000, 20_000, 50_000):
        X, y = random.normal(size=(200, columns)), random.random(200) < 0.5
        tracemalloc.start()
        answer, seconds = timed(partial(separability, X, y))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert answer.separable
        print(
            f"| 200 × {columns:,} | {seconds:.2f} | {seconds / columns * 1e6:.0f} "
            f"| {peak / 1e6:.0f} | {peak / X.nbytes:.1f} |"
        )


def large_digits(rows, shift, random):
    """The digits at 28 × 28 pixels, with noise in the ink, and moved by up to `shift` pixels."""
    X, y = load_digits(return_X_y=True)
    pictures = zoom(X.reshape(-1, 8, 8), (1, 2.5, 2.5), order=1) * 16
    chosen = random.integers(len(X), size=rows)
    X = np.pad(pictures[chosen], [(0, 0), (4, 4), (4, 4)])
    X = np.array([np.roll(one, random.integers(-shift, shift + 1, 2), (0, 1)) for one in X])
    X = (X + (X > 0) * random.normal(0, 30, X.shape)).clip(0, 255).round().reshape(rows, -1)
    return X, y[chosen]


def large(random):
    print("\n| Ten classes | Moved by | Separable | Ten verdicts, s | Slowest, s | 100 epochs, s |")
    print("|---|---|---|---|---|---|")
    Perceptron().fit([[0], [1], [2]], [0, 1, 2])  # compile the loop
    for rows, shift in [(2_000, 1), (10_000, 1)]:
        X, y = large_digits(rows, shift, random)
        X = (X - X.mean(axis=0)) / np.where(X.any(axis=0), X.std(axis=0), 1)
        verdicts, times = np.array([timed(partial(line_exists, X, y == k)) for k in range(10)]).T
        training = timed(partial(Perceptron(epochs=100).fit, X, y))[1]
        print(
            f"| {rows:,} × 784 | {shift} | {verdicts.sum():.0f} | {times.sum():.1f} "
            f"| {times.max():.1f} | {training:.1f} |"
        )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for table in (small, wide, large):
        table(np.random.default_rng(0))

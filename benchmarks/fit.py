"""Time `fit` and `predict` beside scikit-learn's Perceptron: python -m benchmarks.fit"""

import statistics
import time
import warnings
from functools import partial

import numpy as np
from scipy import sparse
from sklearn.datasets import load_digits
from sklearn.linear_model import Perceptron as TheirPerceptron

from perceptron_lab import Perceptron

EPOCHS = 20
SHAPES = [(75, 2), (208, 60), "digits", (100_000, 20), (1_000_000, 20), (20_000, 784), "texts"]


def problem(shape, random):
    """Rows split by a line, or the digits; a tenth of the labels are wrong, so none ends early."""
    if shape == "texts":
        return texts(random)
    if shape == "digits":
        X, y = load_digits(return_X_y=True)
    else:
        X = random.normal(size=shape)
        y = (X @ random.normal(size=shape[1]) > 0).astype(int)
    classes = y.max() + 1
    flipped = random.choice(len(y), len(y) // 10, replace=False)
    y[flipped] = (y[flipped] + random.integers(1, classes, len(flipped))) % classes
    return np.ascontiguousarray(X), y


def texts(random, rows=20_000, words=100_000, length=100):
    """Counts of words, of which a few are common and most are rare, as in real text.

    So many inputs fit any labels, so a twentieth of the rows repeat others under the other label.
    """
    spelling, draws = random.permutation(words), words ** random.random((rows, 2 * length))
    found = [np.unique(row, return_counts=True) for row in spelling[draws.astype(int) - 1]]
    kept = [random.permutation(len(columns))[:length] for columns, _ in found]
    columns, counts = (
        np.array([row[k][at] for row, at in zip(found, kept, strict=True)]) for k in (0, 1)
    )
    starts = np.arange(rows + 1, dtype=np.int32) * length
    X = sparse.csr_array(
        (counts.ravel() * 1.0, columns.ravel().astype(np.int32), starts), (rows, words)
    )
    scores, twins = X @ random.normal(size=words), np.arange(rows)
    twins[1::20] -= 1
    y = (scores > np.median(scores))[twins] ^ (twins != np.arange(rows))
    return X[twins].sorted_indices(), y.astype(int)


def side_by_side(*jobs, seconds=2.0):
    """The median time of each job. They take turns, so both meet the same machine."""
    times = [[] for _ in jobs]
    for job in jobs:
        job()
    deadline = time.perf_counter() + seconds
    while len(times[0]) < 5 or time.perf_counter() < deadline:
        for job, taken in zip(jobs, times, strict=True):
            began = time.perf_counter()
            job()
            taken.append(time.perf_counter() - began)
    return [statistics.median(taken) for taken in times]


def main():
    warnings.simplefilter("ignore")
    random, gains = np.random.default_rng(0), []
    print("| Data | fit, ms | scikit-learn | Ratio | predict, ms | scikit-learn | Ratio |")
    print("|---|---|---|---|---|---|---|")
    for shape in SHAPES:
        X, y = problem(shape, random)
        models = (
            Perceptron(epochs=EPOCHS),
            TheirPerceptron(max_iter=EPOCHS, tol=None, shuffle=False),
        )
        fit = side_by_side(*(partial(model.fit, X, y) for model in models))
        predict = side_by_side(*(partial(model.predict, X) for model in models), seconds=1.0)
        assert models[0].n_iter_ == models[1].n_iter_ == EPOCHS
        if shape != "texts":
            gains.append(fit[1] / fit[0])
        cells = [f"{a * 1e3:.3g} | {b * 1e3:.3g} | {b / a:.1f}×" for a, b in (fit, predict)]
        print(f"| {X.shape[0]:,} × {X.shape[1]} | {' | '.join(cells)} |")
    print(f"\nGeometric mean for fit on the dense tables: {statistics.geometric_mean(gains):.1f}×")


if __name__ == "__main__":
    main()

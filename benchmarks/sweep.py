"""Time a 200-seed sweep beside a loop over scikit-learn's Perceptron: python -m benchmarks.sweep

Ours is the function that the Experiments page calls. It spreads long runs over the cores, so it
is timed on one thread too. scikit-learn's loop has one thread. It gets the same points, the same
start and step, and for each seed the epochs that our run took.
"""

import warnings
from dataclasses import replace
from functools import partial

import numpy as np
from sklearn.linear_model import Perceptron as TheirPerceptron
from sklearn.preprocessing import StandardScaler

from benchmarks.fit import side_by_side
from perceptron_lab.data import problems
from perceptron_lab.experiments import threads
from perceptron_lab.experiments.points import prepared
from perceptron_lab.experiments.run import RUN
from perceptron_lab.experiments.sweep import sweep
from perceptron_lab.experiments.variations import Variation

SEEDS = 200
LINE = RUN.changed(activation="sign", start="random", epochs=10_000, ties="mistake")
CASES = {"Raw pixels": LINE.changed(standardise=False, spread=100), "Standardised": LINE}
AS_IT_IS = Variation("", {"": {}})


def ours(base, new_points, cores=threads.THREADS):
    threads.THREADS = cores
    if new_points:
        prepared.cache_clear()
    return sweep(base, AS_IT_IS, ["epochs"], SEEDS)


def theirs(base, fits, starts, new_points):
    models = []
    for seed, (fit, start) in enumerate(zip(fits, starts, strict=True)):
        X, y = fit.data.train.inputs, fit.data.train.positive
        if new_points:
            points = problems.line(base.points, seed).train
            X = StandardScaler().fit_transform(points.X) if base.standardise else points.X
        # With targets of ±1 an error is ±2, so our step is twice the rate.
        model = TheirPerceptron(
            eta0=2 * base.rate, max_iter=fit.run.epochs, tol=None, shuffle=False
        )
        models.append(model.fit(X, y, coef_init=start[:2].copy(), intercept_init=start[2:].copy()))
    return models


def main():
    warnings.simplefilter("ignore")
    print("| Inputs | Points | Epochs | Same weights | ms | scikit-learn | Ratio | One thread |")
    print("|---|---|---|---|---|---|---|---|")
    for name, base in CASES.items():
        fits = [replace(base, seed=seed).fit() for seed in range(SEEDS)]
        loop = partial(theirs, base, fits, [fit.start for fit in fits])
        assert len(ours(base, False).seeds) == SEEDS
        # They can part where rounding hides a tie from scikit-learn.
        same = sum(
            np.allclose(fit.run.last.values, [*model.coef_[0], *model.intercept_])
            for fit, model in zip(fits, loop(False), strict=True)
        )
        epochs = sum(fit.run.epochs for fit in fits)
        for points, new in (("ready", False), ("made and scaled", True)):
            our_sweep = partial(ours, base, new)
            a, alone, b = side_by_side(our_sweep, partial(our_sweep, 1), partial(loop, new))
            cells = (
                f"{epochs:,} | {same} of {SEEDS} | {a * 1e3:,.0f} | {b * 1e3:,.0f} | {b / a:.1f}×"
            )
            print(f"| {name} | {points} | {cells} | {b / alone:.1f}× |")


if __name__ == "__main__":
    main()

"""Run each value of one setting on many seeds, within a fixed allowance of work."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np

from perceptron_lab.arrays import Bools, Floats
from perceptron_lab.experiments.measures import MEASURES
from perceptron_lab.experiments.run import RunSettings
from perceptron_lab.experiments.threads import in_threads
from perceptron_lab.experiments.variations import Variation
from perceptron_lab.fit import Fit
from perceptron_lab.learning.epochs import Ending
from perceptron_lab.learning.trainer import epoch_work
from perceptron_lab.learning.training import Progress, part_of
from perceptron_lab.settings.limits import most_epochs
from perceptron_lab.settings.training import SEED

MOST_SEEDS = 200
ALLOWANCE = 3 * 10**10  # in `epoch_work`: up to about ten seconds
LONG = 2 * 10**6  # the work of a seed, about half a millisecond, from which threads pay
FEWEST_SEEDS = 10  # epochs are cut until this many seeds fit, even if no run ends early


@dataclass(frozen=True, eq=False)
class Sweep:
    """Every table has a row for each value of the setting, and a column for each seed."""

    variation: Variation
    seeds: tuple[int, ...]  # fewer than were asked for, if the allowance ran out
    epochs: int  # allowed to each run; likewise
    results: dict[str, Floats]  # by measure
    learned: Bools
    diverged: Bools

    @property
    def labels(self) -> list[str]:
        return list(self.variation.values)


def sweep(
    base: RunSettings,
    variation: Variation,
    measures: Sequence[str],
    count: int,
    progress: Progress | None = None,
) -> Sweep:
    """`count` seeds from the base's on. A seed fixes the points, the start and any shuffling.

    Work is counted, not timed, so a link gives the same sweep on every machine.
    """
    variants = [replace(base, **changes) for changes in variation.values.values()]
    costs = [_epoch_cost(variant) for variant in variants]
    epochs = min(base.epochs, ALLOWANCE // (min(count, FEWEST_SEEDS) * sum(costs)))
    epochs = min(epochs, *(most_epochs(one.data(), one.params()) for one in variants))

    def one_seed(seed: int, report: Progress | None) -> tuple[list[list[float]], int]:
        """A row of numbers for each variant, and the work that they took."""
        rows, work = [], 0
        for index, (variant, cost) in enumerate(zip(variants, costs, strict=True)):
            seeded = replace(variant, seed=seed, epochs=epochs)
            fit = seeded.fit(part_of(report, index, len(variants)))
            rows.append(_outcome(fit, measures))
            work += cost * fit.run.epochs
        return rows, work

    seeds = [(base.seed + more) % (int(SEED.high) + 1) for more in range(count)]
    outcomes: list[list[list[float]]] = []
    spent = 0

    def waiting() -> None:
        if progress:
            progress(len(outcomes) / count)

    # Short runs are nearly all Python, and threads would only slow them down.
    while len(outcomes) < count and spent <= LONG * len(outcomes) and spent < ALLOWANCE:
        rows, work = one_seed(seeds[len(outcomes)], part_of(progress, len(outcomes), count))
        outcomes.append(rows)
        spent += work
    with closing(in_threads(one_seed, seeds[len(outcomes) :], waiting)) as results:
        while spent < ALLOWANCE and (result := next(results, None)):
            outcomes.append(result[0])
            spent += result[1]

    learned, diverged, *tables = np.array(outcomes).T
    by_measure = dict(zip(measures, tables, strict=True))
    done = tuple(seeds[: len(outcomes)])
    return Sweep(variation, done, epochs, by_measure, learned > 0, diverged > 0)


def _epoch_cost(settings: RunSettings) -> int:
    return epoch_work(settings.points, 2, settings.params())


def _outcome(fit: Fit, measures: Sequence[str]) -> list[float]:
    """The few numbers that are kept of a run, so that memory does not grow with the epochs."""
    ending = [fit.run.right_since is not None, fit.run.ending is Ending.DIVERGED]
    return [*map(float, ending), *(MEASURES[name].to_rank(fit) for name in measures)]

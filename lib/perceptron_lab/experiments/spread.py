"""How one measure is spread over the seeds, in numbers and in words."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from perceptron_lab.arrays import Floats
from perceptron_lab.experiments.measures import MEASURES, NEVER
from perceptron_lab.experiments.sweep import Sweep
from perceptron_lab.explain.numbers import counted


@dataclass(frozen=True)
class Spread:
    """Runs that never finished count as the largest; undefined ones are left out.

    >>> Spread.of(np.array([1, 2, 4, NEVER, math.nan]))
    Spread(lowest=1.0, lower=1.0, median=3.0, upper=4.0, highest=inf)
    """

    lowest: float
    lower: float  # the middle half of the runs lies from here to `upper`
    median: float
    upper: float
    highest: float

    @classmethod
    def of(cls, values: Floats) -> Self:
        ordered = np.sort(values[~np.isnan(values)]).tolist() or [math.nan]
        count = len(ordered)
        # Quartiles are actual runs: interpolating towards infinity has no meaning.
        lower, upper = (ordered[math.ceil(share * count) - 1] for share in (0.25, 0.75))
        median = (ordered[(count - 1) // 2] + ordered[count // 2]) / 2
        return cls(ordered[0], lower, median, upper, ordered[-1])


def unchanged(results: Floats) -> int:
    """The seeds that gave one and the same result at every value of the setting."""
    return int(np.isclose(results, results[0], rtol=1e-9, atol=1e-12).all(axis=0).sum())


def summary(sweep: Sweep, name: str) -> tuple[str, str]:
    """A headline and its detail. Values are compared seed by seed as well as by their medians."""
    measure, results, seeds = MEASURES[name], sweep.results[name], len(sweep.seeds)
    medians = np.array([Spread.of(row).median for row in results]).round(12)
    if np.isnan(medians).all():
        return "There is nothing to measure here.", measure.meaning
    if sweep.diverged.all():
        return "Every run diverged.", "Try a smaller learning rate, or standardised inputs."
    if (results == NEVER).all():
        return "No run learned.", (
            f"None ended with every training point right within {counted(sweep.epochs, 'epoch')}. "
            "To compare them, measure the points that are wrong."
        )
    defined = np.flatnonzero(~np.isnan(medians))
    if len(defined) == 1:
        label, median = sweep.labels[defined[0]], measure.text(medians[defined[0]])
        return f"Only “{label}” can be measured.", f"Its median is {median}. {measure.meaning}"
    same = unchanged(results[defined])
    if same == seeds:
        return (
            "There is no difference.",
            "Every seed gave the same result at each value that was measured.",
        )
    low, high = defined[medians[defined].argmin()], defined[medians[defined].argmax()]
    if medians[low] == NEVER:
        return (
            f"At every value, the median is “{measure.never}”.",
            "So the values cannot be ranked.",
        )
    if low == high:
        return f"The median is the same at every value: {measure.text(medians[low])}.", (
            f"Only {same:,} of {counted(seeds, 'seed')} gave the same result at all of them."
        )
    lower, higher = (np.sum(results[a] < results[b] - 1e-12) for a, b in ((low, high), (high, low)))
    first, second = sweep.labels[low], sweep.labels[high]
    least, most = (" (a tie)" if np.sum(medians == medians[end]) > 1 else "" for end in (low, high))
    return f"The median is lowest at “{first}”{least} and highest at “{second}”{most}.", (
        f"Lowest: {measure.text(medians[low])}. Highest: {measure.text(medians[high])}. Seed by "
        f"seed, “{first}” was the lower of the two on {lower:,} of {counted(seeds, 'seed')}, "
        f"and the higher on {higher:,}."
    )


def trimming(sweep: Sweep, seeds: int, epochs: int) -> str | None:
    """What was left out of the `seeds` and `epochs` that were asked for."""
    cuts = [
        f"{counted(made, noun)} instead of {asked:,}"
        for made, asked, noun in (
            (len(sweep.seeds), seeds, "seed"),
            (sweep.epochs, epochs, "epoch"),
        )
        if made < asked
    ]
    if not cuts:
        return None
    return f"That is more work than one sweep may take, so it used {' and '.join(cuts)}."

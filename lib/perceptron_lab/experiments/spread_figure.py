"""Many runs of each kind: a dot for every run, over a box that holds the middle half."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from perceptron_lab.arrays import Floats
from perceptron_lab.experiments.measures import NEVER, Measure
from perceptron_lab.experiments.spread import Spread
from perceptron_lab.figures import style
from perceptron_lab.figures.style import Figure, Trace

HALF_WIDTH = 0.32
GOLDEN = 0.618034  # multiples of it spread dots evenly, and keep a seed in one place


def spread_figure(
    columns: Mapping[str, Floats], seeds: Sequence[int], measure: Measure, title: str
) -> Figure:
    results = np.array(list(columns.values()))
    finite, never = np.isfinite(results), results == NEVER
    largest = float(results[finite].max(initial=0)) or (0.01 if measure.is_share else 1.0)
    ticks = _ticks(largest, measure)
    ceiling = float(_height(ticks[-1], measure)) * (1.14 if never.any() else 1)

    def height(values: ArrayLike) -> Floats:
        return np.minimum(_height(values, measure), ceiling)

    offsets = (np.arange(len(seeds)) * GOLDEN + 0.5) % 1 * 2 - 1
    across = np.arange(len(columns))[:, np.newaxis] + 0.85 * HALF_WIDTH * offsets
    seed_of = np.broadcast_to(seeds, results.shape)
    dots: list[Trace] = [
        {
            **{"x": across[which], "y": height(results[which]), "mode": "markers"},
            "marker": {"color": colour, "symbol": symbol, "size": 6, "opacity": 0.65},
            "customdata": seed_of[which],
            "text": [measure.text(value) for value in results[which].tolist()],
            "hovertemplate": "seed %{customdata}: %{text}<extra></extra>",
        }
        for which, colour, symbol in ((finite, style.ACCENT, "circle"), (never, style.WRONG, "x"))
    ]

    shapes = []
    for place, row in enumerate(results):
        spread = Spread.of(row)
        if not np.isnan(spread.median):
            lower, median, upper = height([spread.lower, spread.median, spread.upper]).tolist()
            span = {"x0": place - HALF_WIDTH, "x1": place + HALF_WIDTH}
            box = {"fillcolor": "rgba(134,140,156,.22)", "line": {"width": 0}, "layer": "below"}
            bar = {"line": {"color": style.INK, "width": 2.5}}
            shapes.append({"type": "rect", "y0": lower, "y1": upper, **span, **box})
            shapes.append({"type": "line", "y0": median, "y1": median, **span, **bar})

    marks = [*ticks, NEVER] if never.any() else list(ticks)
    words = [measure.text(mark).replace(" ", "<br>") for mark in marks]
    still: dict[str, Any] = {"fixedrange": True, "zeroline": False}
    places = {"tickvals": list(range(len(columns))), "ticktext": [*map(style.plain, columns)]}
    return style.figure(
        dots,
        xaxis=style.axis(
            title, range=[-0.5, len(columns) - 0.5], showgrid=False, **places, **still
        ),
        yaxis=style.axis(
            measure.title.lower(),
            range=[-0.04 * ceiling, 1.05 * ceiling],
            **{"tickvals": height(marks), "ticktext": words},
            **still,
        ),
        shapes=shapes,
        showlegend=False,
        margin={"t": 8},
    )


def _height(values: ArrayLike, measure: Measure) -> Floats:
    """Logarithmic where values span decades, but with a place for 0."""
    heights = np.asarray(values, dtype=float)
    return np.log10(1 + heights / measure.log_from) if measure.log_from else heights


def _ticks(largest: float, measure: Measure) -> list[float]:
    """From 0 up to the first that is no less than the largest value."""
    if measure.log_from:
        firsts = (1, 3) if largest < 3000 * measure.log_from else (1,)
        marks = [measure.log_from * first * 10**power for power in range(12) for first in firsts]
    else:
        step = next(step for step in (0.01, 0.02, 0.05, 0.1, 0.2) if largest <= 6 * step)
        marks = [round(step * count, 2) for count in range(1, 7)]
    return [0, *marks[: bisect_left(marks, largest) + 1]]

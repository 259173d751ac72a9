"""The questions that take many runs. Each sentence is chosen by what the runs gave."""

from dataclasses import replace

import numpy as np

from perceptron_lab.arrays import Floats
from perceptron_lab.experiments.answer import Answer, Asked, Exhibit, sweep_exhibit
from perceptron_lab.experiments.measures import MEASURES
from perceptron_lab.experiments.run import RUN
from perceptron_lab.experiments.spread import Spread, unchanged
from perceptron_lab.experiments.spread_figure import spread_figure
from perceptron_lab.experiments.sweep import Sweep, sweep
from perceptron_lab.experiments.variations import VARIATIONS
from perceptron_lab.explain.numbers import counted, number, percent
from perceptron_lab.figures.runs import bundle_figure
from perceptron_lab.fit import Fit
from perceptron_lab.learning.training import Progress, part_of

PATIENT = RUN.changed(epochs=1000)


def rate(asked: Asked, progress: Progress | None = None) -> Answer:
    base = replace(PATIENT, seed=asked.seed)
    cases = (
        (base, ("updates", "disagreement")),
        (replace(base, start="random"), ("updates",)),
        (replace(base, activation="identity", epochs=20), ("train",)),
    )
    zero, random, identity = (
        sweep(run, VARIATIONS["rate"], measures, asked.seeds, part_of(progress, index, len(cases)))
        for index, (run, measures) in enumerate(cases)
    )
    seeds = counted(asked.seeds, "seed")
    same = min(map(unchanged, zero.results.values()))
    changed = asked.seeds - unchanged(random.results["updates"])
    from_zero = "no" if same == asked.seeds else "yes"
    from_random, with_identity = (
        "yes" if count else "not on these seeds"
        for count in (changed, asked.seeds - unchanged(identity.results["train"]))
    )
    rates = [
        label for label, row in zip(identity.labels, identity.diverged, strict=True) if row.any()
    ]
    return Answer(
        f"With step from a zero start, {from_zero}. From a random start, {from_random}. "
        f"With identity, {with_identity}.",
        f"From zero, {same:,} of {seeds} made the same number of updates and ended as far from the "
        "true line at every rate. From a random start, the rate changed the updates on "
        f"{changed:,} of {seeds}. With identity, {identity.diverged.sum():,} of "
        f"{counted(identity.diverged.size, 'run')} diverged"
        + (f", none at a rate below {rates[0]}." if rates else "."),
        (
            sweep_exhibit("Step, from zero", zero, "updates"),
            sweep_exhibit("Step, from a random start", random, "updates"),
            sweep_exhibit("Identity, from zero", identity, "train"),
        ),
    )


def order(asked: Asked, progress: Progress | None = None) -> Answer:
    data = replace(PATIENT, seed=asked.seed, points=30).data()
    lines, updates, learned = [], np.empty(asked.seeds), 0
    for index in range(asked.seeds):
        params = replace(PATIENT.params(), shuffle_seed=index)
        fit = Fit.of(data, params, progress=part_of(progress, index, asked.seeds))
        lines.append(fit.boundary_line)
        updates[index] = MEASURES["updates"].of(fit)
        learned += not fit.wrong
    different, spread = _different_lines(np.array(lines)), Spread.of(updates)
    headline = (
        "Yes: it changes the line."
        if different > 1
        else "No. On these points, every order gave the same line."
    )
    ending = "and all got" if learned == asked.seeds else f"and {learned:,} got"
    detail = (
        f"The same {len(data.train)} points in {counted(asked.seeds, 'random order')} gave "
        f"{counted(different, 'different line')}. The runs made from {number(spread.lowest)} to "
        f"{number(spread.highest)} updates, {ending} every point right."
    )
    dots = spread_figure(
        {"": updates}, range(asked.seeds), MEASURES["updates"], "one dot for each order"
    )
    return Answer(
        headline,
        detail,
        (
            Exhibit("Where each run ended", bundle_figure(data, lines), detail),
            Exhibit(
                "The updates of each run", dots, f"The median is {number(spread.median)} updates."
            ),
        ),
    )


def _different_lines(lines: Floats) -> int:
    lengths = np.linalg.norm(lines, axis=1, keepdims=True)
    return len(np.unique((lines / np.where(lengths > 0, lengths, 1)).round(10) + 0.0, axis=0))


def margin(asked: Asked, progress: Progress | None = None) -> Answer:
    base = replace(PATIENT, seed=asked.seed)
    runs = sweep(base, VARIATIONS["margin"], ("updates", "bound"), asked.seeds, progress)
    narrow, wide = _end_medians(runs, "updates")
    shares = Spread.of(runs.results["bound"].ravel())
    kept = "No run passed the bound" if shares.highest <= 1 else "A run passed the bound"
    return Answer(
        "Yes: a narrow margin caused more mistakes." if narrow > wide else "Not on these seeds.",
        f"The median run made {number(narrow)} updates with a margin of {runs.labels[0]} pixels, "
        f"and {number(wide)} with {runs.labels[-1]}. {kept}: the median run used "
        f"{percent(shares.median)} of it, and the closest {percent(shares.highest)}.",
        (
            sweep_exhibit("The mistakes made", runs, "updates"),
            sweep_exhibit("How close they came to the bound", runs, "bound"),
        ),
    )


def truth(asked: Asked, progress: Progress | None = None) -> Answer:
    base = replace(PATIENT, seed=asked.seed)
    runs = sweep(base, VARIATIONS["points"], ("disagreement",), asked.seeds, progress)
    few, many = _end_medians(runs, "disagreement")
    results = runs.results["disagreement"]
    exact = int(np.sum(results < 1e-12))
    trend = "More points bring it closer." if many < few else "More points did not help here."
    return Answer(
        f"{'Sometimes' if exact else 'No'}. {trend}",
        f"Of {counted(results.size, 'run')}, {runs.learned.sum():,} got every training point right "
        f"and {exact or 'none'} found the true line. The median run put {percent(few)} of the "
        f"canvas in the wrong class with {runs.labels[0]} points, and {percent(many)} with "
        f"{runs.labels[-1]}.",
        (sweep_exhibit("How far from the true line", runs, "disagreement"),),
    )


def _end_medians(runs: Sweep, measure: str) -> tuple[float, float]:
    """At the first value of the setting, and at the last."""
    results = runs.results[measure]
    return Spread.of(results[0]).median, Spread.of(results[-1]).median

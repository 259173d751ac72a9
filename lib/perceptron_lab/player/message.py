"""All that the player shows, worked out here so that the browser only has to draw it.

`ui/frontend/types.d.ts` describes the same message from the other side.
"""

import zlib

import numpy as np

from perceptron_lab.arrays import Box, Ints
from perceptron_lab.data.dataset import Points
from perceptron_lab.data.encoding import EXTRAS, Encoding
from perceptron_lab.explain.numbers import indexed
from perceptron_lab.figures import points, style
from perceptron_lab.figures.curves import curves
from perceptron_lab.fit import Fit
from perceptron_lab.geometry.separability import Separability
from perceptron_lab.learning.neuron import Neuron
from perceptron_lab.player.arithmetic import Message, named_numbers, working

# A message holds a stretch of the run, so that its size does not depend on the epochs.
STRETCH_VISITS = 4000
STRETCH_FRAMES = 800  # a frame is the neuron after an update
STRETCH_MARKS = 400_000  # frames × points shown
OVERVIEW_FRAMES = 100
GRID = 97  # lines each way, for a curved boundary


def scene(fit: Fit, around: int = -1, *, evidence: bool = False) -> Message:
    """The picture, and the stretch of steps `around` a visit (−1 is the end)."""
    data, run = fit.data, fit.run
    train_rows, test_rows = points.shown_rows(data)
    train, test = data.train[train_rows], data.test[test_rows]
    shown = train + test
    xy = points.on_plane(shown.X)
    box = data.box or points.box_around(xy)
    curved = bool(data.encoding.extras)
    overview = np.unique(np.linspace(0, len(run.recorded_epochs) - 1, OVERVIEW_FRAMES).astype(int))
    data_id = zlib.crc32(xy.tobytes() + shown.positive.tobytes())
    return {
        "dataId": data_id,
        "runId": f"{data_id}-{zlib.crc32(run.recorded.values.tobytes())}-{run.visits}-{run.params}",
        "plot": points.scatter(data, train, test, box, fenced=curved),
        "curves": curves(fit),
        "toScale": points.is_to_scale(data, box),
        "field": _field(data.encoding, box, len(data.columns)),
        "points": {
            "xy": xy.ravel(),
            "inputs": shown.inputs.ravel() if len(data.names) == 2 else None,
            "positive": shown.positive,
            "training": len(train),
            "size": style.marker_size(len(shown)),
        },
        "colours": [look.colour for look in style.CLASSES[:2]],
        "classes": data.classes,
        "neuron": describe(fit),
        "working": working(fit.params, len(data.names)),
        "rows": len(data.train),
        "visits": run.visits,
        "overview": {
            "steps": np.minimum(run.recorded_epochs[overview] * len(data.train), run.visits),
            **_frames(run.recorded[overview], shown),
        },
        "stretch": _stretch(fit, shown, around),
        "trueLine": data.true_line,
        "kept": None
        if run.params.keep == "last"
        else {"name": run.params.keep, "values": run.kept.values},
        "evidence": _evidence(fit) if evidence else None,
    }


def describe(fit: Fit) -> Message:
    params, columns = fit.params, len(fit.data.columns)
    names = fit.data.names
    return {
        "inputs": [indexed("x", j) for j in range(len(names))],
        "madeFrom": [""] * columns + list(names[columns:]),
        "columns": fit.data.columns,
        "standardised": fit.data.encoding.rescales,
        "activation": params.activation,
        "hasBias": params.fit_intercept,
        "threshold": params.threshold,
        "level": params.level,
    }


def _field(encoding: Encoding, box: Box, columns: int) -> Message:
    """Each input over a grid, as across[i] × up[j] − shift, so any weights can be drawn."""
    if encoding.extras:
        x, y = (np.linspace(low, high, GRID) for low, high in box)
    else:  # a straight line needs only the corners; far ones, to allow zooming out
        x, y = (np.array([low - 30 * (high - low), high + 30 * (high - low)]) for low, high in box)
    factors = [(x, np.ones_like(y)), (np.ones_like(x), y)][:columns]
    factors += [(EXTRAS[name].of_first(x), EXTRAS[name].of_second(y)) for name in encoding.extras]
    return {
        "x": x,
        "y": y,
        "inputs": [
            {"across": across / scale, "up": up, "shift": mean / scale}
            for (across, up), mean, scale in zip(
                factors, encoding.mean, encoding.scale, strict=True
            )
        ],
    }


def _frames(neurons: Neuron, shown: Points) -> Message:
    """The weights of each frame, and one bit a point for "wrong" and for "on the line"."""
    scores = neurons.scores(shown.inputs)
    return {
        "values": neurons.values.ravel(),
        "wrong": np.packbits(neurons.wrong_at(scores, shown.y), axis=1).ravel(),
        "tied": np.packbits(scores == 0, axis=1).ravel(),
    }


def _stretch(fit: Fit, shown: Points, around: int) -> Message:
    run = fit.run
    around = run.visits if around < 0 else min(around, run.visits)
    frames = min(STRETCH_FRAMES, STRETCH_MARKS // len(shown))
    visits = STRETCH_VISITS if fit.params.promise.converges else frames
    first = max(0, min(around - visits // 2, run.visits - visits))
    steps = fit.steps(first, first + visits)

    # Trim to as many updates as there may be frames, still around the visit asked for.
    updates = np.flatnonzero(steps.errors)
    skipped = int(np.searchsorted(updates, around - first)) - frames // 2
    skipped = max(0, min(skipped, len(updates) - frames))
    low = updates[skipped - 1] + 1 if skipped else 0
    high = updates[skipped + frames] if skipped + frames < len(updates) else len(steps.rows)
    changes: Ints = np.append(low, updates[skipped : skipped + frames] + 1)

    rows, slots = np.unique(steps.rows[low:high], return_inverse=True)
    numbers = named_numbers(fit.params, steps, fit.data.train.positive[steps.rows])
    return {
        "first": first + int(low),
        "slots": slots,
        "updated": steps.errors[low:high] != 0,
        "numbers": {name: values[low:high] for name, values in numbers.items()},
        "frames": _frames(steps.neurons[changes], shown),
        "visited": {
            "rows": rows,
            "xy": points.on_plane(fit.data.train.X[rows]).ravel(),
            "inputs": fit.data.train.inputs[rows].ravel(),
            "positive": fit.data.train.positive[rows],
        },
    }


def evidence_rows(proof: Separability) -> Ints:
    """The training rows that touch the margin, or those whose hulls overlap."""
    return proof.support[: points.MOST_SHOWN] if proof.overlap is None else proof.overlap.rows


def _evidence(fit: Fit) -> Message | None:
    proof = fit.proof()
    if proof is None:
        return None
    marked = fit.data.train[evidence_rows(proof)]
    message = {"xy": points.on_plane(marked.X).ravel(), "positive": marked.positive}
    if proof.weights is not None:
        return message | {
            "values": np.append(proof.weights, proof.bias or 0),
            "margin": proof.margin,
        }
    encoding = fit.data.encoding
    if proof.overlap is None or encoding.extras or not fit.params.fit_intercept:
        return message  # the hulls meet in another space than the one on the screen
    spot = proof.overlap.point * encoding.scale + encoding.mean
    return message | {"spot": points.on_plane(spot[np.newaxis]).ravel()}

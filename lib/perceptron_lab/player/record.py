"""A run as the player gets it: an overview of the whole, and a stretch of single visits.

A frame is the weights of all the neurons at one moment. Each has its own run, but they take the
rows in one order, so they are shown side by side. One that has finished keeps its last weights.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from perceptron_lab.arrays import Floats, Ints
from perceptron_lab.fit import Fit
from perceptron_lab.learning.neuron import Neuron, highest
from perceptron_lab.player.arithmetic import listed_inputs, named_numbers
from perceptron_lab.player.picture import Picture
from perceptron_lab.player.story import FINISHED, cases
from perceptron_lab.player.wire import Message
from perceptron_lab.replay import Steps

# These bound a message's size, and the work of making it, whatever the epochs and the table.
STRETCH_VISITS = 4000
STRETCH_FRAMES = 800
OVERVIEW_FRAMES = 100
MOST_MARKS = 400_000  # frames × points shown
MOST_PLACES = 30_000  # the same from the side, where each point has a new place in each frame
MOST_WEIGHTS = 200_000  # visits × inputs
PLACES = 32_000  # from the side, the largest distance is cut into so many parts


def visits_of(fit: Fit) -> int:
    return max(run.visits for run in fit.runs)


def overview(fit: Fit, *, brief: bool) -> Message:
    """Frames from the ends of epochs. `brief` gives only the first and the last."""
    epochs = max(fit.runs, key=lambda run: run.visits).recorded_epochs
    count = 2 if brief else min(OVERVIEW_FRAMES, _most_frames(fit))
    epochs = epochs[np.unique(np.linspace(0, len(epochs) - 1, count).astype(int))]
    neurons = [
        r.recorded[np.searchsorted(r.recorded_epochs, epochs, "right") - 1] for r in fit.runs
    ]
    steps = np.minimum(epochs * len(fit.data.train), visits_of(fit))
    return {"steps": steps, **frames(fit, neurons)}


def kept(fit: Fit) -> Message | None:
    """The weights that predict, as one frame, unless they are the last ones."""
    if fit.params.keep == "last":
        return None
    neurons = [replace(run.kept, state=run.kept.state[np.newaxis]) for run in fit.runs]
    return {"name": fit.params.keep, **frames(fit, neurons)}


def stretch(fit: Fit, around: int, *, brief: bool) -> Message:
    """The visits around one of them (−1 is the last). `brief` gives that one alone."""
    end, most = visits_of(fit), _most_frames(fit)
    around = end if around < 0 else min(around, end)
    visits = STRETCH_VISITS // len(fit.runs) if fit.params.promise.converges else most
    visits = 1 if brief else max(2, min(visits, MOST_WEIGHTS // len(fit.data.names)))
    first = max(0, min(around - (visits + 1) // 2, end - visits))
    replays = [part.steps(min(first, part.run.visits), first + visits) for part in fit.parts]
    rows = max((steps.rows for steps in replays), key=len)

    def side_by_side(each: Sequence[np.ndarray], after: int = 0) -> np.ndarray:
        """A row for each visit, and a column for each neuron."""
        table = np.full((len(rows), len(each)), after, dtype=np.result_type(*each))
        for neuron, values in enumerate(each):
            table[: len(values), neuron] = values
        return table

    # Trim to as many updates as there may be frames, still around the visit asked for.
    updated = side_by_side([steps.errors != 0 for steps in replays])
    updates = np.flatnonzero(updated.any(axis=1))
    skipped = int(np.searchsorted(updates, around - first)) - most // 2
    skipped = max(0, min(skipped, len(updates) - most))
    low = updates[skipped - 1] + 1 if skipped else 0
    high = updates[skipped + most] if skipped + most < len(updates) else len(rows)
    changes: Ints = np.append(low, updates[skipped : skipped + most] + 1)

    pairs = [(part.data.train[steps.rows], steps) for part, steps in zip(fit.parts, replays)]  # noqa: B905
    numbers = [named_numbers(fit.params, steps, visited) for visited, steps in pairs]
    stories = [cases(fit.params, steps, visited.positive) for visited, steps in pairs]
    distinct, slots = np.unique(rows[low:high], return_inverse=True)
    visited, picture = fit.data.train[distinct], Picture.of(fit.data)
    return {
        "first": first + int(low),
        "slots": slots,
        "updated": updated[low:high].ravel(),
        "cases": side_by_side(stories, FINISHED)[low:high].ravel(),
        "numbers": {
            name: side_by_side([each[name] for each in numbers])[low:high].ravel()
            for name in numbers[0]
        },
        "across": None if picture.upward is None else _across(fit, replays[0])[low:high],
        "frames": frames(fit, [s.neurons[np.minimum(changes, len(s.rows))] for s in replays]),
        "visited": {
            "rows": distinct,
            "xy": picture.places(visited).ravel(),
            "inputs": visited.inputs[:, : listed_inputs(len(fit.data.names))].ravel(),
            "classes": visited.y,
        },
    }


def frames(fit: Fit, neurons: Sequence[Neuron]) -> Message:
    """The weights, and one bit a point for "wrong" and for "on the line".

    `neurons` has a stack of moments for each run.
    """
    picture = Picture.of(fit.data)
    scores = np.array([neuron.scores(picture.shown.inputs) for neuron in neurons])
    if len(neurons) == 1:
        wrong, tied = neurons[0].wrong_at(scores[0], picture.shown.y), scores[0] == 0
    else:
        wrong = (
            highest(scores.reshape(len(neurons), -1)).reshape(scores[0].shape) != picture.shown.y
        )
        tied = np.zeros_like(wrong)
    values = np.stack([neuron.values for neuron in neurons], axis=1)
    message = {
        "values": values[..., [*range(listed_inputs(len(fit.data.names))), -1]].ravel(),
        "wrong": np.packbits(wrong, axis=1).ravel(),
        "tied": np.packbits(tied, axis=1).ravel(),
    }
    if picture.upward is not None:
        across = scores[0] / lengths(neurons[0])[:, np.newaxis]
        unit = float(np.abs(across).max()) / PLACES or 1.0
        # Away from 0, so that no point is rounded onto the boundary.
        parts = np.copysign(np.ceil(np.abs(across / unit)), across)
        message |= {"across": parts.ravel(), "unit": unit}
    return message


def lengths(neuron: Neuron) -> Floats:
    """Of the weight vectors. A score divided by one is the distance from the boundary."""
    length = np.linalg.norm(neuron.weights, axis=-1)
    return np.where(length > 0, length, 1.0)


def _across(fit: Fit, steps: Steps) -> Floats:
    """From the side, each visit's point is drawn by the weights that the visit leaves."""
    after = steps.neurons[1:]
    sums = np.einsum("ij,ij->i", after.weights, fit.data.train.inputs[steps.rows])
    across: Floats = (sums + after.values[:, -1] - fit.params.boundary) / lengths(after)
    return across


def _most_frames(fit: Fit) -> int:
    picture = Picture.of(fit.data)
    marks = MOST_MARKS // len(fit.runs) if picture.upward is None else MOST_PLACES
    return min(STRETCH_FRAMES, marks // len(picture.shown))

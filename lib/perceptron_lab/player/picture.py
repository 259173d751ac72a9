"""Where the player draws the points: on their own one or two axes, or seen from the side."""

from dataclasses import dataclass

import numpy as np

from perceptron_lab.arrays import Box, Floats
from perceptron_lab.data.dataset import Dataset, Points
from perceptron_lab.data.encoding import EXTRAS
from perceptron_lab.figures import style
from perceptron_lab.figures.points import box_around, on_plane, shown_rows
from perceptron_lab.player.wire import Message

GRID = 129  # lines each way, for a curved boundary
FEW = 8  # so few points say little about where the line will be, so their dataset's box is used


@dataclass(frozen=True, eq=False)
class Picture:
    """All that is the same for every run on a dataset."""

    shown: Points  # the training points first
    training: int
    upward: Floats | None  # seen from the side: the direction, among the inputs, that is drawn up

    @classmethod
    def of(cls, data: Dataset) -> "Picture":
        if "picture" not in data.known:
            train, test = shown_rows(data)
            shown = data.train[train] + data.test[test]
            from_side = len(data.columns) > 2 and len(data.classes) == 2
            data.known["picture"] = cls(shown, len(train), _upward(shown) if from_side else None)
        picture: Picture = data.known["picture"]
        return picture

    def places(self, rows: Points) -> Floats:
        """From the side, the place across depends on the weights, and comes with each frame."""
        if self.upward is None:
            return on_plane(rows.X[:, -2:])
        return np.column_stack([np.zeros(len(rows)), rows.inputs @ self.upward])

    def box(self, data: Dataset) -> Box:
        if data.box and (data.true_line or len(self.shown) <= FEW):
            return data.box
        return box_around(self.places(self.shown))


def points(data: Dataset) -> Message:
    picture = Picture.of(data)
    shown = picture.shown
    return {
        "xy": picture.places(shown).ravel(),
        "inputs": shown.inputs.ravel() if len(data.names) == 2 else None,
        "classes": shown.y,
        "training": picture.training,
        "size": style.marker_size(len(shown)),
    }


def axes(data: Dataset, across: Floats | None = None) -> Message:
    """`across` holds the distances from the boundary that a view from the side must have room for.

    `aspect` is the units up that are drawn as long as one unit across. It makes the picture true to
    the neuron's inputs, standardised or not, so that the weight vector meets the line at 90°.
    """
    picture = Picture.of(data)
    titles, box, aspect = data.columns[-2:], picture.box(data), None
    if across is not None:
        seen = f"{len(data.columns):,} inputs, seen from the side"
        titles = (f"distance from the boundary ({seen})", "another direction of the inputs")
        box = box_around(np.append(across, 0)[:, np.newaxis] * [1, 0])[0], box[1]
    elif len(data.columns) == 2:
        (left, right), (bottom, top) = box
        aspect = data.encoding.scale[1] / data.encoding.scale[0]
        aspect = aspect if 1 / 3 < aspect * (right - left) / (top - bottom) < 3 else None
    ticks = {"dtick": 1} if data.by_hand else {}
    layout = {
        "xaxis": style.axis(titles[0], **ticks),
        "yaxis": style.axis(titles[1], **ticks) if len(titles) == 2 else {"visible": False},
    }
    return {"layout": layout, "box": box, "aspect": aspect}


def field(data: Dataset) -> Message | None:
    """Each input over a grid, as across[i] × up[j] − shift, so any weights can be drawn."""
    if len(data.columns) > 2:
        return None
    encoding, box = data.encoding, np.array(data.box or Picture.of(data).box(data))
    # A straight line needs only the corners; far ones, to allow zooming out.
    reach, lines = (0.9, GRID) if encoding.extras else (30, 2)
    x, y = (ends.mean() + np.ptp(ends) * np.linspace(-reach, reach, lines) for ends in box)
    factors = [(x, np.ones_like(y)), (np.ones_like(x), y)][: len(data.columns)]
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


def arrows(data: Dataset) -> Message | None:
    """Where the weight vector starts, and how long a weight of 1 is in the data's units."""
    if len(data.names) > 2:
        return None
    low, high = np.transpose(Picture.of(data).box(data))
    origin, unit = on_plane(np.array([data.encoding.mean, data.encoding.scale]))
    border = 0.1 * (high - low)
    at_origin = bool(((low + border <= origin) & (origin <= high - border)).all())
    return {"start": origin if at_origin else (low + high) / 2, "atOrigin": at_origin, "unit": unit}


def _upward(rows: Points) -> Floats:
    """The direction in which the points differ most, apart from that between the two classes."""
    rest = rows.inputs - rows.inputs.mean(axis=0)
    between = _unit(rest[rows.positive].sum(axis=0))
    rest -= np.outer(rest @ between, between)
    direction: Floats = rest[np.square(rest).sum(axis=1).argmax()]
    for _ in range(20):  # power iteration: a full decomposition is slow with many columns
        direction = rest.T @ (rest @ _unit(direction))
    return _unit(direction if direction[np.abs(direction).argmax()] >= 0 else -direction)


def _unit(vector: Floats) -> Floats:
    return vector / (float(np.linalg.norm(vector)) or 1.0)

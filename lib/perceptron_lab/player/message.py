"""All that the player shows, worked out here so that the browser only has to draw it.

`frontend/types.d.ts` describes the same message from the other side.
"""

import zlib

import numpy as np

from perceptron_lab.explain.glossary import TERMS
from perceptron_lab.explain.numbers import indexed
from perceptron_lab.figures import style
from perceptron_lab.figures.curves import curves
from perceptron_lab.figures.points import MOST_SHOWN
from perceptron_lab.fit import Fit
from perceptron_lab.player import picture, record
from perceptron_lab.player.arithmetic import listed_inputs, working
from perceptron_lab.player.picture import Picture
from perceptron_lab.player.story import sentences
from perceptron_lab.player.wire import Message


def scene(fit: Fit, around: int = -1, *, evidence: bool = False) -> Message:
    """The whole message, with the stretch of single visits `around` one (−1 is the end)."""
    data, params = fit.data, fit.params
    return {
        "field": picture.field(data),
        "points": picture.points(data),
        "room": data.box and {"box": data.box, "aspect": 1},
        "arrows": picture.arrows(data),
        "classes": [
            {"name": name, "colour": look.colour, "shape": look.symbol}
            for name, look in zip(data.classes, style.CLASSES, strict=False)
        ],
        "neuron": _neuron(fit),
        "sentences": sentences(params, standardised=data.encoding.rescales),
        "glossary": TERMS,
        "rows": len(data.train),
        "trueLine": data.true_line,
        "evidence": _evidence(fit) if evidence else None,
        **run_part(fit, around, brief=False),
    }


def run_part(fit: Fit, around: int, *, brief: bool = True) -> Message:
    """The part that changes with the rate and the epochs. `brief` is for showing one moment."""
    data, shown, visits = fit.data, Picture.of(fit.data), record.visits_of(fit)
    data_id = zlib.crc32(shown.places(shown.shown).tobytes() + shown.shown.y.tobytes())
    recorded = np.concatenate([run.recorded.values for run in fit.runs])
    stretch, across = record.stretch(fit, around, brief=brief), None
    if shown.upward is not None:
        across = fit.run.kept.scores(shown.shown.inputs) / record.lengths(fit.run.kept)
    return {
        "dataId": data_id,
        "runId": f"{data_id}-{zlib.crc32(recorded.tobytes())}-{visits}-{fit.params}",
        "axes": picture.axes(data, across),
        "curves": curves(fit),
        "working": working(fit.params, len(data.names)),
        "visits": visits,
        "overview": record.overview(fit, brief=brief),
        "stretch": stretch,
        "kept": record.kept(fit),
    }


def _neuron(fit: Fit) -> Message:
    data, params = fit.data, fit.params
    listed = listed_inputs(len(data.names))
    symbols = [indexed("x", j) for j in range(listed)]
    return {
        "inputs": symbols,
        "names": ["" if name in symbols else name for name in data.names[:listed]],
        "unlisted": len(data.names) - listed,
        "columns": len(data.columns),
        "standardised": data.encoding.rescales,
        "activation": params.activation,
        "hasBias": params.fit_intercept,
        "threshold": params.threshold,
        "level": params.level,
        "answers": [part.data.classes for part in fit.parts],
    }


def _evidence(fit: Fit) -> Message | None:
    """The training rows that touch the margin, or those whose hulls overlap."""
    proof = fit.proof() if len(fit.runs) == 1 else None
    if proof is None:
        return None
    data, shown = fit.data, Picture.of(fit.data)
    marked = data.train[proof.support[:MOST_SHOWN] if proof.overlap is None else proof.overlap.rows]
    message = {"xy": shown.places(marked).ravel(), "classes": marked.y}
    if shown.upward is not None:
        across = fit.run.kept.scores(marked.inputs) / record.lengths(fit.run.kept)
        return message | {"across": across}
    if proof.weights is not None:
        values = np.append(proof.weights, proof.bias or 0)
        return message | {"values": values, "margin": proof.margin}
    encoding = data.encoding
    if proof.overlap is None or encoding.extras or not fit.params.fit_intercept:
        return message  # the hulls meet in another space than the one on the screen
    spot = proof.overlap.point * encoding.scale + encoding.mean
    return message | {"spot": np.append(spot, 0)[:2]}

"""A trained neuron written out, so that a reader can use it on the data as it is."""

import numpy as np

from perceptron_lab.data.encoding import with_extras
from perceptron_lab.explain.numbers import exact, indexed, number
from perceptron_lab.fit import Fit

CHECKED_ROWS = 2000  # those nearest the boundary
FEWEST_DIGITS, MOST_DIGITS = 4, 15


def enough_digits(fit: Fit) -> int:
    """With so many, the weights in the data's units put each training row where the neuron does.

    Four are too few where large terms cancel, as with latitudes or years.
    """
    if len(fit.runs) > 1:
        return max(map(enough_digits, fit.parts))
    scores = fit.run.kept.scores(fit.data.train.inputs)
    rows = np.flatnonzero(scores)
    if len(rows) > CHECKED_ROWS:
        rows = rows[np.abs(scores[rows]).argpartition(CHECKED_ROWS)[:CHECKED_ROWS]]
    X = with_extras(fit.data.train.X[rows], fit.data.encoding.extras)
    values = fit.model.values[0]
    for digits in range(FEWEST_DIGITS, MOST_DIGITS):
        *weights, bias = (rounded(value, digits) for value in values)
        if ((X @ weights + bias - fit.params.boundary) * scores[rows] > 0).all():
            return digits
    return MOST_DIGITS


def rounded(value: float, digits: int) -> float:
    """The number that `wording.number` prints."""
    return float(number(value, digits).replace("−", "-").replace(",", ""))


def firing_rule(fit: Fit, most_terms: int = 8) -> str:
    """The predicting weights as an inequality in the data's own units."""
    *weights, bias = fit.model.values[0]
    names, digits = fit.data.names[:most_terms], enough_digits(fit)
    terms = [f"{number(w, digits)} × {name}" for w, name in zip(weights, names, strict=False)]
    if len(weights) > most_terms:
        terms.append("…")
    if bias:
        terms.append(number(bias, digits))
    sign = "≥" if fit.params.ties == "positive" else ">"
    return f"{' + '.join(terms).replace('+ −', '− ')} {sign} {exact(fit.params.boundary)}"


def standardising(fit: Fit) -> str:
    """How each of the neuron's inputs is made from a point's own values."""
    data, columns = fit.data, len(fit.data.columns)
    sources = [
        f"the point's {name}" if j < columns else f"its {name}" for j, name in enumerate(data.names)
    ]
    parts = zip(sources, data.encoding.mean, data.encoding.scale, strict=True)
    return "; ".join(
        f"{indexed('x', j)} = ({source} {'+' if mean < 0 else '−'} {number(abs(mean), 7)}) / "
        + number(scale, 7)
        for j, (source, mean, scale) in enumerate(parts)
    )

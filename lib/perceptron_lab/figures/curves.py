"""A fit epoch by epoch: the MSE as lines, with the updates as bars behind them."""

from typing import Any

import numpy as np

from perceptron_lab.figures import style
from perceptron_lab.figures.style import Figure, Trace
from perceptron_lab.fit import Fit
from perceptron_lab.learning.epochs import Ending

MOST_BARS = 100
MOST_DOTS = 25
BARS = "rgba(134, 140, 156, 0.3)"


def curves(fit: Fit) -> Figure:
    longest = max(run.epochs for run in fit.runs)
    look: dict[str, Any] = {"cliponaxis": False, "yaxis": "y2"}
    if longest < MOST_DOTS:
        look |= {"mode": "lines+markers", "marker": {"size": 5}}
    if len(fit.runs) > 1:
        traces = [
            style.line(part.run.recorded_epochs, part.train_mse, name, own.colour, dash, **look)
            for part, name, own, dash in zip(
                fit.parts, fit.data.classes, style.CLASSES, style.DASHES, strict=True
            )
        ]
    else:
        epochs = fit.run.recorded_epochs
        traces = [style.line(epochs, fit.train_mse, "training MSE", **look)]
        if fit.test_mse is not None:
            traces.append(style.line(epochs, fit.test_mse, "test MSE", style.ACCENT, "dot", **look))

    # Leave room for some of the epochs that were allowed but not needed.
    end = min(fit.params.epochs, round(1.5 * longest))
    # A drag redraws this at every notch, and measuring the labels would take half of the time.
    still: dict[str, Any] = {"fixedrange": True, "automargin": False, "ticklabeloverflow": "allow"}
    upward = still | {"rangemode": "tozero", "nticks": 4}
    updates = _updates(fit)
    counting = {"dtick": 1} if updates["y"].max() <= 3 else {"tickformat": "~s"}
    diverged = any(run.ending is Ending.DIVERGED for run in fit.runs)
    scale = {"type": "log"} if diverged else {}
    whole = {"dtick": 1} if end <= 10 else {}
    return style.figure(
        [*traces, updates],
        xaxis={"range": [0, end + 0.5], "tickangle": 0, **still, **whole},
        yaxis=style.axis("updates", side="right", showgrid=False, **counting, **upward),
        yaxis2=style.axis("MSE", overlaying="y", hoverformat=".4~g", **upward, **scale)
        | {"tickmode": "auto"},
        showlegend=len(traces) > 1,
        hovermode="x unified",
    )


def _updates(fit: Fit) -> Trace:
    """Of all the neurons together."""
    longest = max(fit.runs, key=lambda run: run.epochs)
    epochs, counts = longest.recorded_epochs[1:], np.zeros(longest.epochs, int)
    for run in fit.runs:
        counts[: run.epochs] += run.updates
    name = "updates" if len(epochs) == longest.epochs else f"updates, one epoch in {epochs[0]}"
    trace = style.line(epochs, counts[epochs - 1], name, BARS, showlegend=False)
    if longest.epochs <= MOST_BARS:
        return trace | {"type": "bar", "marker": {"color": BARS}}
    return trace | {"fill": "tozeroy", "fillcolor": BARS, "line": {"width": 0}}

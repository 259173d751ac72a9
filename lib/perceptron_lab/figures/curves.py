"""A run epoch by epoch: the MSE above, the updates below."""

from typing import Any

from perceptron_lab.figures import style
from perceptron_lab.figures.style import Figure
from perceptron_lab.fit import Fit
from perceptron_lab.learning.epochs import Ending

MOST_BARS = 100


def curves(fit: Fit) -> Figure:
    run = fit.run
    epochs = run.recorded_epochs
    dots: dict[str, Any] = {"cliponaxis": False}
    if len(epochs) <= 25:
        dots |= {"mode": "lines+markers", "marker": {"size": 5}}
    traces = [style.line(epochs, fit.train_mse, "training MSE", **dots)]
    if fit.test_mse is not None:
        traces.append(style.line(epochs, fit.test_mse, "test MSE", style.ACCENT, "dot", **dots))

    name = "updates" if len(epochs) > run.epochs else f"updates, one epoch in {epochs[1]}"
    updates = style.line(epochs[1:], run.updates[epochs[1:] - 1], name, style.MUTED, yaxis="y2")
    if run.epochs <= MOST_BARS:
        updates |= {"type": "bar", "marker": {"color": style.MUTED}}
    else:
        updates |= {"fill": "tozeroy", "line": {"color": style.MUTED, "width": 1}}

    # Leave room for some of the epochs that were allowed but not needed.
    end = min(run.params.epochs, round(1.5 * run.epochs))
    still: dict[str, Any] = {"fixedrange": True, "rangemode": "tozero"}
    scale = {"type": "log"} if run.ending is Ending.DIVERGED else {}
    whole = {"dtick": 1} if end <= 8 else {}
    return style.figure(
        [*traces, updates],
        xaxis=style.axis("epoch", range=[0, end + 0.5], anchor="y2", **still, **whole),
        yaxis=style.axis("MSE", domain=[0.44, 1], hoverformat=".4~g", **still, **scale),
        yaxis2=style.axis("updates", domain=[0, 0.34], nticks=3, **still),
        hovermode="x unified",
        hoversubplots="axis",
    )

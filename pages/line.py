"""Learn a line that is known, so that the learned one can be held against it."""

from perceptron_lab.settings.line import LINE, PRESETS
from perceptron_lab.ui import line, training
from perceptron_lab.ui.controls import Presets
from perceptron_lab.ui.page import bench, open_page

panel = open_page(
    "line",
    "Learn a line",
    "The dashed line sorted these points. The neuron sees only the points: how close does it get?",
    LINE,
)
layout = bench()

with layout.sliders:
    panel.show("rate", "epochs", "left", "right")

with layout.controls:
    line.new_points(panel)
    presets = Presets(PRESETS, keep=("left", "right"))
    panel.show("activation", "standardise", "bias", presets=presets)

with layout.stage:
    fit = training.trained(panel)
    training.player(panel, fit, summary=line.comparison)
    training.explain(fit)

with layout.controls:
    training.more_settings(panel, fit, "points", "seed", without=("standardise", "bias"))

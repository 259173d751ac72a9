"""The sliders page."""

from functools import partial

from perceptron_lab.settings.playground import PLAYGROUND, PRESETS
from perceptron_lab.ui import training
from perceptron_lab.ui.controls import Presets
from perceptron_lab.ui.editing import discard_button, editing_form, editor
from perceptron_lab.ui.page import bench, open_page

panel = open_page(
    "playground",
    "Playground",
    "A perceptron is one artificial neuron that learns from its mistakes. "
    "Press Play to watch it find a line between two classes.",
    PLAYGROUND,
)
layout = bench()

# These need no result, so they are drawn while a class waits for one.
with layout.sliders:
    panel.show("rate", "epochs", "activation", "dataset", presets=Presets(PRESETS))

with layout.stage:
    fit = training.trained(panel)
    training.player(panel, fit, editor=editor(panel))
    training.explain(fit)

with layout.controls:
    discard_button(panel)
    own = "extras", "points", "noise", "test", "seed"
    training.more_settings(panel, fit, *own, then=partial(editing_form, panel))

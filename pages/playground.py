"""The sliders page."""

from perceptron_lab.settings.playground import PLAYGROUND
from perceptron_lab.ui import training
from perceptron_lab.ui.editing import discard_button, editing_form, editor
from perceptron_lab.ui.page import bench, open_page

panel = open_page(
    "playground",
    "Playground",
    "One neuron moves a line to make its errors smaller. Press play, or move a slider.",
    PLAYGROUND,
)
layout = bench()

with layout.sliders:
    panel.show("rate", "epochs")

# These need no result, so they are drawn while a class waits for one.
with layout.controls:
    panel.show("dataset")
    discard_button(panel)
    panel.show("activation")
    panel.presets(
        {
            "AND by hand": PLAYGROUND.changed(dataset="and", rate=1, step=1),
            "No line fits": PLAYGROUND.changed(dataset="overlap", keep="best", evidence=True),
            "Bend the line": PLAYGROUND.changed(
                dataset="circles", extras=("x1x1", "x2x2"), rate=0.1
            ),
            "Too fast": PLAYGROUND.changed(activation="identity", rate=1),
        }
    )

with layout.stage:
    fit = training.show_run(layout, panel, editor(panel))
    training.explain(fit)

with layout.controls:
    training.more_settings(panel, fit, "extras", "points", "noise", "test", "seed")
    editing_form(panel)

"""Ten neurons read handwriting: what Rosenblatt's machine was built for."""

from perceptron_lab.settings.digits import DIGITS
from perceptron_lab.ui import digits, training
from perceptron_lab.ui.controls import Presets
from perceptron_lab.ui.exports import exports
from perceptron_lab.ui.page import bench, open_page
from perceptron_lab.ui.verdict import show_verdict

panel = open_page(
    "digits",
    "Digits",
    "Ten neurons learn to read handwritten digits. Each one looks for its own digit.",
    DIGITS,
)
panel.show_topics()
layout = bench()

with layout.sliders:
    panel.show("rate", "epochs")

with layout.controls:
    here = DIGITS.changed(part=panel.settings.part)
    presets = {
        "One look at each": here.changed(epochs=1),
        "Averaged weights": here.changed(keep="average"),
        "Few examples": here.changed(test=0.9),
        "A noisy start": here.changed(start="random", spread=100),
    }
    panel.show("keep", "test", presets=Presets(presets, otherwise=here))

with layout.stage:
    neurons = training.trained(panel)
    show_verdict(panel, neurons)
    digits.PARTS[panel.settings.part](panel, neurons)
    exports(neurons)

with layout.controls:
    training.more_settings(panel, neurons, "activation", "seed", without=("keep",))

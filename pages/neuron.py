"""The first stop: one neuron, set by hand."""

from perceptron_lab.settings.neuron import NEURON
from perceptron_lab.ui import neuron
from perceptron_lab.ui.page import open_page

panel = open_page(
    "neuron",
    "One neuron",
    "A neuron multiplies each input by a weight and adds them up. The sum decides if it fires.",
    NEURON,
)
panel.show_topics()
neuron.PARTS[panel.settings.part](panel)

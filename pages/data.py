"""Bring a table, and take the results away."""

from perceptron_lab.settings.data import DATA
from perceptron_lab.ui import data, saved
from perceptron_lab.ui.page import bench, open_page
from perceptron_lab.ui.source import Shelf, show_table
from perceptron_lab.ui.work import privately

panel = open_page(
    "data",
    "Your own data",
    "Bring a table with one example a row. The neuron learns one column from the others.",
    DATA,
)
layout, shelf, part = bench(), Shelf(panel), panel.settings.part

with layout.sliders:
    shelf.show_controls()

with layout.stage:
    panel.show_topics()
    shelf.take_in()
    with privately(when=shelf.is_own or part == "model"):
        if source := shelf.source():
            if source.table is None or part == "table":
                show_table(source)
            elif part == "model":
                saved.use_model(source, source.table)
            else:
                data.train(panel, layout, source, source.table)

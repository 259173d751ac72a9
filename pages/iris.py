"""Real data, and an honest test."""

import streamlit as st

from perceptron_lab.settings.iris import IRIS, PRESETS
from perceptron_lab.ui import iris, training
from perceptron_lab.ui.controls import Presets
from perceptron_lab.ui.page import bench, open_page

panel = open_page(
    "iris",
    "Iris flowers",
    "Tell species apart by their measurements. Hollow points are test flowers, unseen in training.",
    IRIS,
)
layout, all_three = bench(), panel.settings.species == "all"
own = ("species", "keep" if all_three else "against", "columns")

with layout.sliders:
    panel.show("rate", "epochs", *own, "activation", presets=Presets(PRESETS))

with layout.stage:
    fit = training.trained(panel)
    training.player(panel, fit, summary=None if all_three else iris.headline)
    if all_three:
        iris.three_species(fit)
    else:
        st.subheader("How good is it?", anchor=False)
        iris.beside_scikit_learn(fit)
        iris.report(fit)
        training.explain(fit)

with layout.controls:
    training.more_settings(panel, fit, "test", "seed", without=own)

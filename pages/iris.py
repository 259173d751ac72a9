"""Real data, and an honest test."""

import streamlit as st

from perceptron_lab.settings.iris import ALL_THREE, CLASSIC, IRIS
from perceptron_lab.ui import iris, multiclass, training
from perceptron_lab.ui.page import bench, open_page

panel = open_page(
    "iris",
    "Iris flowers",
    "Tell species apart by their measurements. Hollow points are test flowers, unseen in training.",
    IRIS,
)
layout, all_three = bench(), panel.settings.species == "all"

with layout.sliders:
    panel.show("rate", "epochs")

with layout.stage:
    if all_three:
        neurons = multiclass.trained(panel)
        multiclass.show_verdict(panel, neurons, "flower")
        iris.three_species(neurons)
        fit = neurons.parts[0]
    else:
        fit = training.show_run(layout, panel)
        st.subheader("How good is it?", anchor=False)
        iris.beside_scikit_learn(fit)
        iris.report(fit)
        training.explain(fit)

with layout.controls:
    if all_three:
        shown = ("species", "columns", "keep")
    else:
        st.markdown(iris.headline(fit))
        shown = ("species", "against", "columns")
    panel.show(*shown)
    panel.presets(
        {
            "The classic run": CLASSIC,
            "Petals": IRIS.changed(columns="pl-pw"),
            "The hard pair": IRIS.changed(
                species="virginica", against="versicolor", columns="pl-pw", seed=1
            ),
            "All three": ALL_THREE,
        }
    )
    panel.show("activation")
    training.more_settings(panel, fit, "test", "seed", without=shown)

"""The Iris page's evaluation."""

import streamlit as st

from perceptron_lab.explain.comparison import scikit_learn, this_neuron, why_they_differ
from perceptron_lab.explain.formulas import firing_rule
from perceptron_lab.explain.verdict import verdict
from perceptron_lab.fit import Fit, count_wrong
from perceptron_lab.ui.exports import exports
from perceptron_lab.ui.scores import accuracy_text, show_scores, table
from perceptron_lab.ui.text import as_text


def headline(fit: Fit) -> str:
    data = fit.data
    text = f"{data.judged_name.capitalize()} accuracy: {accuracy_text(this_neuron(fit).judged)}."
    if data.train.has_both_classes:
        text += f" scikit-learn's: {accuracy_text(scikit_learn(data).judged)}."
    return text


def beside_scikit_learn(fit: Fit) -> None:
    data = fit.data
    if not data.train.has_both_classes:
        return
    models = {
        "This neuron": this_neuron(fit),
        "scikit-learn's Perceptron()": scikit_learn(data),
    }
    table(
        ("Same flowers, same inputs", "Epochs", "Training accuracy", "Test accuracy"),
        (
            (
                name,
                f"{scored.epochs:,}",
                accuracy_text(scored.train),
                accuracy_text(scored.test) if scored.test else "–",
            )
            for name, scored in models.items()
        ),
    )
    st.markdown(why_they_differ(fit))


def report(fit: Fit) -> None:
    data = fit.data
    st.subheader(f"This neuron on the {data.judged_name} flowers", False)
    show_scores(this_neuron(fit).judged, fit.data.classes, "iris.confusion")


def three_species(whole: Fit) -> None:
    """Why each neuron ended as it did, and the scores."""
    data = whole.data
    st.markdown(
        "Each species has its own neuron, trained to tell it from the rest. A flower goes to the "
        "neuron with the highest **score**, which is its weighted sum. "
        + (
            "A line is where one neuron's score is 0. The regions meet where two scores are "
            "equal, so their edges are not those lines."
            if len(data.columns) == 2
            else "With four inputs the lines and regions do not fit on two axes, so the plot "
            "shows only the petals. To see them, choose two measurements."
        )
    )
    for name, fit in zip(data.classes, whole.parts, strict=True):
        rows = fit.data.train
        st.markdown(
            f"**{name.capitalize()} against the rest.** {verdict(fit).headline} "
            f"With its {fit.params.keep} weights it gets {count_wrong(fit.run.kept, rows)} "
            f"of {len(rows)} training flowers wrong, and fires where {as_text(firing_rule(fit))}"
        )
    st.subheader(f"The three neurons on the {data.judged_name} flowers", False)
    show_scores(whole.scores, data.classes, "iris.three")
    exports(whole)

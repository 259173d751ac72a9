"""The topics of the Neuron page."""

import numpy as np
import streamlit as st

from perceptron_lab.arrays import Floats
from perceptron_lab.data import problems
from perceptron_lab.explain.numbers import exact, indexed, number, sum_text
from perceptron_lab.figures import gates, style
from perceptron_lab.figures.activations import activation_graph, one_input
from perceptron_lab.learning.activations import ACTIVATIONS, Family
from perceptron_lab.learning.neuron import Neuron
from perceptron_lab.settings.neuron import NeuronSettings
from perceptron_lab.ui.browser import chart, view
from perceptron_lab.ui.page import bench
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.scores import table


def _worked_out(settings: NeuronSettings) -> tuple[Floats, Neuron, float, float]:
    """The inputs, the neuron, its weighted sum and its output."""
    x = settings.given()
    neuron = settings.neuron(len(x), settings.activation)
    z = float(neuron.scores([x])[0]) + neuron.params.level
    return x, neuron, z, neuron.params.kind.function(z)


def diagram(settings: NeuronSettings) -> None:
    x, neuron, z, output = _worked_out(settings)
    wires = [
        {"name": indexed("x", j), "value": exact(x[j]), "strength": weight}
        | {"weight": f"{indexed('w', j)} = {exact(weight)}"}
        for j, weight in enumerate(neuron.weights)
    ]
    bias = {"name": "always", "value": "1", "weight": f"b = {exact(settings.b)}"}
    wiring = {
        "inputs": [*wires, bias | {"strength": settings.b}],
        "z": number(z),
        "activation": settings.activation,
        "output": number(output),
        "threshold": number(settings.threshold) if settings.threshold else "",
    }
    view("diagram", "neuron.diagram", wiring)


def the_sum(panel: Panel[NeuronSettings]) -> None:
    settings, layout = panel.settings, bench()
    x, neuron, z, output = _worked_out(settings)
    kind = neuron.params.kind
    with layout.sliders:
        panel.show(*(f"{letter}{j + 1}" for j in range(len(x)) for letter in "xw"))
    with layout.controls:
        panel.show("b", "threshold", "inputs", "activation")
    with layout.stage:
        diagram(settings)
        fires = "fires" if neuron.fires([x])[0] else "stays quiet"
        rounded = "=" if output == float(f"{output:.4g}") else "≈"
        threshold = ", then subtract the threshold" if settings.threshold else ""
        level = f" It fires from an output of {kind.function(neuron.params.level):g} up."
        st.markdown(
            "1. **Multiply** each input by its weight, and **add** them and the bias"
            f"{threshold}:  \n"
            f"   z = {sum_text(neuron.weights, x, settings.b, settings.threshold)} = "
            f"**{exact(z)}**\n"
            "2. The **activation** turns z into the output:  \n"
            f"   {settings.activation}({exact(z)}) {rounded} **{number(output)}**, "
            f"so the neuron **{fires}**." + ("" if kind.family is Family.JUMP else level)
        )
        alt = f"The graph of {kind.title}, with z = {number(z)} marked."
        chart(activation_graph(kind, z), "neuron.graph", alt, 230)


def the_bias(panel: Panel[NeuronSettings]) -> None:
    settings, layout = panel.settings, bench()
    offset = round(settings.b - settings.threshold, 12)
    with layout.sliders:
        panel.show("b", "threshold")
    with layout.controls:
        panel.show("w1")
    with layout.stage:
        crossing = np.array([-offset / settings.w1] if settings.w1 else [])
        if settings.w1:
            result = f"where x₁ {'≥' if settings.w1 > 0 else '≤'} {number(crossing[0])}"
        else:
            result = "for every input" if offset >= 0 else "for no input"
        st.markdown(f"With one input, z = w₁x₁ + b − θ. This neuron fires **{result}**.")
        chart(one_input(settings.w1, offset, crossing), "neuron.bias", f"It fires {result}.")
        st.markdown(
            "**Why a bias is needed.** Without one, z is 0 at x₁ = 0 whatever the weight, so the "
            "neuron could only ask “is the input above 0?”, never “is it above 2?”.\n\n"
            "**A bias is a threshold by another name.** “Fire when w₁x₁ ≥ θ” is the same as “fire "
            "when w₁x₁ + b ≥ 0” with b = −θ. If you raise b and θ by the same amount, nothing "
            "changes. Written as a bias, it is one more weight, on an input that is always 1, so "
            "it can be learned like the others."
        )


def the_activations(panel: Panel[NeuronSettings]) -> None:
    kind, layout = ACTIVATIONS[panel.settings.activation], bench()
    with layout.sliders:
        panel.show("activation")
    with layout.controls:
        st.latex(f"f(z) = {kind.formula}")
        st.latex(f"f'(z) = {kind.derivative_formula}")
    with layout.stage:
        chart(activation_graph(kind), "neuron.activation", f"{kind.title} and its derivative.", 280)
        st.markdown(
            f"**{kind.title}.** {kind.use}\n\n"
            "The **derivative** is the slope of the graph. The rule on these pages never uses "
            "it: it changes each weight by rate × (target − output) × input. Multi-layer "
            "networks do use it, to pass the error back to earlier layers, so they cannot learn "
            "with the step activation."
        )
        table(
            ("Activation", "Targets", "Also called"),
            (
                (each.title, " or ".join(map(number, each.targets)), each.other_names)
                for each in ACTIVATIONS.values()
            ),
        )


def a_gate(panel: Panel[NeuronSettings]) -> None:
    settings, layout = panel.settings, bench()
    data, neuron = problems.gate(settings.gate), settings.neuron(2)
    rows, name = data.train, problems.GATE_NAMES[settings.gate]
    wrong = neuron.wrong(rows.X, rows.positive)
    with layout.sliders:
        panel.show("w1", "w2", "b")
    with layout.controls:
        panel.show("gate", "threshold")
    with layout.stage:
        if not wrong.any():
            st.markdown(f":green[**You solved {name}.**] Now try another gate.")
        else:
            possible = data.has_line()
            hint = (
                "Move the sliders until all four are right."
                if possible
                else "Can any line solve this gate?"
            )
            st.markdown(f":orange[**{4 - wrong.sum()} of 4 rows of {name} are right.**] {hint}")
        picture, truth = st.columns([4, 5])
        with picture:
            line = neuron.values - [0, 0, settings.threshold]
            behind = gates.sides(line) if neuron.weights.any() else []
            figure = gates.corners_figure(rows, [*behind, style.rings(rows.X[wrong], size=30)])
            chart(figure, "neuron.gate", f"The four rows and your line: {wrong.sum()} wrong.", 360)
        with truth:
            worked = [
                sum_text(neuron.weights, x, settings.b, settings.threshold) + f" = {exact(z)}"
                for x, z in zip(rows.X, neuron.scores(rows.X), strict=True)
            ]
            outputs = neuron.fires(rows.X).astype(int)
            marks = np.where(wrong, "wrong", "right")
            columns = (*rows.X.astype(int).T, worked, outputs, settings.gate, marks)
            table(("x₁", "x₂", "z", "Output", "Target", "Result"), zip(*columns, strict=True))
            st.caption("A gate turns two 0-or-1 inputs into 0 or 1. The output is 1 when z ≥ 0.")


def history(panel: Panel[NeuronSettings]) -> None:
    cell, years = st.columns(2, gap="large")
    with cell:
        st.subheader("From a nerve cell to a sum", anchor=False)
        st.markdown(
            "A nerve cell collects signals from other cells. Some push it towards firing, and "
            "some hold it back. When the total is large enough, it fires. The **threshold unit** "
            "keeps just that idea, and leaves out the timing and the chemistry."
        )
        table(
            ("In the cell", "What it does", "In the unit"),
            [
                ("Dendrites", "Receive signals", "Inputs"),
                ("Synapses", "Make each signal strong or weak", "Weights"),
                ("Cell body", "Adds the signals up", "Weighted sum"),
                ("Start of the axon", "Fires when the sum reaches a threshold", "Activation"),
                ("Axon", "Sends the signal to other cells", "Output"),
            ],
        )
    with years:
        st.subheader("Four dates", anchor=False)
        st.markdown(
            "**1943.** Warren McCulloch and Walter Pitts show that networks of threshold units, "
            "each either on or off, can do logic. Their units are wired by hand and do not "
            "learn.\n\n"
            "**1949.** Donald Hebb proposes that learning is a change in the connections: when "
            "one cell keeps helping to fire another, their link grows stronger.\n\n"
            "**1958.** Frank Rosenblatt publishes the *perceptron*, the name he gave to a machine "
            "that learns its weights from examples. His Mark I saw through 400 photocells.\n\n"
            "**1969.** Marvin Minsky and Seymour Papert prove what one layer cannot do; XOR is "
            "the simplest case. Networks with more layers can do it, but a practical way to train "
            "them, backpropagation, became widely known only in 1986."
        )


# Lessons show these topics too, by the names that links use.
PARTS = {
    "sum": the_sum,
    "bias": the_bias,
    "activations": the_activations,
    "gate": a_gate,
    "history": history,
}

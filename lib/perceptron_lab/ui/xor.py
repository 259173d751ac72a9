"""The sections of the XOR page."""

import numpy as np
import streamlit as st

from perceptron_lab.arrays import Floats
from perceptron_lab.data import problems
from perceptron_lab.data.dataset import Points
from perceptron_lab.data.problems import GATE_NAMES, GATES
from perceptron_lab.explain import gates
from perceptron_lab.explain.numbers import counted, indexed, number
from perceptron_lab.figures import gates as figures
from perceptron_lab.fit import Fit
from perceptron_lab.settings.xor import XOR, XorSettings
from perceptron_lab.ui import training
from perceptron_lab.ui.browser import chart
from perceptron_lab.ui.controls import Presets
from perceptron_lab.ui.page import bench
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.scores import table

PRESETS = {
    "AND has a line": XOR.changed(gate="0001"),
    "Try a sigmoid": XOR.changed(activation="sigmoid", epochs=1000, rate=0.1),
}


def watch_it_fail(panel: Panel[XorSettings]) -> None:
    layout = bench()
    with layout.sliders:
        panel.show("rate", "epochs", "activation", "gate", presets=Presets(PRESETS))
    with layout.stage:
        fit = training.trained(panel)
        training.player(panel, fit)
        with st.container():
            _cycle(fit)
        training.explain(fit)
    with layout.controls:
        _truth_table(panel.settings.gate)
        training.more_settings(panel, fit, "seed", without=("standardise",))


def _truth_table(outputs: str) -> None:
    table(("x₁", "x₂", "Target"), _numbers(np.column_stack([gates.CORNERS, [*map(int, outputs)]])))


def _cycle(fit: Fit) -> None:
    if not (steps := gates.cycle(fit)):
        return
    updates = counted(int(np.count_nonzero(steps.errors)), "update")
    st.subheader("The cycle that never ends", anchor=False)
    st.markdown(
        f"Epoch {steps.first // 4 + 1} makes {updates} and ends with the weights it began with. "
        f"So every later epoch repeats it, and the MSE stays at {number(fit.train_mse[-1], 3)}."
    )
    visits = np.column_stack([gates.CORNERS, steps.z, steps.outputs, steps.errors])
    # A smooth activation only nears its cycle, and the last digits would show as dust.
    visits, values = visits.round(9), steps.neurons.values.round(9)
    table(
        ("x₁", "x₂", "z", "Output", "Error", "w₁", "w₂", "b"),
        [["start", *[""] * 4, *map(number, values[0])], *_numbers(np.hstack([visits, values[1:]]))],
    )


def why(panel: Panel[XorSettings]) -> None:
    outputs = panel.settings.gate
    rows, fit = problems.gate(outputs).train, gates.learned(outputs)
    picture, words = st.columns(2, gap="medium")
    with words:
        panel.show("gate")
        st.markdown("The neuron fires where w₁x₁ + w₂x₂ + b ≥ 0, so each row gives one condition.")
        demands = zip(_numbers(rows.X), outputs, gates.inequalities(outputs), strict=True)
        table(("x₁", "x₂", "Target", "Condition"), ((*x, out, need) for x, out, need in demands))
    if fit.wrong:
        middle, outer = ("≥", "<") if outputs == GATES["xor"] else ("<", "≥")
        words.markdown(
            f"Add the two middle rows: **w₁ + w₂ + 2b {middle} 0**.  \n"
            f"Add the first and the last: **w₁ + w₂ + 2b {outer} 0**.  \n"
            "No number can meet both conditions.\n\n"
            "The picture shows the same. If two points are on one side of a line, so is the "
            "segment between them. But the segments cross, and the place where they cross cannot "
            "be on both sides."
        )
        figure, alt = figures.crossing_diagonals(rows), "The segments joining each class cross."
    else:
        w1, w2, b = map(number, fit.run.last.values)
        words.markdown(
            f"{GATE_NAMES[outputs]} is one of the 14 gates that do have a line: w₁ = {w1}, "
            f"w₂ = {w2} and b = {b} meet all four conditions. Only XOR and XNOR have none."
        )
        figure = figures.corners_figure(rows, figures.sides(fit.run.last.values))
        alt = "A line with each class on its own side."
    with picture:
        chart(figure, "xor.why", alt, 360)


def third_input(panel: Panel[XorSettings]) -> None:
    outputs = panel.settings.gate
    fit = gates.learned(outputs, ("x1x2",))
    rows, neuron = Points(fit.data.train.inputs, fit.data.train.y), fit.run.last
    picture, words = st.columns(2, gap="medium")
    with picture:
        figure = figures.in_space(rows, neuron.values, fit.data.names, figures.BOX)
        chart(
            figure, "xor.space", "The four points in three dimensions, and the neuron's plane.", 420
        )
    with words:
        panel.show("gate")
        w1, w2, w3, b = map(number, neuron.values)
        use = "and a flat plane can then separate the two classes"
        if not gates.learned(outputs).wrong:
            use = f"which XOR needs. The gate “{GATE_NAMES[outputs]}” has a line even without it"
        st.markdown(
            "Give the neuron the product x₁x₂ as a third input. That lifts the corner (1, 1) "
            f"above the other three, {use}. Drag the picture to turn it.\n\n"
            "The same rule (step, rate 1, from zero) then makes "
            f"{', '.join(map(str, fit.run.updates))} updates in its epochs, and ends at **w₁ = "
            f"{w1}, w₂ = {w2}, w₃ = {w3}, b = {b}**."
        )
        results = np.column_stack(
            [rows.X, neuron.scores(rows.X), neuron.fires(rows.X), rows.positive]
        )
        table((*fit.data.names, "z", "Output", "Target"), _numbers(results))
        st.caption("A point with z = 0 lies on the plane, and fires.")


def wired(panel: Panel[XorSettings]) -> None:
    network, rows = gates.wired_network(), problems.gate(GATES["xor"]).train
    hidden = network.hidden_outputs(rows.X)
    st.markdown(
        "XOR means “one or the other, and not both”. Two neurons work out OR and NAND. They are "
        "the **hidden layer**: their outputs h₁ and h₂ are the inputs of a third, which does AND. "
        "All three use the step, with the weights in the first table."
    )
    left, right = st.columns(2, gap="medium")
    with left:
        first, second = (neuron.values for neuron in network.hidden)
        figure = figures.strip(rows, first, second, ("OR", "NAND"))
        chart(figure, "xor.strip", "The network fires in the strip between two lines.", 340)
        names = ("h₁ = x₁ OR x₂", "h₂ = x₁ NAND x₂", "output = h₁ AND h₂")
        weights = _numbers(np.array([first, second, network.output.values]))
        table(("Neuron", "w₁", "w₂", "b"), ([n, *w] for n, w in zip(names, weights, strict=True)))
    with right:
        line = figures.sides(network.output.values)
        figure = figures.corners_figure(Points(hidden, rows.positive), line, names=("h₁", "h₂"))
        chart(
            figure,
            "xor.hidden",
            "As the hidden layer sees them, one line separates the points.",
            340,
        )
        results = np.column_stack([rows.X, hidden, network.fires(rows.X), rows.positive])
        table(("x₁", "x₂", "h₁", "h₂", "Output", "Target"), _numbers(results))
    st.caption(
        "In the second picture both points with target 1 land on (1, 1): one line is enough."
    )


def trained(panel: Panel[XorSettings]) -> None:
    settings, rows = panel.settings, problems.gate(GATES["xor"]).train
    st.markdown(
        "Nobody tells a hidden neuron its target, so the perceptron rule cannot train it. "
        "Backpropagation can: it follows the derivative of a smooth activation. "
        "Here scikit-learn trains a tanh network on XOR, from a random start."
    )
    for column, name in zip(st.columns(2, gap="medium"), ("hidden", "network"), strict=True):
        with column:
            panel.show(name)
    network = gates.trained_network(GATES["xor"], settings.hidden, settings.network)
    if network.wrong:
        st.markdown(
            f":orange[**Stuck with {counted(network.wrong, 'point')} wrong.**] A solution exists, "
            "but from this start training reached weights where no small change lowers the "
            "error: a flat region, or a local minimum. Try another seed. With more hidden "
            "neurons it happens less."
        )
    else:
        st.markdown(
            ":green[**Solved.**] Try other seeds: with two hidden neurons, about half fail."
        )

    first, second, third = st.columns(3)
    hidden = Points(network.hidden_outputs(rows.X), rows.positive)
    names = tuple(indexed("h", j) for j in range(settings.hidden))
    with first:
        chart(figures.regions(rows, network.scores), "xor.regions", "Where the network fires.")
    with second:
        alt = f"The loss falls to {number(min(network.losses.values()), 2)}."
        chart(figures.loss_curve(network.losses), "xor.loss", alt)
    with third:
        values = np.append(network.weights[1], network.biases[1])
        box, alt = ((-1.3, 1.3), (-1.3, 1.3)), "The four points as the hidden layer sees them."
        if settings.hidden == 2:
            figure = figures.corners_figure(hidden, figures.sides(values, box), box, ("h₁", "h₂"))
            chart(figure, "xor.view", alt)
        elif settings.hidden == 3:
            chart(figures.in_space(hidden, values, names, box), "xor.view3", alt)
        else:
            table(("x₁", "x₂", *names), _numbers(np.hstack([rows.X, hidden.X.round(2)])))
    gaps = np.linalg.norm(hidden.X[rows.positive, np.newaxis] - hidden.X[~rows.positive], axis=2)
    merged = " There, points of both classes lie on top of each other, so no line separates them."
    st.caption(
        "The network's regions; its loss, a measure of its errors (lower is better); "
        "and the four points as the hidden layer passes them to the output neuron."
        + (merged if network.wrong and gaps.min() < 0.05 else "")
    )


# Lessons show these topics too, by the names that links use.
PARTS = {
    "fail": watch_it_fail,
    "why": why,
    "input": third_input,
    "wired": wired,
    "trained": trained,
}


def _numbers(rows: Floats) -> list[list[str]]:
    return [[number(value) for value in row] for row in rows]

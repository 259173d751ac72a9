import io
from dataclasses import replace

import numpy as np
import pandas as pd

from perceptron_lab.data import problems
from perceptron_lab.data.dataset import Dataset, Points
from perceptron_lab.exports.sheets import MOST_STEPS, curves_sheet, steps_sheet
from perceptron_lab.fit import Fit
from perceptron_lab.learning.hyperparameters import Hyperparameters


def read(sheet):
    return pd.read_csv(io.BytesIO(sheet.write()))


def gate(outputs, **rule):
    return Fit.of(problems.gate(outputs).prepared(False), Hyperparameters(**rule))


def test_the_curves_of_and():
    curves = read(curves_sheet(gate("0001")))
    assert curves["updates in the epoch"].tolist() == [0, 2, 3, 3, 2, 1, 0]
    assert curves["training rows wrong after it"].tolist() == [3, 3, 2, 1, 2, 0, 0]
    assert curves.iloc[-1, -3:].tolist() == [0.2, 0.1, -0.3]


def test_every_step_can_be_checked_with_a_pencil():
    data = problems.shape("overlap", 30, 0.0, 0.0, 0)
    steps = read(
        steps_sheet(Fit.of(data.prepared(True), Hyperparameters(0.5, 3, "tanh", shuffle_seed=1)))
    )
    x = steps.filter(like="input").assign(bias=1).to_numpy()
    after = steps.filter(regex=r"^(weight|bias).*standardised").to_numpy()
    before = np.vstack([[0, 0, 0], after[:-1]])
    np.testing.assert_allclose(steps["z"], (before * x).sum(axis=1), atol=1e-11)
    np.testing.assert_allclose(steps["error"], steps["target"] - np.tanh(steps["z"]), atol=1e-11)
    np.testing.assert_allclose(after, before + 0.5 * steps[["error"]].to_numpy() * x, atol=1e-11)
    raw, own_units = data.train.X[steps["training row"] - 1], steps.iloc[:, -3:].to_numpy()
    sums = (own_units[:, :2] * raw).sum(axis=1) + own_units[:, 2]
    np.testing.assert_allclose(sums, (after * x).sum(axis=1), atol=1e-11)


def test_a_long_run_says_what_is_left_out():
    fit = gate("0110", epochs=6000)
    steps, curves = steps_sheet(fit), curves_sheet(fit)
    assert (steps.name, len(read(steps))) == ("steps-first-20000-of-24000.csv", MOST_STEPS)
    assert "leaves out 4,000" in steps.left_out
    assert "one epoch in 16" in curves.left_out
    assert read(curves)["epoch"].tolist() == list(range(0, 6001, 16))


def test_several_neurons_are_named_and_formulas_stay_text():
    X, y = np.eye(3), np.arange(3)
    names = ("=1+1", "@SUM(A1)", "-2+3")
    rows = Dataset(Points(X, y), Points(X, y)[:0], ("a;=b", "+c", "d"), names)
    whole = Fit.of(rows, Hyperparameters())
    steps = read(steps_sheet(whole))
    assert steps["neuron"].unique().tolist() == ["'=1+1", "'@SUM(A1)", "'-2+3"]
    assert "weight a;'=b" in steps
    assert len(steps) == sum(fit.run.visits for fit in whole.parts)
    numbers = Fit.of(replace(rows, classes=("-1", "0", "1")), Hyperparameters())
    assert read(curves_sheet(numbers))["neuron"].unique().tolist() == [-1, 0, 1]

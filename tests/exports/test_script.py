"""The exported script is run, and must arrive where the library did."""

import itertools
import runpy
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from perceptron_lab.data import problems
from perceptron_lab.data.dataset import Dataset, Points
from perceptron_lab.data.encoding import EXTRAS
from perceptron_lab.exports.script import DATA_FILE, data_file, needs_data_file, script
from perceptron_lab.fit import Fit
from perceptron_lab.learning.activations import ACTIVATIONS
from perceptron_lab.learning.epochs import Ending
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.owndata.results import last_if_right
from perceptron_lab.owndata.split import split
from perceptron_lab.tables import bundled_table, make_examples

OVERLAP = problems.shape("overlap", 40, 0.0, 0.25, 1)


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_script(result):
    with open("run.py", "w", encoding="utf-8") as file:  # noqa: PTH123
        file.write(script(result))
    return runpy.run_path("run.py")


def assert_repeats(result):
    ran, model, rows = run_script(result), result.model, result.data
    np.testing.assert_allclose(np.atleast_2d(ran["weights"]), model.coef_, rtol=1e-7, atol=1e-12)
    np.testing.assert_allclose(np.atleast_1d(ran["bias"]), model.intercept_, rtol=1e-7, atol=1e-12)
    X = np.vstack([rows.train.X, rows.test.X])
    assert ran["predict"](X).tolist() == model.winners(X).tolist()


def test_and_at_rate_a_tenth_takes_the_pencils_path(capsys):
    ran = run_script(Fit.of(problems.gate("0001").prepared(False), Hyperparameters()))
    assert [*ran["weights"], ran["bias"]] == pytest.approx([0.2, 0.1, -0.3])
    assert "Stopped in epoch 6" in capsys.readouterr().out


@pytest.mark.parametrize("keep", ["last", "best", "average"])
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_every_activation_and_way_of_keeping(activation, keep):
    rule = Hyperparameters(0.02, 6, activation, threshold=0.3, shuffle_seed=7, keep=keep)
    assert_repeats(Fit.of(OVERLAP.prepared(True), rule, np.array([0.3, -0.7, 0.1])))


@pytest.mark.parametrize(
    ("ties", "keep", "bias"),
    list(itertools.product(["positive", "negative", "mistake"], ["last", "best"], [True, False])),
)
def test_tables_full_of_ties(ties, keep, bias):
    random = np.random.default_rng(3)
    for threshold in (0, 0.1, 0.03):
        rows = Points(random.integers(-3, 4, (12, 2)) / 10, random.random(12) < 0.5)
        rule = Hyperparameters(
            0.1, 15, at_zero=ties, threshold=threshold, fit_intercept=bias, keep=keep
        )
        assert_repeats(Fit.of(Dataset(rows, rows[:0]).prepared(False), rule))


def test_extra_inputs():
    assert_repeats(Fit.of(OVERLAP.prepared(True, tuple(EXTRAS)), Hyperparameters(epochs=5)))


@pytest.mark.parametrize(
    ("rule", "ending"),
    [
        (Hyperparameters(0.05, 50, "sigmoid", mse_goal=0.12), Ending.GOAL),
        (Hyperparameters(5, 50, "identity"), Ending.DIVERGED),
    ],
)
def test_early_endings(rule, ending):
    fit = Fit.of(OVERLAP.prepared(True), rule)
    assert (fit.run.ending, fit.run.epochs < 50) == (ending, True)
    assert_repeats(fit)


def test_three_classes():
    X, y = problems.bundled("iris").X, problems.bundled("iris").y
    rows = Dataset(
        Points(X[::2], y[::2]), Points(X[1::2], y[1::2]), problems.MEASUREMENTS, problems.SPECIES
    )
    assert_repeats(
        Fit.of(rows.prepared(True), Hyperparameters(epochs=8, shuffle_seed=0, keep="average"))
    )


def test_a_large_table_travels_beside_the_script(tmp_path):
    X = np.random.default_rng(0).normal(size=(1001, 16))
    rows = Points(X, X[:, 0] + X[:, 1] ** 2 > 1)
    data = Dataset(rows, rows[:0], tuple("abcdefghijklmnop"))
    fit = Fit.of(data.prepared(True), Hyperparameters(epochs=3, shuffle_seed=1, keep="best"))
    assert needs_data_file(data)
    assert len(script(fit)) < 6000
    (tmp_path / DATA_FILE).write_bytes(data_file(data))
    assert_repeats(fit)


def test_names_stay_text_and_only_numpy_is_needed(tmp_path):
    names = ('"""\nraise SystemExit(3)\n"""', "'); raise SystemExit(3) {{ 1 / 0 }} \\")
    data = replace(OVERLAP, columns=names, classes=names)
    ran = run_script(Fit.of(data.prepared(True), Hyperparameters(epochs=2)))
    assert ran["NAMES"] == ran["CLASSES"] == list(names)
    alone = "import runpy, sys; sys.modules['perceptron_lab'] = None; runpy.run_path('run.py')"
    subprocess.run([sys.executable, "-c", alone], check=True, capture_output=True)


def test_only_some_neurons_keep_their_last_weights():
    data = split(make_examples(bundled_table("iris")))
    fit = last_if_right(Fit.of(data, Hyperparameters(epochs=8, shuffle_seed=0, keep="average")))
    assert [run.params.keep for run in fit.runs] == ["last", "average", "average"]
    assert_repeats(fit)


@pytest.mark.parametrize("keep", ["last", "best", "average"])
@pytest.mark.parametrize(
    ("classes", "options"),
    [
        (2, {"rule": "mistake", "margin": 0.03, "activation": "sign"}),
        (3, {"rule": "mistake", "batch_size": None, "reduction": "sum"}),
        (2, {"rule": "hebb", "batch_size": 5}),
        (2, {"rule": "gradient", "activation": "sigmoid", "mse_goal": 0.24}),
        (2, {"rule": "gradient", "activation": "relu", "batch_size": 5, "shuffle_seed": 1}),
        (2, {"rule": "gradient", "activation": "tanh", "targets": (0, 1)}),
        (2, {"activation": "identity", "targets": (0, 1), "batch_size": None}),
        (2, {"activation": "identity", "batch_size": 4, "learning_rate": 30}),
        (2, {"multiclass": "argmax"}),
        (4, {"multiclass": "argmax", "batch_size": 5}),
    ],
)
def test_every_rule(classes, options, keep):
    random = np.random.default_rng(4)
    rows = Points(random.integers(-3, 4, (12, 2)) / 10, np.arange(12) % classes)
    data = Dataset(rows, rows[:0], classes=tuple("ABCD"[:classes]))
    params = Hyperparameters(epochs=15, keep=keep, **options)
    assert_repeats(Fit.of(data, params, np.array([0.1, -0.2, 0.1])))

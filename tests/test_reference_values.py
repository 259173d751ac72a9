"""Published and independently computed results."""

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.linear_model import Perceptron as TheirPerceptron
from sklearn.metrics import classification_report
from sklearn.model_selection import train_test_split

from perceptron_lab import Perceptron
from perceptron_lab.data import problems
from perceptron_lab.explain import gates
from perceptron_lab.explain.comparison import scikit_learn, why_they_differ
from perceptron_lab.explain.verdict import verdict
from perceptron_lab.learning.epochs import Ending
from perceptron_lab.settings import iris, line
from perceptron_lab.settings.xor import XOR as XOR_PAGE
from tests.pencil import AND, NAND, OR, ROWS, XOR

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

WITH_PRODUCT = [[a, b, a * b] for a, b in ROWS]


def wrong_after_each_epoch(model, X, positive):
    return model.history_.runs[0].recorded[1:].wrong(X, positive).sum(axis=1).tolist()


@pytest.mark.parametrize("rate", [1, 0.1, 0.003, 7])
@pytest.mark.parametrize(
    ("X", "y", "updates", "wrong", "ends_at"),
    [
        (ROWS, AND, [2, 3, 3, 2, 1, 0], [3, 2, 1, 2, 0, 0], [2, 1, -3]),
        (ROWS, OR, [2, 2, 1, 0], [1, 1, 0, 0], [1, 1, -1]),
        (ROWS, NAND, [1, 3, 3, 2, 1, 0], [3, 2, 1, 2, 0, 0], [-2, -1, 2]),
        (ROWS, XOR, [3, 3] + [4] * 98, [2] * 100, [-1, 0, 0]),
        (WITH_PRODUCT, XOR, [3, 3, 4, 3, 1, 2, 1, 0], [2, 2, 2, 1, 1, 1, 0, 0], [1, 1, -3, -1]),
    ],
)
def test_gates(X, y, updates, wrong, ends_at, rate):
    model = Perceptron(rate).fit(X, y)
    assert model.history_.updates.tolist() == updates
    assert wrong_after_each_epoch(model, X, y) == wrong
    assert [*model.coef_[0], *model.intercept_] == [rate * value for value in ends_at]
    assert (model.n_iter_, model.converged_) == (len(updates), updates[-1] == 0)


def test_xor_cycles_from_the_second_epoch():
    fit = XOR_PAGE.fit()
    assert (fit.run.recorded[2:].values == [-1, 0, 0]).all()
    assert (fit.train_mse == 0.5).all()
    cycle = gates.cycle(fit)
    assert (cycle.first, np.count_nonzero(cycle.errors)) == (8, 4)
    assert gates.cycle(XOR_PAGE.changed(gate="0001").fit()) is None


def test_fourteen_gates_are_learned_and_all_sixteen_with_a_third_input():
    assert {gate for gate in problems.GATE_NAMES if gates.learned(gate).wrong} == {"0110", "1001"}
    assert not any(gates.learned(gate, ("x1x2",)).wrong for gate in problems.GATE_NAMES)


def test_the_wired_network_does_xor():
    assert gates.wired_network().fires(np.array(ROWS)).tolist() == XOR


@pytest.mark.parametrize(("hidden", "solved"), [(2, 21), (3, 37), (4, 39)])
@pytest.mark.long
def test_trained_networks(hidden, solved):
    networks = [gates.trained_network("0110", hidden, seed) for seed in range(40)]
    # The optimiser's rounding differs a little between processors.
    assert sum(not network.wrong for network in networks) == pytest.approx(solved, abs=2)
    for network in networks:
        assert ((network.scores(gates.CORNERS) > 0) != XOR).sum() == network.wrong
        assert network.wrong or network.losses[max(network.losses)] < network.losses[1]


@pytest.mark.parametrize(
    ("columns", "ties", "values", "train", "test", "clean"),
    [
        ("sl-sw", "negative", [-0.0396, 0.0663, 0.028], 0.92, 0.96, 398),
        ("sl-sw", "positive", [-0.042, 0.0657, 0.028], 0.987, 1.0, 392),
        ("pl-pw", "negative", [-0.0002, -0.0004, 0.001], 1.0, 1.0, 2),
    ],
)
def test_iris(columns, ties, values, train, test, clean):
    X, y = load_iris(return_X_y=True)
    X_train, X_test, y_train, y_test = train_test_split(
        X[:, iris.COLUMNS[columns]], y == 0, test_size=0.5, random_state=42
    )
    model = Perceptron(0.001, at_zero=ties).fit(X_train, y_train)
    assert [*model.coef_[0], *model.intercept_] == pytest.approx(values)
    assert model.score(X_train, y_train) == pytest.approx(train, abs=5e-4)
    assert model.score(X_test, y_test) == test
    assert model.set_params(epochs=1000).fit(X_train, y_train).n_iter_ == clean

    page = iris.CLASSIC.changed(columns=columns, ties=ties).fit()
    assert page.model.values[0] == pytest.approx(values)
    assert (verdict(page).enough_epochs or page.run.epochs) == clean


def test_the_classic_iris_run_beside_scikit_learn():
    fit = iris.CLASSIC.fit()
    test = fit.data.test
    assert fit.run.updates[:8].tolist() == [20, 23, 19, 17, 11, 7, 6, 5]
    scores = fit.test_scores
    assert (scores.counts.tolist(), scores.support.tolist()) == ([[43, 3], [0, 29]], [46, 29])
    report = classification_report(test.positive, fit.run.kept.fires(test.X), output_dict=True)
    for ours, name in (
        (scores.precision, "precision"),
        (scores.recall, "recall"),
        (scores.f1, "f1-score"),
    ):
        assert ours == pytest.approx([report["False"][name], report["True"][name]])

    theirs = scikit_learn(fit.data)
    assert (theirs.test.accuracy, theirs.epochs) == (0.88, 12)
    assert "stopped after 12 epochs" in why_they_differ(fit)
    assert "With `tol=None` it scores 100%" in why_they_differ(fit)


@pytest.mark.parametrize("columns", iris.COLUMNS)
def test_scikit_learns_score_is_its_own_even_on_a_near_tie(columns):
    problem = iris.CLASSIC.changed(against="versicolor", test=0.9, columns=columns).data()
    model = TheirPerceptron().fit(problem.train.inputs, problem.train.positive)
    assert scikit_learn(problem).test.accuracy == model.score(
        problem.test.inputs, problem.test.positive
    )


@pytest.mark.parametrize(("count", "share"), [(150, 0.5), (150, 0.3), (100, 0.7), (150, 0.1)])
def test_the_split_is_scikit_learns(count, share):
    theirs = train_test_split(np.arange(count), test_size=share, random_state=5)
    for ours, expected in zip(problems.split_rows(count, share, 5), theirs, strict=True):
        assert ours.tolist() == expected.tolist()


def test_raschkas_run():
    X, y = load_iris(return_X_y=True)
    X, y = X[:100, [0, 2]], np.where(y[:100] == 0, -1, 1)
    model = Perceptron(0.1, activation="sign").fit(X, y)
    assert [*model.coef_[0], *model.intercept_] == pytest.approx([-0.68, 1.82, -0.4])
    assert model.history_.updates.tolist() == [2, 2, 3, 2, 1, 0]
    assert wrong_after_each_epoch(model, X, y > 0) == [50, 50, 50, 50, 0, 0]


@pytest.mark.parametrize(
    ("standardise", "spread", "median", "ran_out"),
    [
        (False, 100, (1300, 2100), (0, 12)),
        (True, 1, (6, 12), (0, 0)),
        (True, 100, (20, 50), (0, 2)),
    ],
)
def test_the_line_over_200_seeds(standardise, spread, median, ran_out):
    settings = line.LINE.changed(standardise=standardise, spread=spread)
    runs = [settings.changed(seed=seed).fit().run for seed in range(200)]
    assert median[0] <= np.median([run.epochs for run in runs]) <= median[1]
    assert ran_out[0] <= sum(run.ending is not Ending.CLEAN for run in runs) <= ran_out[1]


def test_the_line_labels_its_points_exactly():
    rows = problems.line(2000).train
    x, y = rows.X.T
    assert (rows.positive == (3 * y >= 900 - 2 * x)).all()


def test_errors_do_not_cancel_in_the_mse():
    settings = line.LINE.changed(goal=0.001)
    assert not any(settings.changed(seed=seed).fit().wrong for seed in range(100))
    assert Perceptron(activation="sign", mse_goal=0.001).fit(ROWS, XOR).n_iter_ == 100

"""Worked examples from books and courses. Vectors are the weights and then the bias."""

import numpy as np
import pytest
from sklearn.datasets import load_iris

from perceptron_lab import DivergenceError, Perceptron
from perceptron_lab.replay import replay
from tests.pencil import AND, ROWS

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

MIT = {"rule": "mistake", "fit_intercept": False}
FAUSETT = [1, -1, -1, -1]


def worked(X, y, rate=1, **options):
    """The model, the rows that changed the weights (from 1), and the weights after each change."""
    model = Perceptron(rate, **options).fit(X, y)
    steps = replay(X, y, model.history_.runs[0])
    values = steps.neurons.values
    changed = (values[1:] != values[:-1]).any(axis=1)
    return model, (steps.rows[changed] + 1).tolist(), values[1:][changed].round(12).tolist()


def test_mits_homework():
    X, y = [[-1, -1], [1, 0], [-1, 1.5]], [1, -1, 1]
    assert worked(X, y, **MIT)[2] == [[-1, -1, 0], [-2, 0.5, 0]]
    assert worked(np.roll(X, -1, axis=0), np.roll(y, -1), **MIT)[2] == [[-1, 0, 0]]
    _, rows, weights = worked([*X[:2], [-1, 10]], y, **MIT)
    assert (len(rows), weights[-1]) == (6, [-6, 5, 0])


def test_li_hangs_three_points():
    _, rows, weights = worked([[3, 3], [4, 3], [1, 1]], [1, 1, -1], rule="mistake")
    assert (rows, weights[-1]) == ([1, 3, 3, 3, 1, 3, 3], [1, 1, -3])


def test_hagans_examples():
    _, _, weights = worked(
        [[1, 2], [-1, 2], [0, -1]], [1, 0, 0], fit_intercept=False, init=[1, -0.8]
    )
    assert weights == [[2, 1.2, 0], [3, -0.8, 0], [3, 0.2, 0]]
    _, rows, weights = worked([[1, -1, -1], [1, 1, -1]], [0, 1], init=[0.5, -1, -0.5, 0.5])
    assert (len(rows), weights[-1]) == (3, [-0.5, 2, 0.5, -0.5])


def test_negnevitskys_and():
    options = {"threshold": 0.2, "fit_intercept": False, "init": [0.3, -0.1]}
    model, rows, weights = worked(ROWS, AND, 0.1, **options)
    assert (len(rows), weights[-1], model.n_iter_) == (6, [0.1, 0.1, 0], 5)


def test_hebbs_rule_on_and():
    _, _, weights = worked([[1, 1], [1, -1], [-1, 1], [-1, -1]], FAUSETT, rule="hebb", epochs=1)
    assert weights == [[1, 1, 1], [0, 2, 0], [1, 1, -1], [2, 2, -2]]


def test_the_dead_zone():
    model, rows, weights = worked(ROWS[::-1], FAUSETT, rule="mistake", margin=0.2)
    assert (len(rows), weights[-1], model.n_iter_) == (22, [2, 3, -4], 10)


def test_berkeleys_three_classes():
    start = [[-2, 2, 1], [0, 3, 4], [1, 4, -2]]
    model = Perceptron(1, multiclass="argmax", fit_intercept=False, init=start)
    model.partial_fit([[-2, 3, 1]], [2], classes=[0, 1, 2])
    assert replay([[-2, 3, 1]], [2], model.history_.runs[0]).z.tolist() == [[11, 13, 8]]
    assert model.coef_.tolist() == [[-2, 2, 1], [2, 0, 3], [-1, 7, -1]]


def test_the_batch_perceptron():
    options = {"rule": "mistake", "batch_size": None, "reduction": "sum", "init": [0, 1, 0]}
    model, _, weights = worked([[1, 4], [2, 3], [4, 1], [3, 2]], [1, 1, -1, -1], **options)
    assert (weights, model.history_.updates.tolist()) == ([[-7, -2, -2], [-4, 5, 0]], [1, 1, 0])


def adaline(his_rate, epochs, standardised=False):
    """Raschka's update carries a factor 2. He takes each epoch's MSE before its update."""
    X, y = load_iris(return_X_y=True)
    X, y = X[:100, [0, 2]], y[:100]
    X = (X - X.mean(axis=0)) / X.std(axis=0) if standardised else X
    options = {"activation": "identity", "targets": (0, 1), "batch_size": None}
    start = [0.01624345363663242, -0.006117564136500754, 0]
    run = Perceptron(2 * his_rate, epochs, init=start, **options).fit(X, y).history_.runs[0]
    return run.recorded.mse(X, y), run.last.values


@pytest.mark.parametrize(
    ("settings", "mse", "weights"),
    [
        ((0.5, 20, True), [0.4942438, 0.1653526, 0.0122376], [-0.0863072, 0.5476107, 0.5]),
        ((0.0001, 15), [0.4347694, 0.4305750, 0.3817262], [0.0235154, -0.0005950, 0.0012047]),
    ],
)
def test_raschkas_adaline(settings, mse, weights):
    curve, last = adaline(*settings)
    assert [*curve[[0, 1, -2]], *last] == pytest.approx([*mse, *weights], abs=6e-8)


def test_raschkas_adaline_diverges_at_his_high_rate():
    assert adaline(0.1, 1)[0] == pytest.approx([0.4347694, 12.98662], rel=1e-6)
    with pytest.raises(DivergenceError):
        adaline(0.1, 15)

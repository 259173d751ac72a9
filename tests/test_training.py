"""The learning loop against exact fractions, scikit-learn and plain NumPy."""

import math
from decimal import Decimal

import numpy as np
import pytest
from sklearn.datasets import load_digits, load_iris
from sklearn.linear_model import Perceptron as TheirPerceptron

from perceptron_lab import Perceptron, separability
from perceptron_lab.learning.activations import ACTIVATIONS, Family
from perceptron_lab.learning.epochs import Ending
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.learning.neuron import Neuron
from perceptron_lab.learning.training import RECORDED_EPOCHS, train
from perceptron_lab.replay import replay
from tests import pencil

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

TIES = ("positive", "negative", "mistake")


def small_table(random, scale="1"):
    shape = random.integers(2, 9), random.integers(1, 4)
    tenths = random.integers(-random.choice([0, 3, 30]), random.choice([4, 31]), shape)
    X = [[Decimal(int(value)) / 10 * Decimal(scale) for value in row] for row in tenths]
    return X, random.permutation(np.resize([0, 1], len(X))).tolist()


def assert_same_run(run, exact):
    assert run.updates.tolist() == pencil.updates(exact)
    assert run.last.values == pytest.approx(pencil.last_weights(exact), rel=1e-9, abs=0)


@pytest.mark.parametrize("scale", ["1", "1e6", "1e-6"])
@pytest.mark.parametrize(("activation", "low"), [("step", 0), ("sign", -1)])
def test_a_run_equals_the_run_in_fractions(activation, low, scale):
    random = np.random.default_rng(1)
    for _ in range(150):
        X, y = small_table(random, scale)
        rate, ties = random.choice([0.001, 0.01, 0.07, 0.1, 0.3, 1]), random.choice(TIES)
        run = train(np.array(X, float), y, Hyperparameters(rate, 25, activation, ties))
        assert_same_run(run, pencil.visits(X, y, rate, 25, low=low, ties=ties))


@pytest.mark.parametrize("scale", ["1", "1e6", "1e-6"])
def test_so_does_one_with_a_start_a_threshold_or_no_bias(scale):
    random = np.random.default_rng(2)
    for _ in range(200):
        X, y = small_table(random, scale)
        rate, ties = random.choice([0.01, 0.1, 0.3, 1]), random.choice(TIES)
        bias, threshold = bool(random.integers(2)), random.integers(-3, 4) / 10
        start = (random.integers(-5, 6, len(X[0]) + 1) / 10).tolist()
        start = [float(Decimal(str(w)) * Decimal(scale)) for w in start[:-1]] + [start[-1] * bias]
        rule = Hyperparameters(rate, 25, at_zero=ties, threshold=threshold, fit_intercept=bias)
        run = train(np.array(X, float), y, rule, Neuron.of(np.array(start), rule))
        options = {"ties": ties, "start": start, "threshold": threshold, "bias": int(bias)}
        assert_same_run(run, pencil.visits(X, y, rate, 25, **options))


def test_an_outlier_and_tiny_units_take_the_exact_path():
    flowers, species = load_iris(return_X_y=True)
    tiny = [[Decimal(str(value)) * Decimal("1e-7") for value in row] for row in flowers]
    for X, y in (([*pencil.ROWS, [10**9, 10**9]], [*pencil.AND, 1]), (tiny, species == 0)):
        model = Perceptron(epochs=30).fit(np.array(X, float), y)
        assert_same_run(model.history_.runs[0], pencil.visits(X, y, 0.1, 30))
        assert separability(np.array(X, float), y).separable
        assert not model.converged_ or model.score(np.array(X, float), y) == 1


def test_prediction_agrees_with_training():
    random = np.random.default_rng(3)
    models = []
    for _ in range(300):
        X, y = small_table(random)
        X = np.array(X, float)
        model = Perceptron(0.1, at_zero=random.choice(TIES)).fit(X, y)
        models += [model.predict(X).tolist() == y] * model.converged_
    assert len(models) > 50
    assert all(models)


@pytest.mark.parametrize("seed", [*range(20), "digits"])
def test_whole_numbers_give_scikit_learns_weights(seed):
    if seed == "digits":
        X, y = load_digits(return_X_y=True)
    else:
        random = np.random.default_rng(seed)
        X, y = random.integers(-4, 5, (30, 3)), np.resize([0, 1], 30)
    ours = Perceptron(1, 15, at_zero="mistake").fit(X, y)
    theirs = TheirPerceptron(max_iter=15, shuffle=False, tol=None).fit(X, y)
    assert np.array_equal(ours.coef_, theirs.coef_)
    assert np.array_equal(ours.intercept_, theirs.intercept_)
    assert np.array_equal(ours.predict(X), theirs.predict(X))


def noisy(seed, rows=30):
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, 2))
    return X, X @ [1, -1] + random.normal(size=rows) > 0.3


def in_numpy(X, positive, rule, start):
    """The weights after every visit, by the textbook's rule."""
    function = {
        "step": lambda z: float(z >= 0),
        "sign": np.sign,
        "signum": np.sign,
        "identity": lambda z: z,
        "relu": lambda z: max(z, 0),
        "sigmoid": lambda z: 1 / (1 + np.exp(-z)),
        "tanh": np.tanh,
    }[rule.activation]
    targets = np.where(positive, 1, 0 if rule.activation in ("step", "relu", "sigmoid") else -1)
    rows, path, mse = np.column_stack([X, np.ones(len(X))]), [start], []
    random = np.random.default_rng(rule.shuffle_seed)
    for _ in range(rule.epochs):
        for row in range(len(X)) if rule.shuffle_seed is None else random.permutation(len(X)):
            error = targets[row] - function(rows[row] @ path[-1] - rule.threshold)
            path.append(path[-1] + rule.learning_rate * error * rows[row])
        outputs = [function(z) for z in rows @ path[-1] - rule.threshold]
        mse.append(np.mean((targets - outputs) ** 2))
    return np.array(path), mse


@pytest.mark.parametrize("shuffle_seed", [None, 4])
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_every_activation_follows_the_one_rule(activation, shuffle_seed):
    (X, y), start = noisy(5), np.array([0.31, -0.27, 0.113])
    options = {"activation": activation, "threshold": 0.2, "shuffle_seed": shuffle_seed}
    rule = Hyperparameters(0.05, 40, **options, keep="average")
    run = train(X, y, rule, Neuron.of(start, rule))
    path, mse = in_numpy(X, y, rule, start)
    assert replay(X, y, run).neurons.values == pytest.approx(path)
    assert run.recorded[1:].mse(X, y) == pytest.approx(mse)
    assert run.kept.values == pytest.approx(path[1:].mean(axis=0))

    pocket = train(
        X, y, Hyperparameters(0.05, 40, **options, keep="best"), Neuron.of(start, rule)
    ).kept
    fires = path[:, :2] @ X.T + path[:, 2:] >= 0.2 + 0.5 * (activation == "relu")
    assert pocket.wrong(X, y).sum() == (fires != y).sum(axis=1).min()


@pytest.mark.parametrize("rows", [5, 40, 700])
def test_the_pocket_is_never_worse_than_the_last_weights(rows):
    for seed in range(30):
        X, y = noisy(seed, rows)
        y[:2] = False, True
        options = {"epochs": 7, "shuffle": bool(seed % 2), "random_state": seed}
        best, last = (Perceptron(keep=keep, **options).fit(X, y) for keep in ("best", "last"))
        assert best.score(X, y) >= last.score(X, y)


def test_a_large_shuffled_table_takes_the_same_path():
    random = np.random.default_rng(8)
    X, y = random.integers(-9, 10, (60_000, 20)), random.random(60_000) < 0.5
    order = np.random.default_rng(3).permutation(len(X))
    shuffled = train(X, y, Hyperparameters(1, 1, shuffle_seed=3, keep="average"))
    plain = train(X[order], y[order], Hyperparameters(1, 1, keep="average"))
    assert np.array_equal(shuffled.last.values, plain.last.values)
    assert np.array_equal(shuffled.kept.values, plain.kept.values)


def test_updates_never_exceed_the_bound():
    random = np.random.default_rng(6)
    for _ in range(150):
        X, bias = random.integers(-5, 6, (12, 2)), bool(random.integers(2))
        y = X @ random.normal(size=2) + bias * random.normal() > 0
        if (
            y.all()
            or not y.any()
            or not (answer := separability(X, y, fit_intercept=bias)).separable
        ):
            continue
        rule = Hyperparameters(
            0.1, 10**6, random.choice(["step", "sign"]), random.choice(TIES), 0, bias
        )
        run = train(X, y, rule)
        assert run.ending is Ending.CLEAN
        assert run.updates.sum() <= answer.mistake_bound


@pytest.mark.parametrize("shuffle_seed", [None, 1])
def test_any_stretch_of_a_thinned_run_can_be_replayed(shuffle_seed):
    X, y = noisy(7, 10)
    y[:2], X[1] = (False, True), X[0]
    run = train(X, y, Hyperparameters(epochs=5001, shuffle_seed=shuffle_seed))
    assert len(run.recorded_epochs) <= RECORDED_EPOCHS + 2
    whole = replay(X, y, run)
    assert np.array_equal((whole.errors != 0).reshape(-1, 10).sum(axis=1), run.updates)
    assert np.array_equal(whole.neurons.values[run.recorded_epochs * 10], run.recorded.values)
    for first in (0, 7, 160, 31_415, 50_003, 50_010):
        part = replay(X, y, run, first, first + 25)
        assert np.array_equal(part.rows, whole.rows[first : first + 25])
        assert np.array_equal(part.neurons.values, whole.neurons.values[first : first + 26])


@pytest.mark.parametrize("activation", ["step", "sigmoid", "tanh"])
def test_right_since_is_the_epoch_after_the_last_wrong_one(activation):
    for seed in range(20):
        X, _ = noisy(seed)
        y = X[:, 0] > 0.2
        run = train(X, y, Hyperparameters(epochs=150, activation=activation))
        wrong = run.recorded.wrong(X, y).any(axis=1)
        assert run.right_since == (None if wrong[-1] else np.flatnonzero(wrong)[-1] + 1)


def test_progress_can_stop_a_run_of_any_length():
    def stop(share):
        raise InterruptedError(share)

    with pytest.raises(InterruptedError):
        train(pencil.ROWS, pencil.XOR, Hyperparameters(epochs=10**15), progress=stop)


@pytest.mark.parametrize("kind", ACTIVATIONS.values(), ids=ACTIVATIONS)
def test_derivatives_are_the_true_slopes(kind):
    for z in (-2.3, -0.4, 0.7, 3.1):
        slope = (kind.function(z + 1e-6) - kind.function(z - 1e-6)) / 2e-6
        assert kind.derivative(z) == pytest.approx(slope, abs=1e-8)
    has_corner = kind.family is Family.JUMP or kind.title == "ReLU"
    assert math.isnan(kind.derivative(0)) == has_corner


@pytest.mark.filterwarnings("error")
def test_sigmoid_does_not_overflow():
    sigmoid = ACTIVATIONS["sigmoid"]
    assert sigmoid.function(-710) == pytest.approx(0, abs=1e-300)
    assert (sigmoid.function(-1e9), sigmoid.function(710), sigmoid.derivative(-1e9)) == (0, 1, 0)

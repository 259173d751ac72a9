"""Every rule against exact fractions, a numerical gradient, or scikit-learn."""

import itertools
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import approx_fprime
from scipy.special import expit
from sklearn.linear_model import SGDClassifier, SGDRegressor

from perceptron_lab import Perceptron, load_model, save_model
from perceptron_lab.replay import replay
from tests import pencil

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def tenths(random, shape, most=9):
    return random.integers(-most, most + 1, shape) / 10


def random_case(random, rule, classes=2):
    """A small table that is full of ties, and settings from every book."""
    rows, columns = random.integers(classes + 1, 9), random.integers(1, 4)
    X = tenths(random, (rows, columns), random.choice([2, 10, 30])) * random.choice([1, 10])
    y = random.permutation(np.resize(range(classes), rows))
    bias, argmax = bool(random.integers(2)), rule == "argmax"
    start = tenths(random, (classes if argmax else 1, columns + 1), random.choice([0, 3]))
    start[:, -1] *= bias
    options = {
        "learning_rate": random.choice([0.01, 0.07, 0.1, 0.3, 1]),
        "epochs": 12,
        "activation": random.choice(["step", "sign", "signum"]),
        "at_zero": random.choice(["positive", "negative", "mistake"]),
        "fit_intercept": bias,
        "init": start,
        "batch_size": [1, 1, 2, 3, None][random.integers(5)],
        "reduction": random.choice(["mean", "sum"]),
        "keep": random.choice(["last", "average"]),
        "rule": "error" if argmax else rule,
        "multiclass": "argmax" if argmax else "ovr",
        "threshold": 0 if argmax else random.integers(-2, 3) / 10,
        "margin": random.choice([0, 0.1, 0.3, 0.6]) if rule == "mistake" else 0,
    }
    weights = random.choice([0, 0.5, 1, 3], rows) if random.random() < 0.3 else np.ones(rows)
    weights[0] = 1
    return X.round(1), y, weights, options


@pytest.mark.parametrize(
    ("rule", "classes"), [("error", 2), ("mistake", 2), ("hebb", 2), ("argmax", 2), ("argmax", 4)]
)
@pytest.mark.long
def test_every_step_equals_the_step_in_fractions(rule, classes, tmp_path):
    random = np.random.default_rng(classes)
    for _ in range(120):
        X, y, weights, options = random_case(random, rule, classes)
        table = sparse.csr_array(X) if random.random() < 0.3 else X
        model = Perceptron(**options).fit(table, y, weights)
        run, (path, updates) = model.history_.runs[0], pencil.path(X, y, weights, **options)

        assert run.updates.tolist() == updates, options
        steps = replay(table, y, run).neurons.values.reshape(path.shape)
        assert steps == pytest.approx(path.astype(float), rel=1e-9, abs=0)
        first, last = sorted(random.integers(run.visits + 1, size=2))
        assert np.array_equal(
            replay(table, y, run, first, last).neurons.values.ravel(),
            steps[first : last + 1].ravel(),
        )
        kept = path[-1] if options["keep"] == "last" else path[1:].sum(axis=0) / len(path[1:])
        assert run.kept.values.ravel() == pytest.approx(kept.astype(float).ravel(), abs=1e-12)

        answers = [pencil.predict(kept, x, **options) for x in X]
        assert model.predict(table).tolist() == answers
        save_model(model, tmp_path / "model.json")
        assert load_model(tmp_path / "model.json").predict(X).tolist() == answers
        if model.converged_ and options["keep"] == "last":
            assert model.score(X, y, weights) == 1


def test_a_score_exactly_at_the_margin_is_a_mistake():
    assert float(Decimal("0.1") * 3) < 0.1 * 3  # plain floats would stop one update early
    model = Perceptron(0.1, rule="mistake", margin=0.3, fit_intercept=False)
    assert Fraction(str(model.fit([[1], [-1]], [1, 0]).coef_[0, 0])) == Fraction(4, 10)


FUNCTIONS = {
    "identity": lambda z: z,
    "relu": lambda z: z.clip(0),
    "sigmoid": expit,
    "tanh": np.tanh,
}
PAIRS = [("identity", -1), ("identity", 0), ("relu", 0), ("sigmoid", 0), ("tanh", -1), ("tanh", 0)]


def noisy(seed, rows=30):
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, 3))
    return X, X @ [1, -1, 0.5] + random.normal(size=rows) > 0.3, random.normal(size=4)


@pytest.mark.parametrize(("activation", "low"), PAIRS)
@pytest.mark.parametrize(("size", "reduction"), [(1, "mean"), (7, "sum"), (None, "mean")])
def test_the_delta_rule_descends_half_the_squared_error(activation, low, size, reduction, tmp_path):
    X, y, w = noisy(0)
    options = {"activation": activation, "targets": (low, 1), "threshold": 0.2, "init": w}
    model = Perceptron(0.03, 3, rule="gradient", batch_size=size, reduction=reduction, **options)
    model.fit(X, y)

    def outputs(w, rows=slice(None)):
        return FUNCTIONS[activation](X[rows] @ w[:-1] + w[-1] - 0.2)

    def loss(w, rows):
        return getattr(np, reduction)((np.where(y, 1, low)[rows] - outputs(w, rows)) ** 2) / 2

    for _, first in itertools.product(range(3), range(0, 30, size or 30)):
        w = w - 0.03 * approx_fprime(w, loss, 1e-8, slice(first, first + (size or 30)))
    assert [*model.coef_[0], *model.intercept_] == pytest.approx(w, abs=1e-5)

    midway = (outputs(w) > (low + 1) / 2).tolist()
    save_model(model, tmp_path / "model.json")
    assert model.predict(X).tolist() == midway
    assert load_model(tmp_path / "model.json").predict(X).tolist() == midway


@pytest.mark.parametrize("seed", range(3))
def test_the_error_rule_is_adaline_and_logistic_regression(seed):
    X, y, _ = noisy(seed)
    weights = np.random.default_rng(seed).uniform(0.2, 2, len(X))
    plain = {"penalty": None, "learning_rate": "constant", "eta0": 0.05, "max_iter": 8}
    plain |= {"tol": None, "shuffle": False}
    for theirs, ours in (
        (SGDRegressor(**plain), Perceptron(0.05, 8, activation="identity", targets=(0, 1))),
        (SGDClassifier("log_loss", **plain), Perceptron(0.05, 8, activation="sigmoid")),
    ):
        theirs.fit(X, y, sample_weight=weights)
        ours.fit(X, y, weights)
        assert ours.coef_.ravel() == pytest.approx(theirs.coef_.ravel())
        assert ours.intercept_ == pytest.approx(theirs.intercept_)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))


@pytest.mark.parametrize("options", [{"batch_size": 4}, {"multiclass": "argmax"}, {"rule": "hebb"}])
def test_the_pocket_holds_the_best_weights_of_the_path(options):
    for seed in range(10):
        X, y, _ = noisy(seed)
        y = y + (X[:, 2] > 0.5) * ("multiclass" in options)
        model = Perceptron(1, 5, keep="best", **options).fit(X, y)
        path = replay(X, y, model.history_.runs[0]).neurons.values
        z = path @ np.column_stack([X, np.ones(30)]).T
        answers = z.argmax(axis=1) if "multiclass" in options else z >= 0
        assert model.score(X, y) == (answers == y).mean(axis=1).max()


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"rule": "mistake", "activation": "sigmoid"}, "needs step, sign or signum"),
        ({"rule": "hebb", "activation": "identity"}, "needs step, sign or signum"),
        ({"rule": "gradient"}, "this activation has none"),
        ({"margin": 0.2}, "has no margin"),
        ({"targets": (-1, 1)}, "that step can reach"),
        ({"targets": [-1, 1], "activation": "sigmoid"}, "that sigmoid can reach"),
        ({"targets": (0, 1), "activation": "sign"}, "that sign can reach"),
        ({"multiclass": "argmax", "rule": "mistake", "margin": 1}, "with a margin"),
        ({"multiclass": "argmax", "rule": "hebb"}, "a rule of its own"),
        ({"multiclass": "argmax", "activation": "tanh"}, "a rule of its own"),
    ],
)
def test_a_combination_with_no_meaning_is_refused_with_the_reason(options, reason):
    with pytest.raises(ValueError, match=reason):
        Perceptron(**options).fit(pencil.ROWS, pencil.AND)

import pickle
import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.datasets import load_digits, load_iris
from sklearn.ensemble import AdaBoostClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import Perceptron as TheirPerceptron
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from perceptron_lab import DivergenceError, Perceptron
from tests.pencil import AND, ROWS, XOR

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


@parametrize_with_checks([Perceptron(), Perceptron(activation="sigmoid")])
def test_scikit_learns_checks(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # or one check skips itself
    if "sample_weight_equivalence" in check.func.__name__:
        # One update of twice the size is not two updates. Their own perceptron fails these too.
        with pytest.raises(AssertionError, match="not equivalent"):
            check(TheirPerceptron())
    else:
        check(estimator)


@pytest.mark.parametrize("labels", [(0, 1), (-1, 1), (2, 4), ("no", "yes"), (False, True)])
@pytest.mark.parametrize("form", [list, np.array, pd.Series])
def test_any_labels_give_the_same_run(labels, form):
    y = [labels[output] for output in AND]
    model = Perceptron(1).fit(np.array(ROWS, float), form(y))
    assert model.history_.updates.tolist() == [2, 3, 3, 2, 1, 0]
    assert [(label, type(label)) for label in model.predict(ROWS).tolist()] == [
        (label, type(label)) for label in y
    ]


def test_running_out_of_epochs_warns_and_more_finish_the_job():
    X, y = [[10], [11]], [0, 1]
    with pytest.warns(ConvergenceWarning, match="still wrong"):
        assert not Perceptron().fit(X, y).converged_
    model = Perceptron(epochs=1000).fit(X, y)
    assert (model.n_iter_, model.history_.updates.sum(), model.converged_) == (123, 233, True)


@pytest.mark.parametrize("epochs", [1, 2, 100])
def test_divergence_names_the_cure(epochs):
    model = Perceptron(0.1, epochs, activation="identity")
    with pytest.raises(DivergenceError, match="smaller learning_rate, or standardise"):
        model.fit([[100, 200], [300, 100]], [-1, 1])
    assert not hasattr(model, "coef_")


def test_partial_fit_notices_slow_divergence():
    model = Perceptron(0.3, activation="identity")
    with pytest.raises(DivergenceError):
        [model.partial_fit([[1, 2], [2.5, 1]], [0, 1], classes=[0, 1]) for _ in range(300)]


def test_a_large_start_is_not_divergence():
    X = [[100, 200], [300, 100]]
    model = Perceptron(1e-5, 500, activation="identity", init=[1e6, -1e6]).fit(X, [-1, 1])
    assert model.predict(X).tolist() == [-1, 1]


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("row", [0, 3])
@pytest.mark.parametrize("init", ["zeros", [2, 1, -3]])
def test_a_value_that_is_not_finite_is_named(value, row, init):
    X = np.array(ROWS, float)
    model = Perceptron(init=init).fit(X, AND)
    X[row, 0] = value
    for call in (lambda: model.predict(X), lambda: model.fit(X, np.array(AND))):
        with pytest.raises(ValueError, match=r"NaN|infinity"):
            call()


def test_meeting_the_goal_is_not_converging():
    X = np.append(np.resize([-1.0, 1.0], 1999), -1.0)[:, np.newaxis]
    y = np.append(X[:-1, 0] > 0, True)
    model = Perceptron(mse_goal=0.001, init=[50, 0]).fit(X, y)
    assert (model.n_iter_, model.converged_, model.score(X, y)) == (1, False, 0.9995)


@pytest.mark.parametrize(("X", "y"), [(ROWS, [1, 1, 1, 1]), ([[1, 2]], [0])])
def test_one_class_is_refused(X, y):
    with pytest.raises(ValueError, match="one class"):
        Perceptron().fit(X, y)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("learning_rate", bad) for bad in (0, -1, np.nan, "fast")],
        *[("epochs", bad) for bad in (0, 2.5, None)],
        *[("init", bad) for bad in ("ones", [1], [1, 2, 3, 4], [1, np.nan])],
        ("activation", "softmax"),
        ("at_zero", 0),
        ("threshold", np.inf),
        ("fit_intercept", "no"),
        ("shuffle", "no"),
        ("init_scale", -1),
        ("mse_goal", -1),
        ("keep", "first"),
        ("rule", "delta"),
        ("margin", -1),
        *[("targets", bad) for bad in ((0, 2), 1, "01", np.array([1, 0]))],
        *[("batch_size", bad) for bad in (0, 0.5)],
        ("reduction", "max"),
        ("multiclass", "softmax"),
        *[("class_weight", bad) for bad in ("even", {0: -1})],
        ("warm_start", "yes"),
    ],
)
def test_a_bad_parameter_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        Perceptron(**{name: value}).fit(ROWS, AND)


def test_a_random_start_is_seeded_and_within_its_scale():
    def start(seed):
        model = Perceptron(init="random", init_scale=100, random_state=seed).fit(ROWS, XOR)
        return model.history_.runs[0].recorded[0].values

    starts = np.array([start(seed) for seed in range(30)])
    assert 80 < np.abs(starts).max() <= 100
    assert np.array_equal(starts[3], start(3))
    assert len(np.unique(starts)) == starts.size


def test_without_a_bias_it_stays_zero():
    model = Perceptron(fit_intercept=False, init="random", random_state=0).fit(ROWS, AND)
    assert (model.intercept_.tolist(), model.converged_) == ([0], False)


def test_partial_fit_row_by_row_is_the_same_run():
    model = Perceptron(0.1)
    for _ in range(6):
        for row, label in zip(ROWS, AND, strict=True):
            model.partial_fit([row], [label], classes=[0, 1])
    assert [*model.coef_[0], *model.intercept_] == pytest.approx([0.2, 0.1, -0.3])
    assert model.predict(ROWS).tolist() == AND
    with pytest.raises(ValueError, match="not among the classes"):
        model.partial_fit([[0, 0]], [2])


def test_equal_scores_go_to_the_first_class_at_any_rate():
    random = np.random.default_rng(0)
    X, y = random.integers(-1, 2, (300, 4)), random.integers(4, size=300)
    whole = Perceptron(1, 5).fit(X, y)  # no rounding at this rate
    scores = whole.decision_function(X)
    assert (np.sort(scores)[:, -1] == np.sort(scores)[:, -2]).any()
    for rate in (0.1, 0.07, 0.3):
        assert np.array_equal(Perceptron(rate, 5).fit(X, y).predict(X), scores.argmax(axis=1))


def test_a_pipeline_on_a_data_frame_can_be_searched_and_pickled():
    flowers = load_iris(as_frame=True)
    X, y = flowers.data, flowers.target_names[flowers.target]
    pipeline = make_pipeline(StandardScaler(), Perceptron(shuffle=True, random_state=0))
    search = GridSearchCV(pipeline, {"perceptron__keep": ["last", "average"]}, cv=3).fit(X, y)
    assert search.best_score_ > 0.85
    assert search.best_estimator_[-1].coef_.shape == (3, 4)
    assert np.array_equal(pickle.loads(pickle.dumps(search)).predict(X), search.predict(X))


def test_contiguous_floats_are_not_copied():
    X = np.random.default_rng(0).normal(size=(5000, 200))
    y = np.where(X[:, 0] > 0, 1.0, 0.0)
    Perceptron(epochs=1).fit(X[:9], y[:9]).predict(X[:9])  # compile first
    for labels in (y, y.astype(int)):
        tracemalloc.start()
        Perceptron(epochs=2).fit(X, labels).predict(X)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < X.nbytes / 4


def test_text_is_learned_in_a_pipeline():
    texts = ["free money now", "lunch at noon", "win free prizes", "notes from lunch"]
    spam = ["spam", "ham", "spam", "ham"]
    pipeline = make_pipeline(CountVectorizer(), Perceptron()).fit(texts, spam)
    assert pipeline.predict(["free prizes", "lunch notes"]).tolist() == ["spam", "ham"]


def test_boosting_beats_one_neuron():
    X = np.random.default_rng(0).normal(size=(300, 2))
    y = X[:, 1] > X[:, 0] ** 2 - 0.5
    one = Perceptron(epochs=10, keep="best")
    boosted = AdaBoostClassifier(one, n_estimators=30, random_state=0).fit(X, y)
    assert boosted.score(X, y) > one.fit(X, y).score(X, y) + 0.05


@pytest.mark.parametrize("options", [{}, {"keep": "average"}, {"multiclass": "argmax"}])
@pytest.mark.long
def test_a_sparse_table_is_never_made_dense(options):
    X = sparse.random_array((20_000, 100_000), density=1e-4, format="csc", rng=0)  # 16 GB if dense
    y = np.arange(20_000) % 3
    Perceptron(epochs=1, **options).fit(X[:9], y[:9]).predict(X[:9])  # compile first
    tracemalloc.start()
    assert Perceptron(epochs=60, **options).fit(X, y).score(X, y) > 0.99
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6


@pytest.mark.parametrize("classes", [2, 10])
@pytest.mark.parametrize("class_weight", [None, {0: 3, 1: 0.5}, "balanced"])
def test_weights_and_warm_starts_give_scikit_learns_model(classes, class_weight):
    X, y = load_digits(return_X_y=True)
    X, y = X[:400], y[:400] % classes
    counts = np.random.default_rng(0).integers(0, 4, len(y))
    shared = {"class_weight": class_weight, "warm_start": True}
    ours = Perceptron(1, 3, rule="mistake", **shared)
    theirs = TheirPerceptron(max_iter=3, tol=None, shuffle=False, **shared)
    for _ in range(2):
        ours.fit(X, y, counts)
        theirs.fit(X, y, sample_weight=counts)
        assert ours.coef_ == pytest.approx(theirs.coef_)
        assert ours.intercept_ == pytest.approx(theirs.intercept_)


@pytest.mark.parametrize("classes", [2, 3])
def test_two_warm_fits_of_the_argmax_rule_are_one_long_fit(classes):
    X, y = load_iris(return_X_y=True)
    y = y % classes
    warm = Perceptron(epochs=4, multiclass="argmax", warm_start=True).fit(X, y).fit(X, y)
    assert warm.coef_ == pytest.approx(Perceptron(epochs=8, multiclass="argmax").fit(X, y).coef_)


def test_only_sigmoid_gives_probabilities():
    assert not hasattr(Perceptron(), "predict_proba")
    model = Perceptron(activation="sigmoid").fit(*load_iris(return_X_y=True))
    assert model.predict_proba([[1e5, -1e5, 0, 0], [0, 0, 0, 0]]).sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize(
    ("X", "y", "changes"),
    [
        ([[1, 2, 3], [4, 5, 6]], [1, 1], {}),
        (np.array([[1.0], [np.nan]]), np.array([0, 1]), {}),
        ([[100, 200, 0], [300, 100, 0]], ["a", "b"], {"activation": "identity"}),
        ([[1], [2]], [0, 1], {"init": [1, 2, 3]}),
        (pd.DataFrame(ROWS, columns=["a", "b"]), [0, 1, 2, 0], {"warm_start": True}),
    ],
)
def test_a_failed_fit_leaves_the_earlier_model_whole(X, y, changes):
    table = pd.DataFrame(ROWS, columns=["a", "b"])
    model = Perceptron().fit(table, AND).set_params(**changes)
    before = pickle.dumps(model)
    with pytest.raises(ValueError, match=r"class|NaN|diverged|init"):
        model.fit(X, y)
    assert pickle.dumps(model) == before
    assert model.predict(table).tolist() == AND


def test_the_warning_says_to_shuffle_rows_that_are_sorted_by_class():
    X, y = load_iris(return_X_y=True)
    mixed = np.random.default_rng(0).permutation(150)
    for model, rows, advised in (
        (Perceptron(), slice(None), True),
        (Perceptron(), mixed, False),
        (Perceptron(shuffle=True), slice(None), False),
    ):
        with pytest.warns(ConvergenceWarning) as caught:
            model.fit(X[rows], y[rows])
        assert ("shuffle=True" in str(caught[0].message)) == advised


def test_relu_has_no_slope_at_zero_weights():
    with pytest.warns(ConvergenceWarning, match="no slope"):
        assert not Perceptron(activation="relu", rule="gradient").fit(ROWS, AND).converged_


@pytest.mark.long
def test_only_the_ui_imports_streamlit_or_plotly():
    script = """
import importlib, pkgutil, sys, perceptron_lab
for module in pkgutil.walk_packages(perceptron_lab.__path__, "perceptron_lab."):
    if not module.name.startswith("perceptron_lab.ui"):
        importlib.import_module(module.name)
print(sorted({"streamlit", "plotly", "numba"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "['numba']\n"

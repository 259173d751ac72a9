"""Separability is checked against its own evidence, and against methods that share no code."""

import contextlib
import itertools
import math
import tracemalloc
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy import optimize
from scipy.optimize import OptimizeResult, linprog, minimize
from sklearn.datasets import load_breast_cancer, load_digits, load_iris
from threadpoolctl import threadpool_info, threadpool_limits

from perceptron_lab.geometry import inequalities
from perceptron_lab.geometry.inequalities import Budget, WorkLimitError
from perceptron_lab.geometry.separability import line_exists, separability

CORNERS = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
AND = np.array([False, False, False, True])
OR = np.array([False, True, True, True])
XOR = np.array([False, True, True, False])


def signed(X, y, bias=True):
    rows = np.column_stack([X, np.ones(len(X))]) if bias else np.asarray(X)
    return rows * np.where(y, 1, -1)[:, None]


def checked(X, y, bias=True):
    """The answer, once its evidence has been checked as a learner would check it."""
    X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=bool)
    answer = separability(X, y, fit_intercept=bias)
    assert line_exists(X, y, fit_intercept=bias) == answer.separable
    assert answer.radius == pytest.approx(np.linalg.norm(signed(X, y, bias), axis=1).max())
    if answer.separable:
        distances = (X @ answer.weights + answer.bias) * np.where(y, 1, -1)
        assert distances.min() > 0
        assert distances.min() / answer.margin == pytest.approx(1, rel=1e-3)
        assert distances[answer.support] / answer.margin == pytest.approx(1, rel=1e-2)
        assert distances.argmin() in answer.support
        assert math.hypot(*answer.weights, answer.bias) == pytest.approx(1)
        assert answer.overlap is None
        return answer
    rows, shares = answer.overlap.rows, answer.overlap.shares
    assert len(rows) <= X.shape[1] + 2
    assert (shares > 0).all()
    for side in (y[rows], ~y[rows]):
        error = np.abs(shares[side] @ X[rows[side]] - answer.overlap.point)
        assert (error <= 1e-12 * (shares @ np.abs(X[rows]))).all()
        assert (shares[side] if bias else shares).sum() == pytest.approx(1)
    assert (answer.margin, answer.mistake_bound, answer.weights, answer.bias) == (None,) * 4
    assert len(answer.support) == 0
    return answer


def exists_exactly(X, y, bias, level=0, ties="mistake"):
    """Fourier–Motzkin elimination, on inequalities a·w + c > 0 (or ≥ 0) in fractions."""
    system = set()
    for row, positive in zip(X.tolist(), y.tolist(), strict=True):
        terms = [*row, *[1] * bias, -level]
        strict = ties != ("positive" if positive else "negative")
        system.add((tuple(Fraction(t) * (1 if positive else -1) for t in terms), strict))
    for _ in range(X.shape[1] + bias):
        system = {(a[1:], strict) for a, strict in system if a[0] == 0} | {
            (tuple(p / a[0] - q / b[0] for p, q in zip(a[1:], b[1:], strict=True)), s or t)
            for (a, s), (b, t) in itertools.product(system, repeat=2)
            if a[0] > 0 > b[0]
        }
    return all(c > 0 if strict else c >= 0 for (c,), strict in system)


def bound_exactly(X, y):
    """(R / margin)² in fractions, by trying the shortest weights through every few rows."""
    rows = np.vectorize(Fraction, otypes=[object])(signed(X, y))
    lengths = []
    for count in range(1, rows.shape[1] + 1):
        for chosen in itertools.combinations(rows, count):
            weights, basis = rows[0] * 0, []
            for row in chosen:  # Gram–Schmidt
                new = row - sum(row @ old / (old @ old) * old for old in basis)
                if new.any():
                    weights = weights + (1 - row @ weights) / (new @ new) * new
                    basis.append(new)
            if (rows @ weights).min() >= 1:
                lengths.append(weights @ weights)
    return min(lengths) * max(row @ row for row in rows)


def small_tables(count, seed):
    rng = np.random.default_rng(seed)
    for _ in range(count):
        X = rng.integers(-2, 3, (rng.integers(2, 7), rng.integers(1, 4))).astype(float)
        yield X, rng.permutation(len(X)) < rng.integers(1, len(X))


def split_by_a_line(rng, rows, columns):
    X = rng.normal(size=(rows, columns))
    scores = X @ rng.normal(size=columns)
    return X, scores > np.median(scores)


@pytest.fixture(params=["small", "large"])
def table_size(request, monkeypatch):
    """Run as usual, and as for a large table."""
    if request.param == "large":
        monkeypatch.setattr(inequalities, "LARGE", 0)


def test_and_has_the_textbook_numbers():
    answer = checked(CORNERS, AND)
    assert answer.radius == pytest.approx(math.sqrt(3))
    assert answer.margin == pytest.approx(1 / math.sqrt(17))
    assert answer.mistake_bound == 51
    assert np.append(answer.weights, answer.bias) / answer.margin == pytest.approx([2, 2, -3])
    assert answer.support.tolist() == [1, 2, 3]


def test_all_gates_but_xor_and_xnor_are_separable():
    gates = itertools.product([False, True], repeat=4)
    failing = [gate for gate in gates if not line_exists(CORNERS, np.array(gate))]
    assert failing == [tuple(XOR), tuple(~XOR)]


def test_the_diagonals_of_xor_cross_in_the_middle():
    overlap = checked(CORNERS, XOR).overlap
    assert overlap.rows.tolist() == [0, 1, 2, 3]
    assert overlap.point == pytest.approx([0.5, 0.5])


def test_level_and_ties_matter_without_a_bias():
    assert line_exists(CORNERS, OR, fit_intercept=False, ties="negative")
    assert not line_exists(CORNERS, OR, fit_intercept=False, ties="positive")
    assert line_exists(CORNERS, AND, fit_intercept=False, level=0.5)
    assert not line_exists(CORNERS, AND, fit_intercept=False, level=-0.5)


@pytest.mark.parametrize("unit", [1, 1e-7])
def test_only_setosa_is_separable_on_pairs_of_iris_columns(unit):
    X, species = load_iris(return_X_y=True)
    for pair, kind in itertools.product(itertools.combinations(range(4), 2), range(3)):
        assert checked(X[:, pair] * unit, species == kind).separable == (kind == 0)


@pytest.mark.usefixtures("table_size")
def test_verdict_agrees_with_exact_elimination():
    verdicts = []
    for (X, y), bias in itertools.product(small_tables(100, seed=1), [True, False]):
        verdicts.append(exists_exactly(X, y, bias))
        assert checked(X, y, bias).separable == verdicts[-1]
    assert 0.2 < np.mean(verdicts) < 0.8


@pytest.mark.usefixtures("table_size")
@pytest.mark.parametrize("ties", ["positive", "negative", "mistake"])
def test_every_level_and_tie_rule_agrees_with_exact_elimination(ties):
    for (X, y), level, bias in itertools.product(small_tables(40, 2), [0, 0.5, -1], [True, False]):
        verdict = line_exists(X, y, fit_intercept=bias, level=level, ties=ties)
        assert verdict == exists_exactly(X, y, bias, level, ties)


@pytest.mark.parametrize(
    ("units", "offset"),
    [(1e-7, 0), ([1e-3, 1e3, 1], 0), (1, 2020), (1, 1.7e9), (1e100, 0), (0.1, 0.3), (0.1, 20.2)],
)
def test_units_and_offsets_do_not_change_the_verdict(units, offset):
    for X, y in small_tables(40, seed=3):
        moved = X * np.broadcast_to(units, 3)[: X.shape[1]] + offset
        assert checked(moved, y).separable == exists_exactly(X, y, bias=True)


@pytest.mark.parametrize(("unit", "offset"), [(1, 0), (2**-24, 0), (2**20, 0), (1, 1.7e9)])
def test_bound_agrees_with_exact_fractions_and_is_never_one_too_low(unit, offset):
    for X, y in small_tables(25, seed=4):
        X[:, 0] = X[:, 0] * unit + offset
        if exists_exactly(X, y, bias=True):
            bound, exact = separability(X, y).mistake_bound, bound_exactly(X, y)
            assert bound == pytest.approx(float(exact), rel=1e-6)
            assert math.floor(bound) >= math.floor(exact)
            if (unit, offset) == (1, 0):
                assert math.floor(bound) == math.floor(exact)


@pytest.mark.parametrize("seed", range(10))
def test_margin_agrees_with_a_general_optimiser(seed):
    X, y = split_by_a_line(np.random.default_rng(seed), 30, 2 + seed)
    rows = signed(X, y)
    best = minimize(
        lambda w: w @ w,
        np.zeros(rows.shape[1]),
        jac=lambda w: 2 * w,
        constraints={"type": "ineq", "fun": lambda w: rows @ w - 1, "jac": lambda w: rows},
        method="SLSQP",
    )
    assert checked(X, y).margin == pytest.approx(best.fun**-0.5, rel=1e-4)


@pytest.mark.parametrize("seed", range(10))
def test_verdict_agrees_with_a_linear_programme(seed):
    # With two rows a column, random labels are separable half the time.
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(60, 29)), rng.random(60) < 0.5
    programme = linprog(np.zeros(30), -signed(X, y), -np.ones(60), bounds=(None, None))
    assert checked(X * np.logspace(-3, 3, 29), y).separable == programme.success


@pytest.mark.parametrize(
    ("X", "y", "separable"),
    [
        pytest.param([[10], [11]], [0, 1], True, id="one input"),
        pytest.param([*CORNERS, [1e9, 1e9]], [*AND, 1], True, id="AND and an outlier"),
        pytest.param([*CORNERS, [1e9, 1e9]], [*AND, 0], False, id="outlier on the wrong side"),
        pytest.param([[1, 2], [3, 4], [1, 2]], [0, 0, 1], False, id="one point, both labels"),
        pytest.param([[0, 0], [0, 0]], [0, 1], False, id="all zeros"),
        pytest.param([[7, 0, 1], [7, 0, 2]], [0, 1], True, id="constant columns"),
        pytest.param([[0.1, 0.7], [0.2, 0.8], [0.3, 0.9]], [0, 1, 0], False, id="touching"),
        pytest.param([[0.1, 0.7], [0.2, 0.8 + 1e-10], [0.3, 0.9]], [0, 1, 0], True, id="nearly"),
        pytest.param([[0], [0.3], [0.1 + 0.2], [1]], [0, 0, 1, 1], False, id="only rounding"),
    ],
)
def test_awkward_tables(X, y, separable):
    assert checked(X, y).separable == separable


def test_neighbouring_microsecond_timestamps_are_told_apart():
    assert line_exists(1.7e15 + np.arange(4.0)[:, None], np.array([False, False, True, True]))


def test_timestamps_without_a_bias_agree_with_exact_elimination():
    for (X, y), level in itertools.product(small_tables(100, seed=9), [0, 0.5]):
        verdict = line_exists(X + 1.7e9, y, fit_intercept=False, level=level)
        assert verdict == exists_exactly(X + 1.7e9, y, False, level)


def test_the_margin_is_found_beside_timestamps_and_a_huge_outlier():
    rng = np.random.default_rng(14)
    for size in np.logspace(10, 14, 5).repeat(12):
        X, y = split_by_a_line(rng, 7, 2)
        X[:, 0] = 1.7e9 + (X[:, 0] * 1e4).round()
        X[0, 1] = size
        answer = separability(X, y)
        assert answer.separable == exists_exactly(X, y, bias=True)
        if answer.separable:
            exact = float(bound_exactly(X, y))
            assert (answer.radius / answer.margin) ** 2 == pytest.approx(exact, rel=1e-4)
            assert answer.mistake_bound >= exact * (1 - 1e-12)


def test_raw_pixels():
    rng = np.random.default_rng(5)
    for _ in range(20):
        X = rng.integers(0, [600, 400], (100, 2))
        assert checked(X, 3 * X[:, 1] >= 900 - 2 * X[:, 0]).separable
    X, digit = load_digits(return_X_y=True)
    assert checked(X, digit == 0).separable
    assert not checked(X, digit == 8).separable


def test_one_row_decides_a_long_table():
    X, y = split_by_a_line(np.random.default_rng(6), 20_000, 5)
    answer = checked(X, y)
    alone = separability(X[answer.support], y[answer.support])
    assert answer.margin == pytest.approx(alone.margin)
    X[12_345], y[12_345] = X[y].mean(axis=0), False
    assert 12_345 in checked(X, y).overlap.rows


def test_a_wide_table():
    X, y = split_by_a_line(np.random.default_rng(7), 900, 350)
    X *= np.logspace(-3, 3, 350)
    assert checked(X, y).separable
    X[0], y[0] = X[y].mean(axis=0), False
    assert not checked(X, y).separable


def test_far_more_columns_than_rows_need_little_memory():
    rng = np.random.default_rng(10)
    X, y = rng.normal(size=(20, 20_000)), np.arange(20) < 10
    tracemalloc.start()
    answer = separability(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * X.nbytes
    # Such rows are nearly at right angles, so all of them touch the margin.
    assert answer.margin == pytest.approx(1 / np.linalg.norm(np.linalg.pinv(signed(X, y)).sum(1)))
    X[0] = (X[10] + X[11]) / 2
    assert checked(X, y).overlap.rows.tolist() == [0, 10, 11]


def test_raw_breast_cancer_measurements_are_just_separable():
    assert checked(*load_breast_cancer(return_X_y=True)).margin < 1e-4


@pytest.mark.parametrize("filled", [1, 0.05])
def test_large_tables_are_settled_without_the_solver_that_stalls_other_threads(filled, monkeypatch):
    monkeypatch.setattr(optimize, "nnls", None)
    rng, verdicts = np.random.default_rng(11), []
    for count in (130, 150, 200, 220, 240, 400):
        X = rng.normal(size=(count, 110)) * (rng.random((count, 110)) < filled)
        y = rng.random(count) < 0.5
        programme = linprog(np.zeros(111), -signed(X, y), -np.ones(count), bounds=(None, None))
        verdicts.append(line_exists(X * np.logspace(-3, 3, 110), y))
        assert verdicts[-1] == programme.success
    assert set(verdicts) == {True, False}
    X, y = split_by_a_line(rng, 4000, 110)
    assert line_exists(X, y)
    X[1234], y[1234] = X[y].mean(axis=0), False
    assert not line_exists(X, y)


@pytest.mark.parametrize("columns", [50, 150])
def test_a_limit_on_work_gives_the_verdict_or_says_that_it_has_none(columns):
    X, y = split_by_a_line(np.random.default_rng(12), 1000, columns)
    assert line_exists(X, y, budget=Budget(1e10))
    with pytest.raises(WorkLimitError, match="more work than is allowed"):
        line_exists(X, y, budget=Budget(1e7))


def test_a_large_table_uses_one_blas_thread_and_gives_the_others_back(monkeypatch):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    def watched(*args, **kwargs):
        during.update(threads())
        return minimize(*args, **kwargs)

    during = set()
    monkeypatch.setattr(optimize, "minimize", watched)
    with threadpool_limits(2, "blas"):
        before = threads()
        assert line_exists(*split_by_a_line(np.random.default_rng(13), 300, 150))
        assert threads() == before
    assert during == ({1} if before else set())


@pytest.mark.usefixtures("table_size")
def test_nonsense_from_the_solvers_is_never_passed_on(monkeypatch):
    rng = np.random.default_rng(0)

    def any_shares(A, b, maxiter):
        return rng.normal(size=A.shape[1]).clip(0) * (rng.permutation(A.shape[1]) < len(A)), 0

    monkeypatch.setattr(optimize, "nnls", any_shares)
    monkeypatch.setattr(
        optimize,
        "minimize",
        lambda loss, x, *_, **__: OptimizeResult(x=rng.normal(size=len(x)), fun=rng.random()),
    )
    answered = []
    for (X, y), ties in itertools.product(small_tables(90, seed=1), ["positive", "mistake"]):
        with contextlib.suppress(ValueError):
            verdict = line_exists(X, y, fit_intercept=False, level=0.5, ties=ties)
            assert verdict == exists_exactly(X, y, False, 0.5, ties)
        with contextlib.suppress(ValueError):
            answer = checked(X, y)
            assert answer.separable == exists_exactly(X, y, bias=True)
            if answer.separable:
                assert answer.mistake_bound == pytest.approx(float(bound_exactly(X, y)))
            answered.append(answer.separable)
    # Some guesses are lucky, and the rest are refused.
    assert set(answered) == {True, False}
    assert len(answered) < 150


def test_an_answer_that_cannot_be_checked_is_refused(monkeypatch):
    monkeypatch.setattr(optimize, "nnls", lambda A, b, maxiter: (np.ones(A.shape[1]), 0))
    with pytest.raises(ValueError, match="Standardise"):
        separability(*split_by_a_line(np.random.default_rng(8), 200, 100))


@pytest.mark.parametrize(("no", "yes"), [(0, 1), (-1, 1), (2, 4), ("no", "yes"), (False, True)])
def test_any_two_labels_in_any_container(no, yes):
    labels = [yes, no, no, no]
    X = CORNERS[::-1]
    for table, y in [
        (X.tolist(), labels),
        (pd.DataFrame(X), pd.Series(labels, dtype="category")),
        (pd.DataFrame(X).astype("Int64"), pd.DataFrame(labels)),
    ]:
        assert separability(table, y).bias == pytest.approx(-3 / math.sqrt(17))


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([[1], [2]], [1, 1], "only one class"),
        ([[1], [2], [3]], [1, 2, 3], "3 classes"),
        ([[1], [np.nan]], [0, 1], "NaN.* row 1"),
        ([[np.inf], [1]], [0, 1], "infinite value in row 0"),
        ([[1], [2]], [0, np.nan], "missing labels"),
        ([[1], [2]], ["yes", np.nan], "missing labels"),
        ([[1], [2]], pd.Series([1, None], dtype="boolean"), "missing labels"),
        ([[1], [2]], [0, 1, 1], "2 rows but y has 3"),
        ([[1], [2]], [[0, 1], [1, 0]], "one label for each row"),
        ([1, 2], [0, 1], "one row and one column"),
        (np.empty((0, 2)), [], "one row and one column"),
        ([["a"], ["b"]], [0, 1], "real numbers"),
        ([[1j], [2]], [0, 1], "real numbers"),
        ([[1, 2], [3]], [0, 1], "equal length"),
    ],
)
def test_unusable_input_is_explained(X, y, message):
    with pytest.raises(ValueError, match=message):
        separability(X, y)


@pytest.mark.parametrize(("name", "value"), [("ties", "up"), ("level", math.nan)])
def test_unusable_options_are_explained(name, value):
    with pytest.raises(ValueError, match=name):
        line_exists(CORNERS, AND, **{name: value})

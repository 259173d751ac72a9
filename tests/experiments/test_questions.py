from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from perceptron_lab.experiments import bending, over_seeds, questions, rivals
from perceptron_lab.experiments.answer import Asked
from perceptron_lab.experiments.points import with_outlier
from perceptron_lab.experiments.run import RUN

ASKED = Asked(seed=0, seeds=10, outlier=30)


@pytest.mark.parametrize(
    ("name", "headline"),
    [
        ("rate", "With step from a zero start, no. From a random start, yes. With identity, yes."),
        ("order", "Yes: it changes the line."),
        ("margin", "Yes: a narrow margin caused more mistakes."),
        ("truth", "No. More points bring it closer."),
        ("sigmoid", "No. The output changes smoothly, but the boundary is straight."),
        ("mse", "No. Of these four, Adaline has the smallest MSE."),
    ],
)
def test_live_runs_give_the_textbook_answers(name, headline):
    assert questions.answer(name, ASKED).headline == headline


def test_the_rate_answer_turns_when_a_threshold_makes_the_rate_matter(monkeypatch):
    monkeypatch.setattr(over_seeds, "PATIENT", RUN.changed(threshold=1))
    assert "from a zero start, yes" in over_seeds.rate(ASKED).headline


def test_the_order_answer_turns_when_all_orders_end_on_one_line(monkeypatch):
    monkeypatch.setattr(over_seeds.Fit, "boundary_line", np.array([1.0, 1.0, -300.0]))
    answer = over_seeds.order(ASKED)
    assert answer.headline.startswith("No. On these points")
    assert "1 different line." in answer.detail


@pytest.mark.parametrize(
    ("ask", "name", "words"),
    [(over_seeds.margin, "margin", "Not on these"), (over_seeds.truth, "points", "did not help")],
)
def test_trend_answers_turn_when_the_trend_does(monkeypatch, ask, name, words):
    variation = over_seeds.VARIATIONS[name]
    backwards = replace(variation, values=dict(reversed(variation.values.items())))
    monkeypatch.setitem(over_seeds.VARIATIONS, name, backwards)
    assert words in ask(ASKED).headline


def test_the_ruler_finds_the_bend_that_an_extra_input_makes():
    plain, extra = bending.sigmoid(ASKED).exhibits
    assert "straight" in plain.alt
    assert "curved" in extra.alt


@pytest.mark.parametrize(("distance", "seed"), [(3, 0), (30, 0), (40, 1), (15, 2)])
def test_adaline_rests_at_the_least_squares_line(distance, seed):
    data = with_outlier(distance, seed)
    X, targets = data.train.X, np.where(data.train.positive, 1, -1)
    exact = LinearRegression().fit(X, targets).predict(X)
    found = rivals.rivals(data)
    assert found["Adaline"].mse == pytest.approx(np.mean((exact - targets) ** 2), rel=1e-4)
    assert found["Adaline"].wrong == np.sum(np.sign(exact) != targets)
    assert found["Perceptron"].wrong == found["Linear SVM"].wrong == 0


def test_an_answer_is_shared_but_a_stopped_one_is_not_kept():
    asked = Asked(seed=12345, seeds=3, outlier=3)

    def stop(share):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        questions.answer("truth", asked, stop)
    assert questions.answer("truth", asked) is questions.answer("truth", asked, stop)

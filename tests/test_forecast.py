"""What the verdict says of more epochs comes true. The judge is the long run itself."""

import random
from collections import Counter
from itertools import groupby

import pytest

from perceptron_lab.course.stage import settings_at
from perceptron_lab.experiments import pins
from perceptron_lab.experiments.run import RUN
from perceptron_lab.explain import forecast
from perceptron_lab.explain.verdict import Outcome, verdict
from perceptron_lab.fit import Fit
from perceptron_lab.learning.activations import ACTIVATIONS, Family
from perceptron_lab.settings.cures import cure
from tests.promised import kept, random_settings


def said(link):
    found = verdict(settings_at(link).fit())
    return f"{found.headline} {found.detail}"


@pytest.mark.long
def test_what_is_said_of_more_epochs_comes_true():
    dice, outcomes = random.Random(1), Counter()
    for name, kind in ACTIVATIONS.items():
        count = (
            50 if kind.family is not Family.UNBOUNDED else 140
        )  # only an unbounded output often gets stuck
        found = Counter(kept(random_settings(dice, name)) for _ in range(count))
        assert found[Outcome.NEEDS_EPOCHS]
        assert kind.family is not Family.JUMP or not found[Outcome.UNDECIDED]
        outcomes += found
    assert outcomes[Outcome.STUCK] > 10
    assert 0 < outcomes[Outcome.UNDECIDED] <= outcomes.total() / 10


def test_the_verdict_does_not_swing_as_the_epochs_rise():
    dice = random.Random(2)
    links = ("/?activation=relu&rate=2", "/?dataset=and&activation=relu&rate=10")
    others = (random_settings(dice, name) for name in ["identity", "relu", "tanh"] * 10)
    for settings in (*map(settings_at, links), *others):
        fits = (settings.changed(epochs=n).fit() for n in (1, 2, 3, 5, 10, 30, 100, 300, 2000))
        turns = [key for key, _ in groupby(verdict(one).outcome for one in fits if one.wrong)]
        assert len(turns) == len(set(turns)), settings


@pytest.mark.parametrize(
    ("link", "outcome", "words"),
    [
        ("/?activation=relu&rate=1", Outcome.UNDECIDED, "The learning rate is so high"),
        ("/?dataset=and&activation=identity&rate=0.5", Outcome.STUCK, "will not find it"),
        ("/?activation=identity&rate=0.001", Outcome.STUCK, "the weights only repeat"),
        ("/?dataset=and&activation=relu&rate=10", Outcome.NEEDS_EPOCHS, "needs more epochs"),
        ("/?activation=sigmoid&rate=1e-9&points=10", Outcome.STUCK, "this page's limit"),
        ("/?dataset=and&start=random&rate=1e-9", Outcome.STUCK, "limit is 1,000,000 epochs"),
        ("/?activation=tanh&goal=0.3&epochs=1", Outcome.STUCK, "goal will stop training first"),
        # The convergence theorem needs a bias: here each update jumps over the weights that fit.
        ("/?dataset=and&bias=off&threshold=0.5&rate=1", Outcome.STUCK, "only repeat"),
    ],
)
@pytest.mark.long
def test_runs_that_are_easy_to_misjudge(link, outcome, words):
    assert kept(settings_at(link)) is outcome
    assert words in said(link)


def test_a_cure_changes_no_more_than_it_must_and_nothing_that_is_locked():
    settings = settings_at("/?activation=relu&rate=1")
    assert cure(settings, settings.fit()) == {"rate": 0.05}
    settings = settings.changed(controls="locked", free="activation")
    assert cure(settings, settings.fit()) == {"activation": "step"}


def test_a_promise_minds_the_smaller_limit_of_compared_runs():
    slow = RUN.changed(start="random", spread=1000, rate=0.0002, points=10)
    needed = verdict(slow.fit()).enough_epochs
    (longest,) = pins.trained([slow.changed(epochs=needed)])
    assert longest.wrong
    assert "within this page's limit" in verdict(pins.trained([slow])[0]).headline


def test_without_a_limit_the_theorem_is_enough():
    settings = settings_at("/?rate=1e-9")
    problem = settings.data()
    found = verdict(Fit.of(problem, settings.params(), settings.first_weights(2)))
    assert (found.outcome, found.enough_epochs) == (Outcome.NEEDS_EPOCHS, None)


def test_moving_the_epochs_does_not_look_ahead_again(monkeypatch):
    first = said("/?activation=relu&rate=5&epochs=10")
    monkeypatch.delattr(forecast, "_look_ahead")
    assert said("/?activation=relu&rate=5&epochs=20").split(".")[0] == first.split(".")[0]


@pytest.mark.parametrize("change", [{}, {"threshold": 0.5}, {"start": "random"}])
def test_one_rate_lends_its_look_ahead_to_another_only_where_the_runs_are_alike(change):
    for rate in (0.003, 0.1, 7):
        settings = settings_at("/line?start=zeros&epochs=1&points=500").changed(rate=rate, **change)
        promised = forecast.forecast(settings.fit()).epoch
        assert promised == settings.changed(epochs=5000).fit().run.right_since

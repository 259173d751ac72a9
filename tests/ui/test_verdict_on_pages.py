"""The verdict's words and buttons, as a visitor meets them."""

import pytest

from perceptron_lab.player.message import scene
from perceptron_lab.ui import training
from tests.apps import (
    buttons,
    checked,
    controls,
    opened,
    press,
    set_to,
    typed,
    words,
)


@pytest.mark.parametrize(
    ("link", "label"),
    [
        ({"activation": "relu", "rate": 1}, "Try rate 0.05"),
        ({"activation": "identity", "rate": 0.001}, "Try Step"),
    ],
)
def test_where_epochs_may_not_help_a_setting_is_offered(link, label):
    app = opened("playground", **link)
    assert "needs more epochs" not in words(app)
    assert "Keep training" not in buttons(app)
    assert "All 80 training points are right" in words(press(app, label))


def test_a_click_acts_on_a_change_that_arrives_with_it():
    app = opened("playground", epochs=2)
    assert "Learned in epoch" in words(
        press(app, "Keep training", typed(app, "Learning rate", 0.001))
    )

    app = opened("playground", activation="identity", rate=1)
    press(app, "Cure it", typed(app, "Learning rate", 0.001))
    assert controls(app)["Learning rate"]["value"] == "0.001"


def test_a_click_draws_no_picture_but_that_of_its_result(monkeypatch):
    app, drawn = opened("playground", epochs=1, seed=77), []
    monkeypatch.setattr(
        training, "scene", lambda fit, **more: drawn.append(fit) or scene(fit, **more)
    )
    assert "Learned in epoch" in words(press(app, "Keep training"))
    assert [fit.wrong for fit in drawn] == [0]


def test_visitors_with_the_same_run_share_its_picture(monkeypatch):
    made = []
    monkeypatch.setattr(
        training, "scene", lambda fit, **options: made.append(options) or scene(fit, **options)
    )
    for more in ({}, {}, {"step": 5}, {"step": 5, "evidence": "on"}):
        opened("playground", seed=4321, **more)
    assert [tuple(options.values()) for options in made] == [
        (-1, False),
        (5, False),
        (5, True),
    ]


def test_the_verdict_says_which_moment_weights_and_neuron_it_means():
    assert "are right at the end of the run" in words(opened("playground", step=0))
    app = opened("playground", keep="average")
    app.session_state["fold.source"] = True
    averaged = words(checked(app.run()))
    assert "the average weights, which predict" in averaged
    assert "With its average weights, the neuron fires where" in averaged
    assert "for this neuron alone (one of 3)" in words(opened("data", dataset="iris"))
    assert "alone" not in words(opened("data", dataset="iris", positive="setosa"))


def test_scikit_learns_score_on_the_page():
    link = {"standardise": "off", "start": "zeros", "rate": 0.001, "ties": "negative"}
    assert "scikit-learn's: 96.7%" in words(opened("iris", **link, against="versicolor", test=0.9))


def test_each_xor_topic_opens_on_xor_unless_its_link_names_a_gate():
    app = opened("xor", part="input", gate="0001")
    assert "“AND” has a line even without it" in words(app)
    assert "No number can meet both" in words(set_to(app, "Topic", "why"))


def test_small_steps_are_not_taken_for_a_cycle():
    assert "Epoch 3 makes 4 updates and ends with the weights" in words(opened("xor"))
    creeping = opened("xor", start="given", weights="1000000_1000000", b=1000000, rate=1e-7)
    assert "every later epoch repeats it" not in words(creeping)

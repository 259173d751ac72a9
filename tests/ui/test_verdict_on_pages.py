"""The verdict's words and buttons, as a visitor meets them."""

import pytest
import streamlit as st

from perceptron_lab.player.message import scene
from perceptron_lab.ui import training
from tests.apps import checked, opened, words


def button(app, label):
    return next(one for one in app.button if one.label == label)


def slider(app, label):
    return next(one for one in app.select_slider if one.label == label)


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
    assert "Keep training" not in [one.label for one in app.button]
    assert "All 80 training points are right" in words(checked(button(app, label).click().run()))


def test_a_click_acts_on_a_change_that_arrives_with_it():
    app = opened("playground", epochs=2)
    slider(app, "Learning rate").set_value(0.001)
    assert "Learned in epoch" in words(checked(button(app, "Keep training").click().run()))

    app = opened("playground", activation="identity", rate=1)
    slider(app, "Learning rate").set_value(0.001)
    checked(button(app, "Cure it").click().run())
    assert slider(app, "Learning rate").value == 0.001


@pytest.mark.parametrize(("page", "link"), [("playground", {"epochs": 1}), ("data", {})])
def test_a_click_that_comes_alone_draws_the_page_once(page, link, monkeypatch):
    app = opened(page, **link)
    monkeypatch.setattr(st, "rerun", lambda: pytest.fail("The page was drawn twice."))
    assert "Learned in epoch" in words(checked(button(app, "Keep training").click().run()))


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
    averaged = words(opened("playground", keep="average"))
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
    topics = next(one for one in app.segmented_control if one.label == "Topic")
    assert "No number can meet both" in words(checked(topics.set_value("why").run()))


def test_small_steps_are_not_taken_for_a_cycle():
    assert "Epoch 3 makes 4 updates and ends with the weights" in words(opened("xor"))
    creeping = opened("xor", start="given", weights="1000000_1000000", b=1000000, rate=1e-7)
    assert "every later epoch repeats it" not in words(creeping)

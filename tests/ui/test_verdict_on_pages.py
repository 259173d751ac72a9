"""The verdict's words and buttons, as a visitor meets them."""

import pytest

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


def test_the_verdict_says_which_moment_weights_and_neuron_it_means():
    assert "are right at the end of the run" in words(opened("playground", step=0))
    assert "the average weights, which predict" in words(opened("playground", keep="average"))
    assert "for this neuron alone (one of 3)" in words(opened("data", dataset="iris"))
    assert "alone" not in words(opened("data", dataset="iris", positive="setosa"))

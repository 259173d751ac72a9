import pytest

from perceptron_lab.settings.playground import PLAYGROUND
from tests.apps import (
    controls,
    link,
    opened,
    press,
    set_to,
    words,
)


def test_the_playground_opens_on_a_run_worth_watching():
    fit = PLAYGROUND.fit()
    assert 15 <= fit.run.epochs <= 40
    assert fit.start.all()
    assert not fit.wrong


@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("playground", {"activation": "identity", "rate": 10}),
        ("line", {"activation": "relu", "standardise": "off", "rate": 1}),
        ("line", {"activation": "identity", "standardise": "off"}),
        (
            "line",
            {"activation": "identity", "standardise": "off", "controls": "locked", "free": "rate"},
        ),
        ("xor", {"activation": "identity", "rate": 5}),
        ("iris", {"activation": "identity", "rate": 1, "species": "all"}),
        ("digits", {"activation": "identity"}),
    ],
)
def test_one_click_cures_divergence(page, query):
    app = opened(page, **query)
    assert "diverg" in words(app).lower()
    assert "diverg" not in words(press(app, "Cure it")).lower()


@pytest.mark.parametrize(
    ("activation", "said"), [("step", "Learned in"), ("sigmoid", "correct since")]
)
def test_keep_training_finishes_a_slow_run(activation, said):
    app = opened(
        "iris", standardise="off", start="zeros", rate=0.01, epochs=3, activation=activation
    )
    assert "needs more epochs" in words(app)
    assert said in words(press(app, "Keep training"))


def test_a_setting_that_cannot_matter_says_so():
    assert "only scales the weights" in words(opened("playground", start="zeros"))
    assert "only scales the weights" not in words(opened("playground", dataset="blobs"))
    assert "Epoch 30 changed nothing, so training stopped" in words(opened("playground", epochs=50))


def test_locked_and_hidden_controls():
    locked = opened("line", controls="locked", free="rate")
    assert [label for label, one in controls(locked).items() if not one["locked"]] == [
        "Learning rate"
    ]
    assert link(set_to(locked, "Epochs", 3)) == {"controls": "locked", "free": "rate"}
    assert list(controls(opened("line", controls="hidden", free="rate"))) == ["Learning rate"]


def test_the_neuron_page_works_out_its_sum():
    query = {"inputs": 3, "x1": 0.1, "x2": 0.2, "x3": -1, "w1": 1, "w2": 1, "w3": 0.5, "b": 0.2}
    text = words(opened("neuron", **query))
    assert "z = 1 × 0.1 + 1 × 0.2 + 0.5 × (−1) + 0.2 = **0**" in text
    assert "step(0) = **1**, so the neuron **fires**" in text
    assert "≈ **0.2689**" in words(opened("neuron", **query, threshold=1, activation="sigmoid"))


def test_a_gate_is_solved_by_hand():
    assert "3 of 4 rows" in words(opened("neuron", part="gate"))
    assert "You solved AND" in words(opened("neuron", part="gate", w1=0.1, w2=0.2, b=-0.3))


def test_a_network_that_fails_says_why():
    assert "local minimum" in words(opened("xor", part="trained", network=3))

import pytest

from perceptron_lab.player.message import scene
from perceptron_lab.player.wire import pack
from perceptron_lab.settings.line import LINE
from perceptron_lab.settings.playground import PLAYGROUND
from tests.apps import checked, opened, words


def press(app, label):
    return checked(next(button for button in app.button if button.label == label).click().run())


def test_the_playground_opens_on_a_run_worth_watching():
    fit = PLAYGROUND.fit()
    assert 15 <= fit.run.epochs <= 40
    assert fit.start.all()
    assert not fit.wrong


@pytest.mark.parametrize(
    ("page", "link"),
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
def test_one_click_cures_divergence(page, link):
    app = opened(page, **link)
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
    assert "only scales the weights" not in words(opened("playground"))
    assert "stopped in epoch 30; more would go unused" in words(opened("playground", epochs=50))


def test_locked_and_hidden_controls():
    locked = opened("line", controls="locked", free="rate")
    assert [slider.disabled for slider in locked.select_slider] == [False, True]
    hidden = opened("line", controls="hidden", free="rate")
    assert [slider.label for slider in hidden.select_slider] == ["Learning rate"]
    assert not hidden.selectbox


@pytest.mark.parametrize("activation", ["step", "sigmoid"])
@pytest.mark.parametrize("epochs", [1, 100, 10_000, 200_000])
def test_a_message_stays_small_and_holds_the_step_asked_for(activation, epochs):
    fit = LINE.changed(bias=False, activation=activation, epochs=epochs).fit()
    for step in (1, fit.run.visits // 3, fit.run.visits):
        message = scene(fit, step)
        stretch = message["stretch"]
        assert stretch["first"] < step <= stretch["first"] + len(stretch["updated"])
        assert len(pack(message)) < 170_000


def test_the_neuron_page_works_out_its_sum():
    link = {"inputs": 3, "x1": 0.1, "x2": 0.2, "x3": -1, "w1": 1, "w2": 1, "w3": 0.5, "b": 0.2}
    text = words(opened("neuron", **link))
    assert "z = 1 × 0.1 + 1 × 0.2 + 0.5 × (−1) + 0.2 = **0**" in text
    assert "step(0) = **1**, so the neuron **fires**" in text
    assert "≈ **0.2689**" in words(opened("neuron", **link, threshold=1, activation="sigmoid"))


def test_a_gate_is_solved_by_hand():
    assert "3 of 4 rows" in words(opened("neuron", part="gate"))
    assert "You solved AND" in words(opened("neuron", part="gate", w1=0.1, w2=0.2, b=-0.3))


def test_a_network_that_fails_says_why():
    assert "local minimum" in words(opened("xor", part="trained", network=3))

import pytest

from perceptron_lab.experiments import sweep
from perceptron_lab.experiments.questions import QUESTIONS
from perceptron_lab.experiments.run import RUN
from perceptron_lab.experiments.settings import EXPERIMENTS
from perceptron_lab.settings.base import from_link, to_link
from tests.apps import (
    opened,
    press,
    set_to,
    words,
)


def tables(app):
    return "".join(element.proto.body for element in app.get("html"))


@pytest.mark.parametrize("name", QUESTIONS)
def test_every_question_is_answered(name):
    assert QUESTIONS[name].method in words(opened("experiments", question=name, seeds=3))


def test_pins_go_into_the_link_and_come_back_from_it():
    app = press(opened("experiments", part="compare", rate=2, dataset="moons"), "Pin this run")
    app = press(press(app, "Unpin 1"), "Unpin 1")
    assert app.query_params["pins"] == "rate:2,dataset:moons"
    again = opened("experiments", part="compare", pins="rate:2,dataset:moons")
    assert "<td>Learning rate</td><td>0.1</td><td>2</td>" in tables(again)
    assert "No line gets them all right" in tables(again)


def test_any_pins_survive_the_link():
    odd = RUN.changed(start="given", weights=(-1e9, 1e-7), b=-0.5, shuffle=True, keep="best")
    for pins in ((), (RUN,), (odd, RUN)):
        settings = EXPERIMENTS.changed(pins=pins)
        assert settings.pins == pins
        assert from_link(to_link(settings, EXPERIMENTS), EXPERIMENTS) == (settings, [])


@pytest.mark.parametrize("pins", ["rate:-1", "pins:plain", "~~", "~".join(["plain"] * 6), "rate"])
def test_bad_pins_are_refused_in_words(pins):
    assert "ignored" in words(opened("experiments", part="compare", pins=pins))


def test_a_sweep_preset_keeps_the_topic_and_the_pins_when_pressed_twice():
    app = opened("experiments", part="sweep", pins="rate:2", seeds=2)
    for vary in ("noise", "start"):
        press(app, "Add noise")
        settings = app.session_state["experiments.state"].settings
        assert (settings.part, settings.vary) == ("sweep", vary)
        assert settings.pins == (RUN.changed(rate=2),)


def test_a_locked_link_cannot_pin():
    assert not opened("experiments", part="compare", controls="locked").button
    assert opened("experiments", part="compare", controls="locked", free="pins").button


def test_the_page_says_when_it_trims(monkeypatch):
    monkeypatch.setattr(sweep, "ALLOWANCE", 10**7)
    app = opened("experiments", part="sweep", seeds=200, epochs=1_000_000, dataset="circles")
    assert "seeds instead of 200" in app.info[0].value
    assert "epochs instead of 1,000,000" in app.info[0].value


@pytest.mark.parametrize(
    ("page", "link", "said"),
    [
        ("experiments", {"part": "sweep", "measure": "bound", "vary": "start"}, "Only “Zero”"),
        (
            "experiments",
            {"part": "sweep", "measure": "disagreement", "dataset": "moons"},
            "nothing to measure",
        ),
        ("experiments", {"part": "sweep", "vary": "rate", "points": 4, "seed": 999_999}, "no diff"),
        ("experiments", {"part": "compare", "activation": "identity", "rate": 9}, "link holds"),
        ("digits", {"part": "confusion"}, "No mistake is more common"),
        ("digits", {"part": "misread", "test": 0, "digit": 0}, "0 training 0s were misread"),
        ("digits", {"activation": "identity", "rate": 1000}, "neurons diverged"),
        ("iris", {"species": "all"}, "Versicolor against the rest.** No line"),
        ("iris", {"species": "all", "columns": "all", "test": 0}, "only the petals"),
    ],
)
def test_edge_cases_are_explained(page, link, said):
    assert said in words(opened(page, **link))


def test_iris_goes_from_two_classes_to_three_and_back():
    app = opened("iris")
    for species, said in (("all", "its own neuron"), ("virginica", "scikit-learn's")):
        set_to(app, "Species", species)
        assert said in words(app)

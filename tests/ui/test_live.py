"""The notches that a slider gets when a hand reaches for it."""

import pytest

from perceptron_lab.settings.training import EPOCHS, RATE
from perceptron_lab.ui import live
from tests.apps import link, messages, opened, report, set_to
from tests.ui.test_data_page import GOOD, with_file

SLIDERS = {"rate": RATE, "epochs": EPOCHS}


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """No test may depend on the machine's speed."""
    for name, value in {"FOR_A_NOTCH": 60, "FOR_A_SLIDER": 600, "BUSY": 1e9}.items():
        monkeypatch.setattr(live, name, value)
    monkeypatch.setattr(live, "_recent", type(live._recent)())


def notches(app, view, name, step=-1):
    return messages(report(app, view, kind="reach", name=name, step=step))[view].get(
        f"{name} notches"
    )


@pytest.mark.parametrize("name", SLIDERS)
@pytest.mark.parametrize(
    ("page", "view", "start"),
    [
        ("playground", "playground.player", {}),
        ("iris", "iris.player", {"species": "all", "epochs": 5}),
        ("data", "data.player", {"dataset": "wine", "epochs": 2, "controls": "hidden"}),
    ],
)
def test_a_notch_shows_what_letting_go_there_shows(page, view, start, name):
    app, kind = opened(page, **start, **{"free": "rate.epochs"} if start else {}), SLIDERS[name]
    found = notches(app, view, name)
    assert set(found["parts"]) == set(map(kind.write, kind.notches))
    for value in list(found["parts"])[1::7]:
        released = messages(set_to(app, kind.label, value))[view]
        for entry in ("runId", "visits", "verdict", "working"):
            assert found["parts"][value][entry] == released[entry]
        assert released["live"]["sliders"][name]["others"] == found["others"]
        assert f"{name} notches" not in released


def test_any_other_change_makes_the_notches_stale_and_reaching_changes_nothing():
    app, view = opened("iris"), "iris.player"
    found = notches(app, view, "rate")
    assert link(app) == {}
    for label, value in (("Epochs", 3), ("Species", "virginica"), ("Evidence", "on")):
        sliders = messages(set_to(opened("iris"), label, value))[view]["live"]["sliders"]
        assert sliders["rate"]["others"] != found["others"]


def test_the_rate_is_compared_at_the_players_place_and_the_epochs_at_the_end():
    app, view = opened("playground"), "playground.player"
    assert {p["stretch"]["first"] for p in notches(app, view, "rate", 3)["parts"].values()} == {2}
    for part in notches(app, view, "epochs", 3)["parts"].values():
        assert part["stretch"]["first"] == part["visits"] - 1


def test_costly_notches_are_left_for_the_release(monkeypatch):
    monkeypatch.setattr(live, "FOR_A_NOTCH", -1)
    assert notches(opened("line"), "line.player", "rate")["parts"] == {}


def test_a_busy_server_makes_no_new_notches_but_sends_those_it_has_once(monkeypatch):
    made = notches(opened("xor"), "xor.player", "rate")
    monkeypatch.setattr(live, "BUSY", -1)
    monkeypatch.setattr(live, "_next_trickle", float("inf"))
    app = opened("xor")
    assert "rate notches" not in messages(app)["xor.player"]
    assert messages(set_to(app, "Learning rate", 2))["xor.player"]["rate notches"] == made
    assert "rate notches" not in messages(set_to(app, "Learning rate", 5))["xor.player"]
    assert notches(app, "xor.player", "epochs") is None
    assert not messages(app)["xor.player"]["live"]["canAsk"]
    monkeypatch.setattr(live, "_next_trickle", 0)
    assert "epochs notches" in messages(set_to(app, "Learning rate", 10))["xor.player"]


def test_notches_on_a_visitors_own_table_are_kept_for_nobody_else():
    assert notches(with_file(GOOD), "data.player", "epochs")["parts"]
    assert not live._recent


def test_a_locked_slider_gets_none():
    app = opened("xor", controls="locked", free="epochs")
    assert notches(app, "xor.player", "rate") is None
    assert notches(app, "xor.player", "epochs")["parts"]

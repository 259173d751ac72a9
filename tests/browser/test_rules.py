"""The player prints whatever lines a rule supplies, even a rule that it has never heard of."""

import sys
from fractions import Fraction

import pytest

from tests.browser.driver import Visitor
from tests.browser.test_player import assert_agrees, key, lines, numbers, redone
from tests.changed import by_hand, changed_package
from tests.pencil import AND, ROWS
from tests.serving import serving

APP = """
import json
import streamlit as st
from perceptron_lab.data.problems import gate
from perceptron_lab.fit import Fit
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.player.message import scene
from perceptron_lab.ui.browser import send_scripts, view

fit = Fit.of(gate("0001"), Hyperparameters(epochs=3, **json.loads(st.query_params["params"])))
view("player", "player", scene(fit, 0) | {"cue": {"count": 0, "step": 0}, "worked": True})
send_scripts()
"""


@pytest.fixture(scope="module")
def steps_of(browser, tmp_path_factory):
    """Gives the worked lines of each of a run's twelve steps."""
    folder = tmp_path_factory.mktemp("changed")
    (folder / "app.py").write_text(APP)
    command = sys.executable, "-m", "streamlit", "run", "app.py", "--server.address=127.0.0.1"
    command += "--browser.gatherUsageStats=false", "--server.port"
    with serving(command, folder, PYTHONPATH=changed_package(folder), NUMBA_DISABLE_JIT="1") as app:

        def steps_of(params):
            visitor = Visitor(browser, app.url)
            visitor.page.goto(f"{app.url}/?params={params}")
            visitor.page.locator(".lab-player[data-drawn]").wait_for()
            steps = [key(visitor, "ArrowRight") or lines(visitor) for _ in range(12)]
            visitor.context.close()
            assert not visitor.problems
            return steps

        yield steps_of


def test_a_new_rule_with_a_new_activation(steps_of):
    steps = steps_of('{"rule": "cubed", "activation": "softsign", "learning_rate": 0.5}')
    for shown, weights in zip(steps, by_hand(ROWS, AND, 0.5, 3), strict=True):
        assert list(shown) == ["inputs", "sum", "output", "error", "cube", "update"]
        assert shown["output"][0].startswith("softsign(")
        for line in (*shown["sum"], *shown["error"], *shown["cube"], *shown["update"]):
            assert_agrees(*redone(line))
        assert [numbers(line)[-1] for line in shown["update"]] == pytest.approx(weights, rel=1e-3)


def test_the_delta_rule_shows_the_slope(steps_of):
    for shown in steps_of('{"rule": "gradient", "activation": "sigmoid", "learning_rate": 2}'):
        output, slope = (numbers(shown[name][0])[-1] for name in ("output", "slope"))
        assert slope == pytest.approx(output * (1 - output), abs=2e-4)
        for line in shown["update"]:
            assert slope in numbers(line)
            assert_agrees(*redone(line))


def test_the_mistake_rule_checks_the_margin_and_hebbs_checks_nothing(steps_of):
    steps = steps_of('{"rule": "mistake", "activation": "sign", "margin": 0.1}')
    assert steps[1]["check"] == ["(-1) * (-0.1) = 0.1  (not above 0.1)"]
    assert steps[1]["update"][1] == "w₂ = 0 + 0.1 * (-1) * 1 = -0.1"
    assert steps[2]["check"] == ["(-1) * (-0.2) = 0.2  (above 0.1)"]
    assert "no mistake" in steps[2]["update"][0]

    last = steps_of('{"rule": "hebb", "activation": "sign"}')[-1]
    assert list(last) == ["inputs", "sum", "update"]
    assert [numbers(line)[-1] for line in last["update"]] == [0, 0, Fraction(-6, 10)]

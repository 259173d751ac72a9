"""What a visitor with no query gets, and that every query keeps its meaning."""

from fractions import Fraction

from perceptron_lab.course.stage import settings_at
from perceptron_lab.settings.base import from_link
from perceptron_lab.settings.playground import PLAYGROUND
from tests.apps import checked, link, messages, opened, press, report, set_to, words

WELCOME, _ = from_link(PLAYGROUND.welcome(), PLAYGROUND)


def test_no_query_leads_to_an_explicit_link_and_any_query_keeps_the_defaults():
    app = opened("playground")
    assert link(app) == {"dataset": "pond", "rate": "0.5", "epochs": "10", "step": "1"}
    assert "Perceptron Lab" in words(app)
    assert "All 80 training points" in words(opened("playground", large="off"))
    assert settings_at("/") == PLAYGROUND


def test_the_defaults_are_never_written_as_a_bare_address():
    app = press(press(opened("playground"), "Too fast"), "Too fast")
    assert link(app) == {"dataset": "blobs"}
    report(app, "tab", kind="share", step=-1)
    assert messages(app)["shared link"]["link"].endswith("/?dataset=blobs")


def test_coming_back_from_another_page_keeps_the_settings():
    app = set_to(opened("playground"), "Data", "xor")
    for page in ("line", "playground"):
        app.query_params.clear()
        checked(app.switch_page(f"pages/{page}.py").run())
    assert link(app)["dataset"] == "xor"


def test_the_first_point_teaches_something_in_numbers_for_the_head():
    fit = WELCOME.fit()
    steps = fit.steps()
    assert steps.z[0] == -1 * 4 + 1 * 2 + 0
    assert steps.neurons.values[:2].tolist() == [[-1, 1, 0], [1, 2, 0.5]]
    assert {Fraction(value).denominator for value in steps.neurons.values.ravel()} == {1, 2}
    assert (fit.run.right_since, fit.wrong) == (5, 0)


def test_rate_epochs_and_activation_each_move_the_line():
    def line(step, **changes):
        values = WELCOME.changed(**changes).fit().steps().neurons.values[step]
        return tuple((values / abs(values).max()).round(2))

    assert len({line(1, rate=rate) for rate in (0.1, 0.2, 0.5, 1, 2)}) == 5
    assert len({line(-1, epochs=epochs) for epochs in (1, 2, 3, 5)}) == 4
    assert len({line(1, activation=name) for name in ("step", "sign", "identity", "sigmoid")}) == 4

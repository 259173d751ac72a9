"""Every control that a link leaves open can be used, and an edit changes only what it should."""

from functools import partial

import numpy as np
import pytest
import streamlit as st
from streamlit.testing.v1.element_tree import Widget

from perceptron_lab.data import drawing
from perceptron_lab.data.dataset import Dataset, Points
from perceptron_lab.settings.base import Settings, from_link, kinds_of
from perceptron_lab.settings.kinds import Choice
from perceptron_lab.settings.playground import PLAYGROUND
from tests.apps import (
    controls,
    link,
    opened,
    press,
    report,
    run_with,
    set_to,
    typed,
    words,
)
from tests.topics import TOPICS, defaults_of

PLACED = {"start": "given", "weights": "1_-0.5", "b": "0.3"}


@pytest.fixture
def unfolded(monkeypatch):
    monkeypatch.setattr(st, "expander", partial(st.expander, expanded=True))


def box(app, label):
    return next(box for box in app.number_input if box.label == label)


def sketch(*points):
    rows = np.array(points, dtype=float)
    rows = Points(rows[:, :2], rows[:, 2] > 0)
    return {"dataset": "sketch", "drawing": drawing.write(Dataset(rows, rows[:0]))}


def points_of(app):
    points, _ = drawing.read(link(app)["drawing"])
    return [tuple(row) for row in np.column_stack([points.X, points.positive]).tolist()]


def usable(app, names):
    """The settings among `names` that have a control which can be used."""
    keys = [node.key for node in app.main if isinstance(node, Widget) and not node.disabled]
    own = {control["name"] for control in controls(app).values() if not control["locked"]}
    return own.union(*((key or "").split(".")[1:2] for key in keys)) & set(names)


@pytest.mark.parametrize(("page", "part"), [topic for topic in TOPICS if topic[0] != "lessons"])
def test_exactly_the_free_settings_can_be_used_without_opening_a_fold(monkeypatch, page, part):
    names = [name for name in kinds_of(defaults_of(page)) if name not in kinds_of(Settings())]
    start = {"part": part, "epochs": 1, "seeds": 2, "start": "given"}
    start |= {"inputs": 3} if page == "neuron" else {}
    start = {name: value for name, value in start.items() if name in names}
    with monkeypatch.context() as patch:
        patch.setattr(st, "expander", partial(st.expander, expanded=True))
        everything = usable(opened(page, **start), names)
    for mode, free in (
        ("hidden", names[::2]),
        ("locked", names[1::2]),
        ("hidden", names[1::2]),
    ):
        free = [*free, "weights", "b"] if "start" in free else free
        app = opened(page, **start, controls=mode, free=".".join(free))
        assert usable(app, names) == everything & set(free)


@pytest.mark.parametrize(
    "page", ["playground", "neuron", "line", "iris", "xor", "digits", "experiments"]
)
@pytest.mark.usefixtures("unfolded")
def test_every_option_in_a_link_is_the_one_that_its_control_shows(page):
    kinds = kinds_of(defaults_of(page))
    choices = {n: list(k.options) for n, k in kinds.items() if isinstance(k, Choice)}
    quick = {name: 2 for name in ("epochs", "seeds") if name in kinds}
    quick |= {"experiments": {"part": "sweep"}, "digits": {"part": "misread"}}.get(page, {})
    del choices["controls"]
    choices.pop("part", None)
    for turn in range(max(map(len, choices.values()))):
        asked = {name: options[turn % len(options)] for name, options in choices.items()}
        app = opened(page, **asked, **quick)
        shown = {control["name"]: control["value"] for control in controls(app).values()}
        seen = {name: shown[name] for name in asked if name in shown}
        assert seen
        assert seen.items() <= asked.items()
        assert "ignored" not in words(app)


def test_free_weights_are_used_when_typed():
    app = opened("playground", controls="hidden", free="weights")
    set_to(app, "w₂", 2)
    assert link(app).items() >= {"start": "given", "weights": "0_2"}.items()


def test_compare_runs_explains_its_first_pins_and_takes_weights_by_hand():
    app = opened("experiments", part="compare", start="given")
    assert "Two examples are pinned already" in words(app)
    assert link(press(app, "Pin this run", typed(app, "w₁", 2)))["pins"].endswith(
        "~start:given,weights:2_0"
    )
    assert "examples" not in words(app)


@pytest.mark.parametrize(
    ("page", "start", "name", "value", "work"),
    [
        ("playground", PLACED, "Data", "and", "starting weights"),
        ("playground", sketch((0, 0, 0), (1, 1, 1)) | PLACED, "Data", "moons", "drawing"),
        ("iris", PLACED, "Measurements", "pl-pw", "starting weights"),
    ],
)
def test_other_data_starts_afresh_and_leaves_a_way_back(page, start, name, value, work):
    app = opened(page, **start)
    set_to(app, name, value)
    assert not link(app).keys() & {"weights", "b", "drawing"}
    assert link(app).get("start") != "given"
    assert link(press(app, f"Bring back my {work}")) == start
    assert not [button for button in app.button if "Bring back" in button.label]


def test_a_preset_keeps_the_true_line_and_sets_other_work_aside():
    own = {"left": "50", "right": "325"}
    app = press(opened("line", **own, **PLACED), "The classic run")
    assert link(app) == {"standardise": "off", "spread": "100", "goal": "0.001", **own}
    assert link(press(app, "The classic run")) == own
    assert link(press(app, "Bring back my starting weights")) == own | PLACED


@pytest.mark.usefixtures("unfolded")
def test_each_of_two_drawings_can_be_brought_back():
    first = sketch((0, 0, 0), (1, 1, 1))
    app = press(press(opened("playground", **first), "AND by hand"), "Add class 1 there")
    second = link(app)
    press(app, "Too fast")
    assert [link(press(app, "Bring back my drawing")) for _ in range(3)] == [second, first, second]


@pytest.mark.parametrize(
    "change",
    [
        {"points": 10},
        {"noise": 2},
        {"standardise": False},
        {"extras": ("x1x1",)},
        {"drawing": sketch((9, 8, 0), (1, 1, 1), (4, -3, 1))["drawing"]},
    ],
)
def test_a_placed_line_stays_where_it_is(change):
    def sums(settings):
        fit = settings.fit()
        inputs = fit.data.encoding(np.array([[0.0, 0], [5, 1], [-2, 4]]))
        return inputs @ fit.start[:-1] + fit.start[-1]

    placed, _ = from_link(PLACED, PLAYGROUND)
    assert sums(placed.changed(**change)) == pytest.approx(sums(placed), abs=1e-4)


@pytest.mark.parametrize(
    ("free", "changed"), [("drawing", {"drawing"}), ("start", {"start", "weights", "b", "step"})]
)
def test_a_gesture_changes_only_what_the_link_leaves_open(free, changed):
    app = opened("playground", controls="locked", free=free)
    report(app, "playground.player", kind="add", at=[1, 1])
    report(app, "playground.player", kind="line", **{"from": [0, 3], "to": [1, 4]})
    assert link(app).keys() - {"controls", "free"} == changed


def test_erasing_a_point_that_has_gone_erases_no_other():
    app = opened("playground", **sketch((0, 0, 0), (1, 1, 1), (2, 2, 1), (3, 3, 1)))
    for _ in range(2):
        report(app, "playground.player", kind="erase", at=[2, 2])
    assert points_of(app) == [(0, 0, 0), (1, 1, 1), (3, 3, 1)]


@pytest.mark.usefixtures("unfolded")
def test_edit_by_typing_acts_on_what_was_typed():
    start = [(0, 0, 0), (1, 1, 1), (2, 2, 0), (2, 2, 1)]
    app = opened("playground", **sketch(*start))
    box(app, "Point number").set_value(3)
    assert points_of(press(app, "Erase it")) == [*start[:2], start[3]]

    for label, value, action, said in (
        ("Point number", 9, "Erase it", "from 1 to 3"),
        ("x₁", 25.0, "Add class A there", "from −10 to 10"),
    ):
        box(app, label).set_value(value)
        assert len(points_of(press(app, action))) == 3
        assert said in app.toast[0].value


def test_the_picture_holds_every_drawn_point():
    near, far = (from_link(sketch((0, 0, 0), (x, 5, 1)), PLAYGROUND)[0] for x in (7, 9))
    assert near.dataset_to_learn().box == PLAYGROUND.dataset_to_learn().box
    (left, right), heights = far.dataset_to_learn().box
    assert (left, right > 9, heights) == (-7.5, True, (-6, 6))


@pytest.mark.parametrize(
    ("label", "text", "said"),
    [
        ("Learning rate", "-1", "Learning rate must be a number from"),
        ("Data", "x", "one of pond"),
        ("Learning rate", "1,000", "can mean 1000 or 1"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_changes_nothing(label, text, said):
    app = set_to(opened("playground", dataset="and"), label, text)
    assert said in app.toast[0].value.replace("\\", "")
    assert link(app) == {"dataset": "and"}


@pytest.mark.parametrize("text", ["-0.25", "−0,25", " -1/4 ", "-2.5e-1"])
def test_a_number_is_read_as_people_type_it(text):
    assert link(set_to(opened("line"), "True line at x = 0", text)) == {"left": "-0.25"}


def test_reports_count_once_and_in_their_order_however_often_they_come():
    app = opened("playground", dataset="and")
    reports = [typed(app, "Epochs", 2), typed(app, "Evidence", "on"), typed(app, "Epochs", 3)]
    for again in (reports[:1], reports, reports[:2], ()):
        run_with(app, *again)
    assert link(app) == {"dataset": "and", "epochs": "3", "evidence": "on"}

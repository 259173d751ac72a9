import json
import re

import numpy as np
import pytest

from perceptron_lab import trial
from perceptron_lab.cli import main
from perceptron_lab.ui.uploads import Upload
from tests.apps import checked, opened, words
from tests.owndata.test_command import noisy


def with_file(content, **link):
    app = opened("data", **link)
    app.session_state["data.file"] = Upload("mine.csv", content.encode())
    app.session_state["data.use file"] = True
    return checked(app.run())


def prose(app):
    return re.sub("[\\\\\u2060]", "", words(app))


def choose(app, label, value):
    boxes = (*app.selectbox, *app.multiselect, *app.number_input)
    return checked(next(box for box in boxes if box.label == label).set_value(value).run())


def test_train_on_finishes_a_separable_table():
    app = opened("data", dataset="wine", positive="class_1", epochs=1)
    checked(next(button for button in app.button if button.label == "Keep training").click().run())
    assert "Learned in epoch" in prose(app)
    assert "Training accuracy **100%" in prose(app)


def test_the_page_and_the_command_agree(tmp_path, capsys):
    (tmp_path / "file").write_text(text := noisy()[0])
    main(["train", str(tmp_path / "file"), "--json"])
    result = json.loads(capsys.readouterr().out)
    shown = re.findall(r"\((\d+) of (\d+)\)", prose(with_file(text)))
    assert [int(a) / int(b) for a, b in shown] == [
        result["test_accuracy"],
        result["train_accuracy"],
    ]


def test_the_result_is_drawn_before_the_verdict_is_sought(monkeypatch):
    def never_ends(*_, **__):
        raise TimeoutError

    app = opened("data", epochs=3)
    monkeypatch.setattr(trial, "line_exists", never_ends)
    app.session_state["data.file"] = Upload("mine.csv", "a,b,c,y\n0,0,0,0\n0,0,0,1\n1,2,3,1")
    app.session_state["data.use file"] = True
    assert app.run().exception
    assert "Training accuracy" in prose(app)
    assert "edge-on" in prose(app)


def test_choices_for_a_bundled_table_travel_in_the_link():
    app = choose(opened("data", dataset="iris"), "Positive class", "setosa")
    choose(app, "Inputs", ["petal length (cm)", "petal width (cm)"])
    assert (app.query_params["positive"], app.query_params["inputs"]) == ("setosa", "3.4")
    assert "2 inputs, and 2 classes" in prose(opened("data", **app.query_params))


def test_a_measured_label_is_cut_where_the_visitor_says():
    app = choose(opened("data", dataset="iris"), "Label", "3")
    assert "is 2.5 or more: 100 rows" in prose(choose(app, "Positive from", 2.5))


def test_a_bad_column_can_be_left_out_and_text_encoded():
    app = with_file("a,b,colour,label\n1,inf,red,x\n2,1,tan,y\n3,1,sky,y")
    assert "'b' has an infinite value" in prose(app)
    assert "3 rows, 4 inputs" in prose(choose(app, "Inputs", ["a", "colour"]))
    assert "at least one input" in prose(choose(app, "Inputs", []))


def test_the_reading_can_be_changed():
    app = with_file("a;label\n1,234;x\n2,345;y\n3,456;y")
    assert "ambiguous" in prose(app)
    assert "3 rows, 1 input" in prose(choose(app, "Decimal mark", "comma"))
    app = with_file("1,2,0\n3,4,1\n5,6,0", part="table")
    assert "2 rows and 3 columns" in prose(choose(app, "First row", "names"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a,label\n1e200,x\n2,y", "values beyond"),
        ("a,label\n" + "".join(f"{k / 7},c{k % 40}\n" for k in range(200)), "has 40 classes"),
        ("a,label\n" + "1,x\n" * 500_001, "limit of 500,000 rows"),
    ],
    ids=["huge", "classes", "rows"],
)
def test_limits_are_named(content, cause):
    assert cause in prose(with_file(content))


def test_a_very_wide_table_is_trained_but_not_judged():
    rows = np.random.default_rng(0).integers(0, 2, (900, 211))
    app = with_file("\n".join(",".join(map(str, row)) for row in rows), epochs=2, evidence="on")
    assert "Test accuracy" in prose(app)
    assert "too long for a shared page" in app.info[0].value


@pytest.mark.parametrize(
    "link",
    [
        {"label": 999, "inputs": "x.0.77"},
        {"label": 1, "inputs": "1.2"},
        {"positive": "=*no*"},
        {"label": 1, "positive": ">=1e999"},
        {"inputs": "1", "bias": "off", "evidence": "on", "test": 0},
        {"dataset": "iris", "activation": "identity", "rate": 1000, "standardise": "off"},
        {"dataset": "iris", "keep": "best", "start": "random", "controls": "hidden"},
    ],
)
def test_odd_links_raise_nothing(link):
    app = opened("data", **link)
    for fold in ("settings", "weights", "exports"):
        app.session_state[f"fold.{fold}"] = True
    assert "accuracy" in words(checked(app.run())) or app.error

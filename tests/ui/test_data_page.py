import json
import re
from pathlib import Path

import numpy as np
import pytest

from perceptron_lab.cli import main
from perceptron_lab.data import dataset
from tests.apps import (
    checked,
    controls,
    messages,
    opened,
    press,
    set_to,
    words,
)
from tests.owndata.test_command import noisy
from tests.owndata.test_small_tables import truth_table


def with_file(content, **link):
    return bring(opened("data", **link), content)


def bring(app, content, name="mine.csv", label="A CSV, text or Excel file"):
    box = next(box for box in app.file_uploader if box.label == label)
    return checked(box.set_value((name, content.encode(), "text/plain")).run())


def prose(app):
    return re.sub("[\\\\\u2060]", "", words(app))


def choose(app, label, value):
    boxes = (*app.selectbox, *app.multiselect, *app.number_input)
    return checked(next(box for box in boxes if box.label == label).set_value(value).run())


def test_train_on_finishes_a_separable_table():
    app = opened("data", dataset="wine", positive="class_1", epochs=1)
    press(app, "Keep training")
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
    monkeypatch.setattr(dataset, "line_exists", never_ends)
    monkeypatch.setattr("perceptron_lab.ui.source.LARGE_TABLE", 1)
    app.file_uploader[0].set_value(
        ("mine.csv", b"a,b,c,y\n0,0,0,0\n0,0,0,1\n1,2,3,1", "text/plain")
    )
    assert app.run().exception
    assert "Training accuracy" in prose(app)
    assert "from the side" in str(messages(app)["data.player"]["axes"])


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


def test_a_very_wide_table_is_trained_without_evidence():
    rows = np.random.default_rng(0).integers(0, 2, (900, 211))
    app = with_file("\n".join(",".join(map(str, row)) for row in rows), epochs=2, evidence="on")
    assert "Test accuracy" in prose(app)
    assert "evidence takes too long for a shared page" in app.toast[0].value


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


GOOD = "a,b,c,label\n" + "".join(f"{k},{k % 3},{k % 5},{'xy'[k > 9]}\n" for k in range(30))


def test_a_refused_file_leaves_the_table_and_can_be_rescued():
    app = choose(with_file(GOOD), "Inputs", ["a", "c"])
    bring(app, "a;label\n1,234;x\n2,345;y\n3,456;y", "unclear.csv")
    assert "unclear.csv was not used. 1,234 in column 'a' is ambiguous" in prose(app)
    assert "mine.csv: 30 rows, 2 inputs" in prose(app)
    assert "unclear.csv: 3 rows, 1 input" in prose(choose(app, "Decimal mark", "comma"))
    assert not app.error
    assert "unclear.csv: 3 rows" in prose(press(bring(app, "", "empty.csv"), "Keep my table"))
    assert not app.error


def test_no_sample_stands_in_for_a_refused_first_file():
    app = with_file("one\ntwo\n")
    assert "accuracy" not in prose(app)
    assert "Breast cancer: 569 rows" in prose(press(app, "Back to the sample"))


def test_a_refused_model_leaves_the_good_one():
    model = Path(__file__).parents[1] / "exports" / "model_v1.json"
    app = bring(opened("data", part="model"), model.read_text(), "good.json", "A model file")
    bring(app, "{", "bad.json", "A model file")
    assert re.search(r"bad.json was not used\. .*not valid JSON", prose(app))
    assert "good.json is in use" in prose(app)


def test_a_saved_model_answers_for_one_cell_and_says_what_it_guessed():
    model = Path(__file__).parents[1] / "exports" / "version-1" / "workbook.json"

    app = with_file("rate\n90%\n")
    assert "choose “Use a saved model”" in prose(app)
    bring(set_to(app, "Topic", "model"), model.read_text(), "m.json", "A model file")
    assert "It answers 0 × '0', 1 × '1'" in prose(app)
    assert "no score" in prose(app)
    assert "0.5" in app.warning[0].value.replace("\\", "")
    assert "only one row" in prose(set_to(app, "Topic", "train"))


def test_a_look_at_a_sample_keeps_the_epochs_and_the_choices():
    app = choose(with_file(GOOD), "Inputs", ["a"])
    set_to(app, "Epochs", 5000)
    assert controls(choose(app, "Table", "wine"))["Epochs"]["value"] == "100"
    assert controls(choose(app, "Table", "own"))["Epochs"]["value"] == "5000"
    assert "mine.csv: 30 rows, 1 input" in prose(app)


def test_the_link_of_an_own_table_shows_no_scores():
    link = dict(with_file(GOOD).query_params)
    assert link == {"dataset": "own"}
    assert "accuracy" not in prose(opened("data", **link))


@pytest.mark.parametrize("own", [False, True])
@pytest.mark.parametrize("mode", ["locked", "hidden"])
def test_a_link_leaves_open_just_what_it_names(mode, own):
    labels = {"label": "Label", "positive": "Positive class", "inputs": "Inputs"}
    labels |= {"epochs": "Epochs", "activation": "Activation"} | (
        {} if own else {"dataset": "Table"}
    )
    for free in ("", *labels):
        app = opened("data", controls=mode, free=free, dataset="own" if own else "iris", epochs=1)
        if own:
            bring(app, GOOD)
        boxes = (*app.selectbox, *app.multiselect, *app.select_slider)
        shown = {box.label: box.disabled for box in boxes if box.label != "Neuron"}
        shown |= {label: one["locked"] for label, one in controls(app).items()}
        usable = {label for label, disabled in shown.items() if not disabled}
        assert usable == ({labels[free]} if free else set())
        assert set(shown) >= set(labels.values()) if mode == "locked" else set(shown) == usable
        assert "Test accuracy" in prose(app)


def beside_the_score(app):
    """Plain text, not a caption."""
    return re.sub("[\\\\\u2060]", "", " ".join(text.value for text in app.markdown))


def instead(app, action):
    (button,) = (b for b in app.button if re.sub("[\\\\\u2060]", "", b.label) == action)
    return checked(button.click().run())


def share_slider(app):
    return next(slider for slider in app.select_slider if slider.label == "Test share")


def test_a_small_table_is_split_only_on_request():
    app = with_file(gate := truth_table([0] * 7 + [1]))
    assert "Training accuracy **100% (8 of 8)" in prose(app)
    assert share_slider(app).value == 0
    instead(app, "Hold out test rows")
    assert "No test row is of the class '1'" in beside_the_score(app)
    assert share_slider(app).value == 0.2
    assert "(8 of 8)" in prose(bring(app, gate, "again.csv"))
    assert "only 1 test row" in prose(checked(share_slider(app).set_value(0.2).run()))
    assert "(8 of 8)" in prose(instead(app, "Train on all rows"))


def test_each_guess_has_its_alternative_one_click_away():
    rows = "".join(f"{k % 2},{k * k},{'uv'[k > 3]},{k // 3 + 1}\n" for k in range(9))
    app = with_file(f"pet,hours,town,tier\n{rows}1,?,u,3")
    for remark in ("'tier' is a guess", "Left out 'town'", "Dropped 1 of 10 rows"):
        assert remark in beside_the_score(app)
    assert "2 classes in 'pet'" in prose(instead(app, "Learn 'pet'"))
    assert "is a guess" not in prose(app)
    assert "3 inputs, and 2 classes in 'pet'" in prose(instead(app, "Use it as an input"))
    assert "can be read from 'b'" in beside_the_score(
        instead(bring(app, "a,b,label\n" + "1,5,x\n2,5,x\n3,7,y\n" * 2), "Use it as an input")
    )


def test_a_one_hot_label_can_be_undone_and_chosen_again():
    app = with_file("p,q,u,v,w\n1,1,1,0,0\n2,1,1,0,0\n5,9,0,1,0\n6,8,0,1,0\n9,1,0,0,1\n8,2,0,0,1")
    assert "2 inputs, and 3 classes in 'u', 'v', 'w'" in prose(app)
    assert app.multiselect[0].options == ["p", "q"]
    assert "1 input, and 3 classes" in prose(choose(app, "Inputs", ["p"]))
    assert "2 inputs, and 2 classes in 'w'" in prose(instead(app, "Learn only 'w'"))
    assert "3 classes" in prose(instead(app, "Learn all these classes"))
    assert "2 classes in 'u'" in prose(choose(app, "Label", "3"))
    assert "3 classes" in prose(choose(app, "Label", "one-hot"))
    assert "Always guessing 'not v'" in prose(choose(app, "Positive class", "v"))


def test_a_locked_link_offers_no_alternative():
    app = with_file(truth_table([0] * 7 + [1]), dataset="own", controls="locked")
    assert "whole truth table" in beside_the_score(app)
    assert "Hold out test rows" not in [button.label for button in app.button]


@pytest.mark.parametrize(
    ("link", "scores"),
    [
        ({}, ["111 of 113", "451 of 456"]),
        ({"dataset": "wine", "test": 0.5, "seed": 3}, ["86 of 88", "90 of 90"]),
        ({"dataset": "iris", "label": 3, "inputs": "1.2"}, ["26 of 30", "109 of 120"]),
    ],
)
def test_a_link_of_the_first_release_keeps_its_scores(link, scores):
    assert re.findall(r"\((\d+ of \d+)\)", prose(opened("data", **link))) == scores

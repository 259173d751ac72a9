"""A saved model on new data. Release 0.1.0 wrote version-1/, its own answers included."""

import csv
import io
import json
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from perceptron_lab import Perceptron, load_model
from perceptron_lab.cli import main
from perceptron_lab.exports.model_file import from_json, to_json
from perceptron_lab.exports.sheets import to_csv
from perceptron_lab.fit import Fit
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.owndata.applying import Answers
from perceptron_lab.owndata.split import split
from perceptron_lab.tables import Choices, TableError, make_examples, read_table

OLD = Path(__file__).with_name("version-1")
LOANS = (OLD / "loans.csv").read_text()
RELEASED = json.loads((OLD / "answers.json").read_text())
PEOPLE = "age,sex,won\n20,male,0\n30,female,1\n40,male,0\n50,female,1\n"
BARE = "1.5,9,0\n2.5,7,0\n8.5,8,1\n9.5,6,1\n"


def trained(text, **choices):
    examples = make_examples(read_table(text), Choices(**choices))
    return from_json(to_json(Fit.of(split(examples, 0), Hyperparameters()).model))


def answered(model, content):
    return Answers.of(model, read_table(content, as_written=True))


def said(answers):
    return " ".join(answers.notes)


@pytest.mark.parametrize("name", RELEASED)
def test_a_version_1_model_keeps_its_answers(name):
    model = load_model(OLD / f"{name}.json")
    for version in model, from_json(to_json(model)):
        answers = answered(version, LOANS)
        assert "".join(map(str, answers.predicted)) == RELEASED[name]["predicted"]
        assert answers.scores.counts.tolist() == RELEASED[name]["counts"]


@pytest.mark.parametrize("name", ["text", "workbook"])
def test_a_version_1_model_gives_a_row_the_same_answer_alone(name):
    model, (header, *rows) = load_model(OLD / f"{name}.json"), LOANS.splitlines()
    alone = [answered(model, f"{header}\n{row}").predicted[0] for row in rows[:15]]
    assert "".join(map(str, alone)) == RELEASED[name]["predicted"][:15]


def test_a_new_model_reads_percent_alike_in_text_and_in_a_workbook():
    frame, book, file = pd.read_csv(OLD / "loans.csv"), openpyxl.Workbook(), io.BytesIO()
    for row in ["rate"], *([int(rate[:-1]) / 100] for rate in frame["rate"]):
        book.active.append(row)
    book.save(file)
    model = trained(LOANS, label="late", features=("rate",))
    from_text = answered(model, LOANS).predicted.tolist()
    assert answered(model, file.getvalue()).predicted.tolist() == from_text
    assert set(from_text) == {0, 1}
    assert "far larger" in said(answered(model, LOANS.replace("%", "")))
    assert "far smaller" in said(answered(load_model(OLD / "threshold.json"), file.getvalue()))


def test_another_unit_is_refused():
    model = trained(LOANS, label="late", features=("width",))
    with pytest.raises(TableError, match="in 'mm', but it is in 'cm'"):
        answered(model, "width\n4 cm\n5 cm")


def test_a_table_is_matched_by_name():
    model = load_model(OLD.with_name("model_v1.json"))
    answers = answered(model, "Höhe,score,Width\n0,3,0\n1,7,2\n1,9,4\n?,9,4\n1,?,4")
    assert answers.predicted.tolist() == [0, 0, 1, -1, 1]
    assert answers.scores.counts.tolist() == [[1, 0], [1, 1]]
    with pytest.raises(TableError, match=r"No column matches 'höhe'.* 'depth'"):
        answered(model, "width,depth\n1,2\n3,4")
    with pytest.raises(TableError, match="no header"):
        answered(model, "1,2\n3,4")


def test_a_data_frame_is_matched_by_name_or_refused():
    model = trained(PEOPLE, encode_text=True)
    assert model.predict(pd.DataFrame({"Sex": ["female", "MALE"], "age": 35})).tolist() == [1, 0]
    assert model.predict(pd.DataFrame({"sex = male": [0, 1], "age": 35})).tolist() == [1, 0]
    assert model.predict(pd.DataFrame([[35, 0], [35, 1]])).tolist() == [1, 0]
    with pytest.raises(ValueError, match=r"No column matches 'age'.* 'years'"):
        model.predict(pd.DataFrame({"sex = male": [1], "years": [35]}))
    with pytest.raises(ValueError, match="does not know 'M'"):
        model.predict(pd.DataFrame({"sex": ["M"], "age": [35]}))


def test_a_model_without_names_takes_a_data_frame_in_order():
    model = Perceptron().fit([[0, 1], [1, 0]], [0, 1]).to_model()
    assert model.predict(pd.DataFrame({"b": [1, 0], "a": [0, 1]})).tolist() == [1, 0]


@pytest.mark.parametrize(
    ("training", "new"),
    [
        (BARE, "1.5,0\n9.5,1"),  # an input is missing, and the label has taken its place
        (BARE, "7,1.5,9,0\n8,9.5,6,1"),
        ("0,1.5,9\n0,2.5,7\n1,8.5,8.5\n1,9.5,6\n", "1.5,9\n9.5,6"),
    ],
)
def test_a_table_without_a_header_must_have_the_same_columns(training, new):
    with pytest.raises(TableError, match=r"no header.*expects 3"):
        answered(trained(training), new)


def test_a_table_without_a_header_may_lack_a_label_that_came_last():
    assert not answered(trained(BARE), BARE).notes
    answers = answered(trained(BARE), "1.5,9\n9.5,6")
    assert answers.predicted.tolist() == [0, 1]
    assert "taken in order" in said(answers)


@pytest.mark.parametrize(
    "labels", [[0, 1], [-1, 1], [0.5, 2], [False, True], ["a", "b"], [0, 1, 2]]
)
def test_the_command_saves_labels_of_the_kind_that_pandas_reads(tmp_path, labels):
    X = np.eye(len(labels)).repeat(3, axis=0) * np.arange(5, 5 + 3 * len(labels))[:, np.newaxis]
    frame = pd.DataFrame(X).add_prefix("x").assign(label=np.repeat(labels, 3))
    frame.to_csv(tmp_path / "table.csv", index=False)
    main(["train", str(tmp_path / "table.csv"), "--save", str(tmp_path / "model.json")])
    model, y = load_model(tmp_path / "model.json"), frame["label"].to_numpy()
    assert model.predict(frame).tolist() == y.tolist()
    assert model.predict(frame).dtype.kind == np.array(labels).dtype.kind
    assert model.score(X, y) == 1


def test_a_version_1_model_scores_numbers_and_their_text_alike():
    model, frame = load_model(OLD / "text.json"), pd.read_csv(OLD / "loans.csv")
    frame["rate"] = frame["rate"].str.removesuffix("%").astype(int)
    assert model.predict(frame).tolist() == frame["late"].tolist()
    assert model.score(frame, frame["late"]) == model.score(frame, frame["late"].astype(str)) == 1
    with pytest.raises(ValueError, match="does not know: '2'"):
        model.score(frame, frame["late"] + 1)


def test_an_unseen_category_gets_no_answer():
    new = "sex,age\nM,30\nfemale,30\nMale,30\n"
    answers = answered(trained(PEOPLE, encode_text=True), new)
    assert answers.predicted.tolist() == [-1, 1, 0]
    assert "does not know 'M'" in said(answers)

    old, (header, row, *_) = load_model(OLD / "text.json"), LOANS.splitlines()
    cells = row.split(",")
    for sexes in ["M"], ["M", "male"], ["M", "female", "male"]:
        rows = [",".join([*cells[:3], sex, *cells[4:]]) for sex in sexes]
        answers = answered(old, "\n".join([header, *rows]))
        assert (answers.predicted >= 0).tolist() == [sex != "M" for sex in sexes]
        assert "does not know 'M'" in said(answers)


def test_categories_that_look_like_numbers_are_found():
    model = trained("kids,label\n0,a\n1,b\n3+,b\n3+,b\n0,a", encode_text=True)
    assert answered(model, "kids\n1\n0\n2").predicted.tolist() == [1, 0, -1]


def test_unknown_labels_are_named_and_not_scored():
    answers = answered(trained(PEOPLE, encode_text=True), PEOPLE + "25,male,maybe\n25,male,2")
    assert answers.scores.counts.tolist() == [[2, 0], [0, 2]]
    assert "label 'maybe', '2'" in said(answers)
    assert "leaves out 2 of 6 rows" in said(answers)


def test_one_class_against_the_rest_carries_over():
    fruit = "colour,kind\nred,apple\nyellow,lemon\ngreen,lime"
    model = trained(fruit, label="kind", positive="lemon", features=("colour",))
    answers = answered(model, "kind,colour\nLemon,YELLOW\nfig,red\nlime,blue")
    assert (answers.predicted.tolist(), answers.true.tolist()) == ([1, 0, -1], [1, 0, 0])
    assert "count as 'not lemon': 'fig', 'lime'" in said(answers)
    assert model.score(pd.DataFrame({"colour": ["red", "yellow"]}), ["apple", "lemon"]) == 1


@pytest.mark.parametrize(("positive", "true"), [(None, [2, 0]), ("blue", [1, 0])])
def test_a_one_hot_label_is_scored(positive, true):
    header = "x,y,red,green,blue\n"
    text = header + "9,1,1,0,0\n8,2,1,0,0\n1,9,0,1,0\n2,8,0,1,0\n0,0,0,0,1\n1,1.5,0,0,1"
    model = trained(text, label="blue", one_hot=True, positive=positive)
    assert answered(model, header + "0,0,0,0,1\n9,1,1,0,0").true.tolist() == true


def test_the_file_of_answers_keeps_every_cell_and_line():
    model = trained(PEOPLE, encode_text=True)
    new = 'id,sex,age,note\n007,male,20,=1+1\n\n008,female,30,"a\nb"\n009,M,40,-$5.50\n'
    file = to_csv(answered(model, new).lines())
    assert list(csv.reader(io.StringIO(file.decode("utf-8-sig")))) == [
        ["line", "predicted", "id", "sex", "age", "note"],
        ["2", "0", "007", "male", "20", "'=1+1"],
        [],
        ["4", "1", "008", "female", "30", "a\nb"],
        ["6", "", "009", "M", "40", "-$5.50"],
    ]
    assert next(answered(model, file).lines())[:3] == ("new line", "new predicted", "line")

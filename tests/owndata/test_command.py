"""`perceptron-lab train`, and the path from examples to a result that it shares with the page."""

import json
import subprocess
import sys
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest

from perceptron_lab import load_model
from perceptron_lab.cli import main
from perceptron_lab.data import dataset
from perceptron_lab.geometry.inequalities import ONE_SECOND, Budget, WorkLimitError
from perceptron_lab.owndata import command
from perceptron_lab.owndata.split import held_out, split
from perceptron_lab.settings import limits
from perceptron_lab.settings.data import DATA
from perceptron_lab.tables import make_examples, read_table

XOR = "a,b,label\n0,0,no\n0,1,yes\n1,0,yes\n1,1,no\n"


def noisy(rows=400):
    """Grams beside kilometres, a line between the classes, and a tenth of the labels wrong."""
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, 2))
    positive = (X.sum(axis=1) > 0.5) ^ (random.random(rows) < 0.1)
    X = (X * [1000, 0.01] + [5000, 1]).round(5)
    lines = [f"{a},{b},{'yes' if p else 'no'}" for (a, b), p in zip(X, positive, strict=True)]
    return "\n".join(["mass,length,label", *lines]), X, positive


@pytest.fixture
def train(tmp_path, capsys):
    def train(content, *options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        main(["train", str(path), *map(str, options)])
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in options else printed

    return train


def test_the_json_of_xor(train):
    result = train(XOR + "1,?,no", "--json")
    assert (result["rows_used"], result["rows_dropped"]) == (4, 1)
    assert (result["features"], result["classes"]) == (["a", "b"], ["no", "yes"])
    assert (result["separable"], result["converged"], result["test_accuracy"]) == (
        False,
        False,
        None,
    )


def test_a_guess_stands_beside_the_score_with_the_option_for_the_other(train):
    text = "has pet:hours:tier\n0:1:1\n1:2:1\n0:5:2\n1:6:2\n0:9:3\n1:10:3\n1:?:3"
    beside = train(text, "--separator", ":").partition("Always guessing")[2].partition("\n\n")[0]
    assert 'add --label "has pet".' in beside
    assert "Dropped 1 of 7 rows" in beside
    result = train(text, "--separator", ":", "--json")
    assert (result["label"], result["other_label"]) == ("tier", "has pet")
    assert not any("separated" in caveat for caveat in result["caveats"])


def test_a_run_that_gets_all_right_keeps_those_weights(train):
    result = train("a,b,label\n0,0,0\n0,1,0\n1,0,0\n1,1,1", "--json")
    assert (result["separable"], result["converged"], result["train_accuracy"]) == (True, True, 1)


def test_the_printed_weights_give_the_printed_scores(train, tmp_path):
    text, X, positive = noisy()
    result = train(text, "--json", "--save", tmp_path / "model.json")
    fires, test = X @ result["weights"][0] + result["bias"][0] >= 0, held_out(positive * 1, 0.2, 0)
    assert result["test_accuracy"] == (fires == positive)[test].mean()
    assert result["train_accuracy"] == (fires == positive)[~test].mean() > 0.86
    assert result["baseline_accuracy"] == (~positive)[test].mean()
    assert (load_model(tmp_path / "model.json").predict(X) == "yes").tolist() == fires.tolist()


def test_the_result_is_printed_before_the_verdict_is_sought(train, monkeypatch, capsys):
    before = []
    monkeypatch.setattr(dataset, "line_exists", lambda *_, **__: before.append(capsys.readouterr()))
    train(noisy()[0])
    assert "Test accuracy" in before[0].out


def three_classes():
    """Only "far" can be told from the rest. The other two are mixed at random."""
    random = np.random.default_rng(0)
    y = np.tile(["far", "mixed", "muddled"], 200)
    X = random.normal(size=(600, 60)) + 9 * (y == "far")[:, None]
    return pd.DataFrame(X.round(3)).add_prefix("x").assign(label=y).to_csv(index=False)


def test_a_verdict_that_takes_too_long_names_the_option_that_settles_it(train, monkeypatch):
    monkeypatch.setattr(command, "ONE_SECOND", 0)
    far, *others = train(three_classes(), "--epochs", 3).splitlines()[-3:]
    assert "Learned in epoch" in far
    assert all("not settled" in line and "--full-verdict" in line for line in others)
    result = train(three_classes(), "--epochs", 3, "--json")
    assert result["separable_by_class"] == {"far": True, "mixed": None, "muddled": None}
    result = train(three_classes(), "--epochs", 3, "--json", "--full-verdict")
    assert result["separable_by_class"] == {"far": True, "mixed": False, "muddled": False}


def test_the_classes_share_one_budget(monkeypatch, tmp_path, capsys):
    def costly(*_, budget, **__):
        budget.spend(0.7 * ONE_SECOND)
        return False

    monkeypatch.setattr(dataset, "line_exists", costly)
    (tmp_path / "table").write_text(three_classes())
    main(["train", str(tmp_path / "table"), "--json"])
    out, err = capsys.readouterr()
    assert json.loads(out)["separable_by_class"] == {"far": True, "mixed": False, "muddled": None}
    assert "--full-verdict" in err


def test_only_a_larger_budget_tries_an_unsettled_verdict_again(monkeypatch):
    data = split(make_examples(read_table(three_classes()))).against_rest[1]
    monkeypatch.setattr(dataset, "line_exists", solver := Mock(wraps=dataset.line_exists))
    for work in (1e6, 1e6, 1e5):
        with pytest.raises(WorkLimitError):
            data.has_line(budget=Budget(work))
    assert solver.call_count == 1
    assert data.has_line(budget=Budget(ONE_SECOND)) is False
    assert data.has_line(budget=Budget(0)) is False


@pytest.mark.parametrize("size", [1e9, 1e13, 1e15])
def test_a_huge_outlier_does_not_hide_the_verdict(train, size):
    random = np.random.default_rng(1)
    for _ in range(5):
        X = random.normal(size=(40, 3)).round(3)
        X[0] *= size
        table = pd.DataFrame(X).add_prefix("x").assign(label=X @ [1, 2, -1] > 0)
        assert train(table.to_csv(index=False), "--json", "--test", 0)["separable"] is True


def test_the_split_is_stratified_and_test_rows_do_not_leak():
    y = np.repeat([0, 1, 2, 3], [100, 10, 4, 1])
    assert np.bincount(y[held_out(y, 0.2, 5)], minlength=4).tolist() == [20, 2, 0, 0]
    assert np.bincount(y[~held_out(y, 0.9, 5)]).tolist() == [10, 1, 1, 1]
    text, X, positive = noisy(5000)
    encoding = split(make_examples(read_table(text))).encoding
    seen = X[~held_out(positive * 1, 0.2, 0)]
    np.testing.assert_allclose([encoding.mean, encoding.scale], [seen.mean(0), seen.std(0)], 1e-12)


def test_only_the_page_limits_the_work(train, monkeypatch):
    monkeypatch.setattr(limits, "MOST_WORK", 20_000)
    assert train(XOR, "--json", "--epochs", 500)["epochs"] == 500
    limited = DATA.changed(epochs=500).fit_to(split(make_examples(read_table(XOR))), None)
    assert limited.run.epochs < 20


def test_several_classes_one_of_them_tiny(train):
    rows = "".join(f"{k},{k % 4},{'low' if k < 20 else 'high'}\n" for k in range(40))
    text = f"x1,x2,label\n{rows}20,50,odd"
    result = train(text, "--json", "--features", "x1, x2")
    assert result["classes"] == ["high", "low", "odd"]
    assert result["separable_by_class"]["odd"] is True
    assert any("No test row is of the class 'odd'." in caveat for caveat in result["caveats"])
    assert train(text, "--json", "--positive", "LOW")["classes"] == ["not low", "low"]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", [], "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(99), [], "an image"),
        ("a,label\n1,x\n2,x\n3,x", [], "only one class"),
        ("a,label\n1,x", [], "only one row"),
        ("a,label\n1,x\ninf,y", [], "infinite"),
        ("a,a,label\n1,2,x\n3,4,y", [], "Duplicate"),
        ("a,label\n1e200,x\n-1e200,y", [], "'a' has values beyond"),
        ("a,label\n1e-200,x\n3e-200,y", [], "'a' varies by less"),
        (XOR, ["--label", "c"], "No column matches 'c'"),
        (XOR, ["--features", ""], "No column is left"),
        (XOR, ["--epochs", "0"], "a whole number"),
        (XOR, ["--test", "nan"], "a share"),
        (XOR, ["--activation", "identity", "--rate", "9"], "diverged"),
        (XOR, ["--save", "."], "Cannot write"),
    ],
)
def test_bad_input_exits_with_2_and_one_line(train, capsys, content, options, cause):
    with pytest.raises(SystemExit) as stop:
        train(content, *options)
    printed = capsys.readouterr()
    assert (stop.value.code, printed.out, printed.err.count("\n")) == (2, "", 1)
    assert cause in printed.err


def test_saving_never_overwrites_the_table(train, tmp_path):
    with pytest.raises(SystemExit):
        train(XOR, "--save", tmp_path / "table.csv")
    assert (tmp_path / "table.csv").read_text() == XOR


def test_progress_goes_to_standard_error(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(command, "LARGE_FILE", 1)
    (tmp_path / "xor").write_text(XOR)
    main(["train", str(tmp_path / "xor"), "--json"])
    printed = capsys.readouterr()
    assert "Training on 4 rows" in printed.err
    assert json.loads(printed.out)["rows_used"] == 4


def test_it_reads_a_pipe_and_needs_no_slow_imports():
    slow = "{'streamlit', 'sklearn', 'pandas'} & set(sys.modules)"
    code = f"import sys, perceptron_lab.cli as c; c.main(['train', '-']); assert not {slow}"
    done = subprocess.run([sys.executable, "-c", code], input=XOR.encode(), capture_output=True)
    # A slow start, as when the loop has yet to compile, reports its progress.
    complaints = [line for line in done.stderr.splitlines() if not line.startswith(b"Training: ")]
    assert (done.returncode, complaints) == (0, [])
    assert b"No line gets them all right" in done.stdout

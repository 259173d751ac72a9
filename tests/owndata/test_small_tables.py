"""A small table is not split unless the user asks, so a truth table gives its own gate."""

import json
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from perceptron_lab.cli import main

CASES = np.array(list(product((0, 1), repeat=3)))


def truth_table(outputs):
    cases = product((0, 1), repeat=len(outputs).bit_length() - 1)
    rows = [(*case, output) for case, output in zip(cases, outputs, strict=True)]
    header = (*"abcdef"[: len(rows[0]) - 1], "out")
    return "\n".join(",".join(map(str, row)) for row in (header, *rows))


def counting(rows):
    return "x,label\n" + "".join(f"{k / 2},{'ab'[k % 2]}\n" for k in range(rows))


@pytest.fixture
def train(tmp_path, capsys):
    def train(content, *options):
        (tmp_path / "table.csv").write_text(content)
        main(["train", str(tmp_path / "table.csv"), *options])
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in options else printed

    return train


@pytest.mark.long
def test_every_gate_of_three_inputs_gets_its_true_verdict_and_weights(train):
    # Whole weights from −2 to 2 are enough for every threshold function of three inputs.
    separable = {
        tuple((CASES @ weights > level).astype(int))
        for weights in product(range(-2, 3), repeat=3)
        for level in range(-6, 6)
    }
    gates = list(product((0, 1), repeat=8))[1:-1]
    assert (len(gates), len(separable.intersection(gates))) == (254, 102)
    for gate in gates:
        result = train(truth_table(gate), "--json")
        assert (result["label"], result["features"]) == ("out", ["a", "b", "c"]), gate
        assert (result["train_rows"], result["separable"]) == (8, gate in separable), gate
        if gate in separable:
            fires = CASES @ result["weights"][0] + result["bias"][0] >= 0
            assert tuple(fires) == gate
            lines = train(truth_table(gate)).partition("own units:")[2].splitlines()[2:6]
            *weights, bias = (Fraction(line.split()[-1].replace("−", "-")) for line in lines)
            assert tuple(CASES @ weights + bias >= 0) == gate


@pytest.mark.parametrize(
    ("content", "usual", "asked"),
    [
        (counting(29), 0, 5),
        (counting(30), 6, 6),
        (counting(30) + "?,a", 6, 6),
        (counting(29) + "?,a", 0, 5),
        (truth_table([0] * 32 + [1, 0] * 16), 0, 12),
        (truth_table([0] * 32 + [1, 0] * 16).replace("0,0,0,0,0,0,0", "0,0,0,0,1,0,0"), 12, 12),
    ],
    ids=["29 rows", "30 rows", "30 complete", "29 complete", "truth table", "a case twice"],
)
def test_which_tables_are_split(train, content, usual, asked):
    assert train(content, "--json")["test_rows"] == usual
    assert train(content, "--json", "--test", "0.2")["test_rows"] == asked


def test_a_small_split_says_what_it_speaks_of(train):
    gate = truth_table([0] * 7 + [1])
    assert "To hold out test rows, use --test 0.2." in train(gate)
    printed = train(gate, "--test", "0.2")
    assert "only 1 test row" in printed
    assert "No test row is of the class '1'" in printed


@pytest.mark.parametrize(
    ("epochs", "rows"), [("1", range(60)), ("100", [*range(60), *range(-9, 0)])]
)
def test_with_a_split_the_separability_sentence_names_the_training_rows(train, epochs, rows):
    text = "x,label\n" + "".join(f"{x**3},{'ab'[k > 4]}\n" for k, x in enumerate(rows))
    sentence = train(text, "--epochs", epochs).splitlines()[-1].partition(".")[0]
    assert "dividing point" in sentence
    assert "training points" in sentence

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from perceptron_lab import ModelError, Perceptron, load_model, save_model
from perceptron_lab.data import problems
from perceptron_lab.exports.model_file import from_json, to_json
from perceptron_lab.fit import Fit
from perceptron_lab.learning.hyperparameters import Hyperparameters

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

VERSION_1 = Path(__file__).with_name("model_v1.json")  # released: it must load for ever
FIELDS = json.loads(VERSION_1.read_text(encoding="utf-8"))


@pytest.mark.parametrize("exact", [FIELDS["exact"], None])
def test_version_1_loads(exact):
    model = from_json(json.dumps(FIELDS | {"exact": exact}))
    # By hand, 0.1a − 0.2b + 0.05a² + 0.3 is 0.3, 0.5 (a tie, which does not fire) and 1.3.
    X = [[0, 0], [2, 1], [4, 1]]
    assert model.decision_function(X).tolist() == [pytest.approx(-0.2), 0, pytest.approx(0.8)]
    assert model.predict(X).tolist() == ["below 6", "below 6", "6 or more"]


def test_a_data_frame_is_matched_by_name():
    frame = pd.DataFrame({"note": ["x"], "höhe": [1], "width": [4]})
    assert load_model(VERSION_1).predict(frame).tolist() == ["6 or more"]


@pytest.mark.parametrize("labels", [[False, True], [2, 4], ["no", "yes"], [0, 1, 2], [*"abcd"]])
@pytest.mark.parametrize("ties", ["positive", "negative", "mistake"])
def test_a_saved_perceptron_predicts_the_same(tmp_path, labels, ties):
    random = np.random.default_rng(0)
    for _ in range(10):
        X = random.integers(-2, 3, (200, 4)) / 10  # many ties
        fitted = Perceptron(epochs=3, at_zero=ties).fit(X[:24], np.resize(labels, 24))
        save_model(fitted, tmp_path / "model.json")
        loaded = load_model(tmp_path / "model.json")
        assert loaded.predict(X).tolist() == fitted.predict(X).tolist()
        assert loaded.coef_.tolist() == fitted.coef_.tolist()


def test_weights_are_in_the_datas_units_extras_included():
    data = problems.shape("circles", 60, 0.0, 0.2, 0)
    fit = Fit.of(data.prepared(True, ("x1x1", "x2x2")), Hyperparameters())
    text = to_json(fit.model)
    fields, X = json.loads(text), data.train.X
    by_hand = np.column_stack([X, X**2]) @ fields["weights"][0] + fields["bias"][0]
    assert ((by_hand >= 0) == data.train.positive).all()
    scores = from_json(text).decision_function(X)
    assert scores.tolist() == fit.run.kept.scores(fit.data.train.inputs).tolist()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "other"}, "not a model file"),
        ({"version": 3}, "version 3"),
        ({"version": "1"}, "version must be"),
        ({"weights": [[1, 2]]}, "weights must be 1 × 3"),
        ({"weights": [[1, [2], 3]]}, "weights must be"),
        ({"bias": [float("nan")]}, "bias must be"),
        ({"bias": [10**400]}, "damaged"),
        ({"bias": [7]}, 'delete "exact"'),
        ({"classes": ["a", "a"]}, "all different"),
        ({"features": ["\ud800", "b"]}, "valid text"),
        ({"extras": ["__import__"]}, "extras must be"),
        ({"origin": []}, "origin must be"),
        ({"origin": {"columns": "3"}}, "origin.columns must be"),
        ({"origin": {"categories": {"sex": [1]}}}, "sex must be"),
        ({"origin": {"units": {"width": None}}}, "units must be"),
        ({"activation": "cube"}, "activation must be"),
        ({"exact": FIELDS["exact"] | {"scale": [0, 1, 1]}}, "above 0"),
    ],
)
def test_damage_is_named(change, cause):
    with pytest.raises(ModelError, match=cause):
        from_json(json.dumps(FIELDS | change))


@pytest.mark.parametrize("junk", [[], {}, [[]], [{}], "x", -1, True, [None, None]])
@pytest.mark.parametrize("name", sorted(set(FIELDS) - {"extras", "threshold", "version"}))
def test_no_field_can_cause_another_error(name, junk):
    with pytest.raises(ModelError):
        from_json(json.dumps(FIELDS | {name: junk}))


@pytest.mark.parametrize("content", [b"", b"\x80\x04K\x01.", b'{"format": ', b"[" * 100_000])
def test_other_files_are_refused(content):
    with pytest.raises(ModelError, match="not valid JSON"):
        from_json(content)

"""A model as versioned JSON. docs/exports.md describes the format."""

import json
from dataclasses import asdict
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from perceptron_lab.arrays import Floats
from perceptron_lab.data.dataset import Label
from perceptron_lab.data.encoding import EXTRAS, Encoding
from perceptron_lab.data.names import as_labels
from perceptron_lab.data.origin import Origin
from perceptron_lab.learning.hyperparameters import Hyperparameters, is_number
from perceptron_lab.learning.model import Model
from perceptron_lab.learning.neuron import Neuron

if TYPE_CHECKING:
    from perceptron_lab.estimator import Perceptron

FORMAT, VERSION = "perceptron-lab model", 2


class ModelError(ValueError):
    """A model file cannot be used. The message is plain text, and names the cause."""


def save_model(model: "Model | Perceptron", path: str | PathLike[str]) -> None:
    """Write a fitted `Perceptron`, or a loaded model, as JSON."""
    text = to_json(model if isinstance(model, Model) else model.to_model())
    Path(path).write_text(text, encoding="utf-8")


def load_model(path: str | PathLike[str]) -> Model:
    """Read a model that the library or the app saved. Nothing in the file is ever run."""
    return from_json(Path(path).read_bytes())


def to_json(model: Model) -> str:
    neurons, params = model.neurons, model.neurons.params
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "features": model.features,
        "extras": model.encoding.extras,
        "classes": model.classes,
        "label": model.label and asdict(model.label),
        "origin": asdict(model.origin),
        "activation": params.activation,
        "targets": [int(target) for target in params.target_pair],
        "at_zero": params.ties,
        "threshold": float(params.threshold),
        "weights": model.coef_.tolist(),
        "bias": model.intercept_.tolist(),
        # Converting to the data's units rounds, and that could move a point that is on the line.
        "exact": {
            "mean": model.encoding.mean.tolist(),
            "scale": model.encoding.scale.tolist(),
            "unit": float(neurons.unit),
            "weights": neurons.state[:, 0].tolist(),
            "peaks": neurons.state[:, 1].tolist(),
        },
    }
    lines = (
        f'  "{name}": {json.dumps(value, ensure_ascii=False, allow_nan=False)}'
        for name, value in fields.items()
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"


def from_json(text: str | bytes) -> Model:
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError) as error:
        where = f" (line {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
        raise ModelError(
            f"The model file is not valid JSON{where}: it is cut short, or another kind of file."
        ) from error
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise ModelError(f'This is not a model file: it does not say "format": "{FORMAT}".')
    version = fields.get("version")
    if isinstance(version, int) and version > VERSION:
        raise ModelError(
            f"The model file has version {version}, and this Perceptron Lab reads up to "
            f"version {VERSION}. Update Perceptron Lab."
        )
    try:
        _need("version", version in range(1, VERSION + 1), "a whole number from 1 up")
        with np.errstate(all="ignore"):
            return _model(fields)
    except (ValueError, OverflowError) as error:
        raise ModelError(f"The model file is damaged: {str(error)[:200]}") from error


def _model(fields: dict[str, Any]) -> Model:
    features = _names(fields, "features", str, least=1)
    classes = _names(fields, "classes", (str, int, float), least=2)
    _need("classes", len(set(classes)) == len(classes), "all different")
    extras = _names({"extras": []} | fields, "extras", str, least=0)
    _need("extras", set(extras) <= set(EXTRAS), "some of " + ", ".join(EXTRAS))
    _need("extras", not extras or len(features) == 2, "empty unless there are two features")
    settings: Any = {name: fields.get(name) for name in ("activation", "at_zero", "threshold")}
    targets = _names(fields, "targets", int, least=2) if "targets" in fields else None
    params, label = Hyperparameters(**settings, targets=targets), _label(fields.get("label"))
    origin = _origin(fields.get("origin", {"old_percent": fields["version"] == 1}))
    if label:  # version 1 wrote a table's classes as text, even 0 and 1
        classes = as_labels(classes)

    count, width = 1 if len(classes) == 2 else len(classes), len(features) + len(extras)
    values = np.column_stack(
        [_numbers(fields, "weights", count, width), _numbers(fields, "bias", count)]
    )
    if (exact := fields.get("exact")) is None:
        unscaled = Encoding.unscaled(width, extras)
        return Model(features, classes, unscaled, Neuron.of(values, params), label, origin)

    _need("exact", isinstance(exact, dict), "an object")
    encoding = Encoding(_numbers(exact, "mean", width), _numbers(exact, "scale", width), extras)
    state = np.stack([_numbers(exact, name, count, width + 1) for name in ("weights", "peaks")], 1)
    unit = float(_numbers(exact, "unit"))
    _need("scale and unit", (encoding.scale > 0).all() and unit > 0, "above 0")
    _need("peaks", (state[:, 1] >= 0).all(), "0 or more")
    neurons = Neuron(params, state, unit)
    # The bias is a sum, whose last digits depend on the machine: judge it by its terms.
    slack = 1e-9 * np.abs(values)
    slack[:, -1] += slack[:, :-1] @ np.abs(encoding.mean)
    if not (np.abs(encoding.in_data_units(neurons.values) - values) <= slack).all():
        raise ValueError('the weights differ from those in "exact". To edit them, delete "exact".')
    return Model(features, classes, encoding, neurons, label, origin)


def _need(name: str, holds: object, wanted: str) -> None:
    if not holds:
        raise ValueError(f"{name} must be {wanted}.")


def _names(fields: dict[str, Any], name: str, kinds: Any, least: int) -> tuple[Any, ...]:
    names: Any = fields.get(name)
    fits = isinstance(names, list) and all(isinstance(each, kinds) for each in names)
    _need(name, fits and len(names) >= least, f"a list of {least} or more names")
    _need(name, not any("\ud800" <= c <= "\udfff" for c in "".join(map(str, names))), "valid text")
    return tuple(names)


def _numbers(fields: dict[str, Any], name: str, *shape: int) -> Floats:
    cells = np.array(fields.get(name), dtype=object)
    wanted = f"{' × '.join(map(str, shape))} finite numbers" if shape else "a finite number"
    _need(name, cells.shape == shape and all(map(is_number, cells.flat)), wanted)
    return cells.astype(np.float64)


def _label(fields: Any) -> Label | None:
    if fields is None:
        return None
    _need("label", isinstance(fields, dict), "an object")
    column, positive, threshold = map(fields.get, ("column", "positive", "threshold"))
    _need("label.column", isinstance(column, str), "a name")
    _need("label.positive", isinstance(positive, str | None), "a name or null")
    _need("label.threshold", threshold is None or is_number(threshold), "a number or null")
    return Label(column, positive, threshold, fields.get("one_hot") is True)


def _origin(fields: Any) -> Origin:
    _need("origin", isinstance(fields, dict), "an object")
    columns = fields.get("columns")
    texts, units = fields.get("categories", {}), fields.get("units", {})
    _need("origin.columns", isinstance(columns, int | None), "a whole number or null")
    _need("categories and units", isinstance(texts, dict) and isinstance(units, dict), "objects")
    _names({"units": list(units.values())}, "units", str, least=0)
    categories = {column: _names(texts, column, str, least=1) for column in texts}
    return Origin(columns, categories, units, fields.get("old_percent") is True)

"""A perceptron whose every number can be checked with a pencil."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from perceptron_lab.estimator import DivergenceError, Perceptron
    from perceptron_lab.exports.model_file import ModelError, load_model, save_model
    from perceptron_lab.geometry.separability import separability
    from perceptron_lab.learning.model import Model

__all__ = [
    "DivergenceError",
    "Model",
    "ModelError",
    "Perceptron",
    "load_model",
    "save_model",
    "separability",
]

# Loaded on first use: scikit-learn takes a second to import, and the command can do without it.
_HOMES = {
    "DivergenceError": "estimator",
    "Perceptron": "estimator",
    "Model": "learning.model",
    "ModelError": "exports.model_file",
    "load_model": "exports.model_file",
    "save_model": "exports.model_file",
    "separability": "geometry.separability",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__

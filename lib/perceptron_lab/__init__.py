"""A perceptron whose every number can be checked with a pencil."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from perceptron_lab.estimator import DivergenceError as DivergenceError
    from perceptron_lab.estimator import Perceptron as Perceptron
    from perceptron_lab.exports.model_file import ModelError as ModelError
    from perceptron_lab.exports.model_file import load_model as load_model
    from perceptron_lab.exports.model_file import save_model as save_model
    from perceptron_lab.geometry.separability import separability as separability
    from perceptron_lab.learning.model import Model as Model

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
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__

"""From a point in the data's own units to the inputs that the neuron is given."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self, cast

import numpy as np

from perceptron_lab.arrays import Floats

BLOCK = 4096  # rows at a time: `X.std` would copy the whole table, and take three times as long


@dataclass(frozen=True)
class Extra:
    """An input made from a point's two coordinates: of_first(x₁) × of_second(x₂)."""

    title: str
    of_first: Callable[[Floats], Floats]
    of_second: Callable[[Floats], Floats]


EXTRAS = {
    "x1x1": Extra("x₁²", np.square, np.ones_like),
    "x2x2": Extra("x₂²", np.ones_like, np.square),
    "x1x2": Extra("x₁x₂", np.positive, np.positive),
    "sinx1": Extra("sin x₁", np.sin, np.ones_like),
    "sinx2": Extra("sin x₂", np.ones_like, np.sin),
}


@dataclass(frozen=True, eq=False)
class Encoding:
    """input = (value − mean) / scale, for each column and then each extra.

    >>> encoding = Encoding.fit(np.array([[100.0], [200.0]]), standardise=True)
    >>> encoding(np.array([[200.0]])).tolist()
    [[1.0]]
    >>> encoding.in_data_units(np.array([1.0, 0.0])).tolist()  # the boundary is at 150
    [0.02, -3.0]
    """

    mean: Floats
    scale: Floats
    extras: tuple[str, ...] = ()

    @classmethod
    def unscaled(cls, inputs: int, extras: tuple[str, ...] = ()) -> Self:
        return cls(np.zeros(inputs), np.ones(inputs), extras)

    @classmethod
    def fit(cls, X: Floats, *, standardise: bool, extras: tuple[str, ...] = ()) -> Self:
        """X is the training rows only: test rows must not leak into the mean and scale."""
        X = with_extras(X, extras)
        if not standardise:
            return cls.unscaled(X.shape[1], extras)
        constant = (X[0] == X[:BLOCK]).all(axis=0)
        constant[constant] = (X[0, constant] == X[:, constant]).all(axis=0)
        mean = np.einsum("ij->j", X) / len(X)
        offsets = (X[first : first + BLOCK] - mean for first in range(0, len(X), BLOCK))
        variance = sum(np.einsum("ij,ij->j", block, block) for block in offsets) / len(X)
        return cls(
            np.where(constant, X[0], mean), np.where(constant, 1.0, np.sqrt(variance)), extras
        )

    @property
    def rescales(self) -> bool:
        return bool(self.mean.any() or (self.scale != 1).any())

    def __call__(self, X: Any) -> Floats:
        if not (self.rescales or self.extras):
            return cast(Floats, X)  # as it is, so that a sparse table stays sparse
        X, columns = np.asarray(X, dtype=float), len(self.mean) - len(self.extras)
        if X.shape[1:] != (columns,):
            raise ValueError(f"X must be rows of {columns} inputs, not shape {X.shape}.")
        inputs = np.subtract(with_extras(X, self.extras), self.mean, order="C")
        inputs /= self.scale
        return inputs

    def in_data_units(self, values: Floats) -> Floats:
        """The weights and bias that give the same weighted sum on the unscaled values."""
        weights = values[..., :-1] / self.scale
        bias = values[..., -1] - weights @ self.mean
        noise = 8 * np.finfo(float).eps * np.abs(values[..., -1])
        bias = np.where(np.abs(bias) < noise, 0.0, bias)  # the terms cancel on paper
        return np.concatenate([weights, bias[..., np.newaxis]], axis=-1)

    def in_input_units(self, values: Floats) -> Floats:
        """The reverse of `in_data_units`, for one neuron."""
        return np.append(values[:-1] * self.scale, values[-1] + values[:-1] @ self.mean)


def with_extras(X: Floats, extras: tuple[str, ...]) -> Floats:
    made = [EXTRAS[name].of_first(X[:, 0]) * EXTRAS[name].of_second(X[:, 1]) for name in extras]
    return np.column_stack([X, *made]) if made else X

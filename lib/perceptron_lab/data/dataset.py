"""Rows with their classes, and the inputs that a neuron gets from them."""

import math
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_lab.arrays import Bools, Box, Floats, Ints
from perceptron_lab.data.encoding import EXTRAS, Encoding, with_extras
from perceptron_lab.data.origin import Origin
from perceptron_lab.geometry.inequalities import Budget, WorkLimitError
from perceptron_lab.geometry.separability import Separability, Ties, line_exists, separability


@dataclass(frozen=True, eq=False)
class Points:
    X: Floats  # in the data's own units
    y: NDArray[Any]  # each row's position among the classes; for two, also False or True
    encoded: Floats | None = None

    @property
    def inputs(self) -> Floats:
        """The rows as the neuron gets them."""
        return self.X if self.encoded is None else self.encoded

    @property
    def positive(self) -> Bools:
        """Of two classes, the second is the one for which the neuron should fire."""
        return self.y.astype(bool, copy=False)

    @property
    def has_both_classes(self) -> bool:
        return bool(len(self) and (self.y != self.y[0]).any())

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, rows: slice | Ints | Bools) -> "Points":
        return Points(
            self.X[rows], self.y[rows], None if self.encoded is None else self.encoded[rows]
        )

    def __add__(self, other: "Points") -> "Points":
        encoded = None if self.encoded is None else np.vstack([self.encoded, other.inputs])
        return Points(np.vstack([self.X, other.X]), np.hstack([self.y, other.y]), encoded)


@dataclass(frozen=True)
class Label:
    """The column that the classes came from, so that another table can be scored."""

    column: str
    positive: str | None = None  # the class that stands against all others
    threshold: float | None = None  # or the value from which a number is positive
    one_hot: bool = False  # whether each class has a 0/1 column of its own name


@dataclass(frozen=True, eq=False)
class Dataset:
    """Any number of classes. Training takes `train` in its order, and never sees `test`."""

    train: Points
    test: Points
    columns: tuple[str, ...] = ("x₁", "x₂")
    classes: tuple[str, ...] = ("A", "B")
    box: Box | None = None  # the part of the plane to show; None fits the points
    true_line: tuple[float, float, float] | None = None  # positive where a·x + b·y + c ≥ 0
    by_hand: bool = False  # made for pencil work, so it is never standardised
    label: Label | None = None
    origin: Origin = field(default_factory=Origin)
    one_of: int = 1  # for one class against the rest: how many classes have such a dataset
    scaling: Encoding | None = None
    known: dict[Any, Any] = field(default_factory=dict, init=False)  # answers that took work

    def prepared(self, standardise: bool, extras: tuple[str, ...] = ()) -> "Dataset":
        """With the inputs made once, for all the runs on it."""
        standardise = standardise and not self.by_hand
        encoding = Encoding.fit(self.train.X, standardise=standardise, extras=extras)
        train, test = (
            Points(rows.X, rows.y, np.ascontiguousarray(encoding(rows.X)))
            for rows in (self.train, self.test)
        )
        return replace(self, train=train, test=test, scaling=encoding)

    @cached_property
    def encoding(self) -> Encoding:
        return self.scaling or Encoding.unscaled(len(self.columns))

    @property
    def names(self) -> tuple[str, ...]:
        """Of the neuron's inputs."""
        return (*self.columns, *(EXTRAS[name].title for name in self.encoding.extras))

    @property
    def judged(self) -> Points:
        """The test rows, or the training rows if none was held out."""
        return self.test or self.train

    @property
    def judged_name(self) -> str:
        return "test" if self.test else "training"

    @cached_property
    def longest(self) -> float:
        """The largest |x|² of a training row, without the bias's input."""
        return float(np.einsum("ij,ij->i", self.train.inputs, self.train.inputs).max())

    @cached_property
    def against_rest(self) -> tuple["Dataset", ...]:
        """A dataset of two classes for each class. They share the rows."""
        return tuple(
            replace(
                self,
                train=replace(self.train, y=self.train.y == k),
                test=replace(self.test, y=self.test.y == k),
                classes=("rest", name),
                one_of=len(self.classes),
            )
            for k, name in enumerate(self.classes)
        )

    def has_line(
        self,
        bias: bool = True,
        level: float = 0.0,
        ties: Ties = "mistake",
        budget: Budget | None = None,
    ) -> bool | None:
        """Whether any weights get every training row right; None if rounding hides it.

        Raises WorkLimitError if the `budget` runs out. Only a larger one then tries again.
        """
        if bias:  # it can move the line off any level and any tie
            level, ties = 0.0, "mistake"
        if (key := (bias, level, ties)) not in self.known:
            budget = budget or Budget()
            if (allowed := budget.left) <= self.known.get(("too little", key), 0):
                budget.spend(math.inf)
            try:
                self.known[key] = self._solve(*key, budget)
            except WorkLimitError:
                self.known["too little", key] = allowed
                raise
        found: bool | None = self.known[key]
        return found

    def _solve(self, bias: bool, level: float, ties: Ties, budget: Budget) -> bool | None:
        rows, encoding = self.train, self.encoding
        solve = partial(line_exists, fit_intercept=bias, level=level, ties=ties, budget=budget)
        with suppress(ValueError):
            return solve(rows.inputs, rows.positive)
        # Beside a huge outlier, standardising squeezes the other values together. With a bias it
        # does not change the answer, so the values as they were can still give it.
        if bias and encoding.rescales:
            with suppress(ValueError):
                return solve(with_extras(rows.X, encoding.extras), rows.positive)
        return None

    def proof(self, bias: bool = True) -> Separability | None:
        """The widest margin, or the rows that rule out any line."""
        if (key := ("proof", bias)) not in self.known:
            try:
                answer = separability(self.train.inputs, self.train.positive, fit_intercept=bias)
            except ValueError:
                answer = None
            self.known[key] = answer
        found: Separability | None = self.known[key]
        return found

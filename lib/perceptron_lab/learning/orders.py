"""The order in which each epoch visits the rows."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from perceptron_lab.arrays import Ints
from perceptron_lab.learning.sums import Rows

Bookmarks = dict[int, Mapping[str, Any]]  # the shuffling's state after some epochs

AT_ONCE = 2**18  # row numbers held while winding forward


class Orders:
    """`default_rng(seed).permutation(rows)`, again and again. A row of weight 0 is left out."""

    def __init__(self, X: Rows, seed: int | None) -> None:
        rows = np.flatnonzero(X.sample_weight) if len(X.sample_weight) else np.arange(X.size)
        self.rows, self.at_once = len(rows), max(1, AT_ONCE // max(1, len(rows)))
        self._plain = rows[np.newaxis]
        self._random = None if seed is None else np.random.default_rng(seed)

    def take(self, epochs: int) -> Ints:
        """The next epochs' orders, one a row; or a single row that holds for all."""
        if self._random is None:
            return self._plain
        orders = np.repeat(self._plain, epochs, axis=0)
        return self._random.permuted(orders, axis=1, out=orders)

    def bookmark(self, epochs: int) -> Bookmarks:
        """For when this many epochs have been taken."""
        return {epochs: self._random.bit_generator.state} if self._random else {}

    def skip(self, epochs: int, bookmarks: Bookmarks) -> None:
        """From the start to the end of that many epochs."""
        if self._random is None:
            return
        if marked := max((mark for mark in bookmarks if mark <= epochs), default=0):
            self._random.bit_generator.state = bookmarks[marked]
        for done in range(marked, epochs, self.at_once):
            self.take(min(self.at_once, epochs - done))

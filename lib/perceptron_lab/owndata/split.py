"""From a table's examples to a dataset. The page and the command both come this way."""

import numpy as np

from perceptron_lab.arrays import Bools, Floats, Ints
from perceptron_lab.data.dataset import Dataset, Label, Points
from perceptron_lab.data.names import quote
from perceptron_lab.tables import Examples, TableError

USUAL_TEST_SHARE = 0.2
FEWEST_TO_SPLIT = 30  # rows; with fewer, one test row moves the test accuracy by 20 points or more
LARGEST = 1e50  # an MSE can hold a value's fourth power, and floating point ends near 1e308
USUAL_VISITS = 2_000_000


def usual_epochs(rows: int) -> int:
    """A large table teaches as much in a few epochs as a small one does in many.

    >>> usual_epochs(150), usual_epochs(50_000), usual_epochs(10**7)
    (100, 40, 5)
    """
    return max(5, min(100, USUAL_VISITS // rows))


def is_whole_truth_table(X: Floats) -> bool:
    """Whether each input has two values, and each combination of them has exactly one row."""
    if len(X) != 2 ** X.shape[1]:
        return False
    low, high = X.min(axis=0) == X, X.max(axis=0) == X
    return bool((low != high).all() and len(np.unique(high, axis=0)) == len(X))


def usual_test_share(X: Floats) -> float:
    """A few test rows measure nothing, and a truth table that loses a row is another gate."""
    return 0.0 if len(X) < FEWEST_TO_SPLIT or is_whole_truth_table(X) else USUAL_TEST_SHARE


def held_out(y: Ints, share: float, seed: int) -> Bools:
    """The test rows: the same share of each class, rounded down, so every class is trained on."""
    random, test = np.random.default_rng([seed, 3]), np.zeros(len(y), dtype=bool)
    for index in range(y.max() + 1):
        rows = np.flatnonzero(y == index)
        count = min(int(share * len(rows) + 1e-9), len(rows) - 1)
        test[random.choice(rows, count, replace=False, shuffle=False)] = True
    return test


def split(
    examples: Examples,
    test_share: float | None = None,
    seed: int = 0,
    standardise: bool = True,
) -> Dataset:
    """The examples as training and test rows, ready for any rule."""
    X, y, names, choices = examples.X, examples.y, examples.features, examples.choices
    if max(X.max(), -X.min()) > LARGEST:
        column = np.abs(X).max(axis=0).argmax()
        raise _out_of_range(names[column], f"has values beyond ±{LARGEST:g}")
    is_test = held_out(y, usual_test_share(X) if test_share is None else test_share, seed)
    train, test = (
        Points(X.take(rows, axis=0), y[rows]) for rows in map(np.flatnonzero, (~is_test, is_test))
    )
    label = Label(str(choices.label), choices.positive, choices.threshold, choices.one_hot)
    with np.errstate(all="ignore"):
        data = Dataset(train, test, names, examples.classes, label=label, origin=examples.origin)
        data = data.prepared(standardise)
    if (scale := data.encoding.scale).min() < 1 / LARGEST:
        raise _out_of_range(names[scale.argmin()], f"varies by less than {1 / LARGEST:g}")
    return data


def _out_of_range(name: str, fault: str) -> TableError:
    return TableError(
        f"The column {quote(name)} {fault}, which the computer's arithmetic cannot train on. "
        "Change its unit, or leave it out."
    )

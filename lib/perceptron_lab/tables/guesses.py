"""First guesses about what the columns mean. The user can overrule each one."""

import re
from itertools import product

import numpy as np

from perceptron_lab.arrays import Floats
from perceptron_lab.data.names import plain
from perceptron_lab.tables.table import Column, Table

SURE_NAMES = ("label", "target")  # the other names are also given to inputs, like a ticket's class
CLASS_NAMES = (*SURE_NAMES, "survived", "outcome", "diagnosis", "class", "species", "variety")
LABEL_NAMES = (*CLASS_NAMES, "quality")  # the likeliest first
SCORE_WORDS = {"quality", "score", "rating", "grade"}
COUNTER_WORDS = {"index", "idx", "no", "nr", "number", "row", "rowid", "rownames", "unnamed"}
FEW = 20  # whole numbers with no more values than this can be classes
MAX_CATEGORIES = 100  # for the classes of a label, and for the values of an encoded column


def likely_labels(table: Table, inputs: list[Column]) -> list[Column]:
    """The columns that could be the label, the likeliest first. `inputs` are already chosen."""
    columns = [c for c in table.columns if c not in inputs] or list(table.columns)
    by_name = {plain(column.name): column for column in columns}
    named = [by_name[name] for name in LABEL_NAMES if name in by_name]
    if named := [column for column in named if not is_id(column, table)] or named:
        last = columns[-1]
        doubt = plain(named[0].name) not in SURE_NAMES and _has_two_values(last)
        return [*named, last] if doubt and last not in named else named

    columns = [c for c in columns if not c.gaps.all() and not is_id(c, table)] or columns
    one_class = [c for c in (columns[-1], columns[0]) if len(c.categories) == 1]
    columns = [c for c in columns if not c.has_at_most(1)] or columns
    first, last = columns[0], columns[-1]
    # "y" is as often a coordinate, so its name alone is not enough.
    named = [by_name["y"]] if "y" in by_name and "x" not in by_name else []
    ends = [last, first]
    if _has_two_values(last) and _lists_every_case(columns[:-1]):
        ends = [last]
    elif _has_two_values(first) and _lists_every_case(columns[1:]) and len(columns) > 2:
        ends = [first, last]
    elif len(columns) > 2 and _alike(first, columns[1]) != _alike(last, columns[-2]):
        ends = [last] if _alike(first, columns[1]) else [first, last]
    likely = [c for c in named + ends if _holds_classes(c) or _counts_classes(c)]
    likely += [c for c in named + ends if _few_whole_numbers(c)]
    # A single class is refused later, with the reason.
    likely = likely or one_class + [c for c in columns[::-1] if _holds_classes(c)]
    return list(dict.fromkeys([*likely, *named, last]))


def _alike(column: Column, other: Column) -> bool:
    """Whether two columns are of one series, such as q1 and q2, or two marks from 1 to 5."""
    if (stem := column.name.rstrip("0123456789")) not in (column.name, "column "):
        return stem == other.name.rstrip("0123456789")
    both = _few_whole_numbers(column) and _few_whole_numbers(other) and len(column.distinct) > 2
    return both and column.distinct[-1] == other.distinct[-1]


def one_hot_group(label: Column, table: Table) -> list[Column]:
    """The 0/1 columns around `label` of which each row has exactly one; or none."""
    at = table.columns.index(label)
    for sides in product([table.columns[at + 1 :], table.columns[:at][::-1]], repeat=2):
        group, taken = [label], label.values
        for side in sides if _is_flag(label) else ():
            for column in side:
                if column in group or not _is_flag(column) or (taken + column.values > 1).any():
                    break
                group, taken = [*group, column], taken + column.values
        # Two such columns are one label and its opposite, and some input must be left.
        if 2 < len(group) < len(table.columns) and not (taken == 0).any():
            return [column for column in table.columns if column in group]
    return []


def recodes(column: Column, label: Column) -> bool:
    """Whether the values of the two match one to one, in too many rows for that to be chance."""
    if not (label.has_at_most(MAX_CATEGORIES) and column.has_at_most(len(label.distinct))):
        return False
    both = ~(column.gaps | label.gaps)
    pairs = np.unique(column.values[both] + 1j * label.values[both])
    one_to_one = len(pairs) == len(column.distinct) == len(label.distinct) > 1
    return bool(one_to_one and both.sum() >= max(6, 2 * len(pairs)))


def is_truth_table(inputs: list[Column]) -> bool:
    """Whether the rows are cases of a gate. Its output may well be a copy of one input."""
    tiny = all(len(column.values) <= 16 and _has_two_values(column) for column in inputs)
    return tiny or _lists_every_case(inputs)


def _lists_every_case(inputs: list[Column]) -> bool:
    """Whether each input has two values, and all their combinations occur equally often."""
    if not inputs or len(inputs[0].values) % 2 ** len(inputs):
        return False
    if not all(map(_has_two_values, inputs)):
        return False
    cases = sum((c.values == c.distinct[1]) * 2**j for j, c in enumerate(inputs))
    return bool(np.ptp(np.bincount(cases, minlength=2 ** len(inputs))) == 0)


def is_score(label: Column) -> bool:
    """Whether the label's numbers measure something, rather than name classes."""
    if label.is_text or label.has_at_most(2):
        return False
    if SCORE_WORDS & set(_words(label.name)):
        return True
    if plain(label.name) in CLASS_NAMES and _few_whole_numbers(label, MAX_CATEGORIES):
        return bool(label.distinct[0] > 1 and len(label.distinct) > FEW)
    return not (_few_whole_numbers(label) and label.distinct[0] <= 1)  # classes count from 0 or 1


def guess_threshold(scores: Floats) -> float:
    """The score from which on a row is positive, chosen to make the classes most nearly equal."""
    values, counts = np.unique(scores, return_counts=True)
    below = np.cumsum(counts)[:-1]
    return float(values[1 + np.abs(below - len(scores) / 2).argmin()])


def why_leave_out(column: Column, table: Table, encode_text: bool) -> str | None:
    """The reason not to use a column as an input, if there is one."""
    if column.gaps.all():
        return "empty"
    if is_id(column, table):
        return "id"
    if column.has_at_most(1):
        return "constant"
    if np.count_nonzero(column.gaps) > table.rows / 2:
        return "sparse"
    if plain(column.name) == "year" and len(table.columns) > 3:
        return "year"
    if len(column.categories) > MAX_CATEGORIES:
        return "varied"
    return "text" if column.is_text and not encode_text else None


def is_id(column: Column, table: Table) -> bool:
    words = _words(column.name.replace("#", " number")) or [""]
    if words[-1] in ("id", "uuid") or words[0] == "id":
        return True
    if column.is_text:
        return len(column.categories) == table.rows > FEW
    named_as_counter = words[-1] in COUNTER_WORDS
    if len(table.columns) < 3 or not (named_as_counter or column is table.columns[0]):
        return False
    values = column.values[~column.gaps]
    if not (_whole(values[:100]) and _whole(values)) or len(column.distinct) <= 0.8 * len(values):
        return False
    unnamed = column.name == "column 1"
    if (np.diff(values) == 1).all():  # a short 1, 2, 3 may well be a real input
        return named_as_counter or (unnamed and table.has_header) or len(values) > FEW
    # Serial numbers are long and, unlike prices, not round.
    serial = np.median(values) >= 100_000 and (values % 10 == 0).mean() < 0.5
    shuffled_count = len(values) > FEW and np.ptp(values) + 1 == len(column.distinct) == len(values)
    return named_as_counter or bool(unnamed and (table.has_header or serial or shuffled_count))


def _has_two_values(column: Column) -> bool:
    return column.has_at_most(2) and len(column.distinct) == 2


def _is_flag(column: Column) -> bool:
    return not column.is_text and _has_two_values(column) and column.distinct.tolist() == [0, 1]


def _holds_classes(column: Column) -> bool:
    most = min(MAX_CATEGORIES, len(column.values) - 1)
    return _has_two_values(column) or 2 < len(column.categories) <= most


def _counts_classes(column: Column) -> bool:
    """Whether the values are 1, 2, 3 and so on, or the same from 0 or −1."""
    if not _few_whole_numbers(column):
        return False
    return bool(abs(column.distinct[0]) <= 1 and (np.diff(column.distinct) == 1).all())


def _few_whole_numbers(column: Column, most: int = FEW) -> bool:
    few = column.has_at_most(min(most, len(column.values) // 2)) and len(column.distinct) >= 2
    return few and not column.is_text and _whole(column.distinct)


def _whole(values: Floats) -> bool:
    return bool((np.isfinite(values) & (values == np.round(values))).all())


def _words(name: str) -> list[str]:
    """PassengerId and passenger_id both give passenger, id."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())

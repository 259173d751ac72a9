"""What a model remembers of the table that it learned from, and how it finds its inputs again."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from perceptron_lab.arrays import Floats
from perceptron_lab.data.names import listing, plain, squeezed


@dataclass(frozen=True)
class Origin:
    columns: int | None = None  # how many the table had
    categories: Mapping[str, Sequence[str]] = field(default_factory=dict)  # of each text column
    units: Mapping[str, str] = field(default_factory=dict)
    old_percent: bool = False  # whether text such as 39% was read as 39, and not as 0.39


@dataclass(frozen=True)
class Feed:
    """A column of new data, and the inputs that come from it."""

    position: int  # among the new columns
    name: str  # as the model knows it
    inputs: list[int]  # positions among the model's features
    values: list[str]  # of a text column, the value for which each of these inputs is 1

    def encode(self, texts: Sequence[str], origin: Origin) -> Floats:
        """A row of inputs for each text. It is NaN for a text that the model never saw."""
        values = [plain(value) for value in self.values]
        known = {*values, *map(plain, origin.categories.get(self.name, ()))}
        if other := self.guessed_value(texts, origin):
            known.add(plain(other))
        rows = {key: [float(key == value) for value in values] for key in known}
        unknown = [np.nan] * len(values)
        return np.array([rows.get(plain(text), unknown) for text in texts]).reshape(-1, len(values))

    def guessed_value(self, texts: Sequence[str], origin: Origin) -> str | None:
        """Of two values, a version 1 file names only the later in sorted order. Find the other."""
        if len(self.values) > 1 or self.name in origin.categories:
            return None
        named, found = plain(self.values[0]), {plain(text): text for text in texts}
        others = [key for key in found if key < named]
        if named.isalpha():  # "M" may be short for "male"
            others = [key for key in others if not named.startswith(key)]
        return found[others[0]] if len(others) == 1 else None


def find_feeds(features: Sequence[str], names: Sequence[str]) -> list[Feed]:
    """Match features to columns, whatever their order, case and spacing, or name the mismatch.

    >>> find_feeds(["age", "sex = male"], ["Sex", "Age"])[1]
    Feed(position=0, name='sex', inputs=[1], values=['male'])
    """
    exact = {name: position for position, name in enumerate(names)}
    alike: dict[str, list[int]] = {}
    for position, name in enumerate(names):
        alike.setdefault(squeezed(name), []).append(position)

    own = set(features)
    feeds: dict[str, Feed] = {}
    missing: list[str] = []
    for index, feature in enumerate(features):
        # A column's own name, or one of its values, can hold " = " too.
        starts = (feature[: sign.start()] for sign in re.finditer(" = ", feature))
        readings = [feature, *(start for start in starts if start not in own)]
        for name in readings:
            found = [exact[name]] if name in exact else alike.get(squeezed(name), [])
            if len(found) == 1 and (name in exact or names[found[0]] not in own):
                feed = feeds.setdefault(name, Feed(found[0], name, [], []))
                feed.inputs.append(index)
                if name != feature:
                    feed.values.append(feature.removeprefix(f"{name} = "))
                break
        else:
            missing.append(readings[-1])
    if missing:
        used = {feed.position for feed in feeds.values()}
        spare = [name for position, name in enumerate(names) if position not in used]
        rest = f" The columns that are left are {listing(spare, 10)}." if spare else ""
        raise ValueError(f"No column matches {listing([*dict.fromkeys(missing)], 10)}.{rest}")
    return list(feeds.values())


def column_number(name: str) -> int:
    """Columns without names are called "column 1", "column 2" and so on. Any other name gives 0."""
    match = re.fullmatch(r"column ([0-9]{1,9})", name)
    return int(match[1]) if match else 0

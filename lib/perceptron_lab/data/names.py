"""A user's names for columns, values and classes: how they are compared, and how they are shown."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any


def plain(text: str) -> str:
    """The form in which two spellings of one word are equal.

    >>> plain(" Iris  SETOSA. ")
    'iris setosa'
    """
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")


def squeezed(name: str) -> str:
    """The form in which "Petal length" and "petal_length" are equal."""
    return plain(name).replace(" ", "").replace("_", "")


def value_of(name: Any) -> Any:
    """The number or truth value that a name spells. Any other name stays as it is.

    >>> [value_of(name) for name in ("-1", "0.5", "TRUE", "007", "cat")]
    [-1, 0.5, True, '007', 'cat']
    """
    if not isinstance(name, str):
        return name
    if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", name):
        return int(name)
    if re.fullmatch(r"-?[0-9]+(\.[0-9]+|(\.[0-9]+)?e[+-][0-9]{2})", name):
        return float(name)
    return {"false": False, "true": True}.get(name.lower(), name)


def as_labels(classes: Sequence[Any]) -> tuple[Any, ...]:
    """A table's classes have names. If all spell numbers, or true and false, they are those."""
    values = tuple(map(value_of, classes))
    is_typed = not any(isinstance(value, str) for value in values)
    return values if is_typed and len(set(values)) == len(values) else tuple(classes)


def quote(text: str) -> str:
    """A user's text inside a message: short, on one line, and free of control characters."""
    text = text.strip()
    return repr(text if len(text) <= 60 else text[:60] + "…")


def listing(names: Sequence[str], most: int = 30) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quote, names[:most])) + more

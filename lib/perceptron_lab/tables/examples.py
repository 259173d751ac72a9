"""From a table and the user's choices to the inputs and classes that training takes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from perceptron_lab.arrays import Bools, Floats, Ints
from perceptron_lab.data.names import listing, quote
from perceptron_lab.data.origin import Origin
from perceptron_lab.tables import guesses
from perceptron_lab.tables.guesses import MAX_CATEGORIES
from perceptron_lab.tables.table import Column, Table, TableError, find

MAX_ENCODED_INPUTS = 1_000
MAX_ENCODED_CELLS = 25_000_000  # 200 MB

REASONS = {
    "id": "It looks like an id, which names a row and measures nothing.",
    "text": "It holds text, which is encoded only if you choose it as an input.",
    "varied": f"It holds more than {MAX_CATEGORIES} different texts, too many to encode.",
    "constant": "It has the same value in every row.",
    "empty": "It has no values.",
    "sparse": "More than half of its values are missing.",
    "year": "It says when a row was recorded, not what was measured.",
    "recode": "It is the label under other names, so it would reveal the answer.",
    "one-hot": "It stands for another class of the same label, so it would reveal the answer.",
    "unchosen": "It is not among the chosen inputs.",
}


@dataclass(frozen=True)
class Choices:
    """What the user wants. Whatever is None is guessed."""

    label: str | None = None
    positive: str | None = None  # a class; for a numeric label also ">=6", ">5" or "=6"
    threshold: float | None = None  # a numeric label is positive from this value on
    features: tuple[str, ...] | None = None  # a text column named here is encoded
    encode_text: bool = False  # whether guessed features include text columns
    one_hot: bool = False  # whether `label` is one of several 0/1 columns, each of them a class


@dataclass(frozen=True)
class LeftOut:
    column: str
    reason: str  # a key of REASONS

    @property
    def explanation(self) -> str:
        return REASONS[self.reason]


@dataclass(frozen=True)
class Caveat:
    """Something that changes what the score means, and so is shown beside it."""

    kind: Literal["guess", "classes", "gives away", "left out", "dropped"]
    text: str
    instead: Choices | None = None  # the choices that give the alternative which `text` names


@dataclass(frozen=True, eq=False)
class Examples:
    X: Floats  # one row an example
    y: Ints  # positions in `classes`; of two classes, the second is the positive one
    classes: tuple[str, ...]
    features: tuple[str, ...]  # the columns of X; an encoded one reads "island = Dream"
    rows_dropped: int
    choices: Choices  # with the guesses filled in: they give these same examples again
    left_out: tuple[LeftOut, ...]
    caveats: tuple[Caveat, ...]  # mere remarks on the reading are in `Table.notes`
    origin: Origin

    @property
    def other_label(self) -> str | None:
        """If the label is a guess between two columns, the one that was not taken."""
        return next(
            (c.instead.label for c in self.caveats if c.kind == "guess" and c.instead), None
        )

    @property
    def reasons(self) -> tuple[str, ...]:
        return tuple(caveat.text for caveat in self.caveats if caveat.kind == "left out")

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(caveat.text for caveat in self.caveats if caveat.kind != "left out")


def choose_columns(
    table: Table, choices: Choices
) -> tuple[Column, list[Column], tuple[LeftOut, ...]]:
    """The label, the inputs and the rest."""
    chosen = list(dict.fromkeys(table.column(name) for name in choices.features or ()))
    if choices.label is None:
        label = guesses.likely_labels(table, chosen)[0]
    else:
        label = table.column(choices.label)
    if label in chosen:
        raise TableError(f"{quote(label.name)} cannot be both the label and an input.")

    others = [column for column in table.columns if column is not label]
    reasons: dict[Column, str | None]
    if choices.features is None:
        reasons = {c: guesses.why_leave_out(c, table, choices.encode_text) for c in others}
        leaks = _leaks(table, label, [column for column in others if reasons[column] is None])
        if any(reasons[column] is None and column not in leaks for column in others):
            reasons |= leaks
        chosen = [column for column in others if reasons[column] is None]
    else:
        reasons = {column: "unchosen" for column in others if column not in chosen}
    return label, chosen, tuple(LeftOut(c.name, why) for c, why in reasons.items() if why)


def check_learnable(table: Table) -> None:
    """A saved model can answer for one row or one column, but nothing can be learned from it."""
    if table.rows < 2:
        raise TableError("The table has only one row of data. Learning needs at least two.")
    if len(table.columns) < 2:
        raise TableError(
            "Only one column was found. Learning needs inputs and a label, "
            "separated by commas, semicolons, tabs or spaces."
        )


def make_examples(table: Table, choices: Choices | None = None) -> Examples:
    check_learnable(table)
    asked = choices or Choices()
    named, chosen, left_out = choose_columns(table, asked)
    group = _class_columns(table, named, chosen, asked)
    label = merged(group) if group else named
    left_out = tuple(out for out in left_out if out.column not in [c.name for c in group])

    complete = _complete_rows([label, *chosen])
    features = tuple(column.name for column in chosen)
    choices = replace(asked, label=named.name, features=features, one_hot=bool(group))
    y, classes, choices = _classify(label, complete, choices)
    if not chosen:
        why = "".join(f" {quote(out.column)}: {out.explanation}" for out in left_out[:5])
        raise TableError(f"No column is left as an input.{why}")
    X, features = _inputs(chosen, complete)

    caveats = [
        *_doubts(table, named, group, asked),
        *_on_classes(label, y, classes, choices, asked),
    ]
    if leaks := [column.name for column in _leaks(table, named, chosen)]:
        text = f"The label can be read from {listing(leaks, 5)}, so the score says little."
        caveats.append(Caveat("gives away", text))
    caveats += _on_left_out(table, left_out, choices)
    if dropped := table.rows - len(y):
        gappy = listing([column.name for column in (label, *chosen) if column.gaps.any()], 5)
        text = f"Dropped {dropped:,} of {table.rows:,} rows, because values are missing in {gappy}."
        caveats.append(Caveat("dropped", text))
    origin = _origin(table, chosen, complete)
    return Examples(X, y, classes, features, dropped, choices, left_out, tuple(caveats), origin)


def _origin(table: Table, inputs: list[Column], rows: Bools) -> Origin:
    texts = {c.name: [*map(c.spell, np.unique(c.values[rows]))] for c in inputs if c.is_text}
    return Origin(len(table.columns), texts, {c.name: c.unit for c in inputs if c.unit})


def _leaks(table: Table, label: Column, inputs: list[Column]) -> dict[Column, str]:
    """The inputs that give the label away, each with its key in REASONS."""
    suspects = [] if guesses.is_truth_table(inputs) else inputs
    leaks = {column: "recode" for column in suspects if guesses.recodes(column, label)}
    return leaks | {c: "one-hot" for c in guesses.one_hot_group(label, table) if c in inputs}


def _class_columns(
    table: Table, label: Column, inputs: list[Column], asked: Choices
) -> list[Column]:
    """The columns of a one-hot label. A label that the user named stands alone, unless asked."""
    group = guesses.one_hot_group(label, table) if asked.one_hot or asked.label is None else []
    if group and not any(column in inputs for column in group):
        return group
    if asked.one_hot:
        raise TableError(
            f"{quote(label.name)} is not part of a one-hot label. That is three or more 0/1 "
            "columns side by side, with one 1 in each row, and none of them an input."
        )
    return []


def merged(group: list[Column]) -> Column:
    """A one-hot label as one column, whose classes are the names of the group."""
    names = tuple(column.name for column in group)
    positions = np.sum([k * column.values for k, column in enumerate(group)], axis=0)
    return Column(", ".join(names), positions, names)


def _doubts(table: Table, label: Column, group: list[Column], asked: Choices) -> Iterator[Caveat]:
    if asked.label is None:
        inputs = [table.column(name) for name in asked.features or ()]
        for other in guesses.likely_labels(table, inputs)[1:]:
            if other not in group and not guesses.recodes(other, label):
                text = f"The label {quote(label.name)} is a guess. It could be {quote(other.name)}."
                yield Caveat("guess", text, Choices(other.name, encode_text=asked.encode_text))
                return


def _on_classes(
    label: Column, y: Ints, classes: tuple[str, ...], choices: Choices, asked: Choices
) -> Iterator[Caveat]:
    if choices.one_hot:
        names = listing(label.categories, 10)
        text = f"Each row has one 1 among {names}, so these are the classes."
        yield Caveat("classes", text, Choices(choices.label))
    if choices.threshold is not None:
        text = f"Positive means {quote(label.name)} is {classes[1]}: {y.sum():,} rows."
        guessed = asked.positive is None and asked.threshold is None
        yield (
            Caveat("guess", f"{text} This threshold is a guess.")
            if guessed
            else Caveat("classes", text)
        )
    if len(y) > 20 and (lone := [classes[i] for i in np.flatnonzero(np.bincount(y) == 1)]):
        text = f"A class with a single row may be a typing error: {listing(lone, 5)}."
        yield Caveat("classes", text)


def _on_left_out(table: Table, left_out: tuple[LeftOut, ...], choices: Choices) -> Iterator[Caveat]:
    """One sentence for each reason, unless the user left the column out."""
    columns: dict[str, list[str]] = {}
    for out in left_out:
        if out.reason != "unchosen":
            columns.setdefault(out.reason, []).append(out.column)
    for reason, names in columns.items():
        why = REASONS[reason].replace("It ", "Each ") if names[1:] else REASONS[reason]
        instead = None
        if reason == "one-hot":
            instead = Choices(choices.label, one_hot=True)
        elif reason not in ("constant", "empty") and all(
            len(table.column(name).categories) <= MAX_CATEGORIES for name in names
        ):
            instead = replace(choices, features=(*(choices.features or ()), *names))
        yield Caveat("left out", f"Left out {listing(names, 5)}. {why}", instead)


def positive_options(label: Column) -> dict[str, str]:
    """Each `Choices.positive` that fits a label, and its meaning. None for a measured number."""
    if not label.is_text and len(label.distinct) > guesses.FEW and guesses.is_score(label):
        return {}
    names = [label.spell(value) for value in label.distinct[:MAX_CATEGORIES]]
    if len(names) <= 2:
        return {name: name for name in names}
    cuts = {} if label.is_text else {f">={name}": f"{name} or more" for name in names[1:]}
    if guesses.is_score(label):
        return cuts | {f"={name}": f"Exactly {name}" for name in names}
    return {"": "Each class in turn"} | {name: name for name in names} | cuts


def _complete_rows(columns: list[Column]) -> Bools:
    complete = np.ones(len(columns[0].values), dtype=bool)
    for column in columns:
        if column.gaps.all():
            raise TableError(f"The column {quote(column.name)} has no values.")
        if (infinite := np.isinf(column.values)).any():
            raise TableError(
                f"The column {quote(column.name)} has an infinite value in data row "
                f"{infinite.argmax() + 1:,}. Correct it, or leave the column out."
            )
        complete &= ~column.gaps
    if complete.sum() < 2:
        gappy = listing([column.name for column in columns if column.gaps.any()], 5)
        raise TableError(f"Fewer than two rows have no missing value in {gappy}.")
    return complete


def _classify(
    label: Column, rows: Bools, choices: Choices
) -> tuple[Ints, tuple[str, ...], Choices]:
    """Each row's class, the names of the classes, and the choices that say how they were made."""
    values = label.values[rows]
    distinct = label.distinct if rows.all() else np.unique(values)
    if len(distinct) == 1:
        raise TableError(
            f"The label {quote(label.name)} has only one class, {quote(label.spell(distinct[0]))}"
            f"{'' if rows.all() else ', in the complete rows'}. Learning needs at least two."
        )
    positive, threshold = choices.positive, choices.threshold
    if positive is not None and threshold is not None:
        raise TableError("Give a positive class or a threshold, not both.")
    if positive is not None and not label.categories:
        positive, threshold = _numeric_positive(positive, label, distinct)
    elif threshold is None and guesses.is_score(label):
        threshold = guesses.guess_threshold(values)

    if threshold is not None:
        if label.categories:
            raise TableError(f"A threshold needs numbers, but {quote(label.name)} holds text.")
        if not distinct[0] < threshold <= distinct[-1]:
            raise TableError(
                f"That threshold leaves only one class: {quote(label.name)} runs from "
                f"{label.spell(distinct[0])} to {label.spell(distinct[-1])}."
            )
        level = label.spell(threshold)
        choices = replace(choices, positive=None, threshold=threshold)
        return (
            (values >= threshold).astype(np.int64),
            (f"below {level}", f"{level} or more"),
            choices,
        )

    names = tuple(label.spell(value) for value in distinct)
    if positive is None and len(names) > 2:
        if len(names) > MAX_CATEGORIES:
            raise TableError(
                f"The label {quote(label.name)} has {len(names):,} different values, and at most "
                f"{MAX_CATEGORIES} can be classes. Choose another label, or one positive class."
            )
        return np.searchsorted(distinct, values).astype(np.int64), names, choices
    at = 1 if positive is None else find(positive, names, "class")
    negative = names[1 - at] if len(names) == 2 else f"not {names[at]}"
    choices = replace(choices, positive=("=" if guesses.is_score(label) else "") + names[at])
    return (values == distinct[at]).astype(np.int64), (negative, names[at]), choices


def _numeric_positive(
    wanted: str, label: Column, distinct: Floats
) -> tuple[str | None, float | None]:
    """A positive class or a threshold. For a score, a bare 6 means 6 or more."""
    match = re.fullmatch(
        r"(>=|≥|>|=|)([+-]?\d*[.,]?\d+(?:e[+-]?\d+)?)(\+|ormore|)", "".join(wanted.lower().split())
    )
    if not match:
        raise TableError(
            f"{quote(label.name)} holds numbers from {label.spell(distinct[0])} to "
            f"{label.spell(distinct[-1])}, so {quote(wanted)} cannot be its positive class. "
            "Give a number, alone or after >=, > or =."
        )
    sign, number = match[1] or match[3], float(match[2].replace(",", "."))
    if sign == "=" or not (sign or guesses.is_score(label)):
        return label.spell(number), None
    if sign == ">":
        number = float(distinct[distinct > number].min(initial=np.inf))
    return None, number


def _inputs(columns: list[Column], rows: Bools) -> tuple[Floats, tuple[str, ...]]:
    """The matrix of inputs and their names. A text column gives a 0/1 input for each value."""
    keep = slice(None) if rows.all() else rows  # a slice copies nothing
    names: list[str] = []
    inputs: list[Floats | Bools] = []
    encoded = 0
    for column in columns:
        values = column.values[keep]
        if not column.is_text:
            names.append(column.name)
            inputs.append(values)
            continue
        codes = np.unique(values)
        codes = codes[1:] if len(codes) == 2 else codes  # one input tells two values apart
        encoded += len(codes)
        most = min(MAX_ENCODED_INPUTS, MAX_ENCODED_CELLS // len(values))
        if len(codes) > MAX_CATEGORIES or encoded > most:
            raise TableError(
                f"Encoding {quote(column.name)} adds {len(codes):,} inputs. That is too many: the "
                f"limit is {MAX_CATEGORIES} for a column, and {most:,} for this whole table."
            )
        names += [f"{column.name} = {column.spell(code)}" for code in codes]
        inputs += [values == code for code in codes]

    X = np.empty((len(inputs[0]), len(inputs)))
    step = max(256, 2**16 // len(inputs))  # so many rows stay in the processor's cache
    for start in range(0, len(X), step):
        block = slice(start, start + step)
        X[block] = np.array([values[block] for values in inputs]).T
    return X, tuple(names)

"""A question, and how an answer to it is checked."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any, Literal, TypeVar

from perceptron_lab.course.typed import readings
from perceptron_lab.data.dataset import Points
from perceptron_lab.explain.numbers import exact, number

T = TypeVar("T")
Values = Sequence[float]  # an answer: one number a blank, or the index of an option
Slip = tuple[Values, str]  # a typical wrong answer, and the reply that names it

LETTERS = "ABCDEFGH"  # the names of options
ROUNDED = 0.0051  # a share may be rounded to two decimals


class Dice:
    """Built on `random()` alone, the one stream that Python promises never to change."""

    def __init__(self, seed: str) -> None:
        self._next = random.Random(seed).random

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._next() * len(options))]

    def whole(self, low: int, high: int) -> int:
        return self.pick(range(low, high + 1))

    def signed(self, most: int) -> int:
        """A whole number other than 0."""
        return self.pick((-1, 1)) * self.whole(1, most)

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._next())


@dataclass(frozen=True)
class Reply:
    right: bool
    text: str
    values: Values = ()  # how the answer was read; empty if it could not be


@dataclass(frozen=True, eq=False)
class Question:
    """Its texts are paragraphs with **bold**, and no other Markdown, so that they also print."""

    prompt: str
    answer: Values
    slips: Sequence[Slip]
    hints: tuple[str, str]
    solution: str
    blanks: tuple[str, ...] = ()  # the names of the numbers to type
    options: tuple[str, ...] = ()  # or the sentences to choose from
    fault: Callable[[Values], str | None] | None = None  # where many answers are right
    shares: bool = False  # then 0.75, 75% and 75 are the same answer
    table: Sequence[Sequence[object]] = ()  # its first row is the heading
    code: str = ""
    points: Points | None = None  # to draw, with the answer among them as a...
    drawn_as: Literal["line", "point"] = "line"

    def check(self, typed: Sequence[str]) -> Reply:
        """`typed` holds the text of each blank, or the letter of an option."""
        names = self.blanks or ("your choice",)
        texts = [*typed, *[""] * len(names)][: len(names)]
        meanings = [self._meanings(text) for text in texts]
        for name, meaning in zip(names, meanings, strict=True):
            if not meaning:
                wanted = f"Type one number for {name}, such as 3, −0.5 or 1/2."
                return Reply(False, "Choose an answer first." if self.options else wanted)
        replies = [self._judge(values) for values in product(*meanings)]
        return next((reply for reply in replies if reply.right), replies[-1])

    def written(self, values: Values) -> list[str]:
        """An answer as one would type it."""
        if self.options:
            return [LETTERS[int(values[0])]]
        return [number(value, 3) if self.shares else exact(value) for value in values]

    def stated(self, typed: Sequence[str]) -> str:
        """A typed answer in one line, such as "z = 3; output = 1"."""
        if self.options:
            return "".join(f"{typed[0]}: {self.options[int(i)]}" for i in self._meanings(typed[0]))
        return "; ".join(f"{name} = {text}" for name, text in zip(self.blanks, typed, strict=False))

    @property
    def key(self) -> str:
        answer = self.stated(self.written(self.answer))
        return f"For example: {answer}" if self.fault else answer

    @property
    def is_telling(self) -> bool:
        """Whether every slip leads to an answer of its own, so that a reply can name it."""
        answers = [self.answer, *(values for values, _ in self.slips)]
        return not any(all(self._same(*pair, 4 * ROUNDED)) for pair in combinations(answers, 2))

    def _meanings(self, text: str) -> list[float]:
        if self.options:
            return [i for i in range(len(self.options)) if LETTERS[i] == text.strip().upper()]
        values = readings(text)
        return [value / 100 if self.shares and value > 1 else value for value in values]

    def _same(self, first: Values, second: Values, rounding: float = ROUNDED) -> list[bool]:
        within = rounding if self.shares else 1e-11
        return [math.isclose(a, b, abs_tol=within) for a, b in zip(first, second, strict=True)]

    def _judge(self, values: Values) -> Reply:
        fault = (self.fault or self._mismatch)(values)
        if fault is None:
            return Reply(True, "Right.", values)
        named = (reply for slip, reply in self.slips if all(self._same(values, slip)))
        return Reply(False, next(named, fault), values)

    def _mismatch(self, values: Values) -> str | None:
        same = self._same(values, self.answer)
        if all(same):
            return None
        if not any(same):
            return "Write your working down and try again, or look at a hint."
        wrong = [name for name, right in zip(self.blanks, same, strict=True) if not right]
        return f"Part of it is right. Look again at {' and '.join(wrong)}."


def choice(dice: Dice, prompt: str, right: str, wrong: dict[str, str], **rest: Any) -> Question:
    """A question with shuffled options. `wrong` gives each wrong one its reply."""
    options = tuple(dice.shuffled([right, *wrong]))
    slips = [((options.index(option),), reply) for option, reply in wrong.items()]
    return Question(prompt, (options.index(right),), slips, options=options, **rest)

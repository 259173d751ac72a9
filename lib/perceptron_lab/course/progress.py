"""What a learner has done, and its saved form. docs/lessons.md describes the format.

Progress only grows, so two copies can always be merged without loss, in either order.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from perceptron_lab.course.exercises import EXERCISES, question

FORMAT, VERSION = "perceptron-lab progress", 1
LONGEST = 200_000  # characters

Answer = tuple[int, tuple[str, ...]]  # how often it was given, and its latest texts
NO_ANSWER: Answer = (0, ())
V = TypeVar("V")

# The names of answers. One to an exercise is called "<homework or practice>/<seed>/<exercise>".
STUDENT = "student"  # the id. It is not in the link, so a shared link carries nobody's.
DRAFT = "draft/"  # before a name: what was typed since that answer was last checked


@dataclass(frozen=True)
class Progress:
    seed: int  # gives this learner numbers of their own
    restarts: int = 0  # so that an old tab cannot bring back what was wiped
    done: frozenset[str] = frozenset()
    rounds: Mapping[str, int] = field(default_factory=dict)  # times new numbers were asked for
    answers: Mapping[str, Answer] = field(default_factory=dict)

    def finished(self, name: str) -> "Progress":
        return replace(self, done=self.done | {name})

    def next_round(self, name: str) -> "Progress":
        return replace(self, rounds={**self.rounds, name: self.rounds.get(name, 0) + 1})

    def seed_for(self, name: str) -> str:
        return f"{self.seed} {self.rounds.get(name, 0)}"

    def answer(self, name: str) -> tuple[str, ...]:
        return self.answers.get(name, NO_ANSWER)[1]

    def answered(self, name: str, texts: Sequence[str]) -> "Progress":
        without_draft = self.drafted(name, ()) if self.answer(DRAFT + name) else self
        times, _ = self.answers.get(name, NO_ANSWER)
        return replace(self, answers={**without_draft.answers, name: (times + 1, tuple(texts))})

    def drafted(self, name: str, texts: Sequence[str]) -> "Progress":
        return self.answered(DRAFT + name, texts)

    def is_solved(self, name: str) -> bool:
        return is_right(name, self.answer(name))

    def best(self, name: str) -> tuple[str, ...]:
        """The answer to show and to hand in: a solution, or else what was typed last."""
        draft = self.answer(DRAFT + name)
        return draft if draft and not self.is_solved(name) else self.answer(name)

    @property
    def student(self) -> str:
        return "".join(self.answer(STUDENT))

    def signed(self, student: str) -> "Progress":
        return self if student == self.student else self.answered(STUDENT, [student])

    def restarted(self, seed: int) -> "Progress":
        return Progress(seed, self.restarts + 1)

    def merged(self, other: "Progress") -> "Progress":
        """All of both, with the other's seed; unless one of them has since started again."""
        if self.restarts != other.restarts:
            return max(self, other, key=lambda progress: progress.restarts)
        return replace(
            other,
            done=self.done | other.done,
            rounds=_joined(self.rounds, other.rounds, lambda name, count: count),
            answers=_joined(self.answers, other.answers, _worth),
        )

    @property
    def fits(self) -> bool:
        return len(self.written()) <= LONGEST

    def with_stored(self, text: str) -> "Progress":
        return _fitting(self.merged(read(text)))

    def with_file(self, text: str | bytes) -> "Progress":
        """A file only adds: even if it is older than a restart, and not over an id or a draft."""
        file = replace(read(text), restarts=self.restarts)
        both = self.merged(file)
        for name in both.answers:
            if name.startswith(DRAFT) and self.answer(name) not in ((), both.answer(name)):
                both = both.answered(name, self.answer(name))
        return _fitting(both.signed(self.student or file.student))

    def written(self) -> str:
        """Equal progress gives equal text, so that two tabs agree and stop writing."""
        content = {**vars(self), "done": sorted(self.done), "format": FORMAT, "version": VERSION}
        return json.dumps(content, sort_keys=True)


def read(text: str | bytes) -> Progress:
    """Saved progress, or a ValueError that says why it is not."""
    if len(text) > LONGEST:
        raise ValueError("it is too large to be saved progress")
    try:
        given = json.loads(text)
    except (ValueError, RecursionError):
        raise ValueError("it is damaged, or is not saved progress") from None
    if not isinstance(given, dict) or given.get("format") != FORMAT:
        raise ValueError("it is not progress saved by Perceptron Lab")
    if _is_count(given.get("version")) and given["version"] > VERSION:
        raise ValueError("it was saved by a newer version of Perceptron Lab")
    checks: dict[str, Callable[[Any], bool]] = {
        "version": lambda value: value == VERSION,
        "seed": _is_count,
        "restarts": _is_count,
        "done": _is_texts,
        "rounds": lambda value: isinstance(value, dict) and all(map(_is_count, value.values())),
        "answers": lambda value: isinstance(value, dict) and all(map(_is_answer, value.values())),
    }
    for key, check in checks.items():
        if not check(given.get(key)):
            raise ValueError(f"its “{key}” is missing or damaged")
    answers = {name: (times, tuple(texts)) for name, (times, texts) in given["answers"].items()}
    done = frozenset(given["done"])
    return Progress(given["seed"], given["restarts"], done, given["rounds"], answers)


def _fitting(progress: Progress) -> Progress:
    if not progress.fits:
        raise ValueError("together with the rest it is too large to keep")
    return progress


def is_right(name: str, texts: Sequence[str]) -> bool:
    """Whether the name is that of an answer to an exercise, and the texts solve it."""
    match name.split("/"):
        case ["homework" | "practice", seed, exercise] if texts and exercise in EXERCISES:
            return question(exercise, seed).check(texts).right
    return False


def _worth(name: str, answer: Answer) -> tuple[bool, Answer]:
    """A solution beats any wrong answer. Otherwise the one given more often is the later one."""
    return is_right(name, answer[1]), answer


def _joined(
    first: Mapping[str, V], second: Mapping[str, V], worth: Callable[[str, V], Any]
) -> dict[str, V]:
    joined = {**first, **second}
    for name, value in first.items():
        if value != joined[name] and worth(name, value) > worth(name, joined[name]):
            joined[name] = value
    return joined


def _is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value < 2**53


def is_text(value: Any) -> bool:
    # Half a surrogate pair is valid in JSON, but cannot be sent to a browser as text.
    return isinstance(value, str) and not any("\ud800" <= c <= "\udfff" for c in value)


def _is_texts(value: Any) -> bool:
    return isinstance(value, list) and all(map(is_text, value))


def _is_answer(value: Any) -> bool:
    return (
        isinstance(value, list) and len(value) == 2 and _is_count(value[0]) and _is_texts(value[1])
    )

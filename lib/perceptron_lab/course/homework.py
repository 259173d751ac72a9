"""Homework: the same exercises for everyone, with numbers that follow from each student's id."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from perceptron_lab.course.exercises import EXERCISES, question
from perceptron_lab.course.progress import Progress
from perceptron_lab.course.question import Question
from perceptron_lab.exports.sheets import Cell, to_csv

LONGEST_ID = 80
MOST_STUDENTS = 200
NOT_AN_EXAM = (
    "This is practice, not an exam: anyone can type any id, make the keys, or edit a download."
)


def plain(name: str) -> str:
    """What is left of a name once case, spaces and invisible characters are forgiven.

    >>> plain(" AB 12\\t") == plain("ab12")
    True
    """
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in folded if unicodedata.category(letter)[0] not in "ZC")


def students_in(text: str) -> list[str]:
    """The ids in a list, each student once.

    >>> students_in("s1, s2"), students_in("Ng, Zoë; Li, Wei"), students_in("Ng, Zoë\\nLi, Wei")
    (['s1', 's2'], ['Ng, Zoë', 'Li, Wei'], ['Ng, Zoë', 'Li, Wei'])
    """
    ids = [line.strip() for line in re.split(r"[\r\n]", text) if plain(line)]
    one_line = len(ids) == 1
    # One comma may be that of "Surname, Name", and on many lines any mark may be part of a name.
    for marks, fewest in (("[;\t；]", 2), ("[,，、]", 3)):
        ids = [part for each in ids for part in _parts(each, marks, fewest if one_line else None)]
    found: dict[str, str] = {}
    for each in ids:
        if len(each) > LONGEST_ID:
            raise ValueError(f"An id has at most {LONGEST_ID} characters. Put one on each line.")
        found.setdefault(plain(each), each)
    if len(found) > MOST_STUDENTS:
        raise ValueError(f"That is {len(found)} ids. Take at most {MOST_STUDENTS} at a time.")
    return list(found.values())


def _parts(text: str, marks: str, fewest: int | None) -> list[str]:
    """The text cut at the marks, if that gives enough parts, or if no part looks like a name."""
    parts = [part.strip() for part in re.split(marks, text) if plain(part)]
    numbered = all(re.search(r"\d", part) for part in parts)
    return parts if numbered or len(parts) == 1 or (fewest and len(parts) >= fewest) else [text]


@dataclass(frozen=True)
class Task:
    """One student's copy of one exercise."""

    exercise: str
    seed: str
    kind: Literal["homework", "practice"] = "homework"

    @property
    def name(self) -> str:
        """Its name in saved progress."""
        return f"{self.kind}/{self.seed}/{self.exercise}"

    @property
    def title(self) -> str:
        return EXERCISES[self.exercise].title

    @property
    def question(self) -> Question:
        return question(self.exercise, self.seed)


@dataclass(frozen=True)
class Assignment:
    title: str
    exercises: tuple[str, ...]

    def tasks(self, student: str) -> list[Task]:
        seed = hashlib.sha256(f"{plain(self.title)}\n{plain(student)}".encode()).hexdigest()[:16]
        return [Task(exercise, seed) for exercise in self.exercises]

    def answers(self, student: str, progress: Progress) -> bytes:
        """What a student hands in."""
        rows = []
        for start, task in self._rows(student):
            typed = progress.best(task.name)
            result = "right" if task.question.check(typed).right else "wrong"
            answer = [task.question.stated(typed), result] if any(typed) else ["", ""]
            rows.append([*start, *answer])
        return _sheet(("answer", "result"), rows)

    def keys(self, students: Sequence[str]) -> bytes:
        rows = [
            [*start, task.question.key, _unmarked(task.question.solution)]
            for student in students
            for start, task in self._rows(student)
        ]
        return _sheet(("key", "solution"), rows)

    def _rows(self, student: str) -> list[tuple[list[Cell], Task]]:
        """The columns that answers and keys share, so that the two can be laid side by side."""
        return [
            ([self.title, student, count, task.title, _unmarked(task.question.prompt)], task)
            for count, task in enumerate(self.tasks(student), 1)
        ]


def _sheet(last: tuple[str, str], rows: list[list[Cell]]) -> bytes:
    return to_csv([["assignment", "student", "number", "exercise", "question", *last], *rows])


def _unmarked(text: str) -> str:
    return " ".join(text.replace("**", "").split())

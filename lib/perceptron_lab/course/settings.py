"""The settings of the Lessons page and the teacher's page: a place, or an assignment."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Self

from perceptron_lab.course.course import course
from perceptron_lab.course.exercises import EXERCISES
from perceptron_lab.course.homework import Assignment
from perceptron_lab.course.lesson import MOST_SCREENS
from perceptron_lab.settings.base import Settings, to_link
from perceptron_lab.settings.kinds import Choice, Number, Several, Words


class _LessonTitles(Mapping[str, str]):
    """Looked up afresh, because a teacher can add a lesson while the app runs."""

    def __getitem__(self, name: str) -> str:
        lessons = course().lessons
        title = lessons[name].title
        return f"Lesson {list(lessons).index(name) + 1}: {title}"

    def __iter__(self) -> Iterator[str]:
        return iter(course().lessons)

    def __len__(self) -> int:
        return len(course().lessons)


Exercises = Annotated[
    tuple[str, ...],
    Several(
        "Exercises",
        "They are listed, and asked, in the order of the lessons.",
        {name: exercise.title for name, exercise in EXERCISES.items()},
    ),
]
Title = Annotated[
    str, Words("Assignment name", "Another name gives each student other numbers.", 60)
]
SECTIONS = {
    "map": "All lessons",
    "learn": "Lesson",
    "homework": "Homework",
    "teach": "For teachers",
}
TOPICS = {"homework": "Set homework", "share": "Share with a class", "plans": "Lesson plans"}


@dataclass(frozen=True)
class LessonSettings(Settings):
    part: Annotated[str, Choice("Section", "", SECTIONS)] = "learn"
    lesson: Annotated[str, Choice("Lesson", "", _LessonTitles())] = "sum"
    at: Annotated[int, Number("Part", "", 1, MOST_SCREENS, whole=True)] = 1
    tried: Annotated[str, Words("Experiment", "Its changed settings, as in a link.", 600)] = ""
    exercises: Exercises = ()
    title: Title = ""

    @property
    def section(self) -> str:
        """The `part` to show. An empty link is the map."""
        return self.part if to_link(self, MAP) else "map"

    def changed(self, **changes: Any) -> Self:
        if {"part", "lesson"} & changes.keys():
            changes = {"at": 1} | changes
        if "at" in changes:
            changes = {"tried": ""} | changes
        changes = {"part": self.section} | changes
        if changes["part"] == "learn" and not self.lesson:
            changes = {"lesson": LESSONS.lesson} | changes
        return super().changed(**changes)

    def assignment(self) -> Assignment:
        return Assignment(self.title, self.exercises)


@dataclass(frozen=True)
class TeachSettings(Settings):
    part: Annotated[str, Choice("Topic", "", TOPICS, inline=True)] = "homework"
    exercises: Exercises = ()
    title: Title = ""

    def assignment(self) -> Assignment:
        return Assignment(self.title, self.exercises)


LESSONS = LessonSettings()
# The page's defaults name no lesson. So a link to any lesson, even the first, is never empty.
MAP = LessonSettings(lesson="")
TEACH = TeachSettings()

"""Read a lesson file. docs/lessons.md describes the format."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from perceptron_lab.course.exercises import EXERCISES
from perceptron_lab.course.stage import Fact, settings_at, value_of
from perceptron_lab.settings.base import Settings, kinds_of

PLACEHOLDER = re.compile(r"\{([a-z_]+(?: [^{}]*)?)\}")
MOST_SCREENS = 40
SUMMARY_PARTS = 3  # a file has no summary, so the titles of its first parts serve as one
NOT_CONTROLS = {*kinds_of(Settings()), "part", "species", "drawing", "weights", "evidence"}

# Each key's type; [str] is a list of texts.
LESSON_KEYS: dict[str, Any] = {"title": str, "exercises": [str], "experiment": [dict]}
EXPERIMENT_KEYS: dict[str, Any] = dict.fromkeys(("title", "intro", "predict"), str) | {
    "choices": [str],
    "answer": int,
    "stage": str,
    "controls": [str],
    "try": str,
    "explain": str,
}
TYPE_NAMES = {str: "text in quotes", int: "a whole number", dict: "[[experiment]] sections"}


@dataclass(frozen=True)
class Experiment:
    """Predict, try, explain."""

    title: str
    intro: str
    predict: str
    choices: tuple[str, ...]
    answer: int  # an index of `choices`
    stage: Settings
    controls: tuple[str, ...]
    task: str
    explain: str

    def filled(self, text: str) -> str:
        """One of its texts, with the numbers from the runs put in."""
        return PLACEHOLDER.sub(lambda found: value_of(Fact.read(found[1], self.stage)), text)


@dataclass(frozen=True)
class Screen:
    """One stop in a lesson: an experiment, or else the exercise of that name."""

    name: str  # in saved progress
    title: str
    experiment: Experiment | None = None


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str  # one line on what it teaches
    screens: tuple[Screen, ...]


def read_lesson(name: str, text: str) -> Lesson:
    """The lesson, or a ValueError that says where its fault is."""
    with _within("not valid TOML"):
        given: dict[str, Any] = {"exercises": [], "experiment": [], **tomllib.loads(text)}
    _check_keys(given, LESSON_KEYS)
    screens = []
    for count, section in enumerate(given["experiment"], 1):
        with _within(f"experiment {count}"):
            experiment = _experiment({"controls": []} | section)
        screens.append(Screen(f"{name}/{count}", experiment.title, experiment))
    for exercise in given["exercises"]:
        if exercise not in EXERCISES:
            raise ValueError(f"exercises: there is no exercise called {exercise!r}")
        screens.append(Screen(exercise, EXERCISES[exercise].title))
    if not 1 <= len(screens) <= MOST_SCREENS:
        raise ValueError(f"a lesson needs from 1 to {MOST_SCREENS} experiments and exercises")
    summary = " · ".join(screen.title for screen in screens[:SUMMARY_PARTS])
    more = " · …" if len(screens) > SUMMARY_PARTS else ""
    return Lesson(given["title"], summary + more, tuple(screens))


def _experiment(given: Mapping[str, Any]) -> Experiment:
    _check_keys(given, EXPERIMENT_KEYS)
    choices = tuple(given["choices"])
    if len(set(choices)) != len(choices) or len(choices) < 2:
        raise ValueError("choices must hold two or more different texts")
    if not 1 <= given["answer"] <= len(choices):
        raise ValueError(f"answer must be the number of a choice, from 1 to {len(choices)}")
    with _within("stage"):
        stage = settings_at(given["stage"])
    offered = [name for name in kinds_of(stage) if name not in NOT_CONTROLS]
    for control in given["controls"]:
        if control not in offered:
            raise ValueError(f"controls: {control!r} is not one of {', '.join(offered)}")
    for key in ("intro", "predict", "try", "explain"):
        with _within(key):
            for placeholder in PLACEHOLDER.findall(given[key]):
                Fact.read(placeholder, stage)
    return Experiment(
        title=given["title"],
        intro=given["intro"],
        predict=given["predict"],
        choices=choices,
        answer=given["answer"] - 1,
        stage=stage,
        controls=tuple(dict.fromkeys(given["controls"])),
        task=given["try"],
        explain=given["explain"],
    )


def _check_keys(given: Mapping[str, Any], wanted: Mapping[str, Any]) -> None:
    for key in given:
        if key not in wanted:
            raise ValueError(f"unknown key {key!r}; the keys here are {', '.join(wanted)}")
    for key, kind in wanted.items():
        if key not in given:
            raise ValueError(f"{key} is missing")
        value = given[key]
        if isinstance(kind, list):
            if not isinstance(value, list) or any(type(item) is not kind[0] for item in value):
                raise ValueError(f"{key} must be a list of {TYPE_NAMES[kind[0]]}")
        elif type(value) is not kind:
            raise ValueError(f"{key} must be {TYPE_NAMES[kind]}")


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as fault:
        raise ValueError(f"{place}: {fault}") from None

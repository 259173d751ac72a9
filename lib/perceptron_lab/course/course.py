"""Find the lessons: the built-in ones, and those in a teacher's folder."""

import math
import os
import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

from perceptron_lab.course.lesson import Lesson, Screen, read_lesson

BUILT_IN = Path(__file__).with_name("path")
FOLDER_VARIABLE = "PERCEPTRON_LAB_LESSONS"
FILE_NAME = re.compile(r"(?:\d+-)?([a-z0-9-]{1,40})")
SUMMARIES = {  # of the built-in lessons
    "sum": "How a neuron turns a few numbers into a yes or a no.",
    "bias": "How one more number moves the place where the answer changes.",
    "gates": "Choose the weights yourself, and see the line that they draw.",
    "update": "How the neuron learns its weights from its own mistakes.",
    "convergence": "When training is sure to stop, and when it never will.",
    "rate": "What makes learning fast or slow, and what makes it fail.",
    "evaluation": "How to judge a neuron on points that it has never seen.",
    "xor": "A problem that one neuron cannot solve, and how three can.",
}

Place = tuple[str, int]  # a lesson's name, and a part of it counted from 1


@dataclass(frozen=True)
class Course:
    lessons: dict[str, Lesson]  # by their names in links, in order
    faults: tuple[str, ...]  # one for each file that was left out
    replacements: tuple[str, ...]  # one for each built-in lesson that a file replaces

    @cached_property
    def screens(self) -> dict[Place, Screen]:
        """Every part of every lesson, in order."""
        return {
            (name, at): screen
            for name, lesson in self.lessons.items()
            for at, screen in enumerate(lesson.screens, 1)
        }


def course() -> Course:
    """A teacher's file is read again when it changes, so no restart is needed."""
    files = Path(os.environ.get(FOLDER_VARIABLE, "lessons")).glob("*.toml")
    return _course(frozenset((path, path.stat().st_mtime_ns) for path in files if path.is_file()))


@lru_cache(maxsize=2)
def _course(own: frozenset[tuple[Path, int]]) -> Course:
    found: dict[str, tuple[Path, Lesson]] = {}
    faults, replacements = [], []
    for path in (*BUILT_IN.glob("*.toml"), *sorted(path for path, _ in own)):
        try:
            if not (named := FILE_NAME.fullmatch(path.stem.lower())):
                raise ValueError("its name must be up to 40 letters, digits and hyphens")
            name = named[1]
            lesson = read_lesson(name, path.read_text(encoding="utf-8-sig"))
        except UnicodeError:
            faults.append(f"{path.name}: it must be saved as UTF-8")
        except (ValueError, OSError) as fault:
            faults.append(f"{path.name}: {fault}")
        else:
            if path.parent == BUILT_IN:
                lesson = replace(lesson, summary=SUMMARIES[name])
            if name in found:
                earlier, hidden = found[name]
                why = f"both are called “{name}”. To have both, rename the file"
                if earlier.parent == BUILT_IN:
                    replacements.append(f"{path.name} replaces the lesson “{hidden.title}”: {why}.")
                else:
                    faults.append(f"{earlier.name}: {path.name} replaces it, since {why}")
            found[name] = path, lesson
    in_order = sorted(found, key=lambda name: _place(found[name][0]))
    return Course({name: found[name][1] for name in in_order}, tuple(faults), tuple(replacements))


def _place(path: Path) -> tuple[float, str]:
    """By number, so that 10 comes after 9. Files without a number come last."""
    number = re.match(r"\d+", path.stem)
    return int(number[0]) if number else math.inf, path.stem

"""What teachers and students made with version 0.1.0. The files in version-1/ are never edited."""

import json
from pathlib import Path

from perceptron_lab.course import progress
from perceptron_lab.course.course import FOLDER_VARIABLE, course
from perceptron_lab.course.homework import Assignment, students_in
from perceptron_lab.course.progress import Progress

FOLDER = Path(__file__).with_name("version-1")
HOMEWORK = list(map(json.loads, (FOLDER / "homework.jsonl").read_bytes().splitlines()))
PROGRESS = (FOLDER / "progress.json").read_bytes()


def test_a_teachers_lesson_file_opens_with_the_same_numbers(monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(FOLDER))
    screens = course().lessons["nand"].screens
    assert [each.name for each in screens] == ["nand/1", "nand/2", "nand/3", "build-gate", "update"]
    assert [each.experiment.filled(each.experiment.explain) for each in screens[:2]] == [
        "They end at −2, −1. At rate 2 they end at −4, −2.",
        "It made 48 updates in 7 epochs, and its accuracy is 100%.",
    ]


def test_every_exercise_keeps_its_numbers_and_its_key():
    for was in HOMEWORK:
        [task] = Assignment(was["title"], (was["exercise"],)).tasks(was["student"])
        asked = task.question
        assert (asked.prompt, asked.code, asked.key) == (was["prompt"], was["code"], was["key"])
        assert [list(map(str, row)) for row in asked.table] == was["table"]
        assert list(asked.options) == was["options"]
        assert asked.check(was["typed"]).right


def test_a_list_of_one_id_on_each_line_keeps_its_students():
    assert students_in("ab12\nNg, Zoë\ns3") == ["ab12", "Ng, Zoë", "s3"]


def test_saved_progress_gives_the_same_hand_in():
    assignment = Assignment("Week 1", tuple(dict.fromkeys(was["exercise"] for was in HOMEWORK)))
    for loaded in (Progress(0).with_file(PROGRESS), Progress(0).with_stored(PROGRESS.decode())):
        [student] = loaded.answer("student")
        assert assignment.answers(student, loaded) == (FOLDER / "answers.csv").read_bytes()


def test_every_saved_prediction_is_still_one_of_its_experiments_choices():
    """A prediction is stored as its text, so a choice that is reworded loses it."""
    saved = progress.read(PROGRESS)
    screens = {each.name: each for lesson in course().lessons.values() for each in lesson.screens}
    predictions = [name for name in saved.answers if name.count("/") == 1]
    assert len(predictions) == 14
    for name in predictions:
        assert saved.answer(name)[0] in screens[name].experiment.choices
        assert name in saved.done

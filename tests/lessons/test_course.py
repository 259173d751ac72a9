"""Lesson files, as a teacher writes them from docs/lessons.md."""

import re

import pytest

from perceptron_lab.course import progress
from perceptron_lab.course.course import FOLDER_VARIABLE, course
from perceptron_lab.course.exercises import EXERCISES
from perceptron_lab.course.stage import FACTS
from tests.apps import opened, words
from tests.serving import ROOT

GUIDE = (ROOT / "docs/lessons.md").read_text(encoding="utf-8")
BLOCKS = dict(re.findall(r"```(\w+)\n(.*?)```", GUIDE, re.DOTALL))


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    return tmp_path / "9-nand.toml"


def test_the_guides_lesson_appears_without_a_restart(file):
    assert "nand" not in course().lessons
    file.write_text(BLOCKS["toml"], encoding="utf-8-sig")
    assert list(course().lessons)[-2:] == ["xor", "nand"]
    app = opened("lessons", lesson="nand", step=0, controls="hidden")
    next(button for button in app.button if button.label.startswith("Explain")).click().run()
    assert "They end at −2, −1. At rate 2 they end at −4, −2." in words(app)
    file.unlink()
    assert not app.run().exception


def test_the_guide_lists_every_exercise_and_number_and_its_progress_loads():
    assert [name for name in (*EXERCISES, *FACTS) if f"`{name}`" not in GUIDE] == []
    assert progress.read(BLOCKS["json"]).done == {"sum/1", "sum"}


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ('"NAND"', "NAND", "not valid TOML: Invalid value (at line 1"),
        ('title = "NAND"', "", "title is missing"),
        ("predict =", "perdict =", "experiment 1: unknown key 'perdict'"),
        ('"update"', '"updat"', "no exercise called 'updat'"),
        ("answer = 2", "answer = 3", "from 1 to 2"),
        ("answer = 2", "answer = true", "answer must be a whole number"),
        ('["rate"]', '"rate"', "controls must be a list"),
        ('["rate"]', '["speed"]', "'speed' is not one of rate"),
        ("[[experiment]]", "[experiment]", "list of [[experiment]] sections"),
        ("rate=1", "rate=fast", re.search(r" {4}(9-nand.*)", GUIDE)[1]),
        ("/?dataset", "/digits?dataset", "the page must be one of"),
        ("{weights}", "{wieghts}", "explain: {wieghts} must start with one of"),
        ("rate=2}", "pace=2}", "pace (this page has no such setting)"),
        ("/?dataset=nand&rate=1", "/iris?species=all", "one neuron"),
    ],
)
def test_a_fault_is_named_and_spoils_no_other_lesson(file, right, wrong, fault):
    file.write_text(BLOCKS["toml"].replace(right, wrong), encoding="utf-8")
    [said] = course().faults
    assert said.startswith("9-nand.toml: ")
    assert fault in said
    assert len(course().lessons) == 8


def test_lessons_are_ordered_by_number_and_none_is_hidden_without_a_word(file):
    for name in ("9-nand", "10-nand", "11-more", "0-first", "last", "12-xor"):
        file.with_stem(name).write_text(BLOCKS["toml"], encoding="utf-8")
    names = list(course().lessons)
    assert names[:2] + names[-5:] == ["first", "sum", "evaluation", "nand", "more", "xor", "last"]
    said = words(opened("lessons")).replace("\\", "")
    assert "10-nand.toml: 9-nand.toml replaces it" in said.replace("\u2060", "")
    assert "12-xor.toml replaces the lesson" in said


def test_faults_reach_the_page(file):
    file.write_bytes(b"title = '\xe9'")
    assert "must be saved as UTF" in words(opened("lessons"))
    never = BLOCKS["toml"].replace("dataset=nand", "dataset=xor").replace("{weights}", "{learned}")
    file.with_name("never.toml").write_text(never, encoding="utf-8")
    assert "this run has no such number" in words(opened("lessons", lesson="never"))

import json
import random
from pathlib import Path

import pytest

from perceptron_lab.course.homework import Assignment
from perceptron_lab.course.progress import LONGEST, Progress, read

# Learners have files like this one. It must load for ever, so it is never edited.
VERSION_1 = Path(__file__).with_name("progress-version-1.json").read_bytes()


def test_version_1_always_loads():
    progress = read(VERSION_1)
    assert progress.done == {"sum/1", "sum", "output"}
    assert (progress.seed_for("sum"), progress.seed_for("output")) == ("123456 2", "123456 0")
    assert progress.answer("student") == ("Zoë 7",)
    assert read(progress.written()) == progress


def worked_on(progress, dice):
    for name in dice.choices("abcd", k=4):
        answered = progress.answered(name, [str(dice.random())])
        progress = dice.choice([progress.finished(name), progress.next_round(name), answered])
    return progress


def test_two_tabs_lose_nothing_and_come_to_the_same_text():
    dice = random.Random(0)
    for _ in range(200):
        start = worked_on(Progress(1), dice)
        first, second = worked_on(start, dice), worked_on(start, dice)
        both = first.merged(second)
        assert both.written() == second.merged(first).written() == both.merged(first).written()
        assert both.done == first.done | second.done
        assert both.answers.keys() == first.answers.keys() | second.answers.keys()
        assert all(both.rounds[name] >= count for name, count in first.rounds.items())


def test_the_later_answer_wins():
    old = Progress(1).answered("q", ["9"])
    assert old.answered("q", ["1"]).merged(old).answer("q") == ("1",)


def test_a_solution_survives_every_merge():
    [task] = Assignment("", ("sum",)).tasks("s1")
    right = tuple(task.question.written(task.question.answer))
    solved, wrong = Progress(1).answered(task.name, right), Progress(1)
    for text in ("997", "998", "999"):
        wrong = wrong.answered(task.name, [text]).drafted(task.name, ["1000"])
    for first, second in ((solved, wrong), (wrong, solved)):
        for merge in (first.with_file, first.with_stored):
            assert merge(second.written()).best(task.name) == right
    assert solved.merged(wrong) == wrong.merged(solved)


def test_a_draft_is_the_answer_until_another_is_checked_and_no_file_replaces_it():
    drafted = Progress(1).answered("q", ["1"]).drafted("q", ["2"])
    assert (drafted.best("q"), drafted.answered("q", ["3"]).best("q")) == (("2",), ("3",))
    file = drafted.drafted("q", ["4"]).written()
    assert (drafted.with_file(file).best("q"), Progress(2).with_file(file).best("q")) == (
        ("2",),
        ("4",),
    )


def test_a_file_gives_its_id_only_to_someone_who_has_none():
    file = Progress(1).signed("a").signed("b").signed("theirs").written()
    assert Progress(1).signed("mine").with_file(file).student == "mine"
    signed_out = Progress(1).signed("x").signed("").signed("y").signed("")
    assert signed_out.with_file(file).student == "theirs"


def test_an_old_tab_cannot_undo_a_restart_but_a_file_can():
    old = read(VERSION_1)
    fresh = old.restarted(5)
    assert old.merged(fresh) == fresh.merged(old) == fresh
    assert fresh.finished("mse").with_file(VERSION_1).done == old.done | {"mse"}


def test_a_merge_that_could_not_be_read_again_is_refused():
    first, second = (Progress(1).answered(name, ["x" * (LONGEST // 2)]) for name in "ab")
    for merge in (first.with_stored, first.with_file):
        with pytest.raises(ValueError, match="too large to keep"):
            merge(second.written())


def edited(**changes):
    return json.dumps(json.loads(VERSION_1) | changes)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (VERSION_1[:50], "damaged"),
        (b"\xff\xfe\xfd", "damaged"),
        ("[" * 100_000, "damaged"),
        ("[]", "not progress"),
        (" " * (LONGEST + 1), "too large"),
        (edited(version=2), "newer version"),
        (edited(seed="1"), "seed"),
        (edited(done=[1]), "done"),
        (edited(rounds={"sum": -1}), "rounds"),
        (edited(answers={"a": [1, "b"]}), "answers"),
        (edited(answers={"a": [1, ["\ud800"]]}), "answers"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_damage_is_named(text, fault):
    with pytest.raises(ValueError, match=fault):
        read(text)

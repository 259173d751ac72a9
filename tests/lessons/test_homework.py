import csv
import io
from html import escape

import pytest

from perceptron_lab.course.exercises import EXERCISES
from perceptron_lab.course.homework import Assignment, students_in
from perceptron_lab.course.progress import Progress
from perceptron_lab.course.worksheet import answer_key, worksheet

EVERYTHING = Assignment("Week 1", tuple(EXERCISES))


def rows(sheet):
    return list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"))))


def keys(assignment, student):
    return [task.question.key for task in assignment.tasks(student)]


def test_an_id_forgives_case_and_spaces_and_nothing_else():
    same = ["Zoë Ng", " zoëng ", "ZOE\u0308\u00a0NG", "\ufeffZoë\tNg"]
    assert len({str(keys(EVERYTHING, student)) for student in same}) == 1
    assert len({str(keys(EVERYTHING, f"s{number}")) for number in range(20)}) == 20
    assert keys(Assignment("Week 2", EVERYTHING.exercises), "s1") != keys(EVERYTHING, "s1")


def test_homework_that_is_out_keeps_its_numbers():
    assert keys(Assignment("Week 1", ("sum", "update", "separate")), "ab12") == [
        "z = 4",
        "w₁ = 1.8; w₂ = 2.2; b = 3.9",
        "For example: w₁ = −1; w₂ = 1; b = −0.5",
    ]


def test_the_teachers_keys_match_what_a_student_hands_in():
    first, second, *_ = EVERYTHING.tasks("ab 12")
    progress = Progress(0).answered(first.name, first.question.written(first.question.answer))
    handed_in = rows(EVERYTHING.answers("ab 12", progress.answered(second.name, ["999", "1"])))
    key = rows(EVERYTHING.keys(["other", "AB12"]))[len(EXERCISES) :]
    assert [row["question"] for row in handed_in] == [row["question"] for row in key]
    assert [row["result"] for row in handed_in[:3]] == ["right", "wrong", ""]
    assert handed_in[0]["answer"] == key[0]["key"]


def test_a_list_of_ids_is_tidied_and_bounded():
    assert students_in("Ng, Zoë\r\n\n ab12 \nAB 12") == ["Ng, Zoë", "ab12"]
    with pytest.raises(ValueError, match="at most 200"):
        students_in("\n".join(map(str, range(201))))
    with pytest.raises(ValueError, match="each line"):
        students_in("x" * 81)


@pytest.mark.parametrize(
    ("text", "students"),
    [
        *((text, "s1|s2|s3") for text in ("s1, s2, s3", "s1;s2;s3;", "s1\ts2\ts3", "s1,s2\ns3,")),
        ("s1, s2", "s1|s2"),
        ("ann, bob, cyd", "ann|bob|cyd"),
        ("ann; bob", "ann|bob"),
        ("Ng, Zoë", "Ng, Zoë"),
        ("Ng, Zoë; Li, Wei", "Ng, Zoë|Li, Wei"),
        ("Ng, Zoë, 7b\nLi;Wei\nOkafor\tAda", "Ng, Zoë, 7b|Li;Wei|Okafor\tAda"),
        (", ".join(map(str, range(100))), "|".join(map(str, range(100)))),
    ],
)
def test_ids_can_share_a_line_and_names_stay_whole(text, students):
    assert students_in(text) == students.split("|")


def test_ids_and_titles_stay_text():
    assignment, student = Assignment("<i>@x", ("sum",)), "=1+1<script>"
    for sheet in (assignment.keys([student]), assignment.answers(student, Progress(0))):
        assert rows(sheet)[0]["student"] == "'" + student
    for page in (worksheet(assignment, [student]), answer_key(assignment, [student])):
        assert "<script>" not in page
        assert "<i>" not in page
        assert escape(student) in page


def test_the_worksheet_asks_and_only_the_key_answers():
    sheet, key = worksheet(EVERYTHING, ["a", "b"]), answer_key(EVERYTHING, ["a", "b"])
    assert sheet.count("<article>") == key.count("<article>") == 2
    assert "<b>no bias</b>" in sheet
    for task in EVERYTHING.tasks("b"):
        asked = task.question
        assert all(
            escape(text) in sheet for text in (asked.prompt[:30], asked.code, *asked.options)
        )
        assert f"<b>{escape(asked.key)}</b>" in key
        assert escape(asked.solution.split("\n")[0]) not in sheet

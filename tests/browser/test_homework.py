"""A student's and a teacher's work is kept, on a slow network."""

import csv
import re

import pytest
from playwright.sync_api import expect

from perceptron_lab.course.homework import Assignment
from perceptron_lab.course.progress import Progress
from tests.browser.test_lessons import button, downloaded, stored
from tests.relay import relayed
from tests.serving import serving

pytestmark = pytest.mark.slow

HOMEWORK = "/lessons?part=homework&exercises=sum.output.why-bias"
SUM, OUTPUT, CHOICE = Assignment("", ("sum", "output", "why-bias")).tasks("s1")
OUTAGE = re.compile("ERR_|reaching server endpoint|server is not responding|WebSocket|disconnected")


def box(page, name="z"):
    return page.get_by_role("textbox", name=name, exact=True)


def solution(task):
    return task.question.written(task.question.answer)


def begin(page, student):
    box(page, "Your id").fill(student)
    button(page, "Begin").click()
    expect(page.get_by_text("Working as")).to_have_text(f"Working as {student}.")


def handed_in(page):
    with downloaded(page, "Download answers").open(encoding="utf-8-sig") as file:
        return [(row["student"], row["answer"]) for row in csv.DictReader(file)]


def test_answers_that_were_never_checked_are_kept_and_handed_in(visit, relay):
    visitor = visit(HOMEWORK, relay.url)
    page = visitor.page
    begin(page, "s1")
    box(page).fill("111")
    button(page, "Next question").click()
    box(page, "output").fill("2")  # the link has a 2 as well
    visitor.settled().open(page.url)
    expect(box(page, "output")).to_have_value("2")
    box(page).fill("333")
    assert handed_in(page)[:2] == [("s1", "z = 111"), ("s1", "z = 333; output = 2")]
    button(page, "Next question").click()
    page.get_by_text(CHOICE.question.options[1]).click()
    assert handed_in(page)[2][1].startswith("B: ")

    page.locator(".st-key-numbers button").first.click()
    expect(box(page)).to_have_value("111")
    box(page).fill("444")
    with relay.offline():
        expect(box(page)).to_be_disabled()
    page.wait_for_function("localStorage['perceptron-lab.progress'].includes('\"444\"')")
    visitor.problems[:] = [text for text in visitor.problems if not OUTAGE.search(text)]
    box(page).fill(*solution(SUM))
    page.keyboard.press("Enter")
    expect(page.locator(".st-key-reply")).to_have_text("Right.")


def test_a_file_or_another_tab_adds_to_the_work_and_keeps_the_id(visit, relay):
    visitor = visit(HOMEWORK, relay.url)
    page = visitor.page
    begin(page, "s1")
    box(page).fill(*solution(SUM))
    button(page, "Check").click()
    expect(button(page, "1 ✓")).to_be_visible()
    visitor.press("Next question").unfold("Your progress")

    file = Progress(7).signed("a").signed("s2").answered(OUTPUT.name, solution(OUTPUT))
    text = file.answered(SUM.name, ["998"]).answered(SUM.name, ["999"]).written().encode()
    upload = {"name": "old.json", "mimeType": "text/plain", "buffer": text}
    page.locator("input[type=file]").set_input_files(upload)
    expect(page.get_by_text("Your id is still s1.")).to_be_visible()
    expect(box(page)).to_have_value(solution(OUTPUT)[0])
    visitor.press("Check")
    expect(button(page, re.compile("[12] ✓"))).to_have_count(2)

    other = visitor.context.new_page()
    other.goto(relay.url + HOMEWORK)
    button(other, "Change id").click()
    begin(other, "s3")
    page.wait_for_function("localStorage['perceptron-lab.progress'].includes('\"s3\"')")
    assert handed_in(visitor.settled().page)[0] == ("s1", SUM.question.key)
    assert handed_in(visitor.open(page.url).page)[0] == ("s1", SUM.question.key)


def test_a_lesson_keeps_a_choice_and_takes_a_click_at_once(visit, relay):
    visitor = visit("/lessons?lesson=bias", relay.url)
    page, choices = visitor.page, visitor.page.get_by_test_id("stRadioOption")
    choices.nth(1).click()
    page.wait_for_function("localStorage['perceptron-lab.progress'].includes('draft/')")
    expect(visitor.open(page.url).page.get_by_role("radio").nth(1)).to_be_checked()

    visitor.open("/lessons").press("Start")
    guess = choices.nth(0).inner_text()
    choices.nth(0).click()
    button(page, "Try it").click()
    button(page, "Explain what happened").click()
    button(page, "Next").click()
    box(page).fill("444")
    button(page, "Skip for now").click()
    expect(box(page, "output")).to_be_visible()
    expect(box(visitor.settled().open("/lessons?at=2").page)).to_have_value("444")
    assert guess in stored(page)


def test_typing_outlasts_a_dropped_session_and_a_teachers_a_reload(visit):
    forgetful = serving(STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="0")
    with forgetful as server, relayed(server.url) as relay:
        student = visit(HOMEWORK, relay.url)
        begin(student.page, "s1")
        teacher = visit("/teach?exercises=sum", relay.url)
        ids = box(teacher.page, "Student ids, one on each line")
        box(teacher.page, "Assignment name").fill("Week 1")
        ids.fill("s1, s2, s3")
        box(student.page).fill("555")
        with relay.offline():
            expect(box(student.page)).to_be_disabled()
        for visitor in (student, teacher):
            visitor.page.locator("[data-test-connection-state=CONNECTED]").wait_for()
            visitor.settled()
        expect(box(student.page)).to_have_value("555")
        assert handed_in(student.page)[0] == ("s1", "z = 555")

        assert '"s3"' in downloaded(teacher.page, "Keys").read_text(encoding="utf-8")
        teacher.open(teacher.page.url)
        expect(teacher.page.get_by_text("for 3 students: “s1”, “s2”, “s3”.")).to_be_visible()
        assert teacher.link == {"exercises": "sum", "title": "Week 1"}
        for visitor in (student, teacher):
            visitor.page.close()
            visitor.problems[:] = [text for text in visitor.problems if not OUTAGE.search(text)]

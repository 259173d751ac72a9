"""The lessons in Chromium: the whole path, progress that lasts, and homework."""

import csv
import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from perceptron_lab.course import progress
from perceptron_lab.course.course import course
from perceptron_lab.course.exercises import question
from tests.browser.driver import PHONE
from tests.serving import ROOT, free_port, serving

pytestmark = pytest.mark.slow

KEY = "perceptron-lab.progress"
VERSION_1 = ROOT / "tests/lessons/progress-version-1.json"


def stored(page, key=KEY):
    return page.evaluate("key => localStorage.getItem(key)", key)


def wait_until_saved(page, *names):
    page.wait_for_function(
        "([key, names]) => names.every((n) => JSON.parse(localStorage[key]).done.includes(n))",
        arg=[KEY, names],
    )


def button(page, name):
    return page.get_by_role("button", name=name)


def fill_in(page, answers):
    for name, text in answers:
        page.get_by_role("textbox", name=name, exact=True).fill(text)
    button(page, "Check").click()


def solve(page, name):
    asked = question(name, progress.read(stored(page)).seed_for(name))
    if asked.options:
        page.get_by_test_id("stRadio").get_by_text(asked.options[asked.answer[0]]).click()
    fill_in(page, zip(asked.blanks, asked.written(asked.answer), strict=False))
    expect(page.locator(".st-key-reply")).to_contain_text("Right.")


def shown_link(page):
    return page.locator("code", has_text="http").inner_text()


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return Path(download.value.path())


def test_the_whole_path(visit):
    visitor = visit("/lessons").press("Start")
    page = visitor.page
    screens = [screen for lesson in course().lessons.values() for screen in lesson.screens]
    for screen in screens:
        expect(page.locator("h3").first).to_contain_text(screen.title)
        visitor.settled()
        if experiment := screen.experiment:
            page.get_by_text(experiment.choices[experiment.answer], exact=True).click()
            visitor.press("Try it")
            expect(page.locator(".st-key-experiment .main-svg").first).to_be_visible()
            button(page, "Explain what happened").click()
            expect(page.get_by_text("You predicted it.")).to_be_visible()
        else:
            solve(page, screen.name)
        if screen is not screens[-1]:
            button(page, re.compile("^Next")).click()
    expect(page.get_by_text("You have finished every part.")).to_be_visible()
    wait_until_saved(page, *(screen.name for screen in screens))


def test_the_map_shows_saved_progress_and_a_reload_stays_in_place(visit):
    visitor = visit("/lessons")
    page = visitor.page
    expect(button(page, "1. The weighted sum")).to_contain_text("0 of 4 parts done")
    visitor.press("Start").open(page.url)
    expect(page.locator("h3").first).to_contain_text("Shall we go for a walk?")
    visitor.press("All lessons").open(page.url)
    expect(button(page, "Start")).to_be_visible()

    page.evaluate(
        "([key, text]) => (localStorage[key] = text)", [KEY, VERSION_1.read_text("utf-8")]
    )
    visitor.open("/lessons")
    expect(button(page, "1. The weighted sum")).to_contain_text("3 of 4 parts done")
    assert visitor.link == {}
    assert visitor.press("Continue").link == {"lesson": "sum", "at": "4"}


def test_a_slip_two_hints_and_a_solution_on_a_phone(visit):
    visitor = visit("/lessons?at=2", **PHONE)
    page, reply = visitor.page, visitor.page.locator(".st-key-reply")
    prompt = page.get_by_text("What is the weighted sum z?")
    first = prompt.inner_text()
    w1, w2, x1, x2 = map(int, re.findall(r"\d+", first, re.ASCII))  # without w₂'s minus sign
    fill_in(page, [("z", str(w1 * x1 + w2 * x2))])
    expect(reply).to_contain_text("lost the minus sign")
    visitor.press("Show hint 1").press("Show hint 2").press("Show worked solution")
    expect(page.locator(".st-key-hints")).to_contain_text(f"z = w₁x₁ + w₂x₂ = {w1} × {x1}")
    fill_in(page, [("z", f"{w1 * x1 - w2 * x2},0".replace("-", "−"))])
    expect(reply).to_contain_text("Right.")
    visitor.unfold("Words on this screen")
    expect(page.locator("dl.words")).to_contain_text("How much an input counts.")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]

    wait_until_saved(page, "sum")
    visitor.open(page.url)
    expect(button(page, "2 ✓")).to_be_visible()
    expect(prompt).to_have_text(first)
    visitor.press("Practise with new numbers")
    assert progress.read(stored(page)).rounds == {"sum": 1}


def test_a_shared_experiment_opens_on_the_same_run_and_step(visit):
    teacher = visit("/lessons?lesson=update&at=2&step=1").slide("Learning rate", 2)
    teacher.press("Forward one point").press("Share a link")
    student = visit(shown_link(teacher.page))
    assert "rate=0.5" in student.link["tried"]
    assert (student.run, student.step) == (teacher.run, 2)


def test_an_open_tab_keeps_its_progress_when_the_server_is_replaced(visit):
    port = free_port()
    with serving(port=port) as first:
        visitor = visit("/lessons?at=2", first.url)
        solve(visitor.page, "sum")
        wait_until_saved(visitor.page, "sum")
    with serving(port=port):
        page = visitor.page
        page.locator("[data-test-connection-state=CONNECTED]").wait_for()
        visitor.settled()
        expect(page.get_by_text("Right.")).to_be_visible()
        visitor.press("Next")
        solve(page, "output")
        expect(button(page, "2 ✓")).to_be_visible()
        wait_until_saved(page, "sum", "output")
        page.close()
    outage = re.compile("ERR_|reaching server endpoint|server is not responding")
    visitor.problems[:] = [text for text in visitor.problems if not outage.search(text)]


def test_two_tabs_keep_each_others_progress(visit):
    visitor = visit("/lessons?at=2")
    first, second = visitor.page, visitor.context.new_page()
    second.goto(visitor.url + "/lessons?at=3")
    button(second, "Check").wait_for()
    solve(first, "sum")
    solve(second, "output")
    for page in (first, second):
        expect(button(page, re.compile("[23] ✓"))).to_have_count(2)
    wait_until_saved(first, "sum", "output")


def test_progress_goes_to_a_file_and_back_and_can_be_wiped(visit):
    visitor = visit("/lessons?lesson=bias&at=2").unfold("Your progress")
    page, upload = visitor.page, visitor.page.locator("input[type=file]")
    solve(page, "biased-sum")
    upload.set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": b"{"})
    expect(page.get_by_text("That file was not loaded")).to_be_visible()
    visitor.settled()
    upload.set_input_files(VERSION_1)
    wait_until_saved(page, "sum/1", "biased-sum")
    visitor.settled()
    saved = json.loads(downloaded(page, "Save to a file").read_bytes())
    assert saved["done"] == ["biased-sum", "output", "sum", "sum/1"]
    visitor.flip("Delete my progress and homework answers").press("Start again")
    assert progress.read(stored(page)).done == set()


def test_damaged_progress_gets_a_message_and_is_not_destroyed(visit):
    visitor, damaged = visit("/lessons?at=2"), VERSION_1.read_text(encoding="utf-8")[:90]
    page = visitor.page
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, damaged])
    visitor.open(page.url)
    expect(page.get_by_text("cannot be read")).to_be_visible()
    visitor.press("Practise with new numbers")
    assert stored(page) == damaged
    visitor.press("Set it aside")
    assert progress.read(stored(page)).rounds == {"sum": 1}
    assert stored(page, KEY + ".damaged") == damaged


def test_a_browser_that_refuses_to_store_still_gets_its_lessons(visit):
    visitor = visit("/neuron")
    visitor.page.add_init_script(
        """const set = Storage.prototype.setItem;
        Storage.prototype.setItem = function (key, text) {
            if (key.startsWith("perceptron")) throw new Error("full");
            set.call(this, key, text);
        };"""
    )
    visitor.open("/lessons?at=2").press("Show hint 1")
    expect(visitor.page.get_by_text("will not store your progress")).to_be_visible()


def test_homework_from_the_teachers_link_to_the_students_file(visit):
    teacher = visit("/lessons?part=teach&title=Week+1").press("Add the bias").press("Build a gate")
    teacher.page.get_by_role("textbox", name="Student ids").fill("other\n*ZOË* <b>7")
    teacher.page.keyboard.press("Control+Enter")
    with downloaded(teacher.page, "Keys (CSV)").open(encoding="utf-8-sig") as file:
        key = list(csv.DictReader(file))[2]
    assert key["question"] in downloaded(teacher.page, re.compile("Worksheet$")).read_text("utf-8")

    student = visit(shown_link(teacher.page))
    page = student.page
    page.get_by_role("textbox", name="Your id").fill("*zoë*<b> 7")
    student.press("Begin")
    expect(page.get_by_text("Working as")).to_have_text("Working as *zoë*<b> 7.")
    fill_in(page, (part.split(" = ") for part in key["key"].split("; ")))
    expect(button(page, "1 ✓")).to_be_visible()
    student.settled().open(page.url)
    expect(page.locator(".st-key-reply")).to_have_text("Right.")
    with downloaded(page, "Download answers").open(encoding="utf-8-sig") as file:
        handed_in = [(row["answer"], row["result"]) for row in csv.DictReader(file)]
    assert handed_in == [(key["key"], "right"), ("", "")]

"""The page without a browser, and the links in the teaching plans."""

import re
from itertools import pairwise
from urllib.parse import parse_qsl, urlsplit

import pytest

from perceptron_lab.course.course import FOLDER_VARIABLE, course
from perceptron_lab.course.progress import Progress
from perceptron_lab.course.settings import MAP
from perceptron_lab.settings.base import kinds_of, to_link
from tests.apps import checked, controls, messages, opened, set_to, words
from tests.serving import ROOT

PLANS = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
LINKS = sorted(set(re.findall(r"\[([^]]+)\]\((http://localhost:8501[^)]*)\)", PLANS)))
EXPERIMENTS = [
    (name, at, screen.experiment)
    for name, lesson in course().lessons.items()
    for at, screen in enumerate(lesson.screens, 1)
    if screen.experiment
]


def usable(app):
    return {label for label, control in controls(app).items() if not control["locked"]}


@pytest.mark.parametrize(("text", "link"), LINKS)
def test_a_link_in_the_plans_opens_what_it_says(text, link):
    parts = urlsplit(link)
    query = dict(parse_qsl(parts.query))
    app = opened(parts.path.strip("/") or "playground", **query)
    assert not app.warning
    shown = [*(part.value for part in app.subheader), *(c["value"] for c in controls(app).values())]
    assert text in "\n".join([words(app), *shown])
    if "free" in query:
        assert usable(app) == {"Epochs"}
    if "exercises" in query:
        assert f"part=homework&exercises={query['exercises']}&" in next(
            m["link"] for m in messages(app).values() if "link" in m
        )


def test_the_plans_fill_their_time():
    plans = re.findall(r"## (\d+) minutes(.*?)Homework", PLANS, re.DOTALL)
    assert [length for length, _ in plans] == ["45", "90"]
    for length, plan in plans:
        slots = re.findall(r"\| (\d+)–(\d+) \|", plan)
        assert all(a[1] == b[0] for a, b in pairwise([("", "0"), *slots, (length, "")]))


@pytest.mark.parametrize(("lesson", "at", "experiment"), EXPERIMENTS)
def test_an_experiment_has_just_its_controls_and_only_after_the_prediction(lesson, at, experiment):
    app = opened("lessons", lesson=lesson, at=at)
    assert usable(app) == {"Lesson"}
    app.radio[0].set_value(experiment.choices[0]).run()
    checked(next(button for button in app.button if button.label == "Try it").click().run())
    wanted = {kinds_of(experiment.stage)[name].label for name in experiment.controls}
    assert usable(app) - {"Lesson", "Evidence"} == wanted
    assert experiment.filled(experiment.explain).strip() not in words(app)


@pytest.mark.parametrize(
    "link",
    [
        {"lesson": "nope"},
        {"at": 9},
        {"lesson": "rate", "tried": "rate=fast"},
        {"part": "homework", "exercises": "sum.nope"},
    ],
)
def test_a_bad_link_says_what_was_ignored(link):
    assert "ignored" in checked(opened("lessons", **link).run()).warning[0].value


def test_a_link_cannot_change_what_the_experiment_has_no_control_for():
    app = opened("lessons", lesson="rate", tried="rate=2&dataset=xor")
    assert "Learned in epoch 7." in words(app)


def test_a_locked_link_keeps_to_its_lesson():
    app = opened("lessons", lesson="bias", at=4, controls="locked")
    assert usable(app) == set()
    assert not [b for b in app.button if b.label.startswith(("Skip", "Next", "All lessons"))]


def with_progress(progress, **link):
    app = opened("lessons", **link)
    app.session_state["notebook"].hear({"text": progress.written()})
    return checked(app.run())


def buttons(app):
    return {button.label: button for button in app.button if not button.disabled}


def card(app, count):
    return app.button(key=f"card.{count}")


def said(button):
    return button.label.replace("\\", "").replace("\u2060", "")


def test_the_map_counts_what_is_done_and_leads_to_the_first_unfinished_part():
    fresh = with_progress(Progress(1))
    assert buttons(fresh)["Start"].click().run().query_params == {"lesson": "sum"}

    done = "sum/1 sum output negative-weight bias/1 set-bias gates/1"
    app = with_progress(Progress(1, done=frozenset(done.split())))
    assert not app.query_params
    assert [said(card(app, count)).split("*")[-2] for count in (1, 2, 8)] == [
        "✓ 4 of 4 parts done",
        "2 of 4 parts done",
        "0 of 5 parts done",
    ]
    assert buttons(app)["Continue"].click().run().query_params == {"lesson": "bias", "at": "2"}
    for count, goal in ((3, {"lesson": "gates", "at": "2"}), (1, {"lesson": "sum"})):
        buttons(app)["All lessons"].click().run()
        assert card(app, count).click().run().query_params == goal


def test_the_map_of_a_finished_course_says_so():
    done = frozenset(screen.name for screen in course().screens.values())
    app = with_progress(Progress(1, done=done))
    assert "You have finished every part." in words(app)
    assert not buttons(app).keys() & {"Start", "Continue"}


def test_a_teachers_lesson_is_on_the_map(monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(ROOT / "tests/lessons/version-1"))
    nand = card(opened("lessons"), 9)
    assert course().screens["nand", 1].title in said(nand)
    assert nand.click().run().query_params == {"lesson": "nand"}


@pytest.mark.parametrize(
    "query", ["lesson=sum", "at=1", "part=learn", "large=on", "large=off", "at=0", "from=mail"]
)
def test_any_query_without_a_place_opens_the_first_part_and_a_reload_does_too(query):
    link = dict(parse_qsl(query))
    for _ in ("open", "reload"):
        app = opened("lessons", **link)
        assert app.subheader[0].value.endswith("Shall we go for a walk?")
        link = app.query_params


def test_a_shared_map_is_still_the_map():
    app = opened("lessons", **to_link(MAP.changed(large=True), MAP))
    assert "Start" in buttons(app)


def test_the_teachers_page_and_its_earlier_address_give_the_same_link():
    homework = {"exercises": "sum.output", "title": "Week 1"}
    for app in (opened("teach", **homework), opened("lessons", part="teach", **homework)):
        link = next(m["link"] for m in messages(app).values() if "link" in m)
        assert link.endswith("/lessons?part=homework&exercises=sum.output&title=Week+1")


def test_the_examples_on_the_teachers_page_open():
    examples = re.findall(r"\]\((?:\./)?(\w*)\?(.*?)\)", words(opened("teach", part="share")))
    assert len(examples) == 4
    for page, query in examples:
        assert not opened(page or "playground", **dict(parse_qsl(query))).warning


def test_the_teachers_page_outlines_the_plans_of_the_docs():
    def links(text):
        found = re.findall(r"\]\((?:http://localhost:8501/)?(lessons|teach)\?(.*?)\)", text)
        return [(page, {"at": "1", **dict(parse_qsl(query))}) for page, query in found]

    in_docs = links(PLANS[: PLANS.index("## What learners tend")])
    assert links(words(opened("teach", part="plans"))) == in_docs


def test_homework_and_lessons_lead_to_each_other():
    app = with_progress(Progress(1).signed("s1"), part="homework", exercises="sum", title="Week 1")
    assert "Start" in buttons(buttons(app)["Back to the lessons"].click().run())
    assert "Check" in buttons(buttons(app)["Open the homework"].click().run())
    assert app.subheader[0].value == "Week 1"


@pytest.mark.parametrize("mode", ["locked", "hidden"])
@pytest.mark.parametrize(
    ("part", "always", "opened_by"),
    [
        ("learn", "Try it", {"part": "Open the homework", "lesson": "All lessons"}),
        ("homework", "Check", {"part": "Back to the lessons"}),
        ("teach", "Student ids, one on each line", {"part": "Back to the lessons"}),
        ("teach", "Student ids, one on each line", {"title": "Assignment name"}),
        ("teach", "Student ids, one on each line", {"exercises": "Exercises"}),
    ],
)
def test_a_link_opens_just_the_controls_that_it_frees(mode, part, always, opened_by):
    for free in ("", *opened_by):
        link = {"part": part, "exercises": "sum", "controls": mode, "free": free}
        app = with_progress(Progress(1).signed("s1"), **link)
        widgets = (*app.button, *app.selectbox, *app.text_input, *app.text_area)
        open_ = usable(app) | {widget.label for widget in widgets if not widget.disabled}
        assert always in open_
        assert open_ & set(opened_by.values()) == {opened_by.get(free)} - {None}


def test_an_experiment_that_was_opened_by_a_link_stays_when_its_slider_goes_back():
    app = opened("lessons", lesson="update", at=2, tried="rate=1")
    assert "Learning rate" in controls(set_to(app, "Learning rate", 0.1))

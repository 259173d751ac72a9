"""Homework: the student's side and the teacher's."""

from functools import partial

import streamlit as st

from perceptron_lab.course import homework
from perceptron_lab.course.settings import LESSONS, LessonSettings, TeachSettings
from perceptron_lab.course.worksheet import answer_key, worksheet
from perceptron_lab.explain.numbers import counted
from perceptron_lab.settings.base import to_link
from perceptron_lab.ui.exports import download
from perceptron_lab.ui.lessons.layout import back_to_lessons, glossary, numbers, place_within, prose
from perceptron_lab.ui.lessons.notebook import Notebook, show_files
from perceptron_lab.ui.lessons.question import ask
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.share import show_link
from perceptron_lab.ui.text import as_text


def do(panel: Panel[LessonSettings], book: Notebook) -> None:
    assignment = panel.settings.assignment()
    with prose("homework"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.subheader(as_text(assignment.title or "Homework"), anchor=False)
            back_to_lessons(panel)
        if not assignment.exercises:
            st.warning("This link names no exercises. Ask your teacher for the whole link.")
        elif not book.is_loaded:
            st.caption("Loading your progress…")
        else:
            with st.container(key="prose-work"):
                summary = _work(panel, book) if homework.plain(book.student) else _sign_in(book)
            show_files(book, summary)


def _work(panel: Panel[LessonSettings], book: Notebook) -> str:
    """The open question. Returns how far the student has come."""
    assignment = panel.settings.assignment()
    tasks = assignment.tasks(book.student)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"Working as **{as_text(book.student)}**.", width="content")
        st.button("Change id", on_click=book.sign, args=("",))
    at = place_within(panel, len(tasks))
    task, done = tasks[at - 1], [book.progress.is_solved(each.name) for each in tasks]
    numbers(panel, at, done)
    st.markdown(f"**Question {at} of {len(tasks)}: {task.title}**")
    with st.container(key="prose-question"):
        ask(task, book)
    if at < len(tasks):
        st.button(
            "Next question",
            key="next question",
            type="primary" if done[at - 1] else "secondary",
            on_click=lambda: panel.change(at=at + 1),
        )
    download(
        "Download answers",
        "answers.csv",
        lambda: assignment.answers(book.student, book.progress),
        "For each question it holds your right answer, or else what you typed last. "
        "Nothing reaches your teacher until you hand this file in.",
    )
    glossary(task.question.prompt, *task.question.options, *task.question.hints)
    return f"You have solved {sum(done)} of {len(tasks)} questions."


def _sign_in(book: Notebook) -> str:
    def submit() -> None:
        book.sign(str(st.session_state["student id"]))

    st.markdown(
        "Type the id that your teacher has for you. It gives you numbers of your own. "
        "Capitals and spaces do not matter. "
        "This is practice, not an exam: check as often as you like."
    )
    with st.form("sign in", border=False):
        st.text_input("Your id", key="student id", max_chars=homework.LONGEST_ID, width=320)
        st.form_submit_button("Begin", type="primary", on_click=submit)
    return "Your work is kept under your id."


def prepare(panel: Panel[TeachSettings] | Panel[LessonSettings]) -> None:
    assignment = panel.settings.assignment()
    choose, hand_out = st.columns(2, gap="large")
    with choose:
        st.subheader("1. Choose the exercises", anchor=False)
        panel.show("exercises", "title")
        if panel.settings.controls == "hidden":
            titles = ", ".join(task.title for task in assignment.tasks("")) or "no exercises"
            st.markdown(as_text(f"{assignment.title or 'Homework'}: {titles}"))
        st.caption(
            f"{homework.NOT_AN_EXAM} Students get hints and are told if they are right, but see "
            "no worked solutions. To make the same keys later, bookmark this page."
        )
    with hand_out:
        st.subheader("2. Give students this link", anchor=False)
        if not assignment.exercises:
            st.markdown("Choose an exercise, and its link, keys and worksheet appear here.")
            return
        link = LESSONS.changed(part="homework", **vars(assignment))
        show_link("lessons", to_link(link, LESSONS), "homework link")
    with choose:
        st.subheader("3. Get the keys, or print it", anchor=False)
        _papers(assignment)


def _papers(assignment: homework.Assignment) -> None:
    most = homework.MOST_STUDENTS * (homework.LONGEST_ID + 1)
    text = st.text_area("Student ids, one on each line", max_chars=most, key="student ids")
    try:
        students, refusal = homework.students_in(text[:most]), ""
    except ValueError as fault:
        students, refusal = [], str(fault)
    for title, name, write, note in (
        (
            "Keys (CSV)",
            "keys.csv",
            homework.Assignment.keys,
            "It holds the answers, for a spreadsheet.",
        ),
        ("Worksheet", "worksheet.html", worksheet, "Open it in a browser and print it."),
        (
            "Worksheet key",
            "worksheet-key.html",
            answer_key,
            "It has the worked solutions. Open it and print it.",
        ),
    ):
        file = None if refusal else partial(write, assignment, students or [""])
        download(title, name, file, note)
    # Below the buttons, so that it does not move them while one is being pressed.
    if refusal:
        st.warning(refusal)
    elif students:
        listed = ", ".join(f"“{student}”" for student in students)
        st.markdown(f"The files are for {counted(len(students), 'student')}: {as_text(listed)}.")
    else:
        st.markdown("With no ids, the files hold one sheet for everyone, to do on paper.")

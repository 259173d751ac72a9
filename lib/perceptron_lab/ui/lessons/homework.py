"""Homework: the student's side and the teacher's."""

from functools import partial

import streamlit as st

from perceptron_lab.lessons import homework
from perceptron_lab.lessons.worksheet import answer_key, worksheet
from perceptron_lab.settings.base import to_link
from perceptron_lab.settings.lessons import LESSONS, LessonSettings
from perceptron_lab.ui.exports import download
from perceptron_lab.ui.lessons.layout import glossary, numbers, place_within, prose
from perceptron_lab.ui.lessons.notebook import Notebook, show_files
from perceptron_lab.ui.lessons.question import ask
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.share import show_link
from perceptron_lab.ui.text import as_text

STUDENT = "student"  # in progress, not in the link, so that a shared link carries nobody's id


def do(panel: Panel[LessonSettings], book: Notebook) -> None:
    assignment = panel.settings.assignment()
    student = "".join(book.progress.answer(STUDENT))[: homework.LONGEST_ID]
    with prose("homework"):
        st.subheader(as_text(assignment.title or "Homework"), anchor=False)
        if not assignment.exercises:
            st.warning("This link names no exercises. Ask your teacher for the whole link.")
            return
        if not homework.plain(student):
            _sign_in(book)
            return
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"Working as **{as_text(student)}**.", width="content")
            st.button("Change id", on_click=lambda: book.keep(book.progress.answered(STUDENT, [])))

        tasks, progress = assignment.tasks(student), book.progress
        at = place_within(panel, len(tasks))
        task, done = tasks[at - 1], [each.is_solved(progress) for each in tasks]

        def on_answer(texts: list[str]) -> None:
            book.keep(book.progress.answered(task.name, texts))

        numbers(panel, done)
        st.markdown(f"**Question {at} of {len(tasks)}: {task.title}**")
        ask(task.question, task.name, progress.answer(task.name), on_answer, with_solution=False)
        if at < len(tasks):
            st.button(
                "Next question",
                type="primary" if done[at - 1] else "secondary",
                on_click=lambda: panel.change(at=at + 1),
            )
        download(
            "Download answers",
            "answers.csv",
            lambda: assignment.answers(student, progress),
            "It holds the last answer that you checked for each question. "
            "Nothing reaches your teacher until you hand this file in.",
        )
        glossary(task.question.prompt, *task.question.options, *task.question.hints)
        show_files(book, f"You have solved {sum(done)} of {len(tasks)} questions.")


def _sign_in(book: Notebook) -> None:
    def submit() -> None:
        typed = str(st.session_state["student id"]).strip()[: homework.LONGEST_ID]
        book.keep(book.progress.answered(STUDENT, [typed]))

    st.markdown(
        "Type the id that your teacher has for you. It gives you numbers of your own. "
        "Capitals and spaces do not matter. "
        "This is practice, not an exam: check as often as you like."
    )
    with st.form("sign in", border=False):
        st.text_input("Your id", key="student id", max_chars=homework.LONGEST_ID, width=320)
        st.form_submit_button("Begin", type="primary", on_click=submit)


def prepare(panel: Panel[LessonSettings]) -> None:
    assignment = panel.settings.assignment()
    st.button("Back to the lessons", type="tertiary", on_click=lambda: panel.change(part="learn"))
    choose, hand_out = st.columns(2, gap="large")
    with choose:
        st.subheader("1. Choose the exercises", anchor=False)
        panel.show("exercises", "title")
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
    said = st.container()
    try:
        students = homework.students_in(text[:most])
    except ValueError as refusal:
        said.warning(str(refusal))
        students = None
    whose = "a sheet for each id" if students else "one sheet for everyone"
    for title, name, write, note in (
        ("Keys (CSV)", "keys.csv", homework.Assignment.keys, "For a spreadsheet."),
        ("Worksheet", "worksheet.html", worksheet, f"Open it in a browser and print: {whose}."),
        ("Worksheet key", "worksheet-key.html", answer_key, "The answers and worked solutions."),
    ):
        file = None if students is None else partial(write, assignment, students or [""])
        download(title, name, file, note)

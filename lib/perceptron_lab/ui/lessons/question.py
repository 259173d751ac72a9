"""Ask a question: its boxes or options, the reply, the hints and the worked solution."""

import numpy as np
import streamlit as st

from perceptron_lab.course.homework import Task
from perceptron_lab.course.question import LETTERS, Question, Values
from perceptron_lab.data.dataset import Points
from perceptron_lab.figures import gates, style
from perceptron_lab.figures.points import box_around
from perceptron_lab.learning.neuron import Neuron
from perceptron_lab.ui.browser import chart
from perceptron_lab.ui.lessons.notebook import Notebook
from perceptron_lab.ui.scores import table


def ask(task: Task, book: Notebook) -> None:
    """The reply is to the last answer that was checked, so it does not move while one types."""
    question, checked = task.question, book.progress.answer(task.name)
    reply = question.check(checked) if checked else None
    with_solution = task.kind == "practice"
    st.markdown(question.prompt)
    if question.points:
        rows, picture = st.columns([1, 2])
        with rows:
            _given(question)
        with picture:
            _picture(question, question.points, reply.values if reply else ())
    else:
        _given(question)
    _boxes(task, book)

    right = bool(reply and reply.right)
    with st.container(key="reply"):
        if reply and not right:
            st.warning(f"**Not yet.** {reply.text}")
        elif right:
            st.success(f"**Right.** {question.solution * with_solution}")
    if not right:
        _help(question, task.name, with_solution)


def _given(question: Question) -> None:
    if question.table:
        table([*map(str, question.table[0])], question.table[1:])
    if question.code:
        st.code(question.code, language="python", wrap_lines=True)


def _picture(question: Question, rows: Points, answer: Values) -> None:
    (left, right), (bottom, top) = box_around(rows.X)
    box, behind = ((left - 0.4, right + 0.4), (bottom - 0.4, top + 0.4)), []
    if answer and question.drawn_as == "point":
        behind = [
            style.markers(np.array([answer]), "yours", style.CLASSES[0], hollow=True, size=24)
        ]
    elif answer:
        wrong = Neuron.by_hand(answer[:2], answer[2]).wrong(rows.X, rows.positive)
        behind = gates.sides(np.array(answer), box) if any(answer[:2]) else []
        behind.append(style.rings(rows.X[wrong], size=30))
    chart(gates.corners_figure(rows, behind, box), "exercise", "The table's points.", 290)
    st.caption(f"Each time you check, your {question.drawn_as} is drawn here.")


def _boxes(task: Task, book: Notebook) -> None:
    question = task.question
    boxes = book.boxes(task.name, max(1, len(question.blanks)))

    def check() -> None:
        book.submit(boxes)
        if task.kind == "practice" and book.progress.is_solved(task.name):
            book.keep(book.progress.finished(task.exercise))

    with st.container(key="answer"):
        if question.options:
            options = dict(zip(LETTERS, question.options, strict=False))
            chosen = list(options).index(boxes.texts[0]) if boxes.texts[0] in options else None
            st.radio("Choose one", list(options), chosen, options.__getitem__, key=boxes.keys[0])
        with st.container(horizontal=True, vertical_alignment="bottom"):
            for name, text, key in zip(question.blanks, boxes.texts, boxes.keys, strict=False):
                st.text_input(name, text, key=key, width=105, autocomplete="off")
            st.button("Check", type="primary", on_click=check)


def _help(question: Question, key: str, with_solution: bool) -> None:
    """Two hints, then the worked solution: one more at each press."""
    steps = [(f"Hint {count}", hint) for count, hint in enumerate(question.hints, 1)]
    steps += [("Worked solution", question.solution)] * with_solution
    asked_of, shown = st.session_state.get("hints", (key, 0))
    shown *= asked_of == key
    with st.container(key="hints"):
        for title, text in steps[:shown]:
            st.info(f"**{title}.** {text}")
        if shown < len(steps):
            more = {"hints": (key, shown + 1)}
            label = f"Show {steps[shown][0].lower()}"
            st.button(label, key="hint", on_click=st.session_state.update, args=(more,))

"""The teacher's guide: links for a class, and the lesson plans."""

from urllib.parse import urlencode

import streamlit as st

from perceptron_lab.course.course import course
from perceptron_lab.course.plans import PLANS, Plan
from perceptron_lab.course.settings import TEACH
from perceptron_lab.settings.base import to_link
from perceptron_lab.ui.text import as_text

# Its links are relative, so they hold wherever the app is hosted.
SHARING = {
    "Share what you see": (
        "Set up any page, then press **Share**. You get a link and a QR code that open the same "
        "picture at the same moment of training. A link never holds an uploaded file.\n\n"
        "[Example: AND, before the first update](./?dataset=and&rate=1&step=0)"
    ),
    "Lock the controls": (
        "In **Share**, choose **Locked** or **Hidden**, and pick the controls that stay open. "
        "Learners can then change only those. A locked link to a lesson keeps them in that "
        "lesson.\n\n"
        "[Example: only the epochs can be changed](./?epochs=5&controls=locked&free=epochs)"
    ),
    "Let the class guess": (
        "In **Share**, switch on **Hold the verdict back**. The verdict and the rest of the MSE "
        "curve then stay covered until the player reaches the end.\n\n"
        "[Example: will it learn XOR?](./?dataset=xor&rate=1&step=0&verdict=end)"
    ),
    "Use a projector": (
        "In **Share**, switch on **Large type**, so that the back row can read the numbers. "
        "With the controls hidden too, the picture has the whole screen.\n\n"
        "[Example: XOR in large type](xor?controls=hidden&large=on)"
    ),
}


def show_sharing() -> None:
    columns = st.columns(len(SHARING), border=True)
    for column, (title, text) in zip(columns, SHARING.items(), strict=True):
        column.subheader(title, anchor=False)
        column.markdown(text)


def show_plans() -> None:
    st.markdown(
        "Run each experiment the same way. Everyone predicts alone, you take a vote, they try it "
        "in pairs, and one of them explains it. Each link opens in a new tab."
    )
    for column, plan in zip(st.columns(len(PLANS), border=True), PLANS, strict=True):
        column.subheader(plan.title, anchor=False)
        column.markdown(_outline(plan))
    st.caption(
        "The file docs/teaching.md, in Perceptron Lab's source, has both plans minute by minute, "
        "with questions to ask. docs/lessons.md shows how to add a lesson of your own."
    )


def _outline(plan: Plan) -> str:
    screens = course().screens
    links = "\n".join(
        f"1. [{as_text(screens[lesson, at].title)}](lessons?lesson={lesson}&at={at})"
        for lesson, at in plan.places
        if (lesson, at) in screens  # a teacher's own file may have replaced that lesson
    )
    homework = urlencode(to_link(TEACH.changed(**vars(plan.homework)), TEACH))
    return f"{plan.goal}\n\n{links}\n\nHomework: [{plan.homework.title}](teach?{homework})"

"""The guided path, and homework made from its exercises."""

from perceptron_lab.course.settings import LESSONS
from perceptron_lab.ui.lessons import homework
from perceptron_lab.ui.lessons.layout import open_notebook
from perceptron_lab.ui.lessons.learning import learn
from perceptron_lab.ui.page import open_page

panel = open_page(
    "lessons", "Start here", "From one sum to a network. School algebra is all you need.", LESSONS
)
book = open_notebook(panel)

match panel.settings.part:
    case "homework":
        homework.do(panel, book)
    case "teach":
        homework.prepare(panel)
    case _:
        learn(panel, book)

"""The course, and homework made from its exercises."""

from perceptron_lab.course.settings import MAP
from perceptron_lab.ui.lessons import homework
from perceptron_lab.ui.lessons.course_map import complete_link, show_map
from perceptron_lab.ui.lessons.layout import back_to_lessons, open_notebook
from perceptron_lab.ui.lessons.learning import learn
from perceptron_lab.ui.page import open_page

complete_link()
panel = open_page(
    "lessons", "Lessons", "Go from one sum to a network. School algebra is all you need.", MAP
)
book = open_notebook(panel)

match panel.settings.section:
    case "map":
        show_map(panel, book)
    case "homework":
        homework.do(panel, book)
    case "teach":  # teachers have bookmarked this form of the link to /teach
        back_to_lessons(panel)
        homework.prepare(panel)
    case _:
        learn(panel, book)

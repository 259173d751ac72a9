"""What a teacher needs: homework, links for a class, and lesson plans."""

from perceptron_lab.course.settings import TEACH
from perceptron_lab.ui.lessons import homework, teaching
from perceptron_lab.ui.page import open_page

panel = open_page(
    "teach", "For teachers", "Set homework and plan a class. Nobody needs an account.", TEACH
)
panel.show_topics()

match panel.settings.part:
    case "homework":
        homework.prepare(panel)
    case "share":
        teaching.show_sharing()
    case "plans":
        teaching.show_plans()

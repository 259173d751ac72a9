"""Test a belief on many runs instead of one."""

from perceptron_lab.experiments.settings import EXPERIMENTS
from perceptron_lab.ui import experiments
from perceptron_lab.ui.page import open_page

panel = open_page(
    "experiments",
    "Experiments",
    "One run can be lucky, so test an idea on many runs. Every answer is computed when you ask.",
    EXPERIMENTS,
)
panel.show_topics()

match panel.settings.part:
    case "ask":
        experiments.ask(panel)
    case "sweep":
        experiments.sweep_a_setting(panel)
    case "compare":
        experiments.compare(panel)

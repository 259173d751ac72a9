"""The parts of a page that trains one neuron for each class."""

from typing import TypeVar

from perceptron_lab.settings.team import TeamSettings
from perceptron_lab.team import Team
from perceptron_lab.team_verdict import diverging, team_verdict
from perceptron_lab.ui.banner import banner
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.scores import show_scores
from perceptron_lab.ui.verdict import cure_button
from perceptron_lab.ui.work import remembered

T = TypeVar("T", bound=TeamSettings)


def trained(panel: Panel[T]) -> Team:
    return remembered(panel.name, panel.settings, "Training…", panel.settings.team)


def show_verdict(panel: Panel[T], team: Team, noun: str) -> None:
    """`noun` is what one row is."""
    key = team, noun, panel.settings.epochs
    with banner(*remembered(f"{panel.name}.team", key, "Scoring…", lambda _: team_verdict(*key))):
        if diverging(team):
            cure_button(panel, team.trials[0])


def judged_on(team: Team) -> str:
    return "test" if len(team.data.test_y) else "training"


def scores(team: Team, key: str) -> None:
    show_scores(team.confusion(test=judged_on(team) == "test"), team.data.classes, key)

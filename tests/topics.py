"""Every page and topic, read from the app's own tables, so that a new one is tested too."""

from importlib import import_module

from perceptron_lab.settings.base import kinds_of
from perceptron_lab.ui.navigation import PAGES


def defaults_of(page):
    home = dict.fromkeys(("lessons", "teach"), "course.settings")
    home["experiments"] = "experiments.settings"
    module = import_module(f"perceptron_lab.{home.get(page, f'settings.{page}')}")
    return getattr(module, page.upper())


def _parts(page):
    kind = kinds_of(defaults_of(page)).get("part")
    return kind.options if kind else [None]


TOPICS = [(entry.name, part) for entry in PAGES for part in _parts(entry.name)]

"""No link and no use of the controls raises an exception, or shows NaN or infinity.

For a wider search: VISITS=50 pytest tests/ui/test_random_visits.py
"""

import os
from random import Random

import pytest

from tests.apps import messages
from tests.topics import TOPICS
from tests.ui.monkey import FIELDS, JUNK_VALUES, Monkey


@pytest.mark.parametrize(("page", "part"), TOPICS)
@pytest.mark.parametrize("seed", range(int(os.environ.get("VISITS", 3))))
def test_a_random_visit(monkeypatch, page, part, seed):
    Monkey(Random(f"{page} {part} {seed}"), monkeypatch).visit(page, part, moves=6)


@pytest.mark.parametrize(
    ("page", "view", "kind"),
    [
        *(("playground", "playground.player", kind) for kind in ("seek", "add", "move", "line")),
        *(("playground", "playground.player", kind) for kind in ("reach", "set")),
        ("playground", "playground.controls.rate", "preset"),
        ("playground", "tab", "kept"),
        ("playground", "tab", "share"),
        ("lessons", "progress", "stored"),
    ],
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_every_junk_value_in_a_report(monkeypatch, page, view, kind):
    monkey = Monkey(Random(0), monkeypatch)
    app = monkey.open(page, {})
    for junk in JUNK_VALUES:
        monkey.report(view, dict.fromkeys(FIELDS, junk) | {"kind": kind, "from": [0, 0]})
        number = monkey.reports[-1]["number"]
        assert messages(monkey.run(app))["tab"]["heard"][view] == number


@pytest.mark.parametrize(("kind", "erases"), [("erase", True), ("seek", False), (None, False)])
def test_only_the_eraser_erases(monkeypatch, kind, erases):
    monkey = Monkey(Random(0), monkeypatch)
    app = monkey.open("playground", {"dataset": "and"})
    monkey.report("playground.player", {"kind": kind, "at": [0, 0]})
    assert ("drawing" in monkey.run(app).query_params) == erases

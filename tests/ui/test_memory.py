"""The budget of memory, and work that visitors share."""

import gc
import io
import weakref
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from types import SimpleNamespace

import numpy as np
import pytest

from perceptron_lab.cli import main
from perceptron_lab.fit import Fit
from perceptron_lab.tables import Table
from perceptron_lab.ui import memory, uploads, work
from perceptron_lab.ui.memory import Claim, NoRoom, Results
from perceptron_lab.ui.server import startup
from tests.apps import opened, words
from tests.ui.test_data_page import GOOD, bring, prose, with_file

MB = 10**6


@pytest.fixture
def host(monkeypatch):
    """100 MB of space, in which nothing is resident but numbers of megabytes held as results."""
    everyone = weakref.WeakSet()

    def resident():
        held = (value for results in everyone for value in results.held.values())
        return MB * sum(value for value in held if isinstance(value, int))

    monkeypatch.setattr(memory, "_results", everyone)
    monkeypatch.setattr(memory, "resident", resident)
    monkeypatch.setattr(memory, "_at_start", lambda: 0)
    monkeypatch.setattr(memory, "budget", lambda: memory.MARGIN + 100 * MB)
    monkeypatch.setattr(uploads, "_uploads", weakref.WeakValueDictionary())


def holding(megabytes, used):
    results = Results()
    results.held["result"], results.used = megabytes, used
    return results


def test_the_oldest_idle_results_make_way(host):
    working, old, new = holding(20, used=1), holding(30, used=2), holding(30, used=3)
    with Claim(working) as first, Claim() as second:
        assert not list(first.pauses(10 * MB))
        assert not list(second.pauses(30 * MB))
    assert [bool(results.held) for results in (working, old, new)] == [True, False, True]


def test_a_claim_waits_for_another_to_end(host):
    with Claim() as second:
        with Claim() as first:
            assert not list(first.pauses(60 * MB))
            waiting = second.pauses(60 * MB)
            assert next(waiting)
            assert not second.size
        assert not list(waiting)
        assert second.size == 60 * MB


def test_a_claim_that_cannot_fit_is_refused(host, monkeypatch):
    others = holding(50, used=1)
    with pytest.raises(NoRoom, match="more memory than this server has"):
        list(Claim().pauses(101 * MB))
    assert others.held
    monkeypatch.setattr(memory, "resident", lambda: 90 * MB)
    monkeypatch.setattr(memory, "STANDSTILL", 0)
    with pytest.raises(NoRoom, match="full just now"):
        list(Claim().pauses(20 * MB))


@pytest.mark.parametrize(
    ("groups", "files"),
    [
        ("0::/pod/app", {"pod/app/memory.max": "max", "pod/memory.max": "690000000"}),
        ("0::/", {"memory.max": "690000000"}),
        ("5:cpu:/x\n4:memory:/docker/a:b", {"memory/memory.limit_in_bytes": "690000000"}),
    ],
)
def test_the_limit_of_a_container_is_found(tmp_path, groups, files):
    assert not list(memory.cgroup_limits(tmp_path))
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (files | {"proc/self/cgroup": groups}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert list(memory.cgroup_limits(tmp_path)) == [690 * MB]


def test_the_host_sets_the_budget(monkeypatch):
    budget = memory.budget.__wrapped__
    monkeypatch.setattr(memory, "cgroup_limits", lambda root: [900 * MB, 800 * MB])
    assert budget() == 800 * MB
    monkeypatch.setenv(memory.VARIABLE, "690")
    assert budget() == 690 * MB
    monkeypatch.setenv(memory.VARIABLE, "1G")
    with pytest.raises(ValueError, match="must be a number of megabytes"):
        budget()


def numbers(rows, seed=0):
    np.savetxt(text := io.StringIO(), np.random.default_rng(seed).integers(0, 2, (rows, 9)), "%d")
    return text.getvalue()


def test_a_table_with_no_room_is_refused_and_takes_nothing(host, monkeypatch):
    app = bring(with_file(GOOD), numbers(200_000), "huge.txt")
    assert "huge.txt was not used. That needs more memory" in prose(app)
    with Claim() as others:
        monkeypatch.setattr(memory, "PATIENCE", 0)
        assert not list(others.pauses(80 * MB))
        bring(app, numbers(30_000), "large.txt")
    assert "large.txt was not used. The server's memory is full" in prose(app)
    assert "mine.csv: 30 rows" in prose(app)
    gc.collect()
    assert [upload.tag.name for upload in uploads._uploads.values()] == ["mine.csv"]


def test_dropped_results_are_freed_and_worked_out_again(host):
    def tables():
        gc.collect()
        return [one for one in gc.get_objects() if isinstance(one, Table) and "rare" in one.names]

    app = with_file(GOOD.replace("a,", "rare,", 1))
    before = prose(app)
    assert tables()
    assert not memory.make_room(101 * MB)
    assert not tables()
    assert prose(app.run()) == before


def test_a_run_on_built_in_data_is_made_once_for_all(monkeypatch):
    runs, train = [], Fit.of
    monkeypatch.setattr(Fit, "of", lambda *parts: runs.append(1) or train(*parts))
    for page in ("digits", "data"):
        runs.clear()
        link = {"seed": 4711, "epochs": 2} | ({"dataset": "wine"} if page == "data" else {})
        assert prose(opened(page, **link)) == prose(opened(page, **link))
        assert len(runs) == 1


def test_work_on_a_visitors_table_is_not_shared():
    app = opened("data")
    before = set(work._shared)
    assert "mine.csv: 30 rows" in prose(bring(app, GOOD))
    assert set(work._shared) <= before


class Left(BaseException):
    """As Streamlit stops a run."""


@pytest.mark.parametrize("has_company", [True, False])
def test_work_stops_with_its_visitor_unless_another_waits(monkeypatch, has_company):
    job, runs = work._Job("key"), []
    begun, waiting, leave = Event(), Event(), Event()
    monkeypatch.setattr(work, "TURN", 0.001)

    def long(progress):
        runs.append("begun")
        begun.set()
        assert leave.wait(30)
        progress(0.5)
        runs.append("ended")
        return 42

    def gone(*_):
        raise Left

    def ask(draw):
        work.show_progress_in(SimpleNamespace(progress=draw))
        work._finish(job, work._Bar(""), long, large=False)
        return job.result

    monkeypatch.setattr(work, "QUICK", 0)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(ask, lambda *_: gone() if leave.is_set() else None)
        assert begun.wait(30)
        if has_company:
            second = pool.submit(ask, lambda *_: waiting.set())
            assert waiting.wait(30)
        Event().wait(2 * work.TURN)  # its turn is over, so it looks up at the next chance
        leave.set()
        assert isinstance(first.exception(), Left)
        assert not has_company or second.result() == 42
    assert runs == ["begun"] + ["ended"] * has_company


def test_a_bad_budget_gets_one_line_from_the_command_and_on_the_page(monkeypatch):
    monkeypatch.setenv(memory.VARIABLE, "1G")
    monkeypatch.setattr(memory, "budget", memory.budget.__wrapped__)
    monkeypatch.setattr(startup, "_prepare", startup._prepare.__wrapped__)
    monkeypatch.setattr(startup.waiting, "ready", Event())
    monkeypatch.setattr(startup.waiting, "_preparing", [])
    with pytest.raises(SystemExit, match=f"^perceptron-lab: {memory.VARIABLE} must .* not '1G'.$"):
        main([])
    assert "must be a number of megabytes" in words(opened("playground"))

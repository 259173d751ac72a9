from dataclasses import replace
from threading import Event, Thread

import numpy as np
import pytest

from perceptron_lab.learning import training
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.learning.orders import Orders
from perceptron_lab.replay import replay
from perceptron_lab.tables import PAGE_LIMITS, TableError, read_table
from perceptron_lab.ui import data, turns
from tests.ui.test_data_page import prose, with_file

TABLE = "a,b,class\n" + "1,2,yes\n2,1,no\n" * 50  # 300 cells


def test_cells_are_limited():
    assert read_table(TABLE.encode(), limits=replace(PAGE_LIMITS, cells=300)).rows == 100
    with pytest.raises(TableError, match="limit of 299 cells"):
        read_table(TABLE.encode(), limits=replace(PAGE_LIMITS, cells=299))


def test_inputs_are_limited_too(monkeypatch):
    monkeypatch.setattr(data, "PAGE_LIMITS", replace(PAGE_LIMITS, cells=199))
    assert "limit of 199 cells" in prose(with_file(TABLE))


def test_a_replay_does_not_shuffle_the_whole_run_again(monkeypatch):
    random = np.random.default_rng(0)
    X, y = random.normal(size=(100, 2)), random.random(100) < 0.5
    run = training.train(X, y, Hyperparameters(epochs=50_000, shuffle_seed=3))
    stretches = [(first, first + 150) for first in (0, 2_345_678, run.visits - 150)]
    expected = [replay(X, y, replace(run, bookmarks={}), *stretch) for stretch in stretches]

    shuffled, take = [], Orders.take
    monkeypatch.setattr(Orders, "take", lambda me, n: shuffled.append(n) or take(me, n))
    for stretch, steps in zip(stretches, expected, strict=True):
        shuffled.clear()
        assert np.array_equal(replay(X, y, run, *stretch).z, steps.z)
        assert sum(shuffled) < 8_000


@pytest.mark.parametrize(("head_start", "overtaken"), [(60, False), (0.001, True)])
def test_a_run_waits_for_the_one_before_but_not_for_long(monkeypatch, head_start, overtaken):
    monkeypatch.setattr(turns, "HEAD_START", head_start)
    second_ran = Event()

    def second():
        with turns.in_turn():
            second_ran.set()

    with turns.in_turn():
        Thread(target=second).start()
        assert second_ran.wait(30 if overtaken else 0.1) == overtaken
    assert second_ran.wait(30)

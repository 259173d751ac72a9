"""The page's verdict is limited by the work that it takes, not by the size of the table."""

import numpy as np
import pandas as pd

from perceptron_lab.explain import verdict
from perceptron_lab.settings import limits
from perceptron_lab.ui import data
from tests.ui.test_data_page import prose, with_file


def wide_table():
    """Random labels on over three training rows an input: no flat boundary fits them."""
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.integers(10, size=(900, 210))).add_prefix("x")
    return table.assign(label=random.integers(2, size=900)).to_csv(index=False)


def test_a_wide_table_gets_its_verdict():
    assert "No flat boundary gets all the training" in prose(with_file(wide_table(), epochs=2))


def test_a_verdict_that_takes_too_long_says_how_to_get_it(monkeypatch):
    for module in (data, verdict):
        monkeypatch.setattr(module, "ONE_SECOND", 1e6)
    monkeypatch.setattr(limits, "MOST_WORK", 10**8)  # so that the look ahead is short
    said = prose(with_file(wide_table(), epochs=2))
    assert "is not settled" in said
    assert "--full-verdict" in said

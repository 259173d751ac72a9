import math
import tracemalloc
import warnings

import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from perceptron_lab.data import problems
from perceptron_lab.experiments import sweep as sweeping
from perceptron_lab.experiments.measures import MEASURES, NEVER
from perceptron_lab.experiments.run import RUN
from perceptron_lab.experiments.spread import Spread, summary, trimming
from perceptron_lab.experiments.spread_figure import spread_figure
from perceptron_lab.experiments.sweep import Sweep, sweep
from perceptron_lab.experiments.variations import VARIATIONS, Variation
from perceptron_lab.learning.trainer import epoch_work

AS_IT_IS = Variation("", {"": {}})


def test_each_cell_is_the_run_that_scikit_learn_makes():
    base = RUN.changed(standardise=False, ties="mistake", rate=1, epochs=40, seed=7)
    runs = sweep(base, VARIATIONS["points"], ["train", "test", "disagreement"], 3)
    canvas = np.mgrid[0.5:600, 0.5:400].reshape(2, -1).T
    above = canvas[:, 1] >= 300 - 2 / 3 * canvas[:, 0]
    assert runs.seeds == (7, 8, 9)
    for row, count in enumerate((10, 30, 100, 300, 1000)):
        for column, seed in enumerate(runs.seeds):
            data = problems.line(count, seed, test_count=200)
            with warnings.catch_warnings(action="ignore"):
                model = Perceptron(max_iter=40, tol=None, shuffle=False)
                model.fit(data.train.X, data.train.positive)
            got = {name: results[row, column] for name, results in runs.results.items()}
            assert got["train"] == pytest.approx(1 - model.score(data.train.X, data.train.positive))
            assert got["test"] == pytest.approx(1 - model.score(data.test.X, data.test.positive))
            assert got["disagreement"] == pytest.approx(1 - model.score(canvas, above), abs=0.003)


def test_epochs_and_updates_agree_with_a_plain_loop():
    runs = sweep(RUN.changed(epochs=12), AS_IT_IS, ["epochs", "updates"], 12)
    for seed in range(12):
        rows = problems.line(100, seed).train
        X = np.column_stack([(rows.X - rows.X.mean(axis=0)) / rows.X.std(axis=0), np.ones(100)])
        weights, updates, learned = np.zeros(3), 0, NEVER
        for epoch in range(1, 13):
            for x, target in zip(X, rows.positive, strict=True):
                error = int(target) - int(x @ weights >= 0)
                weights, updates = weights + error * x, updates + abs(error)
            if ((X @ weights >= 0) == rows.positive).all():
                learned = min(learned, epoch)
        assert runs.results["epochs"][0, seed] == learned
        assert runs.results["updates"][0, seed] == updates
    assert 0 < runs.learned.sum() < 12


@pytest.mark.parametrize("name", VARIATIONS)
def test_every_variation_changes_the_run(name):
    runs = sweep(RUN.changed(start="random", epochs=30), VARIATIONS[name], list(MEASURES), 4)
    fingerprints = np.hstack([runs.results["updates"], runs.results["disagreement"]])
    # From a random start, sign and signum differ only on a tie.
    assert len(np.unique(fingerprints, axis=0)) >= len(runs.labels) - (name == "activation")


def test_the_margin_is_kept_clear_and_noise_crosses_the_line():
    def signed_distances(**changes):
        data = RUN.changed(points=2000, **changes).dataset_to_learn()
        rows = data.train + data.test
        assert len(rows) == 2200
        heights = rows.X[:, 1] - (300 - 2 / 3 * rows.X[:, 0])
        return np.where(rows.positive, 1, -1) * heights * math.cos(math.atan(2 / 3))

    assert 80 <= signed_distances(margin=80).min() < 81
    assert signed_distances(noise=0.5).min() < -20


def test_work_stays_within_the_allowance_and_the_cuts_are_told(monkeypatch):
    monkeypatch.setattr(sweeping, "ALLOWANCE", 10**8)
    base = RUN.changed(dataset="circles", epochs=1_000_000)
    runs = sweep(base, VARIATIONS["rate"], ["epochs"], 200)
    spent = runs.learned.size * runs.epochs * epoch_work(100, 2, base.params())
    assert 0.9e8 < spent <= 1.1e8
    told = trimming(runs, 200, base.epochs)
    assert f"{len(runs.seeds)} seeds instead of 200" in told
    assert f"{runs.epochs} epochs instead of 1,000,000" in told


def test_runs_that_end_early_keep_all_their_seeds():
    runs = sweep(RUN.changed(epochs=10_000, margin=20), VARIATIONS["rate"], ["epochs"], 200)
    assert trimming(runs, 200, 10_000) is None


def test_no_run_is_held_after_it_is_measured():
    base = RUN.changed(dataset="circles", points=10, epochs=20_000, seed=3)
    sweep(base, AS_IT_IS, ["updates"], 1)
    tracemalloc.start()
    runs = sweep(base, AS_IT_IS, ["updates"], 60)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (~runs.learned).sum() * 20_000 * 8 > 2 * peak  # their updates alone would need more


def test_progress_rises_and_can_stop_the_work():
    shares = []

    def progress(share):
        shares.append(share)
        if share > 0.5:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        sweep(RUN, VARIATIONS["scaling"], ["epochs"], 20, progress)
    assert shares == sorted(shares)
    assert 0.5 < shares[-1] <= 0.55


@pytest.mark.parametrize("count", [1, 2, 5, 8, 51])
def test_spread_agrees_with_numpy(count):
    values = np.random.default_rng(count).normal(size=count)
    lower, upper = np.quantile(values, [0.25, 0.75], method="inverted_cdf")
    expected = Spread(values.min(), lower, np.median(values), upper, values.max())
    assert Spread.of(np.append(values, np.nan)) == expected


@pytest.mark.parametrize(
    ("raw", "standardised", "words"),
    [
        ([9, 7, 1], [2, 3, 4], "lowest at “Standardised” and highest at “Raw”"),
        ([9, 7, 1], [2, 3, 4], "the lower of the two on 2 of 3 seeds, and the higher on 1"),
        ([1, 2, 3], [NEVER, NEVER, 1], "Lowest: 2. Highest: not learned"),
        ([1, 2, 3], [3, 2, 1], "the same at every value: 2. Only 1 of 3"),
        ([1, 2, NEVER], [1, 2, NEVER], "no difference"),
        ([NEVER] * 3, [NEVER] * 3, "No run learned"),
        ([1, NEVER, NEVER], [NEVER] * 3, "At every value, the median is “not learned”"),
        ([math.nan] * 3, [4, 5, 6], "Only “Standardised” can be measured. Its median is 5"),
        ([math.nan] * 3, [math.nan] * 3, "nothing to measure"),
    ],
)
def test_the_sentence_follows_the_result(raw, standardised, words):
    results = np.array([raw, standardised], dtype=float)
    flags = np.zeros((2, 3), dtype=bool)
    runs = Sweep(VARIATIONS["scaling"], (0, 1, 2), 10, {"epochs": results}, flags, flags)
    assert words in " ".join(summary(runs, "epochs"))


@pytest.mark.parametrize("name", ["updates", "train", "test", "disagreement"])
def test_a_diverged_run_ranks_last(name):
    runs = sweep(RUN.changed(activation="identity", epochs=20), VARIATIONS["rate"], [name], 5)
    assert runs.diverged[-1].all()
    assert (runs.results[name] == NEVER).tolist() == runs.diverged.tolist()
    headline, detail = summary(runs, name)
    assert "lowest at “0." in headline
    assert "Highest: diverged" in detail


def test_a_sweep_in_which_all_diverge_says_so():
    runs = sweep(RUN.changed(activation="identity", rate=10), VARIATIONS["order"], ["updates"], 2)
    assert summary(runs, "updates")[0] == "Every run diverged."


def test_dots_and_the_median_sit_at_the_ticks_that_name_them():
    columns = {"": np.array([0, 3, 30, NEVER, 100])}
    figure = spread_figure(columns, range(5), MEASURES["epochs"], "")
    axis, (done, not_done) = figure["layout"]["yaxis"], figure["data"]
    at = dict(zip(axis["ticktext"], axis["tickvals"], strict=True))
    assert done["y"].tolist() == [at[text] for text in ("0", "3", "30", "100")]
    assert not_done["y"].tolist() == [at["not<br>learned"]]
    assert figure["layout"]["shapes"][1]["y0"] == at["30"]

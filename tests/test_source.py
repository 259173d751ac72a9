"""The source that learners are shown is the code that runs, with or without the compiler."""

import json
import os
import subprocess
import sys

import numba
import numpy as np
import pytest

from perceptron_lab import Perceptron
from perceptron_lab.learning import compiling
from tests.changed import by_hand, changed_package
from tests.pencil import AND, ROWS
from tests.serving import ROOT

RUNS = """
import numpy as np, scipy.sparse
from perceptron_lab import Perceptron
from perceptron_lab.replay import replay

random, result = np.random.default_rng(0), []
for options in [
    *({"activation": name} for name in ("step", "sign", "signum", "identity", "relu", "tanh")),
    {"activation": "sigmoid", "rule": "gradient", "batch_size": 5, "mse_goal": 0.2},
    {"rule": "mistake", "margin": 0.3, "keep": "best"},
    {"rule": "hebb", "keep": "average", "shuffle": True, "random_state": 1},
    {"multiclass": "argmax", "batch_size": None},
] * 2:
    X, y = random.integers(-5, 6, (12, 3)) / 10, np.arange(12) % (2 + ("multiclass" in options))
    X = scipy.sparse.csr_array(X) if len(result) >= 10 else X
    model = Perceptron(epochs=15, **options).fit(X, y)
    steps = replay(X, y, model.history_.runs[0], 5, 30)
    numbers = model.history_.updates, model.coef_, model.predict(X), steps.z, steps.neurons.values
    result.append(np.concatenate(numbers, axis=None).tolist())
"""
CHANGED = f"""
from perceptron_lab import Perceptron
from perceptron_lab.replay import replay

new = Perceptron(0.5, 3, activation="softsign", rule="cubed").fit({ROWS}, {AND})
path = replay({ROWS}, {AND}, new.history_.runs[0]).neurons.values[1:]
broken = Perceptron(1, 1).fit({ROWS}, {AND})
result = [new.coef_[0].tolist(), path.tolist(), broken.intercept_.tolist()]
"""


def result_of(code, **environment):
    command = [sys.executable, "-c", f"{code}\nimport json; print(json.dumps(result))"]
    return json.loads(subprocess.check_output(command, env=os.environ | environment, cwd=ROOT))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_plain_python_gives_the_same_runs():
    exec(RUNS, compiled := {})
    plain = result_of(RUNS, NUMBA_DISABLE_JIT="1")
    for ours, theirs in zip(compiled["result"], plain, strict=True):
        assert ours == pytest.approx(theirs, rel=1e-10, abs=0)


@pytest.mark.parametrize("no_compiler", ["1", pytest.param("0", marks=pytest.mark.slow)])
def test_a_change_to_the_source_changes_the_run(tmp_path, no_compiler):
    Perceptron().fit(ROWS, AND)  # so that there is old machine code to be misled by
    package = changed_package(tmp_path)
    weights, path, bias = result_of(CHANGED, PYTHONPATH=package, NUMBA_DISABLE_JIT=no_compiler)
    np.testing.assert_allclose(path, by_hand(ROWS, AND, 0.5, 3))
    assert weights == path[-1][:2]
    assert bias == [sum(target - 42 for target in AND)]


def test_numba_still_lets_us_switch_reference_counting_off():
    """The one private option that we use. Without it the loop would take three times as long."""

    def allocates():
        return np.ones(3).sum()

    assert numba.njit(allocates)() == 3
    with pytest.raises(numba.NumbaError, match=r"NRT|nopython"):
        numba.njit(**compiling.OPTIONS)(allocates)()

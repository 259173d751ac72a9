"""Time file to result beside pandas and scikit-learn: python -m benchmarks.files [ROWS...]

Both sides read a CSV file, drop rows with gaps, hold out a stratified fifth, standardise on the
training rows, train an averaged perceptron for the same shuffled epochs, and score both parts.
Neither asks whether a boundary exists; the last table gives the command's time with that too.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

EPOCHS, COLUMNS, ROWS = 5, 20, (500, 5_000, 50_000, 500_000)

# Each side imports for itself, so that a new process pays only for what it uses.


def ours(path):
    from perceptron_lab.fit import Fit
    from perceptron_lab.learning.hyperparameters import Hyperparameters
    from perceptron_lab.owndata.results import last_if_right
    from perceptron_lab.owndata.split import split
    from perceptron_lab.tables import make_examples, read_table

    data = split(make_examples(read_table(Path(path))))
    fit = last_if_right(
        Fit.of(data, Hyperparameters(epochs=EPOCHS, shuffle_seed=0, keep="average"))
    )
    assert fit.run.epochs == EPOCHS
    return fit.train_scores.accuracy, fit.test_scores.accuracy


def theirs(path, engine="c"):
    import pandas as pd
    from sklearn.linear_model import SGDClassifier
    from sklearn.model_selection import train_test_split
    from sklearn.preprocessing import StandardScaler

    table = pd.read_csv(path, engine=engine).dropna()
    y, _ = pd.factorize(table.pop("label"))  # scikit-learn is far slower with words as labels
    X, X_test, y, y_test = train_test_split(
        table.to_numpy(), y, test_size=0.2, stratify=y, random_state=0
    )
    scaler = StandardScaler(copy=False)
    X, X_test = scaler.fit_transform(X), scaler.transform(X_test)
    # scikit-learn's Perceptron is this class, less the averaging.
    model = SGDClassifier("perceptron", penalty=None, learning_rate="constant", eta0=0.1)
    model.set_params(max_iter=EPOCHS, tol=None, average=True, random_state=0).fit(X, y)
    return model.score(X, y), model.score(X_test, y_test)


SIDES = {
    "Perceptron Lab": ours,
    "pandas": theirs,
    "pandas, Arrow engine": partial(theirs, engine="pyarrow"),
}


def write_table(path, rows):
    import pandas as pd
    from numpy.random import default_rng

    from benchmarks.fit import problem

    X, y = problem((int(rows), COLUMNS), default_rng(0))
    table = pd.DataFrame(X.round(6)).add_prefix("x")
    table.assign(label=pd.Categorical.from_codes(y, ["no", "yes"])).to_csv(path, index=False)


def new_process(*arguments):
    """The seconds, the CPU seconds, the peak memory in MB, and the output of `python arguments`."""
    began = time.perf_counter()
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    cpu = usage.ru_utime + usage.ru_stime
    return time.perf_counter() - began, cpu, usage.ru_maxrss / 1024, output


def call(code, *arguments):
    """A child starts with its parent's peak memory, so the parent does no work itself."""
    return "-c", f"from benchmarks.files import *; _, *given = sys.argv; {code}", *arguments


def measure(name, path, started):
    """Print one row of the table. A side has its process to itself, because BLAS threads go on
    spinning after a call, and would take a core from the side that came next."""
    _, accuracy = SIDES[name](path)
    first = time.time() - float(started)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    times, deadline = [], time.perf_counter() + 0.4
    while len(times) < 2 or time.perf_counter() < deadline:
        clock, cpu = time.perf_counter(), time.process_time()
        SIDES[name](path)
        times.append((time.perf_counter() - clock, time.process_time() - cpu))
    print(json.dumps([*best(times), first, memory, accuracy]))


def best(rows):
    return [min(column) for column in zip(*rows, strict=True)]


def main():
    print("| Rows | Way | Warm, s | Its CPU, s | New process, s | Peak MB | Test accuracy |")
    print("|---|---|---|---|---|---|---|")
    commands = []
    with tempfile.TemporaryDirectory() as folder:
        for rows in map(int, sys.argv[1:] or ROWS):
            path, turns = Path(folder, f"{rows}.csv"), {name: [] for name in SIDES}
            new_process(*call("write_table(*given)", path, rows))
            for name in [*SIDES] * 2:
                output = new_process(*call("measure(*given)", name, path, time.time()))[-1]
                turns[name].append(json.loads(output))
            our_seconds = best(turns["Perceptron Lab"])[:3]
            for name, taken in turns.items():
                *seconds, memory, accuracy = best(taken)
                pairs = zip(seconds, our_seconds, strict=True)
                times = " | ".join(f"{this:.3g} ({this / our:.1f}×)" for this, our in pairs)
                print(f"| {rows:,} | {name} | {times} | {memory:.0f} | {accuracy:.3f} |")
            command = "-m", "perceptron_lab", "train", path, "--json", "--epochs", EPOCHS
            cold, _, memory, _ = new_process(*command)
            commands.append(f"| {rows:,} | {cold:.2f} | {memory:.0f} |")
    print(
        "\n| Rows | The command with its verdict, s | Peak MB |\n|---|---|---|", *commands, sep="\n"
    )


if __name__ == "__main__":
    main()

"""Time the command on 10,000 × 784 with ten classes: python -m benchmarks.verdicts

The command runs in this process, so that its training and its verdicts can be timed apart.
"""

import io
import tempfile
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd

from benchmarks.separability import large_digits
from perceptron_lab import cli
from perceptron_lab.fit import Fit
from perceptron_lab.owndata import report


def clocks():
    return np.array([time.perf_counter(), time.process_time()])


def command(*arguments):
    """Its output; and the seconds and CPU seconds of its training, its verdicts and all of it."""
    taken = []

    def timed(job):
        def run(*given, **named):
            began = clocks()
            result = job(*given, **named)
            taken.append(clocks() - began)
            return result

        return run

    verdicts = report.verdicts
    with (
        patch.object(Fit, "of", timed(Fit.of)),
        patch.object(report, "verdicts", timed(lambda *given: list(verdicts(*given)))),
        redirect_stdout(io.StringIO()) as output,
        redirect_stderr(io.StringIO()),
    ):
        timed(cli.main)(["train", *map(str, arguments)])
    return output.getvalue(), *taken


def main():
    print("| Moved by | Option | Settled | Training, s | Verdicts, s | All, s | Ratio | CPU, s |")
    print("|---|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "digits.csv")
        path.write_text("x,label\n0,0\n1,1\n2,0")
        command(path)  # compile the loop
        for shift in (0, 1, 2):
            X, y = large_digits(10_000, shift, np.random.default_rng(0))
            pd.DataFrame(X.astype(int)).add_prefix("pixel").assign(label=y).to_csv(
                path, index=False
            )
            for options in ([], ["--full-verdict"]):
                output, training, verdicts, whole = command(path, *options)
                print(
                    f"| {shift} | {''.join(options)} | {10 - output.count('not settled')} of 10 "
                    f"| {training[0]:.1f} | {verdicts[0]:.1f} | {whole[0]:.1f} "
                    f"| {whole[0] / training[0]:.1f} | {whole[1]:.1f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()

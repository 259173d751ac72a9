"""`perceptron-lab train`. Results go to standard output, and progress to standard error."""

import csv
import json
import sys
import time
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from perceptron_lab.data.names import quote
from perceptron_lab.explain.verdict import NO_LIMIT_HINT
from perceptron_lab.exports.model_file import save_model
from perceptron_lab.fit import Fit
from perceptron_lab.geometry.inequalities import ONE_SECOND, Budget
from perceptron_lab.learning.epochs import Ending
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.learning.trainer import epoch_work
from perceptron_lab.learning.training import Progress
from perceptron_lab.owndata import report
from perceptron_lab.owndata.results import last_if_right
from perceptron_lab.owndata.split import split, usual_epochs
from perceptron_lab.tables import Choices, Table, TableError, make_examples, read_table

LARGE_FILE = 5 * 2**20  # bytes; a smaller one is done before progress could be read


def train(options: Namespace) -> None:
    """Raises TableError for input that cannot be used."""
    source = sys.stdin.buffer.read() if options.file == "-" else Path(options.file)
    if options.save and Path(options.save).resolve() == Path(options.file).resolve():
        raise TableError("--save names the table itself. Choose another file for the model.")
    large = isinstance(source, Path) and source.is_file() and source.stat().st_size > LARGE_FILE
    _tell(f"Reading {quote(options.file)}…", when=large)
    table = read_table(
        source,
        header=options.header,
        sheet=options.sheet,
        separator=options.separator,
        decimal=options.decimal,
    )
    examples = make_examples(table, _choices(options, table))
    data = split(examples, options.test, options.seed, options.standardise)

    params = Hyperparameters(
        learning_rate=options.rate,
        epochs=options.epochs or usual_epochs(len(examples.y)),
        activation=options.activation,
        shuffle_seed=options.seed,
        keep="average" if options.keep == "auto" else options.keep,
    )
    _tell(f"Training on {len(data.train):,} rows…", when=large)
    fit = Fit.of(data, params, progress=_each_second())
    if options.keep == "auto":
        fit = last_if_right(fit)
    if any(run.ending is Ending.DIVERGED for run in fit.runs):
        cure = "a smaller --rate"
        if not options.standardise:
            cure += ", or drop --no-standardise"
        raise TableError(f"Training diverged: the weights grew without limit. Use {cure}.")
    if options.save:
        try:
            save_model(fit.model, options.save)
        except OSError as error:
            raise TableError(f"Cannot write {quote(options.save)}: {error.strerror}.") from error

    if not options.json:
        _show([*report.reading(table, examples), "", *report.results(examples, fit), ""])
    _tell("Checking whether any flat boundary fits…", when=large)
    budget = Budget() if options.full_verdict else _budget(fit)
    if options.json:
        _show([json.dumps(report.as_json(table, examples, fit, budget))])
        _tell(f"The verdict is not settled. {NO_LIMIT_HINT}", when=budget.ran_out)
    else:
        _show(report.verdicts(fit, budget))


def _budget(fit: Fit) -> Budget:
    """For the verdicts of all classes together: about half the time of training, or a second."""
    epochs = sum(run.epochs for run in fit.runs)
    training = epochs * epoch_work(len(fit.data.train), len(fit.data.names), fit.params)
    return Budget(max(ONE_SECOND, 5 * training))  # the solver multiplies some ten times as fast


def _choices(options: Namespace, table: Table) -> Choices:
    features = None
    if (names := options.features) is not None:
        # A name that holds a comma is written in quotes, as in a CSV file.
        row = next(csv.reader([" ".join(names.splitlines())], skipinitialspace=True), [])
        features = (names,) if names in table.names else tuple(filter(None, map(str.strip, row)))
    return Choices(
        options.label, options.positive, None, features, options.encode_text, options.one_hot
    )


def _show(lines: Iterable[str]) -> None:
    for line in lines:
        print(line, flush=True)


def _tell(news: str, *, when: bool) -> None:
    if when:
        print(news, file=sys.stderr)


def _each_second() -> Progress:
    due = time.monotonic() + 1

    def progress(share: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + 1
            _tell(f"Training: {share:.0%}", when=True)

    return progress

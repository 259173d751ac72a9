"""The `perceptron-lab` command. It imports little, so that --help is instant."""

import argparse
import io
import math
import os
import sys
from collections.abc import Callable, Sequence
from typing import NoReturn

from perceptron_lab.learning.activations import ACTIVATIONS


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """One line, without the usage above it."""
        self.exit(2, f"perceptron-lab: {message}\n")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = Parser(
        prog="perceptron-lab", description="Serve Perceptron Lab, or train on a file of your own."
    )
    parser.add_argument("--port", type=int, help="default: 8501, or the next free one")
    parser.add_argument("--host", help="default: 127.0.0.1; 0.0.0.0 lets the network in")
    commands = parser.add_subparsers(dest="command")
    about = "train on a CSV, TSV, text, Excel, ARFF or libsvm file"
    _add_training_options(commands.add_parser("train", help=about, description=about))
    options = parser.parse_args(arguments)
    if options.command == "train":
        _train(parser, options)
    else:
        from perceptron_lab.ui.server.serve import serve  # only serving needs Streamlit

        serve(options.host, options.port)


def _train(parser: Parser, options: argparse.Namespace) -> None:
    from perceptron_lab.owndata.command import train
    from perceptron_lab.tables import TableError

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a redirected stream on Windows is not
    try:
        train(options)
    except TableError as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        parser.exit(130)
    except BrokenPipeError:  # as after `| head`; Python would complain again on its way out
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _add_training_options(parser: Parser) -> None:
    switch = argparse.BooleanOptionalAction
    parser.add_argument("file", metavar="FILE", help="the table; - reads standard input")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("--save", metavar="MODEL", help="write the model to this JSON file")
    parser.add_argument(
        "--full-verdict",
        action="store_true",
        help="find out whether a flat boundary fits, however long that takes",
    )

    add = parser.add_argument_group("reading", "Whatever is left out is guessed.").add_argument
    add("--label", metavar="COLUMN", help="the column to predict")
    add(
        "--positive",
        metavar="VALUE",
        help="the class to tell from the rest; or a threshold, as in '>=6'",
    )
    add("--one-hot", action="store_true", help="the label is one of several 0/1 class columns")
    add("--features", metavar="A,B", help="the input columns")
    add("--encode-text", action="store_true", help="make 0/1 inputs of text columns")
    add("--header", action=switch, help="whether the first row names the columns")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--separator", metavar="MARK", help="between cells: a character, tab, space or spaces")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")

    add = parser.add_argument_group("training").add_argument
    rate = _number(float, 1e-9, 1000, "a number from 1e-9 to 1000")
    share = _number(float, 0, 0.9, "a share from 0 to 0.9")
    epochs, seed = (_number(int, low, math.inf, f"a whole number from {low} up") for low in (1, 0))
    add("--epochs", type=epochs, metavar="N", help="default: 100, down to 5 for large tables")
    add("--rate", type=rate, default=0.1, help="the learning rate (default: %(default)s)")
    add("--activation", choices=list(ACTIVATIONS), default="step", help="default: %(default)s")
    add(
        "--keep",
        choices=["auto", "last", "best", "average"],
        default="auto",
        help=(
            "the weights that predict; auto: the last if they get every row right, else the average"
        ),
    )
    add(
        "--test",
        type=share,
        metavar="SHARE",
        help=(
            "the share of rows kept for testing; default: 0.2, but 0 for a truth table or under "
            "30 rows"
        ),
    )
    add("--seed", type=seed, default=0, help="for the split and the shuffling (default: 0)")
    add("--standardise", action=switch, default=True, help="rescale the inputs (default: on)")


def _number(
    read: Callable[[str], float], low: float, high: float, wanted: str
) -> Callable[[str], float]:
    def checked(text: str) -> float:
        try:
            value = read(text)
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            raise argparse.ArgumentTypeError(f"must be {wanted}, not {text!r}")
        return value

    return checked

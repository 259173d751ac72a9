"""Random tables, written by other programs, come back as they were."""

import csv
import io
from random import Random

import openpyxl
import pandas as pd
import pytest

from perceptron_lab.exports.model_file import to_json
from perceptron_lab.fit import Fit
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.owndata.split import split
from perceptron_lab.tables import make_examples, read_table

SEPARATORS = [",", ";", "\t", "|", " "]
QUOTINGS = [csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]
WORDS = ["pear", "plum", "größe", "it's", "梨", "fig"]
JOINTS = [" ", " ", ", ", ",", ";", "\t", "|", "\n", "\r\n", '"', ' "', '", "', " #", "\\", "  "]


def random_table(random):
    """Names and rows. Any cell but those of the first column may be empty."""

    def text(most):
        more = (
            random.choice(JOINTS) + random.choice(WORDS) for _ in range(random.randint(0, most))
        )
        return random.choice(WORDS) + "".join(more)

    kinds = [
        lambda: random.randint(-50, 5000),
        lambda: round(random.gauss(0, 100), 3),
        lambda: random.gauss(0, 1) * 10 ** random.randint(-12, 12),
        lambda: random.choice(WORDS),
        lambda: text(2),
        lambda: text(40),
    ]
    makers = [random.choice(kinds[:3]), *random.choices(kinds, k=random.randint(1, 5))]
    gaps = random.choice([0, 0, 0.1])
    names = [
        f"name{random.choice(['', '', ' ', ', ', ';'])}{'abcdef'[j]}" for j in range(len(makers))
    ]
    return names, [
        ["" if j and random.random() < gaps else make() for j, make in enumerate(makers)]
        for _ in range(random.choice([1, 2, 5, 30, 250]))
    ]


def written(random, names, rows, separator):
    quoting, end = random.choice(QUOTINGS), random.choice(["\n", "\r\n"])
    if random.random() < 0.5:
        frame = pd.DataFrame(rows, columns=names, dtype=object)
        return frame.to_csv(sep=separator, quoting=quoting, lineterminator=end, index=False)
    file = io.StringIO()
    csv.writer(file, delimiter=separator, quoting=quoting, lineterminator=end).writerows(
        [names, *rows]
    )
    return file.getvalue()


@pytest.mark.parametrize("separator", SEPARATORS)
def test_what_csv_or_pandas_writes_comes_back_cell_for_cell(separator):
    for seed in range(25):
        random = Random(f"{separator}{seed}")
        names, rows = random_table(random)
        data = written(random, names, rows, separator).encode()
        table = read_table(data, as_written=True)
        assert list(table.names) == names, seed
        assert table.written.to_numpy().tolist() == [list(map(str, row)) for row in rows], seed
        # Without `as_written`, a regular file takes another, faster way.
        for column, cells in zip(read_table(data).columns, zip(*rows, strict=True), strict=True):
            if column.is_text:
                expected = [" ".join(cell.split()) for cell in cells]
                assert list(map(column.spell, column.values)) == expected, seed
            else:
                assert column.values[~column.gaps].tolist() == [c for c in cells if c != ""], seed


@pytest.mark.parametrize("seed", range(8))
def test_a_workbook_its_csv_and_a_paste_give_one_model(seed):
    random, book = Random(seed), openpyxl.Workbook()
    shown = [["rate", "balance", "member", "late"]]
    book.active.append(shown[0])
    negative = random.choice(["-${:,.2f}", "(${:,.2f})", "$ ({:,.2f})", "-£{:,.2f}"])
    for _ in range(40):
        permille, cents = random.randint(-50, 1200), random.randint(-300_000, 300_000)
        member, late = random.random() < 0.5, permille * 300 + random.gauss(0, 1e5) > cents
        book.active.append([permille / 1000, cents / 100, member, late])
        money = (negative if cents < 0 else "${:,.2f}").format(abs(cents) / 100)
        shown.append([f"{permille / 10:.1f}%", money, str(member).upper(), str(late).upper()])
    for rate, balance, *_ in book.active.iter_rows(min_row=2):
        rate.number_format, balance.number_format = "0.0%", "$#,##0.00"
    workbook, text = io.BytesIO(), io.StringIO()
    book.save(workbook)
    csv.writer(text).writerows(shown)

    models = set()
    for source in workbook.getvalue(), text.getvalue().encode(), "\n".join(map("\t".join, shown)):
        examples = make_examples(read_table(source))
        assert examples.X.shape == (40, 3)
        models.add(to_json(Fit.of(split(examples), Hyperparameters(epochs=5)).model))
    assert len(models) == 1

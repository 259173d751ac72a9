"""Files as people save them give one and the same table; unusable ones name their fault."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from perceptron_lab.tables import (
    PAGE_LIMITS,
    Limits,
    TableError,
    bundled_table,
    make_examples,
    read_table,
)

CSV = """\
length,mass,espèce
1.5,1200,Pêche
2.25,950,Pêche
-0.5,30,Mûre sauvage
4.125,7,Mûre sauvage
"""
BODY = CSV.partition("\n")[2]
X = [[1.5, 1200], [2.25, 950], [-0.5, 30], [4.125, 7]]
GERMAN = CSV.replace(",", ";").replace(".", ",")
QUOTED = CSV.replace("Mûre sauvage", '"Mûre sauvage"')
MODEL_FILE = Path(__file__).parents[1] / "exports" / "model_v1.json"
PROSE = """\
Dear class, this week you will train a neuron on fruit.
Weigh each piece and write down its length.
When you have ten of each kind, bring the table to me, and we
will see whether a line can tell them apart.
"""
ARFF = """\
% Fruit, weighed
@RELATION fruit

@ATTRIBUTE 'length' REAL
@attribute mass integer
@attribute espèce {'Pêche','Mûre sauvage'}
@data
""" + BODY.replace("Pêche", "'Pêche'").replace("Mûre sauvage", "'Mûre sauvage'")


def each_line(text, change):
    return "\n".join(change(line) for line in text.splitlines())


FORMS = {
    "plain": CSV,
    "semicolons": CSV.replace(",", ";"),
    "tabs": CSV.replace(",", "\t"),
    "spaces": QUOTED.replace(",", " "),
    "runs of spaces": CSV.replace(",", "    ").replace("1.5  ", "  1.5"),
    "runs of tabs": CSV.replace(",", "\t").replace("950", "\t950"),
    "space after separator": QUOTED.replace(",", ", "),
    "decimal commas": GERMAN,
    "decimal commas and spaces": QUOTED.replace(",", " ").replace(".", ","),
    "thousands points": GERMAN.replace("1200", "1.200"),
    "thousands spaces": GERMAN.replace("1200", "1\u202f200"),
    "thousands commas": CSV.replace("1200", '"1,200"'),
    "typeset numbers": CSV.replace("-", "−").replace("950", "$950").replace("30", "３０"),
    "windows line ends": CSV.replace("\n", "\r\n"),
    "mac line ends": CSV.replace("\n", "\r"),
    "title": "Fruit, weighed\n\n" + CSV,
    "export details": "Exported,2024\nBy,me\n,,\n" + CSV,
    "group names": "size,size,\n" + CSV,
    "units": CSV.replace("espèce\n", "espèce\ncm,g,-\n"),
    "empty rows": CSV.replace("Pêche\n", "Pêche\n\n  \n,,\n"),
    "remarks": CSV.replace("2.25", "# checked\n2.25") + "Source: my garden\n",
    "a remark after a row": CSV.replace("950,Pêche", "950,Pêche  # ripe, but small"),
    "a remark after spaces": QUOTED.replace(",", " ").replace("950 Pêche", "950 Pêche # so ripe"),
    "some trailing separators": CSV.replace("Pêche\n", "Pêche,\n").replace(
        "7,Mûre sauvage", "7,Mûre sauvage,,"
    ),
    "units in the cells": CSV.replace(",Pêche", " g,Pêche").replace(",Mûre", "g,Mûre"),
    "space after comma in the data only": "length,mass,espèce\n" + BODY.replace(",", ", "),
    "arff": ARFF,
    "total": CSV + "Total,2187,\n",
    "trailing separators": CSV.replace("\n", ",\n"),
    "trailing separators in the data only": "length,mass,espèce\n" + BODY.replace("\n", ",\n"),
    "quoted lines": each_line(CSV, lambda line: f'"{line}"'),
    "quoted cells": each_line(CSV, lambda line: '"' + line.replace(",", '";"') + '"'),
    "markdown": each_line(
        CSV.replace("espèce\n", "espèce\n---,---,:--\n"),
        lambda line: f"| {line.replace(',', ' | ')} |",
    ),
    "utf-8": CSV.encode(),
    "utf-8 with a mark": CSV.encode("utf-8-sig"),
    "utf-16": CSV.encode("utf-16"),
    "utf-16 without a mark": CSV.encode("utf-16-le"),
    "windows-1252": CSV.encode("cp1252"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_the_same(form):
    table = read_table(FORMS[form])
    examples = make_examples(table)
    assert (table.names, table.rows) == (("length", "mass", "espèce"), 4)
    assert examples.X.tolist() == X
    assert [examples.classes[i] for i in examples.y] == ["Pêche"] * 2 + ["Mûre sauvage"] * 2


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        (BODY, None, 4),
        ("My fruit\n" + BODY, None, 4),
        ("Fruit, weighed, by me, today\n\n" + BODY, None, 4),
        ("0,0,0\n0,1,0\n1,0,0\n1,1,1", None, 4),
        ("1,2,3,a\n4,5,6,b\n7,8,9,b", None, 3),
        ("?,2,a\n3,4,a\n5,6,b", None, 3),
        ("sun,yes\nrain,no\nsun,no", None, 3),
        ("sky,play\nrain,no\nsun,no", ("sky", "play"), 2),
        ("0,1,2\n5.5,3,0\n4,2,1", ("0", "1", "2"), 2),
        ("2019,2020,2021,kind\n5,3,1,a\n4,2,1,b", ("2019", "2020", "2021", "kind"), 2),
        ("# a b\n1 0\n2 1", ("a", "b"), 2),
        ('"a" "b"\n"1" 5 0\n"2" 3 1', ("column 1", "a", "b"), 2),
        ("a,b,c\n,,u\n1,2,u\n3,4,v\n5,6,v", ("a", "b", "c"), 4),
    ],
)
def test_header_is_guessed(text, names, rows):
    table = read_table(text)
    assert (table.names if table.has_header else None, table.rows) == (names, rows)


def test_header_can_be_overruled():
    assert read_table(BODY, header=True).names == ("1.5", "1200", "Pêche")
    assert read_table(CSV, header=False).rows == 5


def test_skipped_rows_are_reported():
    notes = " ".join(read_table("My fruit\n" + CSV + "Source: me").notes)
    assert "'My fruit'" in notes
    assert "'Source: me'" in notes


def test_a_class_called_average_is_no_summary():
    assert read_table("grade,x\nAverage,1\nGood,2\nAverage,3").rows == 3


def test_gaps_and_a_stray_word():
    table = read_table("a,b,c\n1,NA,+\n?,2,-\n3,oops,n/a\n4,4,-\n-,5,+")
    assert table.preview() == {
        "a": ["1", "", "3", "4", ""],
        "b": ["", "2", "", "4", "5"],
        "c": ["+", "-", "", "-", "+"],
    }
    assert "'oops' in data row 3" in table.notes[-1]


def test_many_words_among_numbers_make_text_and_say_so():
    table = read_table("children,c\n" + "0,a\n1,b\n2,a\n3+,b\n" * 5)
    assert table.column("children").categories == ("0", "1", "2", "3+")
    assert "read as text" in table.notes[-1]


@pytest.mark.parametrize(("decimal", "value"), [(".", 1234), (",", 1.234)])
def test_decimal_mark_settles_ambiguous_numbers(decimal, value):
    assert read_table("a;b\n1,234;x\n5;y", decimal=decimal).columns[0].values[0] == value


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "empty"),
        (" \n\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(50), "image"),
        (b"%PDF-1.7\n" + bytes(50), "pdf"),
        ("a,b\n", "no rows"),
        ('[{"a": 1, "b": "x"},\n {"a": 2, "b": "y"}]', "is JSON"),
        ('{"a": 1, "b": "x"}\n{"a": 2, "b": "y"}', "is JSON"),
        ("[[0, 1],\n [1, 0]]", "is JSON"),
        (MODEL_FILE, "is a saved model"),
        ("<!DOCTYPE html>\n<html>", "a web page"),
        (PROSE, "holds sentences"),
        (PROSE.replace("\n", " "), "holds sentences"),
        ("@relation r\n@attribute a numeric\n@data\nfive", "ARFF file cannot be read.*five"),
        ("@relation r\n@attribute a string\n@data\nx", "ARFF.*numeric, nominal or dates"),
        ("@relation r\n", "ARFF.*ends too early"),
        ("1 2:1 1:1\n0 1:2\n1 1:3", "libsvm.*sorted"),
        ("1 1:1 900000000:1\n0 1:2\n1 1:3", "100,000 columns"),
        ('a,"b\n1,x\n2,y', "opened on line 1 and never closed"),
        ('a,b\n1,"x\n2,y', "opened on line 2 and never closed"),
        ("a,a ,b\n1,2,x\n3,4,y", "Duplicate column names: 'a'"),
        (CSV.replace("2.25,", ""), "differ in length: line 3 has 2 cells"),
        (CSV.replace("2.25,", "2,25,"), "differ in length: line 3 has 4 cells"),
        (CSV.replace(".", ","), "header has 3 names, but most rows have 4"),
        (CSV.replace("950,", '950,"'), "never closed"),
        ("a;b\n1,234;x\n5;y", "1,234 in column 'a' is ambiguous"),
    ],
)
def test_refusals_name_the_cause(source, cause):
    with pytest.raises(TableError, match=cause):
        read_table(source)


def test_limits_are_exact():
    assert read_table(CSV, limits=Limits(1, rows=4, columns=3)).rows == 4
    for limits, cause in (
        (Limits(rows=3), "3 rows"),
        (Limits(columns=2), "2 columns"),
        (Limits(megabytes=1e-5), "MB"),
    ):
        with pytest.raises(TableError, match=cause):
            read_table(CSV, limits=limits)


def test_paths(tmp_path):
    path = tmp_path / "fruit.anything"
    with pytest.raises(TableError, match=r"Cannot read 'fruit\.anything'"):
        read_table(path)
    path.write_bytes(CSV.encode())
    assert read_table(path).rows == 4


@pytest.mark.parametrize("shape", [(30_000, 4), (20, 999)])
def test_long_and_wide_tables_keep_every_digit(shape):
    numbers = np.random.default_rng(0).normal(size=shape).tolist()
    text = "\n".join(",".join([*map(repr, row), "ab"[i % 2]]) for i, row in enumerate(numbers))
    examples = make_examples(read_table(text.encode()))
    assert examples.X.tolist() == numbers
    assert examples.X.flags.c_contiguous


@pytest.mark.parametrize(
    ("name", "shape", "counts"),
    [
        ("iris", (150, 4), [50, 50, 50]),
        ("wine", (178, 13), [59, 71, 48]),
        ("Breast Cancer", (569, 30), [212, 357]),
    ],
)
def test_bundled_tables(name, shape, counts):
    examples = make_examples(bundled_table(name))
    assert (examples.X.shape, np.bincount(examples.y).tolist()) == (shape, counts)


def test_reading_a_plain_file_imports_nothing_heavy():
    code = (
        "import sys; from perceptron_lab.tables import *;"
        "make_examples(read_table(b'a,b\\n1,x\\n2,y\\n3,y'));"
        "print({'pandas', 'streamlit', 'plotly', 'python_calamine'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_an_endless_line_is_refused():
    with pytest.raises(TableError, match="longer than 1 MB"):
        read_table("1," * 2**20, limits=PAGE_LIMITS)


def test_a_very_long_cell_is_read():
    table = read_table(f'a,note,b\n1,"{"word, " * 400_000}",x\n2,short,y\n')
    assert table.column("a").values.tolist() == [1, 2]


def test_one_row_or_one_column_is_read_but_cannot_be_learned():
    for text, cells, cause in (
        ("a,b\n1,x", {"a": ["1"], "b": ["x"]}, "only one row"),
        ("1,2", {"column 1": ["1"], "column 2": ["2"]}, "only one row"),
        ("a\n1\n2", {"a": ["1", "2"]}, "Only one column"),
        ("a\n5", {"a": ["5"]}, "only one row"),
    ):
        assert read_table(text).preview() == cells
        with pytest.raises(TableError, match=cause):
            make_examples(read_table(text))


def test_the_separator_can_be_named():
    assert read_table("a:b\n1:x\n2:y", separator=":").names == ("a", "b")
    assert read_table("a\tb,c\n1\tx,u\n2\ty,v", separator="comma").names == ("a b", "c")
    with pytest.raises(TableError, match="one character"):
        read_table(CSV, separator="::")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ('Title\n\nid,x\n007,$1.50\n\n,\n"two\nlines",2\n# remark\n9,3\nTotal,6.5', [4, 7, 10]),
        (ARFF.replace("2.25", "\n% checked\n2.25"), [8, 11, 12, 13]),
        ("# made by hand\n1 1:2\n\n0 2:3\n", [2, 4]),
    ],
)
def test_each_row_knows_its_line(text, lines):
    table = read_table(text, as_written=True)
    assert table.written.index.tolist() == lines
    assert table.preview() == read_table(text).preview()
    if "id" in table.names:
        assert table.written.iloc[0].tolist() == ["007", "$1.50"]


def test_libsvm():
    table = read_table("+1 1:0.5 3:2 # first\n-1 2:-3e-1\n-1\n")
    assert table.names == ("feature 1", "feature 2", "feature 3", "label")
    assert make_examples(table).X.tolist() == [[0.5, 0, 2], [0, -0.3, 0], [0, 0, 0]]
    assert make_examples(table).y.tolist() == [1, 0, 0]


@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        ("Größe;Länge;Art", "cp1252"),
        ("Température;Durée;Catégorie", "cp1252"),
        ("Año;Tamaño;Categoría", "cp1252"),
        ("Длина;Ширина;Класс", "cp1251"),
        ("長さ;重さ;種類", "shift_jis"),
    ],
)
def test_digits_do_not_drown_the_encoding(header, encoding):
    rows = "".join(f"{k % 7},{k};{k % 3},{k + 10};{'ab'[k % 2]}\r\n" for k in range(90))
    assert read_table(f"{header}\r\n{rows}\x1a".encode(encoding)).names == tuple(header.split(";"))


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["-$870.00", "(870.00)", "($1,250.50)", "$ (3)", "$ -"], [-870, -870, -1250.5, -3, 0]),
        (["-£5", "£-5", "+£5", "US$ 5", "5 EUR"], [-5, -5, 5, 5, 5]),
        (["870.00-", "5.-", "1e-2 €"], [-870, 5, 0.01]),
        (["-1.234,50 €", "0,5€"], [-1234.5, 0.5]),
        (["39%", "-0.7 %", "(5%)", "1e2%", "0"], [0.39, -0.007, -0.05, 1, 0]),
        (["39.3 mm", "40mm", "7"], [39.3, 40, 7]),
        (["21 °C", "−3 °C"], [21, -3]),
        (["TRUE", "false", "True"], [1, 0, 1]),
        (["true", "TRUE"], [1, 1]),
        (["1st", "2nd", "3rd"], None),
        (["500 g", "2 kg"], None),
        (["5k", "12k", "300"], None),
    ],
)
def test_what_counts_as_a_number(cells, values):
    column = read_table("x\tn\n" + "".join(f"{cell}\t1\n" for cell in cells)).column("x")
    assert (None if column.is_text else column.values.tolist()) == values


def test_a_column_says_what_stood_beside_its_numbers():
    rate, size, count = read_table("rate,size,count\n39%,2 mm,1\n0,3 mm,2").columns
    assert (rate.percentages.tolist(), size.unit, count.percentages) == ([True, False], "mm", None)


def test_a_hash_inside_a_cell_is_no_remark():
    table = read_table("x,home\n1,Flat\n2,Flat #3\n3,12 #4\n4,House")
    assert table.preview()["home"] == ["Flat", "Flat #3", "12 #4", "House"]


def test_a_stray_word_in_the_first_row_does_not_make_it_a_row_of_units():
    assert read_table(CSV.replace("1200", "heavy")).rows == 4


@pytest.mark.parametrize(("late", "value"), [("2.5", 2.5), ("?", None), ("", None), ("$7", 7)])
def test_a_column_that_begins_with_plain_numbers_may_go_on_otherwise(late, value):
    table = read_table("a,b,label\n" + "1.5,2,x\n" * 300 + f"# remark\n{late},3,y\n,,\n")
    last = table.column("a").values[-1]
    assert (table.rows, None if last != last else last) == (301, value)
    assert table.notes[-1] == "Skipped as comments: '# remark'."


def test_nul_padding_makes_no_new_class():
    assert read_table("a,label\n1,x\n2,x\0\n3,y").column("label").categories == ("x", "y")

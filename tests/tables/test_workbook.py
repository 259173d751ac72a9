import io
import zipfile

import openpyxl
import pytest

from perceptron_lab.tables import PAGE_LIMITS, Limits, TableError, read_table

ROWS = [["length", "mass", "kind"], [1.125, "0,5", "a"], [2, "1.200", "b"], ["#DIV/0!", "3,5", "b"]]


def workbook(far_cell=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if far_cell:
            sheet[far_cell] = 1
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def with_part(data, name, content):
    file = io.BytesIO(data)
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def test_the_largest_sheet_is_read_below_its_title():
    table = read_table(
        workbook(Notes=[["By me"]], Data=[["Fruit"], [], *([None, *r] for r in ROWS)])
    )
    assert table.preview() == {
        "length": ["1.125", "2", ""],
        "mass": ["0.5", "1200", "3.5"],
        "kind": ["a", "b", "b"],
    }
    assert table.sheets == ("Data", "Notes")
    assert "'Data'" in table.notes[0]


def test_a_sheet_can_be_chosen():
    data = workbook(Large=ROWS, Small=ROWS[:3])
    assert read_table(data, sheet="small").rows == 2
    with pytest.raises(TableError, match="'Large', 'Small'"):
        read_table(data, sheet="other")


@pytest.mark.parametrize("cell", ["XFD1048576", "Z400000"])
def test_a_far_away_cell_is_refused_even_without_limits(cell):
    with pytest.raises(TableError, match="almost empty"):
        read_table(workbook(far_cell=cell, Data=ROWS))


def test_a_small_workbook_that_unpacks_to_a_huge_one():
    data = with_part(workbook(Data=ROWS), "xl/padding.xml", bytes(6 * 2**20))
    with pytest.raises(TableError, match="unpacks to more than the limit of 5 MB"):
        read_table(data, limits=Limits(megabytes=1))


def test_one_long_text_in_many_cells():
    data = with_part(b"", "xl/workbook.xml", "")
    data = with_part(data, "xl/sharedStrings.xml", f"<si><t>{'x' * 30_000}</t></si>")
    data = with_part(data, "xl/worksheets/sheet1.xml", '<c t="s"><v>0</v></c>' * 50_000)
    with pytest.raises(TableError, match="unpacks"):
        read_table(data, limits=PAGE_LIMITS)


def test_unusable_workbooks():
    for data, cause in (
        (workbook(Data=ROWS)[:500], "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
        (workbook(Data=[]), "empty"),
        (with_part(b"", "fruit.csv", "a,b"), "zip archive"),
    ):
        with pytest.raises(TableError, match=cause):
            read_table(data)


def test_each_row_knows_its_place_in_the_sheet():
    table = read_table(workbook(Data=[[], ["id", "x"], [7, 1.125], [], [8, 2]]), as_written=True)
    assert table.written.T.to_dict("list") == {3: ["7", "1.125"], 5: ["8", "2"]}

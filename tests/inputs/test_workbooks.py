import datetime
import io
import zipfile

import openpyxl
import pytest

from analysis import limits
from analysis.inputs.options import ReadOptions
from analysis.inputs.readers import read_names, read_pairs
from analysis.records.errors import YukariError
from analysis.records.given import Name, PairRow


def workbook(edit=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(book)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("name", ["pairs.xlsx", "misnamed.csv"])
def test_cells_are_read_as_the_sheet_shows_them(saved, name):
    rows = [[], [None, "一覧"], [], [None, "id", "e1", "e2", "since", "code"]]
    rows += [[None, 12, "森 喜朗 ", 747, datetime.datetime(2000, 4, 5), "0012"]]
    extra = {"id": "12", "since": "2000-04-05", "code": "0012"}
    assert read_pairs(saved(workbook(Sheet=rows), name)) == [PairRow("森 喜朗", "747", extra=extra)]


def test_a_cell_merged_downwards_belongs_to_each_row(saved):
    rows = [["e1", "e2"], ["小泉", "日本"], [None, "神奈川"]]
    pairs = read_pairs(saved(workbook(lambda book: book["S"].merge_cells("A2:A3"), S=rows), "a.xlsx"))
    assert pairs == [PairRow("小泉", "日本"), PairRow("小泉", "神奈川")]


def test_the_sheet_with_a_header_is_read_unless_another_is_named(saved):
    def hide(book):
        book["Old"].sheet_state = "hidden"

    sheets = {"Empty": [], "Old": [["name"], ["Pluto"]], "Cover": [["Read me"]], "Data": [["name"], ["Mars"]]}
    path = saved(workbook(hide, **sheets), "a.xlsx")
    assert read_names(path) == [Name("Mars")]
    assert read_names(path, ReadOptions(sheet="old")) == [Name("Pluto")]
    with pytest.raises(YukariError, match="no sheet 'New'; its sheets are Empty, Old, Cover, Data"):
        read_names(path, ReadOptions(sheet="New"))


def test_a_fault_names_the_row_as_excel_numbers_it(saved):
    with pytest.raises(YukariError, match="row 4: 'Bob' has no name"):
        read_pairs(saved(workbook(S=[[], ["e1", "e2"], ["Ann", "Rome"], ["Bob"], ["Cy", "Oslo"]]), "a.xlsx"))


def test_a_damaged_workbook_is_refused(saved):
    with pytest.raises(YukariError, match="not a workbook that can be read"):
        read_names(saved(workbook(S=[["Mars"]])[:-200], "a.xlsx"))


def test_a_stray_cell_in_the_far_corner_is_refused_before_it_fills_memory(saved):
    body = workbook(lambda book: book["S"].cell(1_048_576, 16_384, "x"), S=[["Mars"]])
    with pytest.raises(YukariError, match="A1 to XFD1048576"):
        read_names(saved(body, "a.xlsx"))


def test_the_size_limit_holds_after_unpacking(saved, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_BYTES", 100_000)
    file = io.BytesIO(workbook(S=[["Mars"]]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/filler.xml", " " * 200_000)
    with pytest.raises(YukariError, match="unpacked"):
        read_names(saved(file.getvalue(), "a.xlsx"))


def test_opendocument(saved):
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    sheet = f'<table:table table:name="S"><table:table-row>{cell("小泉")}{cell("日本")}</table:table-row></table:table>'
    body = f"<office:body><office:spreadsheet>{sheet}</office:spreadsheet></office:body>"
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
    assert read_pairs(saved(file.getvalue(), "a.ods")) == [PairRow("小泉", "日本")]

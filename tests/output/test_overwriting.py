"""However a sheet was edited, a new export keeps it; and marks count on every tab."""

import csv
import shutil
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill

from analysis.inputs.options import ReadOptions
from analysis.inputs.readers import read_review
from analysis.output.formats import save, write
from analysis.records.errors import YukariError
from analysis.records.given import Review
from tests.output.samples import GROUPS, RUN, clustering, edit_sheet, expansion, pairing

KOIZUMI, BLAIR, HASHIMOTO = GROUPS["首相"]
NEXT_WEEK = expansion(["青森県", "秋田県"])


def set_cell(rows, row, column, value):
    return [[*cells[:column], value, *cells[column + 1 :]] if n == row else cells for n, cells in enumerate(rows)]


ROW_EDITS = {
    "saved again": lambda rows: rows,
    "circles in a new column": lambda rows: [[*row, "○" if n else "田中"] for n, row in enumerate(rows)],
    "circles under a second review column": lambda rows: [[*row, "×" if n else "確認"] for n, row in enumerate(rows)],
    "a note with no title": lambda rows: set_cell(rows, 3, 10, "ask Ann"),
    "member changed": lambda rows: set_cell(rows, 3, 2, "false"),
    "name corrected": lambda rows: set_cell(rows, 3, 0, "青森"),
    "undecided mark": lambda rows: set_cell(rows, 3, 1, "?"),
    "review column retitled": lambda rows: set_cell(set_cell(rows, 3, 1, "wrong"), 0, 1, "mine"),
    "row added": lambda rows: [*rows, ["沖縄県"]],
    "last row deleted": lambda rows: rows[:-1],
    "header deleted": lambda rows: rows[1:],
    "column deleted": lambda rows: [row[:-1] for row in rows],
    "sorted": lambda rows: [rows[0], *reversed(rows[1:])],
    "title added": lambda rows: [["My list"], [], *rows],
    "all replaced": lambda rows: [["shopping"], ["eggs"]],
}
BOOK_EDITS = {
    "comment": lambda book: setattr(book.active["A4"], "comment", Comment("doubtful", "Ann")),
    "colour": lambda book: setattr(book.active["A4"], "fill", PatternFill("solid", start_color="FFFF00")),
    "row hidden": lambda book: setattr(book.active.row_dimensions[4], "hidden", True),
    "tab of notes": lambda book: book.create_sheet("Notes").append(["ask Ann"]),
    "tab renamed": lambda book: setattr(book.active, "title", "checked"),
    "note on the settings tab": lambda book: book["about"].append(["checked by", "Ann"]),
}


def edit_book(path, edit):
    book = openpyxl.load_workbook(path)
    edit(book)
    book.save(path)


def edit_rows(path, edit):
    if path.suffix == ".xlsx":

        def refill(book):
            rows = edit([list(row) for row in book.active.values])
            book.active.delete_rows(1, 99)
            for row in rows:
                book.active.append(row)

        return edit_book(path, refill)
    delimiter = "\t" if path.suffix == ".tsv" else ","
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = edit(list(csv.reader(file, delimiter=delimiter)))
    with path.open("w", encoding="cp932", newline="") as file:
        return csv.writer(file, delimiter=delimiter).writerows(rows)


def copies(sheet):
    return [path.read_bytes() for path in sorted(sheet.parent.iterdir()) if path != sheet]


def under(review):
    return replace(RUN, review=review)


@pytest.fixture(params=[".csv", ".tsv", ".xlsx"])
def sheet(request, tmp_path):
    save(expansion(), tmp_path / f"s{request.param}")
    return tmp_path / f"s{request.param}"


@pytest.fixture
def book(tmp_path):
    save(expansion(), tmp_path / "s.xlsx")
    return tmp_path / "s.xlsx"


def assert_kept_once(sheet, capsys):
    before = sheet.read_bytes()
    save(NEXT_WEEK, sheet)
    assert f"kept as {sheet.with_name('s.previous-1' + sheet.suffix)}" in capsys.readouterr().err
    save(expansion(), sheet)
    assert copies(sheet) == [before]


@pytest.mark.parametrize("edit", ROW_EDITS)
def test_a_sheet_with_edited_rows_is_kept(sheet, edit, capsys):
    edit_rows(sheet, ROW_EDITS[edit])
    assert_kept_once(sheet, capsys)


@pytest.mark.parametrize("edit", BOOK_EDITS)
def test_a_workbook_with_edits_outside_the_cells_is_kept(book, edit, capsys):
    edit_book(book, BOOK_EDITS[edit])
    assert_kept_once(book, capsys)


def test_a_file_that_cannot_be_read_is_kept(sheet, capsys):
    sheet.write_bytes(b"\xd0\xcf\x11\xe0 as a workbook with a password starts")
    assert_kept_once(sheet, capsys)


def test_an_untouched_sheet_is_replaced_with_no_copy(sheet, capsys):
    for result in (NEXT_WEEK, pairing(), clustering(), expansion()):
        save(result, sheet)
    assert (copies(sheet), capsys.readouterr().err) == ([], "")


def test_marks_that_only_carry_over_pile_up_no_copies(sheet):
    edit_sheet(sheet, 鳥取県={"review": "wrong"})
    for week in range(3):
        save(expansion([f"県{week}"], run=under(read_review(sheet))), sheet)
    assert len(copies(sheet)) == 1 and read_review(sheet) == Review(wrong_names=("鳥取県",))


def test_carried_marks_survive_a_run_without_them_and_a_sheet_of_another_kind(sheet):
    run = under(Review(wrong_names=("鳥取県",)))
    save(expansion(run=run), sheet)
    before = sheet.read_bytes()
    with pytest.raises(YukariError, match="would be lost"):
        save(expansion(), sheet)
    save(pairing(run=run), sheet)
    assert copies(sheet) == [before]


def test_without_a_cache_every_sheet_is_kept_but_only_once(sheet, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(sheet))
    before = sheet.read_bytes()
    for result in (NEXT_WEEK, expansion(), NEXT_WEEK):
        save(result, sheet)
    assert len(copies(sheet)) == 2 and copies(sheet)[0] == before


def test_plain_tables_keep_a_private_sheet_private(sheet):
    edit_rows(sheet, ROW_EDITS["row added"])
    sheet.chmod(0o600)
    write(sheet, "csv", b"url\n")
    assert sheet.with_name("s.previous-1" + sheet.suffix).stat().st_mode & 0o777 == 0o600


def copy_tab(book, title, first=False, **cells):
    tab = book.copy_worksheet(book["results"])
    tab.title = title
    for address, value in cells.items():
        tab[address] = value
    if first:
        book.move_sheet(tab, -book.index(tab))
    return tab


def behind_a_new_tab(book):
    book["results"]["B5"] = "wrong"
    for row in (["name", "phone"], ["Ann", "12"]):
        (book["Staff"] if "Staff" in book else book.create_sheet("Staff", 0)).append(row)


@pytest.mark.parametrize(
    "edit",
    [
        lambda book: copy_tab(book, "copy", B5="wrong"),
        lambda book: copy_tab(book, "copy", first=True, B5="×"),
        lambda book: setattr(copy_tab(book, "copy", B5="wrong"), "sheet_state", "hidden"),
        behind_a_new_tab,
    ],
)
def test_marks_are_read_on_any_tab(book, edit):
    edit_book(book, edit)
    before = book.read_bytes()
    with pytest.raises(YukariError, match="would be lost"):
        save(NEXT_WEEK, book)
    save(expansion(run=under(read_review(book))), book)
    assert read_review(book) == Review(wrong_names=("鳥取県",)) and copies(book) == [before]


def test_tabs_add_up_and_sheet_chooses_one(book, capsys):
    edit_book(book, lambda book: (copy_tab(book, "Ann", B4="right"), copy_tab(book, "Bob", B4="ok", B5="wrong")))
    assert read_review(book) == Review(("青森県",), ("鳥取県",))
    assert read_review(book, ReadOptions(sheet="ann")) == Review(("青森県",))
    assert read_review(book, ReadOptions(sheet="of another input")) == read_review(book)
    assert "has no sheet 'of another input', so all are read" in capsys.readouterr().err


def test_tabs_that_disagree_are_refused_until_one_is_chosen(book):
    edit_book(book, lambda book: (copy_tab(book, "Ann", B4="right"), copy_tab(book, "Bob", B4="wrong")))
    before = book.read_bytes()
    with pytest.raises(YukariError, match="sheet 'Bob': '青森県' is marked otherwise.*--sheet"):
        read_review(book)
    save(expansion(run=under(read_review(book, ReadOptions(sheet="Ann")))), book)
    assert read_review(book) == Review(("青森県",)) and copies(book) == [before]


@pytest.mark.parametrize("first", [True, False])
def test_a_clusters_marks_on_two_tabs_equal_the_same_marks_on_one(tmp_path, first):
    one, two = tmp_path / "one.xlsx", tmp_path / "two.xlsx"
    save(clustering(), one)
    edit_sheet(one, 小泉={"review": "right"}, 橋下={"not_in": "2"})
    shutil.copy(one, two)
    edit_sheet(one, ブレア={"review": "right", "rename": "総理"}, 橋下={"review": "right"})
    edit_book(two, lambda book: copy_tab(book, "copy", first, C2="", C3="right", F3="総理", C4="right"))
    assert read_review(two) == read_review(one)
    edit_book(two, lambda book: copy_tab(book, "moved", D2=2))
    with pytest.raises(YukariError, match="'小泉, 日本' is marked otherwise"):
        read_review(two)


@pytest.mark.parametrize("extension", [".xlsx", ".csv"])
def test_reviewed_sheets_of_the_first_release_still_work(tmp_path, extension):
    sheets = Path(__file__).with_name("first-release")
    names = shutil.copy(sheets / f"states{extension}", tmp_path)
    review = read_review(names)
    assert review == Review(("Alaska",), ("Texas",))
    save(expansion(run=under(review)), names)
    assert read_review(names) == review and copies(Path(names)) == [(sheets / f"states{extension}").read_bytes()]
    decided = {(c.right, c.wrong, c.name) for c in read_review(sheets / f"offices{extension}").clusters}
    assert decided == {
        ((("Ronald Reagan", "California"),), (("Jeb Bush", "Florida"),), "runs the state"),
        ((("Jeb Bush", "Florida"),), (), ""),
    }

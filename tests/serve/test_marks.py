"""No mark is lost, whoever else is at work in the folder."""

import csv
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest
from playwright.sync_api import expect

import yukari
from analysis.inputs.review import read_review
from analysis.records.errors import YukariError
from tests.support import ROOT, run_module, store_pages

STATES = "Ohio Utah Maine Texas Iowa Idaho Kansas".split()


@pytest.fixture
def job(app):
    store_pages(app.root / "corpus", ["<ul>" + "".join(f"<li>{state}</li>" for state in STATES)])
    app.write_jobs('[jobs.s]\nexpand = ["Ohio", "Utah"]\noffline = true\n')
    return app.bench.job("s")


def mark(job, name, review):
    return job.mark([{"name": name, "review": review}])


def members(result):
    return {row.name for row in result.results if row.member}


def test_other_processes_and_threads_and_a_run_lose_no_marks(app, job):
    marking = """import pathlib, sys; from yukari.serve.workbench import Workbench
job = Workbench(pathlib.Path(sys.argv[1])).job("s"); print(flush=True); sys.stdin.readline()
for n in range(20): job.mark([{"name": f"{sys.argv[2]} {n}", "review": "wrong"}])"""
    command, pipes = [sys.executable, "-c", marking, app.root], {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    others = [subprocess.Popen([*command, name], cwd=ROOT, **pipes) for name in "AB"]
    for other in others:
        other.stdout.readline()
    with ThreadPoolExecutor(8) as threads:
        run = threads.submit(run_module, "yukari", "run", "jobs.toml", cwd=app.root)
        ended = [threads.submit(other.communicate, b"\n") for other in others]
        list(threads.map(lambda n: mark(job, f"C {n}", "wrong"), range(20)))
    assert run.result().returncode == 0 and all(each.result() for each in ended)
    assert job.sheets() == ["reviews/s.csv"]
    assert set(read_review(app.root / "reviews/s.csv").wrong_names) == {f"{c} {n}" for c in "ABC" for n in range(20)}


def test_yukari_run_gives_what_the_app_shows(app, job):
    mark(job, "Maine", "wrong")
    assert "Maine" not in members(job.result()) and members(job.result())
    assert yukari.run(app.root / "jobs.toml")["s"].result.to_dict() == job.result().to_dict()
    assert len(app.call("job/history", job="s")["runs"]) == 1


def test_a_spreadsheets_edits_are_read_and_kept(app, job):
    record, sheet = mark(job, "Maine", "wrong"), app.root / "reviews/s.csv"
    mark(job, "Iowa", "wrong")
    text = "メモ;name;review\r\n;Maine;wrong\r\n要確認です、あとで調べる;Iowa;○\r\nこれは違うと思います;Texas;×\r\n"
    sheet.write_bytes(text.encode("shift_jis"))
    assert job.result().run.review.wrong_names == ("Maine", "Texas")
    mark(job, "=1+1", "wrong")
    job.undo(record)
    assert list(csv.reader(sheet.read_text("utf-8-sig").splitlines())) == [
        ["メモ", "name", "review"],
        ["要確認です、あとで調べる", "Iowa", "○"],
        ["これは違うと思います", "Texas", "×"],
        ["", "'=1+1", "wrong"],
    ]


def test_a_save_between_our_read_and_our_write_is_kept(app, job):
    mark(job, "Maine", "wrong")
    sheet, saves = app.root / "reviews/s.csv", ["name,review\nMaine,wrong\nIowa,wrong\n"]

    def change(rows):
        if saves:
            sheet.write_text(saves.pop())
        return [*rows, {"name": "Texas", "review": "wrong"}]

    job.edit_sheet(change)
    assert read_review(sheet).wrong_names == ("Iowa", "Maine", "Texas")


def test_a_spreadsheet_that_saves_an_older_copy_is_forestalled(app, job):
    mark(job, "Maine", "wrong")
    (app.root / "reviews/.~lock.s.csv#").touch()
    with pytest.raises(YukariError, match="open in a spreadsheet"):
        mark(job, "Iowa", "wrong")


def test_the_users_workbook_is_read_and_never_written(app, job):
    (book := app.root / "mine.xlsx").write_bytes(app.request("/api/job/export", b'{"job":"s","name":"s.xlsx"}')[1])
    workbook = openpyxl.load_workbook(book)
    next(row for row in workbook.active.iter_rows() if row[0].value == "Maine")[1].value = "wrong"
    workbook.save(book)
    saved = book.read_bytes()
    app.call("job/add_sheet", job="s", path="mine.xlsx")
    assert "Maine" not in members(job.result())
    with pytest.raises(YukariError, match="this mark is in mine.xlsx"):
        mark(job, "Maine", "")
    mark(job, "Maine", "right")
    assert "Maine" in members(job.result()) and book.read_bytes() == saved
    mark(job, "Maine", "")
    app.call("job/remove_sheet", job="s", path="mine.xlsx")
    assert "Maine" in members(job.result()) and book.exists()


def test_two_tabs_see_each_others_marks_and_undo_only_their_own(job, visit):
    first, second = visit("#/job/s"), visit("#/job/s")
    for tab, name in ((first, "Maine"), (second, "Texas")):
        tab.locator("#ranking tr.row", has=tab.locator("td.name", has_text=name)).press("n")
    expect(first.locator("#wrong button")).to_have_text(["Maine ×", "Texas ×"])
    first.reload()
    first.get_by_role("button", name="Undo").click()
    expect(second.locator("#wrong button")).to_have_text(["Texas ×"])


def test_ctrl_z_in_a_text_box_is_the_boxes_own(job, visit):
    tab = visit("#/job/s")
    tab.locator("#ranking tr.row").first.press("n")
    expect(tab.get_by_role("button", name="Undo")).to_be_enabled()
    tab.get_by_label("Add missing names").press("Control+z")
    tab.get_by_label("Add missing names").press_sequentially("yn\n")
    expect(tab.locator("#wrong button")).to_have_count(1)
    expect(tab.get_by_label("Add missing names")).to_have_value("")
    assert [row["review"] for row in job.sheet_rows()] == ["wrong", "right"]


def test_undo_refuses_what_has_changed_since(job):
    record = mark(job, "Maine", "wrong")
    mark(job, "Maine", "right")
    with pytest.raises(YukariError, match="changed again"):
        job.undo(record)


def test_undoing_any_marks_in_turn_passes_through_the_same_states(job):
    chance, steps = random.Random(1), []

    def state():
        return {(row["name"], row["review"]) for row in job.sheet_rows()}

    for _ in range(40):
        name, review = (
            chance.choice(["Maine", "MAINE", "合計", "#1", "-a", "a,b", "1"]),
            chance.choice(["right", "wrong", ""]),
        )
        steps.append((state(), mark(job, name, review)))
    for before, record in reversed(steps):
        job.undo(record)
        assert state() == before

"""The verb: its files, formats, reviews and jobs."""

import csv
import json

import pytest

from analysis.api import YukariError, open_corpus
from tests.support import fetch_of, run_module, store_fetches, store_pages
from tests.table.shops import DETAILS, LISTINGS, details, filled, listing, page, things, values_of


def write_examples(path, rows, encoding="utf-8"):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file).writerows([list(rows[0]), *([" | ".join(cell) for cell in row.values()] for row in rows)])
    return path


def test_the_command_prints_each_cell_with_its_page_and_wrapper(tmp_path):
    rows = things(12)
    store_pages(tmp_path / "corpus", details(rows, "table"))
    write_examples(tmp_path / "examples.csv", rows[:3], "utf-16")
    done = run_module("analysis.table", "--examples", "examples.csv", "--format", "json", cwd=tmp_path)
    found = json.loads(done.stdout)
    assert found["columns"] == list(rows[0]) and "Read 12 pages of shop.example" in done.stderr
    assert [{name: [c["value"] for c in cells] for name, cells in r["cells"].items()} for r in found["rows"]] == filled(
        rows
    )
    (town,) = found["rows"][5]["cells"]["town"]
    assert town["url"] == "https://shop.example/item/000005" and town["wrapper"].startswith("label='town'")
    shown = run_module("analysis.table", "--examples", "examples.csv", cwd=tmp_path).stdout
    assert shown.split()[:2] == ["name", "maker"] and rows[11]["name"][0] in shown and shown.endswith("12 rows.\n")


def test_the_order_of_examples_and_pages_changes_nothing(site):
    rows = things(20)
    pages = details(rows, "dl", "classes")
    assert site(pages).table(rows[:3]).to_dict() == site(dict(reversed(pages.items()))).table(rows[2::-1]).to_dict()


@pytest.mark.parametrize("layout", DETAILS)
def test_with_no_examples_the_pages_labels_name_the_columns(site, layout):
    rows = things(20)
    table = site(details(rows, layout)).table()
    assert table.columns[0] == "name" and {column.lower() for column in table.columns} == set(rows[0])
    assert [{name.lower(): ", ".join(v) for name, v in row.items()} for row in values_of(table)] == [
        {name: ", ".join(values) for name, values in row.items()} for row in filled(rows)
    ]


@pytest.mark.parametrize("size", [10, 30], ids=["three pages", "one page"])
@pytest.mark.parametrize("layout", LISTINGS)
def test_with_no_examples_a_listing_gives_a_row_for_each_item(site, layout, size):
    rows = things(30)
    table = site(listing(rows, layout, size)).table()
    assert [column.lower() for column in table.columns] == list(rows[0])
    assert [{name.lower(): v for name, v in row.items()} for row in values_of(table)] == filled(rows)


def test_local_files_with_a_folder_for_each_page(tmp_path):
    rows = things(9)
    for number, html in enumerate(details(rows, "table").values()):
        (path := tmp_path / "mirror" / str(number // 4) / f"{number:02}" / "index.html").parent.mkdir(parents=True)
        path.write_text(html)
    corpus = open_corpus(tmp_path / "corpus")
    corpus.add(tmp_path / "mirror")
    assert values_of(corpus.table(rows[:3])) == filled(rows)


def test_what_is_not_found_is_named(site):
    rows = things(8)
    corpus = site(details(rows, "table"))
    table = corpus.table([rows[0] | {"colour": "mauve"}, rows[1] | {"colour": "teal"}, {"name": "Nowhere Inn"}])
    assert len(table.rows) == 8 and not any("colour" in row.cells for row in table.rows)
    notes = " ".join(table.run.notes)
    assert "No page has most of the values of 'Nowhere Inn'" in notes and "'colour' lacks 'mauve', 'teal'" in notes
    assert not site({"https://a.example/": "<p>One line"}).table().rows


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,town\n", "no example rows"),
        ("a,a\n1,2\n", "two columns called 'a'"),
        ("a,,c\n1,2,3\n", "column 2 has no name"),
    ],
)
def test_a_bad_examples_file_gets_one_message(tmp_path, content, message):
    (tmp_path / "examples.csv").write_text(content)
    with pytest.raises(YukariError, match=message):
        open_corpus(tmp_path / "corpus").table(tmp_path / "examples.csv")


def test_columns_named_like_our_own_go_to_every_format_and_come_back(site, tmp_path):
    rows = [{"member": row["name"], "review": row["town"], "<b>": row["price"]} for row in things(6)]
    corpus = site(details(things(6), "table"))
    table = corpus.table(rows[:3])
    assert list(table.to_pandas().columns) == ["member", "review_input", "<b>", "review", "url", "page_title"]
    assert "&lt;b&gt;</th>" in table._repr_html_()
    for name in ("t.csv", "t.tsv", "t.xlsx", "t.json", "t.jsonl", "t.html", "t.txt", "t.gexf", "t.ttl"):
        table.save(tmp_path / name)
    assert (tmp_path / "t.txt").read_text().splitlines() == [row["member"][0] for row in rows]
    for name in ("t.csv", "t.xlsx"):
        assert values_of(corpus.table(tmp_path / name)) == rows
    assert values_of(corpus.table(table.to_pandas())) == rows


def edit(sheet, change):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    change(rows)
    with sheet.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([list(rows[0]), *(row.values() for row in rows)])


def test_a_reviewed_cell_becomes_an_example_and_the_marks_are_kept(site, tmp_path):
    rows = things(15)
    pages = details(rows, "table")
    for url in list(pages)[9:15]:
        pages[url] = pages[url].replace("<th>Town", "<th>Place")
    corpus, sheet = site(pages), tmp_path / "things.csv"
    first = corpus.table(rows[:3])
    first.save(sheet)
    assert "town" not in first.rows[14].cells

    def mark(lines):
        lines[10] |= {"town": rows[10]["town"][0], "price": "on request", "review": "right"}
        lines[4]["review"] = "wrong"

    edit(sheet, mark)
    with pytest.raises(YukariError, match="review marks that would be lost"):
        first.save(sheet)
    rows[10]["price"] = ["on request"]
    for _ in range(2):
        second = corpus.table(rows[:3], review=sheet)
        assert values_of(second) == filled(rows[:4] + rows[5:])
        second.save(sheet)


def test_a_job_reports_changes_by_cell_after_its_examples_have_gone_stale(tmp_path):
    rows = things(12)
    store_pages(tmp_path / "corpus", listing(rows, "table", 5))
    write_examples(tmp_path / "examples.csv", rows[:3])
    (tmp_path / "jobs.toml").write_text('[jobs.shop]\ntable = "examples.csv"\noffline = true\nexports = ["all.xlsx"]')
    assert "first run, 12 found" in run_module("yukari", "run", "jobs.toml", cwd=tmp_path).stdout
    price, later = rows[4]["price"], things(13)[3:]
    later[1]["price"] = ["$5.00"]
    store_fetches(tmp_path / "corpus", *(fetch_of(*p, when=1.8e9) for p in listing(later, "table", 4).items()))
    done = run_module("yukari", "run", "jobs.toml", cwd=tmp_path)
    assert f"1 changed ({rows[4]['name'][0]}: price {price[0]} → $5.00)" in done.stdout, done.stderr
    changes = json.loads(max(tmp_path.glob("results/shop/*/changes.json")).read_text())
    assert (changes["added"], changes["gone"]) == (later[-1]["name"], [row["name"][0] for row in rows[:3]])


def test_names_get_joined_columns_and_show_where_sources_disagree(site):
    states = {"Ohio": ("Columbus", "1803"), "Utah": ("Salt Lake City", "1896"), "Iowa": ("Des Moines", "1846")}
    states["Maine"] = ("Augusta", "1820")
    pages = {
        f"https://wiki.example/{name}": page(
            name, f"<table><tr><th>Capital<td>{city}<tr><th>Admitted<td>{year}</table>"
        )
        for name, (city, year) in states.items()
    }
    for host, title, wrong in (("a", "Seat", {}), ("b", "Capital city", {"Ohio": "Cleveland"})):
        lines = "".join(f"<tr><td>{wrong.get(name, city)}<td>{name}" for name, (city, _) in states.items())
        pages[f"https://{host}.example/"] = f"<table><tr><th>{title}<th>State{lines}</table>"
    cities = "<tr><td>Akron<td>Ohio<tr><td>Dayton<td>Ohio<tr><td>Provo<td>Utah"
    pages["https://c.example/"] = f"<table><tr><th>City<th>State{cities}</table>"
    table = site(pages).table(names=[*states, "Atlantis"])
    assert table.columns == ("name", "Capital", "Admitted")
    assert values_of(table) == [
        {"name": ["Atlantis"]},
        *({"name": [name], "Capital": [city], "Admitted": [year]} for name, (city, year) in sorted(states.items())),
    ]
    assert list(table.to_pandas()["disagreements"]) == ["", "", "", "Capital: Cleveland (https://b.example/)", ""]
    assert len(table.rows[1].cells["Capital"]) == 3 and "'Atlantis'" in table.run.notes[0]


def test_a_table_that_only_mentions_the_names_gives_nothing_and_says_why(site):
    planets = "Mercury Venus Earth Mars Jupiter Saturn Uranus Neptune".split()
    engines = [*planets[:2], "Mars", *(f"Engine {letter}" for letter in "ABCDEFGHIJKL")]
    sheds = "".join(f"<tr><td>{name}<td>0-{number}-0" for number, name in enumerate(engines))
    opponents = [*planets, "Moon", "Sun", "Comet", "Meteor"]
    games = "".join(f"<tr><td>{n}<td>October {n + 1}, 1999<td>{name}<td>W {n}-0" for n, name in enumerate(opponents))
    pages = [
        f"<table><tr><th>Name<th>Type{sheds}</table>",
        f"<table><tr><th>Week<th>Date<th>Foe<th>Score{games}</table>",
    ]
    table = site(pages).table(names=planets)
    assert (table.columns, table.rows) == ((), ()) and "no table is about them" in table.run.notes[0]
    masses = "".join(f"<tr><td>{n}<td>{name}<td>{n}.5" for n, name in enumerate(opponents))
    table = site([*pages, f"<table><tr><th>Rank<th>Body<th>Mass{masses}</table>"]).table(names=planets)
    assert set(table.columns) == {"name", "Rank", "Mass"} and len(table.rows) == 8


def test_an_unknown_cell_says_nothing_where_an_empty_one_denies(site):
    rows = things(9)
    unknown = [rows[0], *(row | {"price": "?"} for row in rows[1:5])]
    assert values_of(site(details(rows, "dl")).table(unknown)) == filled(rows)
    denied = site(details(rows, "dl")).table([rows[0], *(row | {"price": ""} for row in rows[1:5])])
    assert values_of(denied) != filled(rows)


@pytest.mark.parametrize("layout", LISTINGS)
def test_one_example_is_enough_for_a_listing(site, layout):
    rows = [{"name": row["name"], "price": row["price"]} for row in things(12)]
    assert values_of(site(listing(things(12), layout, 6)).table(rows[1:2], row="item")) == rows


def test_one_example_teaches_a_cut_at_a_space(site):
    rows = things(12)
    table = site(details(rows, "table")).table([{"url": "https://shop.example/item/000000", "code": "100"}], row="page")
    assert values_of(table) == [{"code": [row["name"][0][-3:]]} for row in rows]


def test_names_choose_among_the_rows_of_examples(site):
    rows = things(9)
    table = site(details(rows, "dl")).table(rows[:2], names=[rows[7]["name"][0].upper(), "Atlantis"])
    assert values_of(table) == filled([rows[7]]) and "No row has 'Atlantis'." in table.run.notes

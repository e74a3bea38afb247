import pytest

from analysis.templates.extractor import extract
from analysis.templates.teaching import learn_extractors
from tests.table.shops import DETAILS, LISTINGS, details, filled, listing, page, things


def table(corpus, examples, **how):
    extractor = next(learn_extractors(corpus, examples, **how)).extractor
    return [{name: [v.text for v in values] for name, values in r.cells.items()} for r in extract(corpus, extractor)]


def only(rows, *columns):
    return [{column: row[column] for column in columns} for row in rows]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("layout", DETAILS)
def test_three_rows_give_every_detail_page_and_a_missing_value_stays_empty(corpus_of, layout, seed):
    rows = things(30, seed)
    assert table(corpus_of(details(rows, layout)), rows[:3]) == filled(rows)


@pytest.mark.parametrize("taught", [(0, 1, 2), (2, 13, 27), (4, 5, 6)])
@pytest.mark.parametrize("layout", LISTINGS)
def test_three_rows_give_every_item_of_a_listing(corpus_of, layout, taught):
    rows = things(31)
    assert table(corpus_of(listing(rows, layout)), [rows[n] for n in taught]) == filled(rows)


@pytest.mark.parametrize("taught", [(0, 1, 2), (0, 2, 6)], ids=["both shown", "one shown"])
@pytest.mark.parametrize("layouts", [("table", "bold"), ("dl", "table")])
def test_a_site_with_two_layouts(corpus_of, layouts, taught):
    rows = things(30)
    assert table(corpus_of(details(rows, *layouts)), [rows[n] for n in taught]) == filled(rows)


@pytest.mark.parametrize("layout", DETAILS)
def test_three_subjects_give_every_subject_and_no_other_page(corpus_of, layout):
    rows = only(things(30), "name")
    assert table(corpus_of(details(things(30), layout)), rows[:3]) == rows


def test_parts_of_a_node_and_values_of_several_nodes(corpus_of):
    people = [
        (f"Name{c} Family{c}", f"{c}ville", f"S{c}", str(1900 + n), f"{n + 1} {c} Road")
        for n, c in enumerate("ABCDEFGH")
    ]
    pages = {
        f"https://who.example/{name}": page(
            name,
            f"<h1><i>{name.split()[0]}</i> {name.split()[1]}</h1><p>{town}, {state} (born {year})</p>"
            f"<address>{road}<br>{town}</address>",
        )
        for name, town, state, year, road in people
    }
    rows = [{"name": [n], "state": [s], "year": [y], "address": [f"{r} {t}"]} for n, t, s, y, r in people]
    assert table(corpus_of(pages), rows[:3]) == rows


def test_an_item_takes_its_section_its_page_and_a_cell_that_spans_rows(corpus_of):
    pages, rows = {}, []
    for line in ("山手線", "中央線", "京葉線"):
        body = f"<h1>{line}</h1>"
        for part in ("本線", "支線"):
            body += f"<h2>{part}</h2><table><tr><th>所在地<th>駅名"
            for number, kanji in enumerate("東西南北"):
                town, station = f"{line[0]}{'甲乙'[number // 2]}市", f"{kanji}{line[:2]}{part[0]}町"
                body += f"<tr>{'' if number % 2 else f'<td rowspan=2>{town}'}<td>{station}"
                rows.append({"駅": [station], "市": [town], "区間": [part], "路線": [line]})
            body += "</table>"
        pages[f"https://rail.example/{len(pages)}"] = page(line, body)
    assert table(corpus_of(pages), [rows[0], rows[5], rows[11]]) == rows


def test_a_value_that_ends_itself_and_one_with_a_link_in_its_middle(corpus_of):
    rows = [
        {"題": [f"第{kanji}法"], "日付": [f"平成{kanji}年五月{kanji}日"], "要旨": [f"To rule on topic {n} at last"]}
        for n, kanji in enumerate("一二三四五六七八")
    ]
    pages = {}
    for number, row in enumerate(rows):
        gist = row["要旨"][0].replace("topic", "<a href=/t>topic</a>" if number > 4 else "topic")
        body = f"<h1>{row['題'][0]}</h1><div>（{row['日付'][0]}{'政省府'[number % 3]}令）</div><p>{gist}</p>"
        pages[f"https://law.example/{number}"] = page(row["題"][0], body)
    assert table(corpus_of(pages), rows[:3]) == rows


def test_a_column_is_known_by_its_title_wherever_it_stands(corpus_of):
    rows, pages = only(things(24), "name", "town"), {}
    for number in range(4):
        code = "<td>x" * (number % 2)
        lines = "".join(f"<tr>{code}<td>{row['name'][0]}<td>{row['town'][0]}" for row in rows[6 * number :][:6])
        header = f"<tr>{code.replace('td>x', 'th>Code')}<th>Name<th>Town"
        pages[f"https://shop.example/{number}"] = page("All things", f"<table>{header}{lines}</table>")
    assert table(corpus_of(pages), [rows[1], rows[8], rows[14]]) == rows


@pytest.mark.parametrize("form", ["{} - {}", "{} ({})", "{} → {}", "{}: {}"])
def test_a_value_is_cut_at_its_delimiter_and_not_at_a_space(corpus_of, form):
    pairs = "Peru/Lima,Kenya/Nairobi,Costa Rica/San José,Chad/N'Djamena,Sri Lanka/Colombo,Mexico/Mexico City"
    rows = [{"land": [land], "seat": [seat]} for land, seat in (pair.split("/") for pair in pairs.split(","))]
    lines = "".join("<li>" + form.format(*row["land"], *row["seat"]) for row in rows)
    assert table(corpus_of([f"<ul>{lines}</ul>"]), rows[:2]) == rows


def test_other_sites_are_not_read(corpus_of, monkeypatch):
    rows = things(8)
    corpus = corpus_of(details(rows, "table") | {f"https://other{n}.example/": "<p>Maker Town" for n in range(9)})
    read, whole = [], corpus.page
    monkeypatch.setattr(corpus, "page", lambda page_id: read.append(whole(page_id)) or read[-1])
    assert table(corpus, rows[:2]) == filled(rows)
    assert {found.site for found in read} == {"shop.example"}

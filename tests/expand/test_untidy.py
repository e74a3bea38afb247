"""Untidy lists and tables give the names that a reader would take from them."""

import json

import pytest

from analysis.pairs.examples.pipeline import pairs_like
from tests.expand.pages import expanded, listing, members

PEOPLE = "Ann Oak,Bob Elm,Cyd Ash,Dee Yew,Eve Fir,Fay Box,Gus Bay,Hal Gum,Ida Fig,Joe Nut".split(",")
TOWNS = "Ashford Brimley Calder Dunmore Elmstead Farrow Glenby Harwick Inverley Jarrold".split()
KANJI = "青野太一 石森花江 上原健吾 江口真紀 大槻修平 加納由佳 木戸達也 久保田恵子 小峰直樹 佐伯美咲".split()


def table(names, more="", titles="<tr><th>Name<th>Town"):
    return f"<table>{titles}" + "".join(f"<tr><td>{a}<td>{b}" for a, b in zip(names, TOWNS, strict=False)) + more


def changed(names, **by_place):
    return [by_place.get(f"_{place}", "{}").format(name, *name.split()) for place, name in enumerate(names)]


def in_json(data):
    return f"<script type='application/ld+json'>{json.dumps(data)}</script>"


PAGES = {
    "touching links": "<p>" + "".join(f"<a href=/{n}>{name}</a>" for n, name in enumerate(PEOPLE)),
    "a name and a role": listing(PEOPLE, "<li><span class=n>{0}</span><span class=r>Role{number}x Lead</span>"),
    "drop caps": listing([f"<b>{name[0]}</b>{name[1:]}" for name in PEOPLE]),
    "Word's spans": listing(changed(PEOPLE, _1="<span class=SpellE>{1}</span> {2}", _5="{1} <span>{2}</span>")),
    "icons": listing(changed(PEOPLE, _4="{}<i class=material-icons>star</i>", _6="<span class=sr-only>New </span>{}")),
    "struck out": listing([*changed(PEOPLE, _9="<del>Old Name</del><ins>{}</ins>"), "<s>Gone Away</s>"]),
    "a wrapped name": table(changed(PEOPLE, _1="{1}<br>{2}", _5="{1}<br>{2}")),
    "several in a cell": table([*PEOPLE[:6], "<br>".join(PEOPLE[6:])]),
    "paragraphs in a cell": table([*PEOPLE[:6], "".join(f"<p>{name}</p>" for name in PEOPLE[6:])]),
    "a list in a cell": table([*PEOPLE[:6], listing(PEOPLE[6:]).removeprefix("<h2></h2>")]),
    "a remark below": table(changed(PEOPLE, _5="{}<br>(since 2001)", _6="{}<br><small>acting head</small>")),
    "ditto": table([*PEOPLE[:9], "〃"], f"<tr><td>{PEOPLE[9]}<td>Kelby"),
    "repeated header": table(PEOPLE, "<tr><td>Name<td>Town", "<tr><td>Name<td>Town"),
    "a footer": table(PEOPLE, "<tfoot><tr><td>All Members<td>Ten"),
    "vacant": table(PEOPLE, "<tr><td>Vacant<td>Kelby<tr><td>To be announced<td>Lorne<tr><td>-<td>Marden"),
    "an unknown filler": table(PEOPLE, "<tr><td>Unfilled<td>Kelby<tr><td>Unfilled<td>Lorne"),
    "a hidden item": listing(PEOPLE, box="<ul>{}<li style='display:none'>Sample Name</ul>"),
    "honorifics": table(changed([f"Ms. {name}" for name in PEOPLE], _4="Rt Hon {1} {2} {3}", _5="{2} {3}")),
    "footnotes": table(changed(PEOPLE, _4="{}***", _5="{}<sup>b</sup>", _6="{}; since renamed", _7="{} [2]")),
    "numbered": listing(PEOPLE, "<li>{number}: {0}"),
    "nested sections": f"<section><h2>A</h2>{listing(PEOPLE[::2])}<section>{listing(PEOPLE[1::2])}",
    "nested divs": f"<div class=sect1><h2>A</h2>{listing(PEOPLE[::2])}<div class=sect2>{listing(PEOPLE[1::2])}",
    "the page's own name": listing(
        [f"<b>X</b> <a href=/{n}>{n}</a>" for n in PEOPLE[:9]] + ["<b>X</b> <b class=selflink>Joe Nut</b>"]
    ),
    "JSON-LD": in_json({"itemListElement": [{"item": {"@type": "Person", "name": name}} for name in PEOPLE]}),
    "a script's state": f"<p>Loading<script>window.__STATE__ = {json.dumps({'names': PEOPLE})}; start();</script>",
    "a framework's hidden text": listing(
        changed(
            PEOPLE,
            _4="{}<span class=govuk-visually-hidden> opens a tab</span>",
            _5="{}<span class=d-none>profile</span>",
            _6="{}<span style='left:-9999px'>profile</span>",
            _7="<mat-icon>star</mat-icon>{}<i class=icon>open_in_new</i>",
            _8="<span class='d-none d-md-inline'>{}</span>",
        )
    ),
    "struck out by style": table(PEOPLE, "<tr><td style='text-decoration:line-through'>Gone Away<td>Kelby"),
    "a hidden row group": table(PEOPLE, "<tbody hidden><tr><td>No Results<td>Kelby"),
    "commas in a cell": table([*PEOPLE[:6], f"{', '.join(PEOPLE[6:9])} and {PEOPLE[9]}"]),
    "badges": listing(
        changed(
            PEOPLE, _4="{}<span class=badge>New</span>", _6="<b class=label>NEW</b>{}", _8="{} <small>Chair</small>"
        )
    ),
    "divs in a cell": table([*PEOPLE[:6], "".join(f"<div>{name}</div>" for name in PEOPLE[6:])]),
    "unmarked sections": table(
        PEOPLE[:5], table(PEOPLE[5:], titles="<tr><td>South Side<td>")[7:], "<tr><td>North Side<td>"
    ),
    "an unmarked title and note": table(PEOPLE, "<tr><td>Source: Town Clerk<td>", "<tr><td>Name<td>Town"),
    "vacant in more words": table(PEOPLE, "<tr><td>Vacant seat<td>Kelby<tr><td>Position vacant<td>Lorne"),
    "a prompt": "<select><option>Choose a member" + "".join(f"<option>{name}" for name in PEOPLE),
    "a section in columns": f"<section>{listing(PEOPLE[::2])}<section><div class=cols>{listing(PEOPLE[1::2])}",
    "a JSON array": "<p>Loading" + in_json({"names": PEOPLE, "towns": TOWNS}),
}


@pytest.mark.parametrize("kind", PAGES)
def test_the_names_and_nothing_else(corpus_of, kind):
    assert members(expanded(corpus_of([PAGES[kind]]), PEOPLE[:3])) == set(PEOPLE[3:])


@pytest.mark.parametrize(
    "page",
    [
        "<p>" + "".join(f"<a href=/{n}>{name}</a>" for n, name in enumerate(KANJI)),
        table(KANJI, "<tr><td>欠員<td>Kelby<tr><td>（空席）<td>Lorne"),
        table([*KANJI[:9], "同上"], f"<tr><td>{KANJI[9]}<td>Kelby"),
        listing(KANJI, "<li>{}君"),
        listing(KANJI, "<li>{}。"),
    ],
)
def test_japanese_names_and_nothing_else(corpus_of, page):
    assert members(expanded(corpus_of([page]), KANJI[:3])) == set(KANJI[3:])


@pytest.mark.parametrize(
    "names",
    [
        "Vertigo|Jaws|Alien|Up|Heat|Rocky|1917|2001: A Space Odyssey|(500) Days of Summer|Dr. No|#Alive|Mr. Turner|Big",
        "雪国|こころ|舞姫|羅生門|世界の中心で、愛をさけぶ|君の名は。|1Q84|坊っちゃん|人間失格|おひさま|1984|赤毛のアン",
    ],
)
def test_a_name_that_only_looks_decorated_stays_whole(corpus_of, names):
    names = names.split("|")
    assert members(expanded(corpus_of([listing(names)]), names[:3])) == set(names[3:])


def test_names_that_start_with_a_number_in_a_sentence(corpus_of):
    names = [f"{year} Kelso county election" for year in range(1918, 1924)]
    page = f"<p>She stood in the {', '.join(names[:-1])} and {names[-1]}, and lost."
    assert members(expanded(corpus_of([page]), names[:3])) == set(names[3:])


MANY = [f"{a}{b} {c}" for a in "BCDF" for b in ("an", "el", "ix", "or", "us") for c in ("Hill", "Vale", "Moor")]


@pytest.mark.parametrize(
    "row, marks",
    [
        ("<tr><td>{0}<td>{1}", ("North", "South")),
        ("<tr {1}><td>{0}<td>x", ("bgcolor=gold", "")),
        ("<tr><td>{0}{1}<td>x", (" †", "")),
    ],
)
def test_the_part_of_a_table_that_is_marked_as_the_seeds_are(corpus_of, row, marks):
    page = "<table>" + "".join(row.format(name, marks[n % 7 > 0]) for n, name in enumerate(MANY))
    assert members(expanded(corpus_of([page]), MANY[::28])) == set(MANY[::7]) - set(MANY[::28])


@pytest.mark.parametrize("cell", ["{}<br>{}", "<p>{}</p><p>{}</p>", "<ul><li>{}<li>{}</ul>"])
@pytest.mark.parametrize("towns", [1, 2])
def test_every_value_of_a_cell_stands_beside_its_partner(corpus_of, cell, towns):
    partners = [TOWNS[8], TOWNS[7 + towns]]
    page = table(
        PEOPLE[:8], f"<tr><td>{cell.format(*PEOPLE[8:])}<td>{cell.format(*partners) if towns > 1 else TOWNS[8]}"
    )
    wanted = list(zip(PEOPLE, TOWNS[:8] + partners, strict=True))
    found = pairs_like(corpus_of([page]), wanted[:3])
    assert {(pair.e1, pair.e2) for pair in found.pairs if pair.member} == set(wanted)


def test_pairs_leave_out_placeholders_and_totals_and_fill_dittos(corpus_of):
    more = (
        "<tr><td>Ida Fig<td>同上<tr><td>Vacant<td>Kelby<tr><td>Joe Nut<td>N/A<tfoot><tr><td>All Members<td>Everywhere"
    )
    wanted = [*zip(PEOPLE[:8], TOWNS, strict=False), ("Ida Fig", TOWNS[7])]
    found = pairs_like(corpus_of([table(PEOPLE[:8], more)]), wanted[:3])
    assert {(pair.e1, pair.e2) for pair in found.pairs if pair.member} == set(wanted)


def test_pairs_in_embedded_json(corpus_of):
    wanted = list(zip(PEOPLE, TOWNS, strict=True))
    page = in_json([{"name": name, "age": 40, "address": {"town": town}} for name, town in wanted])
    found = pairs_like(corpus_of([page]), wanted[:3])
    assert {(pair.e1, pair.e2) for pair in found.pairs if pair.member} == set(wanted)


def test_thousands_of_tall_cells_hide_no_pair(corpus_of):
    wanted = list(zip(PEOPLE, TOWNS, strict=True))
    found = pairs_like(corpus_of([table(PEOPLE, "<tr><td rowspan=1000>-" * 4000)]), wanted[:3])
    assert {(pair.e1, pair.e2) for pair in found.pairs if pair.member} == set(wanted)


@pytest.mark.parametrize(
    ("names", "cells"),
    [
        (KANJI, [*KANJI[:7], "、".join(KANJI[7:])]),
        (["七人の侍", "羅生門", "東京物語", "万引き家族", "桐島、部活やめるってよ"], None),
        (["Boise", "Topeka", "Albany", "Dover", "Portland, Maine"], None),
    ],
)
def test_a_comma_parts_a_cell_only_between_whole_names(corpus_of, names, cells):
    assert members(expanded(corpus_of([table(cells or names)]), names[:3])) == set(names[3:])


@pytest.mark.parametrize(("title", "figure"), [("Average", 15), ("全国平均", 15), ("県　計", 900), ("Statewide", 900)])
def test_a_row_that_sums_up_is_no_member(corpus_of, title, figure):
    rows = "".join(f"<tr><td>{town}<td>{11 + number}" for number, town in enumerate(TOWNS))
    page = f"<table><tr><th>Town<th>Cases{rows}<tr><td>{title}<td>{figure}"
    assert members(expanded(corpus_of([page]), TOWNS[:3])) == set(TOWNS[3:])


@pytest.mark.parametrize(("between", "third"), [(", ", 2), ("<br>", 7)])
def test_each_name_in_a_cell_has_its_partner(corpus_of, between, third):
    page = table([*PEOPLE[:7], between.join(PEOPLE[7:])])
    result = pairs_like(corpus_of([page]), [(PEOPLE[number], TOWNS[number]) for number in (0, 1, third)])
    assert {pair.e1 for pair in result.pairs if pair.member and pair.e2 == TOWNS[7]} == set(PEOPLE[7:])


def test_a_sign_that_several_sites_agree_on_is_part_of_the_name(corpus_of):
    bands = [*PEOPLE, "*NSYNC", "[Alexandros]", "藤岡弘、"]
    pages = [listing(bands), listing(bands[::-1]), listing([*bands[4:], *bands[:3], bands[3] + "*"])]
    assert members(expanded(corpus_of(pages), PEOPLE[:3])) == set(bands[3:])
    assert "NSYNC" in members(expanded(corpus_of(pages[:1]), PEOPLE[:3]))

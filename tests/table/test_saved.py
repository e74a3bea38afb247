"""A saved extractor on new pages, and after a redesign."""

import copy
import json
import os
import random

import pytest

from analysis.api import YukariError
from tests.table.shops import DETAILS, LISTINGS, details, filled, listing, things, values_of

ROWS = things(24)


@pytest.fixture
def saved(site, tmp_path):
    def save(pages, examples=ROWS[:3]):
        site(pages).table(examples, save_extractor=tmp_path / "shop.json")
        return tmp_path / "shop.json"

    return save


def test_it_is_readable_and_runs_on_new_pages(site, saved):
    path = saved(details(ROWS, "table"))
    document = json.loads(path.read_text())
    assert document["format"] == 1 and document["sites"][0]["columns"][2]["wrappers"][0]["where"]["label"] == "town"
    new = things(10, seed=5)
    table = site({url + "x": html for url, html in details(new, "table").items()}).table(extractor=path)
    assert values_of(table) == filled(new) and "learnt again" not in " ".join(table.run.notes)


def test_values_that_all_change_are_no_redesign(site, saved):
    new = [row | {"price": [f"${number}.99"]} for number, row in enumerate(ROWS)]
    table = site(details(new, "table")).table(extractor=saved(details(ROWS, "table")))
    assert values_of(table) == filled(new) and "learnt again" not in " ".join(table.run.notes)


@pytest.mark.parametrize("layouts", [*([name] for name in DETAILS if name != "table"), ["table", "classes"]], ids=str)
def test_after_a_redesign_it_relearns_from_its_last_values(site, saved, layouts):
    new = things(30)
    table = site(details(new, *layouts)).table(extractor=saved(details(ROWS, "table")))
    assert values_of(table) == filled(new) and "learnt again" in table.run.notes[0]


@pytest.mark.parametrize("layout", [name for name in LISTINGS if name != "cards"])
def test_so_does_a_listing(site, saved, layout):
    assert values_of(site(listing(ROWS, layout)).table(extractor=saved(listing(ROWS, "cards")))) == filled(ROWS)


def test_two_like_columns_that_change_places_are_not_returned_swapped(site, saved):
    rows = [{"name": row["name"], "from": row["town"], "to": [f"Port {n}ville"]} for n, row in enumerate(ROWS)]

    def pages(order):
        lines = "".join("<tr>" + "".join(f"<td>{row[column][0]}" for column in order) for row in rows)
        return {"https://shop.example/": f"<table>{lines}</table>"}

    path = saved(pages(["name", "from", "to"]), rows[:3])
    assert values_of(site(pages(["name", "to", "from"])).table(extractor=path)) == rows


def test_a_column_that_cannot_be_relearnt_fails_by_name(site, saved):
    path = saved(details(ROWS, "table"))
    with pytest.raises(YukariError, match="no longer fits shop.example: phone is filled in 0%"):
        site(details([row | {"phone": []} for row in ROWS], "table")).table(extractor=path)
    with pytest.raises(YukariError, match="price has values such as 'Please ask"):
        site(details([row | {"price": ["Please ask at the counter"]} for row in ROWS], "table")).table(extractor=path)
    with pytest.raises(YukariError, match="no longer fits shop.example"):
        site(details(things(9, seed=5), "classes")).table(extractor=path)


def test_only_an_extractor_is_written_over_and_a_newer_format_is_refused(site, saved, tmp_path):
    path, corpus = saved(details(ROWS, "dl")), site(details(ROWS, "dl"))
    corpus.table(extractor=path, save_extractor=path)
    (tmp_path / "examples.csv").write_text("format,size\nA4,large\n")
    with pytest.raises(YukariError, match="is not an extractor"):
        corpus.table(save_extractor=tmp_path / "examples.csv")
    path.write_text('{"format": 2}')
    with pytest.raises(YukariError, match="format 2"):
        corpus.table(extractor=path)


def damage(holder, draw):
    while True:
        key = draw.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not holder[key] or not isinstance(holder[key], dict | list) or draw.random() < 0.15:
            break
        holder = holder[key]
    if draw.random() < 0.2:
        del holder[key]
    else:
        holder[key] = draw.choice(
            [None, -7, 10**30, 1.5, float("nan"), "", "page", "\ud800", '"', [], {}, [[]], {"a": 1}]
        )


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_SEEDS", 3))))
def test_a_damaged_file_runs_or_gets_one_message(site, saved, seed):
    pages = listing(ROWS[:6], "cards") if seed % 2 else details(ROWS[:4], "typed")
    path, corpus, draw, refused = saved(pages), site(pages), random.Random(seed), 0
    document = json.loads(path.read_text())
    for _ in range(40):
        damage(damaged := copy.deepcopy(document), draw)
        path.write_text(json.dumps(damaged))
        try:
            corpus.table(extractor=path)
        except YukariError:
            refused += 1
    assert refused

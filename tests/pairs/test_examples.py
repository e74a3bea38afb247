import random

import pytest

from analysis.pairs.examples.pipeline import pairs_like
from tests.expand.test_sites import ROWS, TEAMS, profiles, rosters

CAPITALS = {
    "Peru": "Lima",
    "Kenya": "Nairobi",
    "Norway": "Oslo",
    "Costa Rica": "San José",
    "Nepal": "Kathmandu",
    "Sri Lanka": "Colombo",
    "Bosnia and Herzegovina": "Sarajevo",
    "Ethiopia": "Addis Ababa",
    "Haiti": "Port-au-Prince",
    "Cuba": "Havana",
    "Ghana": "Accra",
    "Grenada": "St. George's",
}
SEATS = {
    "青森県": "青森市",
    "岩手県": "盛岡市",
    "宮城県": "仙台市",
    "北海道": "札幌市",
    "茨城県": "水戸市",
    "埼玉県": "さいたま市",
    "石川県": "金沢市",
    "三重県": "津市",
    "京都府": "京都市",
    "愛媛県": "松山市",
    "島根県": "松江市",
    "沖縄県": "那覇市",
}
LANGUAGES = pytest.mark.parametrize("relation", [CAPITALS, SEATS], ids=["en", "ja"])


def table(rows, titles=()):
    head = f"<tr>{''.join(f'<th>{title}</th>' for title in titles)}</tr>" if titles else ""
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f"<table>{head}{body}</table>"


def members(result):
    return {(pair.e1, pair.e2) for pair in result.pairs if pair.member}


def first(relation, count=3):
    return list(relation.items())[:count]


def written(relation, record, around="{}"):
    return around.format("".join(record.format(a=a, b=b, n=7 * n + 1) for n, (a, b) in enumerate(relation.items())))


ANY_LANGUAGE = [
    ("<tr><td>{a}</td><td>{b}</td></tr>", "<table>{}</table>"),
    (
        "<tr><td>{b}</td><td>{n}</td><th>{a}</th></tr>",
        "<table><tr><th>Seat</th><th>No.</th><th>Area</th></tr>{}</table>",
    ),
    ("<tr><td>{a}</td><td>{b}</td></tr>", "<table><tr><td><b>Area</b></td><td><b>Seat</b></td></tr>{}</table>"),
    ("<tr><td>{a}</td><td>{b}</td></tr>", "<table><thead><tr><td>Area</td><td>Seat</td></tr></thead>{}</table>"),
    ("<tr><td><img src=f> <a href=/{n}>{a}</a><sup>[{n}]</sup></td><td>{b} ({n})</td></tr>", "<table>{}</table>"),
    ("<tr><td>{a}<br>No. {n}</td><td><p>{n} km</p><p>{b}</p></td></tr>", "<table>{}</table>"),
    ("<tr><td>{n}</td><td>{a}: {b}</td></tr>", "<table>{}</table>"),
    ("<li>{a} - {b}</li>", "<ul>{}</ul>"),
    ("<li>{n}. {b} ({a})</li>", "<ul>{}</ul>"),
    ("<li><a href=/{n}>{a}</a> <i>{b}</i></li>", "<ul>{}</ul>"),
    ("<li><b>{a}</b> (No. {n}): {b}</li>", "<ul>{}</ul>"),
    ("<li>{a} | x{n}y{n} | {b} | {n}</li>", "<ul>{}</ul>"),
    ("{a} → {b}<br>", "<p>{}</p>"),
    ("{a},{b}\n", "<pre>{}</pre>"),
    ("{a}: {b}; ", "<p>{}</p>"),
    ("<dt>{a}</dt><dd>{b}</dd>", "<dl>{}</dl>"),
    ("<h3>{a}</h3><p>{b}</p><p>{n} km</p>", "<h1>Seats</h1>{}"),
    ("<div><div class=seat>{b}</div><div class=size>{n}</div><div class=area>{a}</div></div>", "{}"),
    ("<li>{a}<ul><li>{b}</li></ul></li>", "<ul>{}</ul>"),
    ("<p><b>{a}</b><br>{b}</p>", "{}"),
    ("<tr><td>{a}</td><td>{b}</td></tr>", "<table><tr><td>Region</td><td>Seat</td></tr>{}</table>"),
    (
        "<table><tr><th colspan=2>{a}</th></tr><tr><td>Size</td><td>{n}</td></tr><tr><td>Seat</td><td>{b}</td></table>",
        "{}",
    ),
    ("<dl><dt>Name</dt><dd>{a}</dd><dt>Size</dt><dd>{n}</dd><dt>Seat</dt><dd>{b}</dd></dl>", "{}"),
    ("<div><h2>{a}</h2><p>Size: {n}</p><p>Seat: {b}</p><p>Open: daily</p></div>", "{}"),
    ("<div>{a}</div><div>{b}</div><div>{n}</div>", "<section>{}</section>"),
]
ENGLISH = [
    ("<p>The capital of {a} is {b}.</p>", "{}"),
    ("{b} is the capital of {a}. ", "<p>{}</p>"),
    ("<li>{a} has its capital at {b}, with {n} districts.</li>", "<ul>{}</ul>"),
    ("{b} ({a}), ", "<p>We flew to {}and then home.</p>"),
]
JAPANESE = [
    ("<p>{a}の県庁所在地は{b}です。</p>", "{}"),
    ("{a}（{b}）、", "<p>{}など。</p>"),
    ("<li>{a}　{b}</li>", "<ul>{}</ul>"),
    ("<li>【{a}】{b}</li>", "<ul>{}</ul>"),
    ("<li>{a}・・・{b}</li>", "<ul>{}</ul>"),
    ("<tr><td>{a}の内</td><td>{b}役所</td></tr>", "<table>{}</table>"),
]


@pytest.mark.parametrize(
    "relation, layout",
    [(CAPITALS, layout) for layout in ANY_LANGUAGE + ENGLISH] + [(SEATS, layout) for layout in ANY_LANGUAGE + JAPANESE],
    ids=lambda value: value[0] if isinstance(value, tuple) else next(iter(value)),
)
def test_one_page_in_any_layout_gives_the_whole_relation(corpus_of, relation, layout):
    corpus = corpus_of([written(relation, *layout)])
    for count in (2, 3):
        assert members(pairs_like(corpus, first(relation, count))) == set(relation.items())


@LANGUAGES
@pytest.mark.parametrize("layout", [ANY_LANGUAGE[n] for n in (0, 1, 4, 7, 8, 15)])
def test_one_example_is_enough_for_a_plain_layout(corpus_of, relation, layout):
    found = pairs_like(corpus_of([written(relation, *layout)]), first(relation, 1))
    assert members(found) == set(relation.items())
    assert "One example" in found.run.notes[0]


@LANGUAGES
def test_examples_the_other_way_round_give_pairs_the_other_way_round(corpus_of, relation):
    found = pairs_like(corpus_of([table(relation.items())]), [pair[::-1] for pair in first(relation)])
    assert members(found) == {pair[::-1] for pair in relation.items()}


def test_a_cell_that_spans_rows_belongs_to_each_but_an_empty_cell_is_not_filled(corpus_of):
    page = """<table><tr><th>Zone</th><th>Arena</th><th>Team</th></tr>
    <tr><td rowspan=3>West</td><td rowspan=2>Harbour Hall</td><td>Gulls</td></tr><tr><td>Otters</td></tr>
    <tr><td>Mill Dome</td><td>Foxes</td></tr>
    <tr><td colspan=3>Since 1990</td></tr>
    <tr><td rowspan=4>East</td><td>Elm Park</td><td>Hares</td></tr><tr><td></td><td>Nomads</td></tr>
    <tr><td rowspan=2>Kiln Court</td><td>Rooks</td></tr><tr><td>Wrens</td></tr></table>"""
    found = pairs_like(corpus_of([page]), [("Otters", "Harbour Hall"), ("Hares", "Elm Park")])
    assert dict(members(found)) == {
        **dict.fromkeys(["Gulls", "Otters"], "Harbour Hall"),
        **dict.fromkeys(["Rooks", "Wrens"], "Kiln Court"),
        "Foxes": "Mill Dome",
        "Hares": "Elm Park",
    }


@pytest.mark.parametrize(
    "relation, titles, examples",
    [(CAPITALS, ["Country", "Capital"] * 3, (0, 1, 2)), (CAPITALS, (), (0, 5)), (SEATS, (), (0, 1, 2))],
    ids=["by their titles", "by the examples' places", "by their endings"],
)
def test_several_records_a_row(corpus_of, relation, titles, examples):
    pairs = list(relation.items())
    page = table([pairs[row] + pairs[row + 4] + pairs[row + 8] for row in range(4)], titles)
    assert members(pairs_like(corpus_of([page]), [pairs[n] for n in examples])) == set(pairs)


def test_other_columns_are_not_more_records(corpus_of):
    page = table([(a, b, f"{a}ish", f"{b} Mark") for a, b in CAPITALS.items()])
    assert members(pairs_like(corpus_of([page]), first(CAPITALS))) == set(CAPITALS.items())


def test_a_table_goes_on_in_others_with_its_titles_unless_they_disagree(corpus_of):
    pairs, titles = list(CAPITALS.items()), ("Country", "City")
    ports = [(country, f"Port {country}") for country in CAPITALS]
    page = table(pairs[:5], titles) + table(pairs[5:], titles) + table(ports, titles) + table([("A", "B")] * 3, "xy")
    assert members(pairs_like(corpus_of([page]), pairs[:3])) == set(pairs)


def test_a_label_finds_its_field_wherever_it_stands_in_the_record(corpus_of):
    river = "<dt>River</dt><dd>Long Water</dd>"
    cards = [
        f"<h2>{a}</h2><dl>{river * (n > 5)}<dt>Capital</dt><dd>{b}</dd></dl>"
        for n, (a, b) in enumerate(CAPITALS.items())
    ]
    assert members(pairs_like(corpus_of(["".join(cards)]), first(CAPITALS))) == set(CAPITALS.items())


def test_the_last_two_pairs_of_a_sentence_stay_apart(corpus_of):
    page = "<p>We saw Lima in Peru, Nairobi in Kenya, Oslo in Norway and Havana in Cuba.</p>"
    assert members(pairs_like(corpus_of([page]), first(CAPITALS, 2))) == {*first(CAPITALS), ("Cuba", "Havana")}


def test_a_title_in_a_list_is_not_cut_like_a_sentence(corpus_of):
    films = {"Dune": "Ann Oak", "Heat": "Bo Elm", "Out in the Cold": "Cy Ash", "To Be or Not": "Di Yew"}
    page = written(films, "<li><i>{a}</i>, directed by {b}, {n} minutes</li>", "<ul>{}</ul>")
    assert members(pairs_like(corpus_of([page]), first(films, 2))) == set(films.items())


def test_two_cells_of_many_lines_pair_up_line_by_line(corpus_of):
    page = table([("<br>".join(CAPITALS), "<br>".join(CAPITALS.values())), ("Chad<br>Mali", "Kayes<br>Gao<br>Mopti")])
    assert members(pairs_like(corpus_of([page]), first(CAPITALS))) == set(CAPITALS.items())


def test_a_table_on_its_side(corpus_of):
    page = table([CAPITALS.keys(), range(12), CAPITALS.values()])
    assert members(pairs_like(corpus_of([page]), first(CAPITALS))) == set(CAPITALS.items())


@pytest.mark.parametrize(
    "record, joint",
    [
        ("<tr><td>{a}</td><td>{b}</td></tr>", ", "),
        ("<tr><td>{a}</td><td>{b}</td></tr>", "<br>"),
        ("<dt>{a}</dt><dd>{b}</dd>", "</dd><dd>"),
    ],
)
def test_a_name_with_many_partners(corpus_of, record, joint):
    works = {
        "Austen": ["Emma", "Persuasion"],
        "Eliot": ["Romola", "Middlemarch", "Adam Bede"],
        "Hardy": ["Tess", "Jude"],
    }
    page = written(
        {a: joint.join(b) for a, b in works.items()}, record, "<table>{}</table>" if "<tr>" in record else "<dl>{}</dl>"
    )
    found = pairs_like(corpus_of([page]), [("Austen", "Emma"), ("Eliot", "Middlemarch")])
    assert members(found) == {(author, book) for author, books in works.items() for book in books}


def test_the_narrow_relation_wins_over_a_wider_one_that_more_pages_list(corpus_of):
    cities = [(a, city) for a, b in CAPITALS.items() for city in (f"North {b}", b, f"Old {b}")]
    pages = [table(CAPITALS.items()), table(cities), table(cities[:-2], ("Country", "City"))]
    assert members(pairs_like(corpus_of(pages), first(CAPITALS))) == set(CAPITALS.items())


def test_a_relation_that_shares_some_examples_stays_out(corpus_of):
    largest = {a: b if a in ("Peru", "Kenya", "Cuba") else f"Greater {b}" for a, b in CAPITALS.items()}
    largest["Chad"] = "Moundou"
    pages = [table(CAPITALS.items()), table(largest.items()), written(largest, "<li>{a}: {b}</li>")]
    assert members(pairs_like(corpus_of(pages), first(CAPITALS))) == set(CAPITALS.items())


def test_the_fullest_table_adds_its_rows_but_not_its_footnotes(corpus_of):
    pairs = list(SEATS.items())[:3] + [
        (f"{name}県", f"{name}市") for name in "秋田 山形 福島 千葉 新潟 富山 福井 長野".split()
    ]
    pages = [table(pairs[:size]) for size in (7, 8, 9)] + [table([*pairs, ("成田空港の区域", "成田市")])]
    assert members(pairs_like(corpus_of(pages), pairs[:3])) == set(pairs)


def test_parts_of_a_relation_on_several_pages_add_up(corpus_of):
    pairs = list(CAPITALS.items())
    pages = [table(pairs[:6]), table(pairs[1:3] + pairs[6:9]), table(pairs[:2] + pairs[9:])]
    assert members(pairs_like(corpus_of(pages), pairs[:3])) == set(pairs)


@pytest.mark.parametrize("seed", range(12))
def test_any_two_columns_of_a_random_table_with_spans(corpus_of, seed):
    chance = random.Random(seed)
    height, width = chance.randint(8, 40), chance.randint(2, 6)
    grid = [[""] * width for _ in range(height)]
    html = [""] * height
    for column in range(width):
        row = 0
        while row < height:
            span = min(chance.choice([1, 1, 1, 2, 3]), height - row)
            name = "".join(chance.choices("bcdfghjklmnp", k=7)).title()
            html[row] += f"<td rowspan={span}>{chance.choice(['{}', '<a href={0}>{0}</a>', '{} (old)']).format(name)}"
            for filled in grid[row : row + span]:
                filled[column] = name
            row += span
    left, right = chance.sample(range(width), 2)
    pairs = sorted({(row[left], row[right]) for row in grid})
    page = (
        f"<table><tr>{''.join(f'<th>Column {n}' for n in range(width))}{''.join(f'<tr>{row}' for row in html)}</table>"
    )
    assert members(pairs_like(corpus_of([page]), chance.sample(pairs, 3))) == set(pairs)


@pytest.mark.parametrize(
    "pages, examples",
    [(profiles(), (0, 7)), (TEAMS, (0, 7)), (rosters([f"Members, page {n}" for n in "1234"]), (0, 1))],
    ids=["one fact a page", "one example a page", "next pages"],
)
def test_a_sites_template_gives_the_pairs_of_all_its_pages(corpus_of, pages, examples):
    found = pairs_like(corpus_of(pages), [ROWS[n] for n in examples])
    assert members(found) == set(ROWS)
    assert all(
        pair.e1 in pages[page.url] and pair.e2 in pages[page.url] for pair in found.pairs for page in pair.evidence
    )


def test_examples_in_one_table_get_that_table_unless_the_site_is_asked_for(corpus_of):
    assert members(pairs_like(corpus_of(TEAMS), ROWS[:2])) == set(ROWS[:5])
    assert members(pairs_like(corpus_of(TEAMS), ROWS[:2], scope="site")) == set(ROWS)


def test_a_title_goes_with_the_number_under_it_and_not_with_those_further_down(corpus_of):
    laws = {f"{name}法": f"平成{n}年法律第{n}号" for n, name in enumerate("河川 道路 港湾 森林 漁業 鉱業".split(), 1)}
    later = "".join(f"<p>附　則　（令和{n}年法律第九号）</p>" for n in range(5))
    pages = {f"https://law.example/{a}": f"<title>{a}</title><b>{a}</b><br>（{b}）{later}" for a, b in laws.items()}
    assert members(pairs_like(corpus_of(pages), first(laws))) == set(laws.items())


def test_a_teams_home_ground_is_not_that_of_its_visitors(corpus_of):
    away, visitors = ROWS[:8], [name for name, _ in ROWS[6:12]]
    page = table(away + [(name, "Home Park") for name in visitors], ("Opponent", "Venue"))
    assert members(pairs_like(corpus_of([page]), away[:3])) == set(away)


def test_many_names_may_share_a_partner_that_nothing_disputes(corpus_of):
    rows = ROWS[:8] + [(name, "London") for name, _ in ROWS[8:14]]
    assert members(pairs_like(corpus_of([table(rows)]), rows[:3])) == set(rows)


def test_a_list_that_gives_each_name_a_crowd_of_partners_gives_no_pairs_but_the_reason(corpus_of):
    sides = "North South East West Old New Upper Lower".split()
    cities = [(a, city) for a, b in CAPITALS.items() for city in (b, *(f"{side} {b}" for side in sides))]
    corpus = corpus_of([table(cities)])
    found = pairs_like(corpus, first(CAPITALS))
    assert members(found) == set(first(CAPITALS)) and "many partners" in found.run.notes[-1]
    assert members(pairs_like(corpus, [*first(CAPITALS), ("Peru", "Old Lima")])) == set(cities)


@pytest.mark.parametrize(
    "record, around, last",
    [
        ("<dt>{a}</dt><dd>{b}</dd>", "<dl>{}</dl>", "Sucre<br>La Paz"),
        ("<tr><td>{a}</td><td>{b}</td></tr>", "<table>{}</table>", "<a href=s>Sucre</a> <a href=l>La Paz</a>"),
        ("<tr><td>{a}</td><td>{b}</td></tr>", "<table>{}</table>", "Sucre<span class=badge>New</span><br>La Paz"),
    ],
)
def test_one_record_with_two_values(corpus_of, record, around, last):
    found = pairs_like(corpus_of([written(CAPITALS | {"Bolivia": last}, record, around)]), first(CAPITALS))
    assert members(found) == {*CAPITALS.items(), ("Bolivia", "Sucre"), ("Bolivia", "La Paz")}

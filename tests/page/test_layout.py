"""What the one parse keeps of a page's structure."""

import random

import pytest

from analysis.page.layout import Layout, Role
from analysis.page.markup import links_in, plain
from analysis.page.visible import visible_html, visible_plain
from tests.test_fuzz import soup


def layout_of(html):
    return Layout(visible_html(html).layout)


def grid(html):
    layout = layout_of(html)
    (rows,) = layout.tables.values()
    return [
        (Role(row.role), {column: plain(layout.markup[cell[0]]) for column, cell in row.cells.items()}) for row in rows
    ]


def prose(seen):
    text = list(seen.text)
    for start, end in seen.asides:
        text[start:end] = " " * (end - start)
    return [line for line in "".join(text).split("\n") if line.strip()]


def test_groups_keep_their_heading_and_column_title():
    layout = layout_of("<h2>North</h2><table><tr><th>Area<th>City<tr><td>A<td>B<tr><td>C<td>D</table>")
    cities = layout.groups[-1]
    assert (cities.heading, cities.label, layout.lines(cities.blocks)) == ("North", "City", "\nB\nD\n")


def test_a_cell_stands_in_each_row_that_it_spans_until_its_row_group_ends():
    rows = grid("<table><tbody><tr><td rowspan=0>A<td>B<tr><td>C</tbody><tbody><tr><td>D<td>E</table>")
    assert [cells for _, cells in rows] == [{1: "A", 2: "B"}, {1: "A", 2: "C"}, {1: "D", 2: "E"}]


def path_of(layout, block):
    path, element = [], layout.element_numbers[block]
    while element:
        element, step = layout.elements[element]
        path.insert(0, step)
    return path


def test_shared_depths_show_where_one_card_ends_and_the_next_starts():
    card = "<div><h3>Name</h3><p><i></i></p><p>one<br>two</p></div>"
    assert list(layout_of(card * 2).shared_depths) == [0, 2, 3, 1, 2, 3]


def test_places_are_comparable_across_pages_and_links_keep_their_addresses():
    page = "<div id=main>{}<div class='card big'><p>By <a href='/a b'><b>{}</b></a></p></div></div>"
    one, other = layout_of(page.format("", "Ann")), layout_of(page.format("<p>Sale!</p>", "Bob"))
    assert path_of(one, -1) == path_of(other, -1) == ["body", "div#main", "div.card.big", "p"] != path_of(other, 0)
    assert links_in(one.markup[-1]) == [("Ann", "/ab")]


def test_embedded_json_is_blocks_that_are_not_prose():
    data = '{"@type": "X", "url": "https://a.example/", "datePublished": "2020-01-02", "people": [{"name": "Ann"}]}'
    seen = visible_html(
        f"<p>Hello</p><script type=application/ld+json>{data}</script><script type=text/json>{{</script>"
    )
    assert (seen.text, prose(seen), seen.published) == ("Hello\n2020-01-02\nAnn", ["Hello"], "2020-01-02")
    assert Layout(seen.layout).groups[-1].label == "name"


@pytest.mark.parametrize(
    "last, role",
    [
        ("<tr><td>Whole area<td>Old<td>1,000", Role.TOTAL),
        ("<tr><td>Grand total<td><td>999", Role.TOTAL),
        ("<tr><td>Nation<td>-<td>5,000", Role.TOTAL),
        ("<tr><td>Capital<td>Old<td>5,000", Role.CONTENT),
        ("<tr><td>Total<td>Oil<td>50", Role.CONTENT),
        ("<tr><td colspan=3>South", Role.SECTION),
        ("<tr><td><b>South</b><td><td>", Role.SECTION),
        ("<tr><td>Town<td>Kind<td>People", Role.HEADER),
        ("<tr class=hidden><td>Sample<td>Old<td>1", Role.HIDDEN),
    ],
)
def test_rows_that_hold_no_data(last, role):
    data = "".join(f"<tr><td>{name}<td>Old<td>{100 * number}" for number, name in enumerate("ABCD", 1))
    roles = [role for role, _ in grid(f"<table><tr><td>Town<td>Kind<td>People{data}{last}</table>")]
    assert roles == [Role.HEADER, *[Role.CONTENT] * 4, role]


def test_a_table_that_pages_through_its_rows_hides_none():
    assert {role for role, _ in grid("<table><tr><td>A<tr><td>B" + "<tr hidden><td>C" * 5)} == {Role.CONTENT}


@pytest.mark.parametrize(
    "html, text",
    [
        ("<a href=a>Ashford</a><a href=b>Brimley</a>", "Ashford Brimley"),
        ("<a href=a>青森県</a><a href=b>岩手県</a>", "青森県 岩手県"),
        ("<span>青森</span><span>県知事</span>", "青森県知事"),
        ("<a href=a><span class=emb>京都サンガ</span>京都サンガ</a>", "京都サンガ"),
        ("<b>Bora</b> Bora", "Bora Bora"),
        ("<span class=cap>M</span><span>cDonald</span>", "McDonald"),
        ("Ann<i class='icon' aria-hidden=true>check</i><span class=visually-hidden>(current)</span>", "Ann"),
        ("<span aria-hidden=true>Ann Oak</span><span class=sr-only>Ann Oak</span>", "Ann Oak"),
        ("<span class='hidden md:inline'>Ann</span>", "Ann"),
        ("<span style='text-decoration: line-through'>Ann</span> Bob", "Bob"),
        ("Rust.<sup><a href=#n>[165]</a></sup> Microsoft", "Rust. Microsoft"),
        ("Rust.[165][166] Microsoft, argv[1]", "Rust. Microsoft, argv[1]"),
        ("5 km<sup>2</sup> on the 1<sup>st</sup>", "5 km2 on the 1st"),
        ("a\x06\x07b&#2;&#x7;c", "abc"),
    ],
)
def test_inline_text_as_it_is_seen(html, text):
    assert visible_html(f"<p>{html}</p>").text == text


@pytest.mark.parametrize(
    "aside",
    [
        "<p>By Ann Oak and Bob Elm</p>",
        "<p>(Reporting by Ann Oak in Lima; Editing by Bob Elm)</p>",
        "<p>（取材・文／青野太一、写真／石森花江）</p>",
        "<div class=byline><p>Ann Oak, Lima</p></div>",
        "<ol class=references><li>Oak (2014). Oxford: Riverside.</ol>",
        "<h2>参考文献</h2><ul><li>青野太一『町の話』青葉書房</ul>",
    ],
)
def test_bylines_and_references_are_not_prose(aside):
    told = ["By May, Ann Oak had left.", "Written by hand, it was lost. Ann found it."]
    lines = prose(visible_html("".join(f"<p>{line}</p>" for line in told) + aside))
    assert [line for line in lines if line != "参考文献"] == told


def test_japanese_that_was_wrapped_is_joined_but_a_list_is_not():
    text = "本日の会議では、地域の道路の整備について、知事の青野\n太一氏が報告した。\n青森県\n岩手県"
    assert visible_plain(text).text.split("\n")[0].endswith("青野太一氏が報告した。")
    assert visible_plain(text).text.split("\n")[1:] == ["青森県", "岩手県"]


@pytest.mark.parametrize("seed", range(5))
def test_the_layout_of_any_tag_soup_agrees_with_its_text(seed):
    generator = random.Random(seed)
    for seen in (visible_html("<p>x" + soup(generator)) for _ in range(100)):
        layout, lines = Layout(seen.layout), seen.text.split("\n")
        assert list(map(plain, layout.markup)) == [" ".join(line.split()) for line in lines]
        assert sorted(block for group in layout.groups for block in group.blocks) == list(range(len(lines)))
        assert len(layout.element_numbers) == len(layout.shared_depths) == len(layout.blocks) == len(lines)


def test_an_infobox_s_one_number_is_no_total():
    rows = grid("<table><tr><td>Released<td>2008<tr><td>Genre<td>Rock<tr><td>Label<td>Own<tr><td>Length<td>3:20")
    assert {role for role, _ in rows} == {Role.CONTENT}


def test_lines_with_bullets_are_never_one_wrapped_name():
    cells = ["・青葉線", "・北浜線", "・白鷺線", "・若草線(快速)<br>・高嶺線"]
    assert len(visible_html("<table>" + "".join(f"<tr><td>{cell}" for cell in cells)).text.split("\n")) == 5


def test_rows_that_sum_up_the_rows_below_them():
    people = {"North": 6600, "A": 1100, "B": 2200, "C": 3300, "South": 9003, "D": 3000, "E": 3001, "F": 3002}
    rows = grid("<table>" + "".join(f"<tr><td>{name}<td>{count}" for name, count in people.items()))
    assert [cells[1] for role, cells in rows if role is Role.TOTAL] == ["North", "South"]

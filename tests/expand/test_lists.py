"""Each way that pages write a list, and each thing that they hang on a name."""

import random

import pytest

from analysis.corpus.reader import Corpus
from analysis.expand.gathering import gather
from analysis.lists.prose import enumeration
from analysis.lists.tidy import Tidier
from analysis.text.names import key_of
from tests.expand.pages import PLANETS, TOHOKU, expanded, listing, members, row_of
from tests.support import fetch_of, store_fetches

TABLE = "<table><tr><th>No.<th>Name<th>Note</tr>{}</table>"
LAYOUTS = {
    "items": listing(PLANETS),
    "links with notes": listing(PLANETS, "<li><a href=/{0}>{0}</a> is number {number} from <a href=/>the Sun</a></li>"),
    "column": listing(PLANETS, "<tr><td>{number}<td>{0}<td>note {number}</tr>", TABLE),
    "first line of a cell": listing(PLANETS, "<tr><td>{number}<td>{0}<br>kind {number}<td>x</tr>", TABLE),
    "options": listing(PLANETS, "<option>{}</option>", "<select><option value=''>Choose One</option>{}</select>"),
    "line breaks": listing(PLANETS, "{}<br>", "<p>{}</p>"),
    "cards": listing(PLANETS, "<div><div class=name>{0}</div><div class=size>Size {number}</div></div>", "{}"),
    "bold in text": listing(PLANETS, "<p>Next comes <b>{0}</b> at {number}.</p>", "{}"),
    "numbered": listing(PLANETS, "{number} {0}", "<pre>{}</pre>"),
    "described": listing(PLANETS, "<li>{0} - planet {number}</li>"),
    "learnt": listing(PLANETS, "<li>Mission {number} to {0} ends</li>"),
    "bar": "<p>" + " | ".join(PLANETS) + "</p>",
    "grid": "<table>" + "".join(f"<tr><td>{a}<td>{b}" for a, b in zip(PLANETS[::2], PLANETS[1::2], strict=True)),
    "two boxes": listing(PLANETS[:4], heading="Inner") + listing(PLANETS[4:], heading="Outer"),
    "sentence": f"<p>We know of {', '.join(PLANETS[:-1])} and Neptune, which is the last.</p>",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(corpus_of, layout):
    menu = "<nav>" + listing(["Home", "About", "Contact"]) + "</nav>"
    seeds = ["Venus", "Jupiter", "Saturn"]
    assert members(expanded(corpus_of([menu + LAYOUTS[layout]]), seeds)) == set(PLANETS) - set(seeds)


def test_plain_documents(tmp_path):
    text = "青森県は北にある。\n" * 20 + f"東北地方は{'、'.join(TOHOKU[:-1])}及び福島県からなる。"
    store_fetches(tmp_path, fetch_of("https://a.example/", text, content_type="text/plain"))
    with Corpus(tmp_path) as corpus:
        assert members(expanded(corpus, ["青森県", "秋田県"])) == {"岩手県", "宮城県", "山形県", "福島県"}


@pytest.mark.parametrize(
    "line, name, expected",
    [
        ("It went to Chad, Mali, and Togo in 1990.", "Mali", "Chad|Mali|Togo"),
        (
            "In May, we saw New York, the Isle of Man, Peru and El Salvador.",
            "Peru",
            "New York|Isle of Man|Peru|El Salvador",
        ),
        ("Cuba, Trinidad and Tobago, Haiti (in part) or Peru", "Cuba", "Cuba|Trinidad and Tobago|Haiti|Peru"),
        ("Peru, J.R.R. Tolkien, " + "A" * 70 + "!, Cuba", "Peru", "Peru|J.R.R. Tolkien|" + "A" * 70),
        ("We sell apples, pears, plums and figs every day", "pears", "apples|pears|plums|figs"),
        ("開催地は、札幌、函館（夏）、さいたま及び小倉とする。", "函館", "札幌|函館|さいたま|小倉"),
        ("魚にはマグロ、タイ、カレイがあり、安い。", "タイ", "マグロ|タイ|カレイ"),
        ("今年はリンゴ、ミカン、ナシなどが安い。", "ナシ", "リンゴ|ミカン|ナシ"),
        ("県内の青森や弘前や八戸を回った。", "弘前", "青森|弘前|八戸"),
    ],
)
def test_lists_in_running_text(line, name, expected):
    assert enumeration(line, name) == expected.split("|")


@pytest.mark.parametrize(
    "text, name",
    [
        ("伊藤博文（初代）", "伊藤博文"),
        ("第2代 黒田清隆", "黒田清隆"),
        ("一二 ベルギー", "ベルギー"),
        ("三 重", "三 重"),
        ("①札幌※1", "札幌"),
        ("・【函館】", "函館"),
        ("12. John Adams[3][note 1]†", "John Adams"),
        ("• “Hamlet” (1603)", "Hamlet"),
        ("Martin Luther King Jr.", "Martin Luther King Jr."),
        ("Hol\u00admium *", "Holmium"),
        ("C#", "C#"),
        ("3M", "3M"),
        ("1,234", ""),
        ("a <b> c", ""),
        ("half (open", ""),
        ("駅は北にあり、川が近い", ""),
    ],
)
def test_clean_names(text, name):
    assert Tidier(("Ohio", "東京"))[text][1] == name


def test_the_seeds_show_what_a_name_may_hold():
    assert Tidier(("中央線(快速)",))["常磐線(各駅停車)"][1] == "常磐線(各駅停車)"
    assert Tidier(("1996", "2000"))["2004"][1] == "2004"


def test_keys():
    assert key_of("St. Kilda") == key_of("ST KILDA")
    assert key_of("São Tomé & Príncipe") == key_of("Sao Tome and Principe")
    assert len({key_of(name) for name in ("C", "C++", "C#", "1.5", "15", "バリ", "パリ")}) == 7


def test_footnotes_go_and_readings_stay(corpus_of):
    names = [
        "青森県",
        "<ruby>岩<rt>いわ</rt>手<rt>て</rt></ruby><ruby>県<rp>(</rp><rt>けん</rt></ruby>",
        "宮城県<sup>a</sup>",
    ]
    result = expanded(
        corpus_of([listing([*names, "<ruby>秋田<rt>あきた</rt></ruby>県", "山形県"])]), ["青森県", "山形県"]
    )
    assert {row.name: row.reading for row in result.results} == {"岩手県": "いわてけん", "宮城県": "", "秋田県": ""}


def test_spellings_that_link_to_one_address_are_one_row(corpus_of):
    def linked(*names):
        return listing([f"<a href='/{name.split()[-1]}'>{name}</a>" for name in names])

    others = ["Adams", "Polk", "Grant", "Hayes"]
    pages = [linked(*others, "Richard Nixon"), linked("Richard Nixon", *others), linked(*others, "R. M. Nixon")]
    result = expanded(corpus_of({f"https://a.example/{n}": page for n, page in enumerate(pages)}), ["Adams", "Polk"])
    assert sorted(row.name for row in result.results) == ["Grant", "Hayes", "Richard Nixon"]
    assert row_of(result, "Richard Nixon").aliases == ("R. M. Nixon",)


def test_items_of_one_list_never_merge(corpus_of):
    result = expanded(corpus_of([listing(PLANETS, "<li><a href='#'>{}</a></li>")]), ["Mars", "Venus"])
    assert len(members(result)) == 6


@pytest.mark.parametrize("address", ["#", "javascript:void(0)", "/login", "{}.html"])
def test_links_that_only_look_alike_merge_nothing(corpus_of, address):
    def page(names):
        return "".join(f"<li><a href='{address.format(n)}'>{name}</a></li>" for n, name in enumerate(names))

    shared = ["Ohio", "Utah", "Maine", "Iowa"]
    pages = {f"https://a.example/{last}/": f"<ul>{page([*shared, last])}</ul>" for last in ("Alaska", "Nevada")}
    assert {"Alaska", "Nevada"} <= {row.name for row in expanded(corpus_of(pages), shared[:2]).results}


def test_a_huge_list_with_thousands_of_seed_occurrences(corpus_of):
    names = [f"Item{number}" if number % 10 else PLANETS[number % 3] for number in range(50_000)]
    assert len(members(expanded(corpus_of([listing(names)]), PLANETS[:3]))) == 45_000


def test_tag_soup_gives_only_clean_names_with_evidence(corpus_of):
    chance = random.Random(4)
    tags = "ul li table tr td th a b sup ruby rt pre p h2 select option br".split()
    pieces = [
        *(form.format(tag) for tag in tags for form in ("<{}>", "</{}>")),
        *("<td rowspan=9 colspan=x>", "<td colspan=²>", "<a href=#>", "<i hidden>", "&lt;", "&#2;", "\x07", "\n"),
        *(", ", "、", " and ", "(", ")", "【", " ", ".", "A" * 70, "1 "),
        *(PLANETS + TOHOKU[:3]) * 2,
    ]
    corpus = corpus_of(["".join(chance.choices(pieces, k=400)) for _ in range(60)])
    for seeds in (["Mars"], ["Mars", "Venus"], ["青森県", "Earth", "岩手県"]):
        results = expanded(corpus, seeds, top=1000).results
        assert results
        for row in results:
            assert row.name.isprintable() and row.name == row.name.strip() and "<" not in row.name
            assert row.evidence and row.sites and 0 < row.score <= 1


def test_a_list_under_another_heading_is_another_set(corpus_of):
    fruits, vegetables = listing(["Apple", "Banana", "Cherry", "Plum"]), listing(["Leek", "Onion", "Carrot", "Kale"])
    corpus = corpus_of([f"<h2>Fruits</h2>{fruits}<h2>Vegetables</h2>{vegetables}"])
    assert set(members(expanded(corpus, ["Apple", "Banana"]))) == {"Cherry", "Plum"}
    assert len(members(expanded(corpus, ["Apple", "Leek"]))) == 6


@pytest.mark.parametrize(
    "odd", [["Korea, North", "Korea, South"], ["Washington, D.C."], ["Congo (Brazzaville)", "Congo (Kinshasa)"]]
)
def test_a_comma_or_a_bracket_that_belongs_to_its_name(corpus_of, odd):
    others = ["Chad", "Mali", "Togo", "Oman", *odd]
    assert set(members(expanded(corpus_of([listing(["Peru", "Cuba", *others])]), ["Peru", "Cuba"]))) == set(others)


@pytest.mark.parametrize(
    ("sentence", "seeds", "last"),
    [
        ("We keep pets such as dogs, cats, rabbits, hamsters and parrots.", ["dogs", "cats"], "parrots"),
        ("キャベツ、レタス、トマト、きゅうり、なすなどの野菜を育てています。", ["レタス", "トマト"], "なす"),
    ],
)
def test_the_last_name_of_a_sentence(corpus_of, sentence, seeds, last):
    assert last in members(expanded(corpus_of([f"<p>{sentence}</p>"]), seeds))


def test_a_category_is_not_given_the_next_sentence(corpus_of):
    page = "<p>キャベツ、レタス、トマト、きゅうり、なすなどの野菜を育てています。</p>"
    page += "<p>四国には徳島、香川、愛媛、高知があります。</p>"
    assert set(members(expanded(corpus_of([page]), [], category="野菜"))) == {
        "キャベツ",
        "レタス",
        "トマト",
        "きゅうり",
        "なす",
    }


def _lists_on(corpus, seeds):
    return [[set(found.names.values()) for found in page.lists] for page in gather(corpus, seeds, seeds)]


def test_a_list_with_all_of_a_pages_seeds_rules_out_those_with_fewer(corpus_of):
    gods = listing(["Mars", "Juno", "Vesta", "Diana"], box="<ol>{}</ol>")
    assert _lists_on(corpus_of([gods + listing(PLANETS)]), ["Mars", "Venus", "Earth"]) == [[set(PLANETS)]]
    assert len(_lists_on(corpus_of([gods + listing(PLANETS)]), ["Juno", "Venus", "Earth"])[0]) == 2


def test_only_the_first_page_gives_lists_that_add_to_a_shorter_one(corpus_of):
    moons = "Moon Phobos Deimos Titan".split()
    pages = [f"<p>Page {n}</p>{listing(PLANETS, heading='Planets')}{listing(moons, heading='Moons')}" for n in range(2)]
    first, second = _lists_on(corpus_of(pages), ["Mars", "Venus", "Earth"])
    assert (first, second) == ([set(PLANETS), {*PLANETS, *moons}], [set(PLANETS)])


def test_a_list_of_only_the_seeds_rules_out_no_other(corpus_of):
    seeds = ["Mars", "Venus", "Pluto"]
    assert set(PLANETS) in _lists_on(corpus_of([listing(seeds, box="<ol>{}</ol>") + listing(PLANETS)]), seeds)[0]


def test_every_page_with_all_the_seeds_is_read_since_any_may_have_a_narrower_set(corpus_of):
    wide = [*PLANETS, *(f"Rock {n}x" for n in range(40))]
    pages = [listing(wide, heading=f"Part {n}") + f"<p>{'text ' * 12_000}</p>" for n in range(12)]
    assert len(_lists_on(corpus_of([*pages, listing(PLANETS)]), ["Mars", "Venus", "Earth"])) == 13

import json
import random

import pytest

from analysis.corpus.reader import Corpus
from analysis.expand.options import ExpandOptions
from analysis.expand.rounds import expand_in_rounds
from analysis.records.errors import YukariError
from analysis.records.given import Review
from tests.expand.pages import CAPITALS, CITIES, PLANETS, TOHOKU, expanded, listing, members
from tests.support import run_module, store_pages
from yukari.demo import facts
from yukari.demo.pages import example_pages

BIRDS = "Heron Kestrel Plover Curlew Dunlin Avocet Bittern Gannet".split()
GODS = "Mercury Apollo Diana Juno Vulcan Minerva Ceres Vesta".split()
FISH = "マグロ カツオ サンマ イワシ ヒラメ カレイ".split()
MENU = "<nav>" + listing(["Home", "News", "Shop", "Contact", "Privacy"]) + "</nav>"


def table(columns, caption=""):
    rows = "".join(
        "<tr>" + "".join(f"<td>{c}</td>" for c in row) + "</tr>" for row in zip(*columns.values(), strict=True)
    )
    titles = "".join(f"<th>{title}</th>" for title in columns)
    return f"<table><caption>{caption}</caption><tr>{titles}</tr>{rows}</table>"


def in_prose(names):
    return ", ".join(names[:-1]) + " and " + names[-1]


@pytest.fixture
def corpus_of(tmp_path):
    opened = []

    def build(*pages):
        folder = store_pages(tmp_path / str(len(opened)), pages[0] if isinstance(pages[0], dict) else pages)
        opened.append(Corpus(folder))
        return opened[-1]

    yield build
    for corpus in opened:
        corpus.close()


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    pages = {f"http://demo.example/{n}": page.html.encode(page.encoding) for n, page in enumerate(example_pages())}
    with Corpus(store_pages(tmp_path_factory.mktemp("demo") / "corpus", pages)) as corpus:
        yield corpus


@pytest.mark.parametrize(
    ("name", "pairs", "side"),
    [
        ("都道府県", facts.PREFECTURES, 0),
        ("日本の都道府県の一覧", facts.PREFECTURES, 0),
        ("県庁所在地", facts.PREFECTURES, 1),
        ("US states", facts.STATES, 0),
        ("list of U.S. states", facts.STATES, 0),
        ("us states", facts.STATES, 0),
        ("state capitals", facts.STATES, 1),
    ],
)
def test_a_small_clean_corpus_gives_exactly_the_category(demo, name, pairs, side):
    result = expanded(demo, [], category=name)
    assert members(result) == {pair[side] for pair in pairs}
    assert (result.seeds, result.category) == ((), name)
    assert all(row.evidence for row in result.results if row.member)


@pytest.mark.parametrize(
    "body",
    [
        listing(BIRDS, heading="Shore birds"),
        listing(BIRDS, "<li><a href='/{number}'>{}</a> is often seen here in the winter</li>", heading="Shore birds"),
        "<p>The following shore birds nest here:</p><ul>" + "".join(f"<li>{name}" for name in BIRDS) + "</ul>",
        table({"Site": CAPITALS, "Shore bird": BIRDS}),
        table({"Name": BIRDS, "Site": CAPITALS}, caption="Shore birds"),
        "<title>Birds of the shore</title>" + table({"Site": CAPITALS, "Bird": BIRDS}),
        listing(["Choose a shore bird", *BIRDS], "<option>{}</option>", "<select>{}</select>"),
        f"<dl><dt>Sites<dd>{', '.join(CAPITALS)}<dt>Shore birds<dd>{', '.join(BIRDS)}</dl>",
        "<table><tr><th colspan=2>Shore birds</th></tr>"
        + "".join(
            f"<tr><th>{side}</th><td>{listing(part)}</td></tr>"
            for side, part in (("East", BIRDS[:4]), ("West", BIRDS[4:]))
        ).replace("<h2></h2>", "")
        + "</table>",
        f"<p>It is home to shore birds such as {in_prose(BIRDS)}. Visitors are welcome.</p>",
        f"<p>We counted {', '.join(BIRDS)} and other shore birds on the way.</p>",
    ],
    ids="heading links lead column caption title menu definition navigation such-as and-other".split(),
)
def test_each_way_of_naming_a_list_proposes_it(corpus_of, body):
    corpus = corpus_of(MENU + body + listing(CITIES, heading="Cities"), listing(BIRDS), listing(CAPITALS))
    assert members(expanded(corpus, [], category="shore birds")) == set(BIRDS)


@pytest.mark.parametrize(
    "sentence", ["市場には、{}などの魚が並ぶ。", "この港で獲れる魚には、{}などがある。", "{}といった魚を扱う。"]
)
def test_japanese_sentences_propose_names(corpus_of, sentence):
    corpus = corpus_of(f"<p>{sentence.format('、'.join(FISH))}</p>" + listing(TOHOKU, heading="産地"))
    assert members(expanded(corpus, [], category="魚")) == set(FISH)


@pytest.mark.parametrize(
    ("category", "sentence", "names"),
    [
        ("ダム", "ある日、{}を訪ねた。", ["黒部ダム", "奥只見ダム", "佐久間ダム", "徳山ダム", "宮ヶ瀬ダム"]),
        ("都営の路線", "この路線は、{}とつながる。", ["都営浅草線", "都営三田線", "都営新宿線", "都営大江戸線"]),
        ("lakes", "One day we swam in {} before lunch.", ["Lake Erie", "Lake Huron", "Lake Tahoe", "Lake Biwa"]),
    ],
)
def test_names_built_on_the_category_are_found_in_scattered_sentences(corpus_of, category, sentence, names):
    corpus = corpus_of("".join(f"<p>{sentence.format(name)}</p>" for name in names))
    assert members(expanded(corpus, [], category=category)) == set(names)


@pytest.mark.parametrize(
    ("written", "asked"),
    [
        ("Birds of Canada", "Canadian birds"),
        ("Asian birds", "birds of Asia"),
        ("Royal Bird Society species", "RBS species"),
        ("RBS species", "Royal Bird Society species"),
        ("湿原の野鳥一覧", "湿原野鳥"),
    ],
)
def test_other_forms_of_the_words_choose_between_like_lists(corpus_of, written, asked):
    rivals = "".join(listing(CITIES, heading=heading) for heading in ("Birds of Peru", "Other species", "高山の野鳥"))
    corpus = corpus_of(listing(BIRDS, heading=written) + rivals, "<p>The Royal Bird Society meets today.</p>")
    assert members(expanded(corpus, [], category=asked)) == set(BIRDS)


def test_a_list_that_holds_the_modifier_lists_its_peers(corpus_of):
    countries = "Peru Chile Brazil Ecuador Bolivia Guyana Uruguay Paraguay".split()
    states = "Acre Bahia Ceará Goiás Pará Paraná Piauí Roraima".split()
    corpus = corpus_of(table({"State": countries}), "<p>Brazil</p>" + table({"State": states}))
    assert members(expanded(corpus, [], category="Brazilian states")) == set(states)


def test_a_passing_mention_on_a_page_about_something_else_is_not_enough(corpus_of):
    page = "<title>北線</title>" + table({"駅名": FISH}) + "<p>南線に乗り換えられる。</p>"
    corpus = corpus_of(page)
    assert members(expanded(corpus, [], category="北線の駅")) == set(FISH)
    assert expanded(corpus, [], category="南線の駅").results == ()


STATES = "Alabama Alaska Arizona Arkansas Colorado Delaware Florida Georgia".split()
COURTS = [f"{city}簡易裁判所" for city in ("東京", "八丈島", "新島", "立川", "青梅", "町田")]
LONG_AGO = "The results of the election in New Mexico, where the vote was held on a Tuesday in November."


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("Mexican states", "<p>Mexican food is popular here.</p>" + listing(STATES, heading="States")),
        ("Mexican states", listing([*STATES, "New Mexico"], heading="States")),
        ("Mexican states", f"<p>{LONG_AGO}</p>" + table({"State": STATES})),
        ("African birds", listing(BIRDS, heading="Birds of South Africa")),
        ("横浜線の駅", "<title>新横浜線</title>" + table({"駅名": FISH})),
        ("Canadian provinces", "<p>Some provinces.</p>" + listing(CITIES, heading="Canada")),
        ("法律", "<title>下級裁判所の設立及び管轄区域に関する法律</title>" + table({"名称": COURTS})),
        ("法律", f"<p>この法律は、{'、'.join(FISH)}について定める。</p>"),
        ("新幹線", "<title>東北新幹線</title>" + listing(FISH, heading="東北新幹線")),
    ],
    ids="body one-name opening longer-place longer-line no-head long-title this-one one-member".split(),
)
def test_a_list_that_fits_only_part_of_the_name_is_not_the_answer(corpus_of, name, page):
    result = expanded(corpus_of(page, page + "<p>A second page</p>"), [], category=name)
    assert result.results == ()
    assert f'No page lists names under "{name}"' in result.run.notes[0]


def test_the_head_may_be_said_by_another_list_of_the_names(corpus_of):
    page = listing(BIRDS[:5], heading="Wetland") + listing(CITIES, heading="Wetland") + table({"Bird": BIRDS})
    assert set(BIRDS[:5]) <= members(expanded(corpus_of(page), [], category="wetland birds")) <= set(BIRDS)


def test_the_first_column_under_a_caption_is_its_subject(corpus_of):
    page = table({"Species": BIRDS, "Site": CAPITALS}, caption="Shore birds")
    assert members(expanded(corpus_of(page), [], category="shore birds")) == set(BIRDS)


def test_the_category_is_cut_from_the_start_of_its_members(corpus_of):
    ships = "Atlantis Columbia Challenger Discovery Endeavour".split()
    corpus = corpus_of(listing([f"Space Shuttle {name}" for name in ships], heading="Space Shuttles"), listing(ships))
    assert members(expanded(corpus, [], category="space shuttles")) == set(ships)


@pytest.fixture
def two_senses(corpus_of):
    return corpus_of(
        *(listing(PLANETS, heading="Wanderers") + f"<p>{n}</p>" for n in range(2)), listing(GODS, heading="Wanderers")
    )


def test_seeds_choose_the_sense_of_the_name_and_are_no_results(two_senses):
    assert members(expanded(two_senses, [], category="wanderers")) == set(PLANETS)
    result = expanded(two_senses, ["Juno"], category="wanderers")
    assert (result.seeds, members(result)) == (("Juno",), set(GODS) - {"Juno"})


def test_the_name_chooses_the_sense_of_a_seed(corpus_of):
    corpus = corpus_of(listing(PLANETS, heading="Planets"), listing(GODS, heading="Gods"))
    assert members(expanded(corpus, ["Mercury"], category="gods")) == set(GODS[1:])
    assert members(expanded(corpus, ["Mercury"], category="planets")) == set(PLANETS[1:])


def test_seeds_are_expanded_alone_where_the_name_leads_nowhere(two_senses):
    result = expanded(two_senses, ["Juno", "Diana"], category="deities")
    assert members(result) == set(GODS) - {"Juno", "Diana"}
    assert "The seeds alone were expanded" in result.run.notes[0]


def test_unwanted_names_turn_to_another_sense(two_senses):
    assert members(expanded(two_senses, [], category="wanderers", unwanted=("Mars", "Venus"))) == set(GODS)


def test_a_review_removes_and_adds_names(demo):
    review = Review(right_names=("Guam", "Ohio"), wrong_names=("California",))
    result = expanded(demo, [], review, category="US states")
    assert members(result) == {state for state, _ in facts.STATES} - {"California"} | {"Guam"}
    assert len({row.name for row in result.results}) == len(result.results)


def test_top_and_rounds_apply(demo):
    searched = []
    options = ExpandOptions(category="US states", top=5, rounds=3)
    result = expand_in_rounds(
        lambda: Corpus(demo.folders), [], options, search=lambda names: not searched.append(names)
    )
    assert len(result.results) == 5
    assert set(searched[0]) < {state for state, _ in facts.STATES}


@pytest.mark.parametrize("method", ["synonome", "seal", "bayes"])
def test_the_published_methods_take_proposed_seeds(corpus_of, method):
    result = expanded(corpus_of(listing(BIRDS, heading="Birds")), [], category="birds", method=method)
    assert {row.name for row in result.results} >= set(BIRDS[1:-1])


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("dinosaurs", 'No page holds "dinosaurs"'),
        ("US staets", 'the nearest spelling is "states"'),
        ("知事", 'No page lists names under "知事"'),
        ("US governors", "No page lists names under"),
        ("海外の政治家", "Try fewer or other words"),
        ("(*[", 'No page holds "(*["'),
        ("of the", "No page lists names under"),
    ],
)
def test_an_empty_result_says_why(demo, name, why):
    result = expanded(demo, [], category=name)
    assert result.results == ()
    assert why in " ".join(result.run.notes)


@pytest.mark.parametrize("name", ["", "  ", "x" * 201])
def test_what_cannot_be_a_name_is_refused(demo, name):
    with pytest.raises(YukariError, match="name"):
        expanded(demo, [], category=name)


def test_any_name_gives_a_result_or_a_reason(demo):
    generator = random.Random(0)
    pieces = [
        "US",
        "states",
        " of ",
        " ",
        "都道府県",
        "の",
        "一覧",
        "名",
        "\\",
        "(",
        "[a-",
        '"',
        "*",
        "ß",
        "İ",
        "-",
        ".",
        "1",
    ]
    for _ in range(60):
        result = expanded(demo, [], category="A" * generator.randrange(2) + "".join(generator.sample(pieces, 3)))
        assert result.results or result.run.notes


def test_the_order_of_the_pages_does_not_matter(corpus_of):
    generator = random.Random(1)
    pages = [
        (f"https://{n}.example/", listing(generator.sample(CITIES + CAPITALS, 9), heading="Cities")) for n in range(8)
    ]
    results = [expanded(corpus_of(dict(generator.sample(pages, 8))), [], category="cities") for _ in range(3)]
    assert results[0].results
    assert results[0] == results[1] == results[2]


def test_the_command_says_where_its_seeds_came_from(demo):
    done = run_module("analysis.expand", "--category", "都道府県", "--corpus", demo.folders[0], "--format", "json")
    reply = json.loads(done.stdout)
    assert (reply["seeds"], reply["category"], sum(row["member"] for row in reply["results"])) == ([], "都道府県", 47)
    assert 'Seeds from the list under "都道府県" in http://demo.example/' in done.stderr


@pytest.mark.parametrize(
    ("seeds", "name"),
    [
        (["青森県", "鳥取県", "長崎県"], "都道府県"),
        (["青森市", "盛岡市", "長崎市"], "県庁所在地"),
        (["Ohio", "Utah", "Texas"], "US states"),
        (["Boise", "Topeka"], "State capitals"),
    ],
)
def test_an_expanded_set_gets_a_name_whatever_is_shown(demo, seeds, name):
    assert expanded(demo, seeds).category == expanded(demo, seeds, top=2).category == name


@pytest.mark.parametrize(
    ("pages", "name"),
    [
        ([table({"Bird": BIRDS, "Site": CAPITALS})], "Bird"),
        ([table({"Bird": BIRDS}), table({"Bird": BIRDS[::-1]}), table({"Shore bird": BIRDS[:7]})], "Shore bird"),
        ([listing(BIRDS, heading="List of waders"), listing(BIRDS[::-1], heading="Waders")], "Waders"),
        ([listing(BIRDS, heading="Waders")], ""),
        ([listing(BIRDS, heading="References"), listing(BIRDS[::-1], heading="References")], ""),
        ([table({"Name": BIRDS, "Site": CAPITALS})], ""),
        ([table({"Word": BIRDS + CITIES + CAPITALS}), listing(BIRDS)], ""),
    ],
    ids="column fuller headings one-heading furniture no-name superset".split(),
)
def test_a_name_is_suggested_only_on_good_evidence(corpus_of, pages, name):
    assert expanded(corpus_of(*pages), BIRDS[::3]).category == name


def test_japanese_endings_name_a_set_and_rule_out_roles(corpus_of):
    courts = [f"{city}高等裁判所" for city in ("東京", "大阪", "名古屋", "広島", "福岡", "仙台")]
    corpus = corpus_of(table({"上級庁": courts, "管轄区域": TOHOKU}))
    assert expanded(corpus, courts[::2]).category == "高等裁判所"
    assert expanded(corpus, TOHOKU[::2]).category == ""


@pytest.mark.parametrize("in_sections", [False, True])
def test_a_name_picks_out_the_rows_of_a_table_that_say_it(corpus_of, in_sections):
    kinds = {"Coastal": CITIES[:5], "Inland": CITIES[5:]}
    rows = "".join(
        (f"<tr><td colspan=2>{kind}" if in_sections else "")
        + "".join(f"<tr><td>{name}<td>{'open' if in_sections else kind}" for name in names)
        for kind, names in kinds.items()
    )
    corpus = corpus_of(f"<table><tr><th>City<th>Kind{rows}</table>")
    assert members(expanded(corpus, [], category="inland cities")) == set(CITIES[5:])


def test_rows_picked_by_a_modifier_are_not_taken_under_another_modifiers_title(corpus_of):
    draft = table({"Pro team": BIRDS, "Player": GODS, "League": ["Coastal"] * 5 + ["Inland"] * 3})
    assert not expanded(corpus_of(f"<title>Draft</title>{draft}"), [], category="Coastal teams").results
    plain = table({"Team": BIRDS, "League": ["Coastal"] * 5 + ["Inland"] * 3})
    found = expanded(corpus_of(f"<title>Standings</title>{plain}"), [], category="Coastal teams")
    assert set(BIRDS[:5]) <= set(members(found))


def test_a_list_that_nothing_in_a_large_corpus_confirms_is_ranked_without_members(corpus_of):
    others = [f"<p>Note {number} says nothing much.</p>" for number in range(200)]
    worlds = GODS + BIRDS
    comic = "<title>Space Rangers</title><h2>Visited planets</h2>" + listing(worlds)
    corpus = corpus_of(comic, *others)
    doubted = expanded(corpus, [], category="planets")
    assert {row.name for row in doubted.results} == set(worlds) and not members(doubted)
    assert "no name is a member" in doubted.run.notes[0]
    assert set(members(expanded(corpus, ["Juno"], category="planets"))) == set(worlds) - {"Juno"}
    assert set(members(expanded(corpus, [], category="visited planets"))) == set(worlds)

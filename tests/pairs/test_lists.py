import random

import pytest

from analysis.corpus.reader import Corpus
from analysis.pairs import reading
from analysis.pairs.options import PairsOptions
from analysis.pairs.pipeline import pairs_between
from analysis.pairs.spotters import spot
from analysis.records.errors import YukariError
from analysis.records.given import Name, Review
from analysis.text.finder import NameFinder
from analysis.text.fold import fold_text
from analysis.text.names import key_of
from tests.support import store_pages

MAYORS = {"Abbot": "Lima", "Baker": "Quito", "Clark": "Bogota", "Davis": "Caracas", "Evans": "Santiago"}
PAGES = [f"<p>{mayor}, mayor of {city}, {deed}.</p>" for mayor, city in MAYORS.items() for deed in ("spoke", "won")]
EVERYTHING = PairsOptions(top=1_000)


def names(words):
    return [Name(word) for word in words]


def between(corpus, left=MAYORS, right=None, **keywords):
    result = pairs_between(corpus, names(left), names(right or MAYORS.values()), **keywords)
    return [(pair.e1, pair.e2) for pair in result.pairs]


def test_names_that_go_together_are_found_with_their_evidence(corpus_of):
    corpus = corpus_of([*PAGES, "<p>Abbot once said, to nobody in particular, that he had never seen Quito.</p>"])
    pairs = pairs_between(corpus, names(MAYORS), names(MAYORS.values())).pairs
    assert {pair.e1: pair.e2 for pair in pairs} == MAYORS
    for pair in pairs:
        assert len({snippet.url for snippet in pair.evidence}) == 2
        assert all([s.snippet[a:b] for a, b in s.spans] == [pair.e1, pair.e2] for s in pair.evidence)


def test_a_name_that_is_everywhere_does_not_pair_with_everyone(corpus_of):
    cities = {"青木": "函館", "石川": "盛岡", "上田": "仙台", "遠藤": "金沢", "小野": "松山", "加藤": "那覇"}
    pages = [f"<p>{mayor}氏が{city}で演説した。</p>" for mayor, city in cities.items()]
    pages += [f"<p>日本の{mayor}氏が{deed}。</p>" for mayor in cities for deed in ("来た", "勝った", "笑った")]
    corpus = corpus_of(pages)
    assert dict(between(corpus, cities, ["日本", *cities.values()])) == cities
    assert len(between(corpus, cities, ["日本", *cities.values()])) == len(cities)
    assert len(between(corpus, cities, ["日本"])) == len(cities)


def test_one_list_gives_each_pair_within_it_once(corpus_of):
    corpus = corpus_of(
        ["<p>Peru borders Chile.</p>", "<p>Chile trades with Peru.</p>", "<p>Laos faces China. Laos</p>"]
    )
    pairs = pairs_between(corpus, names(["Peru", "Chile", "Laos", "China", "Fiji"])).pairs
    assert [(pair.e1, pair.e2, len(pair.evidence)) for pair in pairs] == [("Chile", "Peru", 2), ("China", "Laos", 1)]


def test_copies_of_an_article_count_once(corpus_of):
    copies = [f"<p>Mirror {number}</p><p>ABBOT,  mayor of Lima, spoke.</p>" for number in range(20)]
    plain, copied = (
        pairs_between(corpus_of(pages), names(MAYORS), names(MAYORS.values())).pairs
        for pages in (PAGES, PAGES + copies)
    )
    assert [(p.e1, p.score, len(p.evidence)) for p in copied] == [(p.e1, p.score, len(p.evidence)) for p in plain]


@pytest.mark.parametrize(
    "page",
    [
        "<nav>Abbot in Quito</nav>",
        '<p><a href="/a">Abbot</a> <a href="/q">Quito</a></p>',
        "<p>Tags: Andes, Abbot, Quito, Politics, Weather</p>",
        "<ul><li>Abbot</li><li>Quito</li></ul>",
        f"<p>Abbot {'and so on ' * 40} Quito</p>",
    ],
)
def test_what_is_no_evidence(corpus_of, page):
    result = pairs_between(corpus_of([page]), names(MAYORS), names(MAYORS.values()), EVERYTHING)
    assert result.pairs == ()
    assert "No two of the names" in result.run.notes[0]


def test_aliases_count_for_the_name_as_the_user_typed_it(corpus_of):
    corpus = corpus_of(["<p>アメリカのオバマ氏</p>", "<p>米国のオバマ氏が来た</p>", "<p>連合王国の森喜朗</p>"])
    right = [Name("米国", ("アメリカ", "連合王国")), Name("英国", ("連合王国",))]
    pairs = pairs_between(corpus, names(["ｵﾊﾞﾏ", "森 喜朗"]), right).pairs
    assert [(pair.e1, pair.e2, len(pair.evidence)) for pair in pairs] == [("ｵﾊﾞﾏ", "米国", 2)]


def test_a_review_holds(corpus_of):
    review = Review(
        right_pairs=(("quito", "Abbot"), ("Nobody", "Lima")), wrong_pairs=(("Bogota", "CLARK"),), wrong_names=("Evans",)
    )
    found = between(corpus_of(PAGES), review=review, options=EVERYTHING)
    assert found[0] == ("Abbot", "Quito")
    assert sorted(found[1:]) == [("Abbot", "Lima"), ("Baker", "Quito"), ("Davis", "Caracas")]


def test_top_and_language(corpus_of):
    corpus = corpus_of([*PAGES, "<p>AbbotはQuitoに住む。</p>"])
    assert len(between(corpus, options=PairsOptions(top=2))) == 2
    assert between(corpus, options=PairsOptions(lang="ja")) == [("Abbot", "Quito")]


def test_an_empty_list_is_refused(corpus_of):
    with pytest.raises(YukariError, match="no names"):
        pairs_between(corpus_of(PAGES), names(MAYORS), [])


def test_the_order_of_names_pages_and_corpora_changes_nothing(tmp_path):
    chance = random.Random(1)
    words = [*MAYORS, *MAYORS.values(), "met", "in", "left.", "saw"]
    texts = [" ".join(chance.choices(words, k=12)) for _ in range(25)] * 2
    pages = [(f"https://site{number}.example/", f"<p>{text}</p>") for number, text in enumerate(texts)]
    results = []
    for attempt in range(3):
        left, right, shuffled = (chance.sample(list(x), len(x)) for x in (MAYORS, MAYORS.values(), pages))
        folders = [store_pages(tmp_path / f"{attempt}-{half}", dict(shuffled[half::2])) for half in (0, 1)]
        with Corpus(folders) as corpus:
            results.append(pairs_between(corpus, names(left), names(right), EVERYTHING))
    assert len(results[0].pairs) > 20
    assert results[0] == results[1] == results[2]


def test_matching_agrees_with_a_search_word_by_word():
    chance = random.Random(2)
    vocabulary = ["a", "b", "ac", "é", "タイ", "タイル"]
    for _ in range(300):
        wanted = {"-".join(chance.choices(vocabulary, k=chance.randint(1, 3))) for _ in range(5)}
        words, expected, at = chance.choices(vocabulary, k=15), [], 0
        while at < len(words):
            length = next((n for n in (3, 2, 1) if "-".join(words[at : at + n]) in wanted), 0)
            expected += [key_of("-".join(words[at : at + length]))] if length else []
            at += length or 1
        text = "-".join(words)
        assert [mention.key for mention in NameFinder(wanted).mentions(text, fold_text(text))] == expected


@pytest.mark.parametrize(
    "text, name", [("北海道内の町", "北海道"), ("横浜市内の駅", "横浜市"), ("兵庫県警が", "兵庫県")]
)
def test_a_division_is_found_where_unidic_cuts_before_its_suffix(text, name):
    assert [mention.key for mention in NameFinder([name]).mentions(text, fold_text(text))] == [name]


def test_any_spelling_of_a_name_meets_its_partner(corpus_of):
    corpus = corpus_of(["<p>Abbot is mayor of St Louis.</p>", "<p>ジョージブッシュ氏はZürichに来た。</p>"])
    pairs = between(corpus, ["Abbot", "ジョージ・ブッシュ"], ["St. Louis", "Zurich"])
    assert sorted(pairs) == [("Abbot", "St. Louis"), ("ジョージ・ブッシュ", "Zurich")]


def test_the_dictionary_reaches_the_finder(corpus_of, tmp_path):
    (tmp_path / "sys.dic").write_text("damaged")
    with pytest.raises(YukariError, match="cannot load the dictionary"):
        between(corpus_of(["<p>兵庫県知事</p>"]), ["井戸"], ["兵庫"], options=PairsOptions(dictionary=str(tmp_path)))


def test_a_run_records_every_page_behind_its_pairs(corpus_of):
    pages = [f"<p>Abbot spoke in Lima on day {day}.</p>" for day in range(5)]
    result = pairs_between(corpus_of([*pages, "<p>Abbot alone</p>"]), names(MAYORS), names(MAYORS.values()))
    assert (len(result.pairs[0].evidence), len(result.run.sources)) == (3, 5)


def test_a_rerun_reads_only_changed_pages_and_other_lists_read_all(tmp_path, monkeypatch):
    read = []
    monkeypatch.setattr(reading, "spot", lambda lists, page: read.append(page.url) or spot(lists, page))

    def run(**lists):
        read.clear()
        with Corpus(tmp_path) as corpus:
            return set(between(corpus, **lists)), len(read)

    store_pages(tmp_path, {f"https://a.example/{number}": page for number, page in enumerate(PAGES)})
    assert run() == (set(MAYORS.items()), len(PAGES))
    assert run() == (set(MAYORS.items()), 0)
    store_pages(tmp_path, {f"https://a.example/{n}": f"<p>Abbot, mayor of Quito, spoke {n} times.</p>" for n in (0, 1)})
    assert run() == (set((MAYORS | {"Abbot": "Quito"}).items()), 2)
    assert run(left=["Clark", "Davis"]) == ({("Clark", "Bogota"), ("Davis", "Caracas")}, len(PAGES))

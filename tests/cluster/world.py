"""Invented people, places and pages about them, for which the right clusters are known."""

import random

from analysis.records.given import PairRow

_SURNAMES = "佐藤 鈴木 高橋 田中 伊藤 渡辺 山本 中村 小林 加藤 吉田 山田 松本 井上 木村 清水".split()
_GIVEN_NAMES = "太郎 花子 一郎 健二 直美 浩".split()
_PREFECTURES = "青森県 岩手県 秋田県 山形県 群馬県 栃木県 長野県 岐阜県 鳥取県 島根県 香川県 熊本県".split()
_CITIES = "横浜市 神戸市 札幌市 仙台市 金沢市 松江市 姫路市 函館市 川崎市 小樽市 倉敷市 浜松市".split()
_COUNTRIES = "フランス ドイツ イタリア カナダ ブラジル ペルー チリ インド ケニア タイ トルコ エジプト".split()
JAPANESE = {
    "知事": _PREFECTURES,
    "市長": _CITIES,
    "大統領": _COUNTRIES,
    "首相": _COUNTRIES,
    "衆議院議員": _PREFECTURES,
    "副大統領": _COUNTRIES,
}
_JAPANESE_SENTENCES = (
    "{place}の{person}{office}は{topic}について記者会見を開いた。",
    "{person}は{place}の{office}を務めている。",
    "{place}の{office}である{person}氏が{topic}を視察した。",
    "{topic}をめぐり、{person}{office}（{place}）が談話を発表した。",
    "{person}氏は{place}の{office}に就任し、{topic}に取り組んだ。",
)
_JAPANESE_TOPICS = "予算 教育 防災 観光 医療 農業 交通 福祉 環境 雇用".split()

_LAST_NAMES = "Abbott Baxter Conway Dalton Ellis Foley Grant Hayes Irwin Joyce Keane Lowell Marsh Nolan Oakes Pratt"
_FIRST_NAMES = "Alice Brian Clara David Emma Frank".split()
_NATIONS = "France Germany Italy Canada Brazil Peru Chile India Kenya Norway Spain Egypt".split()
ENGLISH = {
    "governor": "Ohio Texas Utah Maine Iowa Idaho Oregon Nevada Kansas Alaska Vermont Florida".split(),
    "mayor": "Boston Denver Dallas Miami Tulsa Omaha Austin Fresno Tampa Reno Boise Akron".split(),
    "president": _NATIONS,
    "prime minister": _NATIONS,
    "finance minister": _NATIONS,
}
_ENGLISH_SENTENCES = (
    "{person}, the {office} of {place}, spoke about {topic} on Monday.",
    "{person} has served as {office} of {place} since May.",
    "{place}'s {office}, {person}, announced a plan for {topic}.",
    "As {office} of {place}, {person} worked on {topic}.",
    "Voters in {place} heard {office} {person} defend spending on {topic}.",
)
_ENGLISH_TOPICS = "schools roads housing tourism farming health pensions energy trade jobs".split()


def world(offices, size=8, mentions=3, seed=0):
    """Each pair's office, and a page for each mention. `offices` has the places in which each office is held."""
    chance = random.Random(seed)
    if next(iter(offices)).isascii():
        people = [f"{first} {last}" for first in _FIRST_NAMES for last in _LAST_NAMES.split()]
        sentences, topics = _ENGLISH_SENTENCES, _ENGLISH_TOPICS
    else:
        people = [surname + given for given in _GIVEN_NAMES for surname in _SURNAMES]
        sentences, topics = _JAPANESE_SENTENCES, _JAPANESE_TOPICS
    chance.shuffle(people)
    gold = {(people.pop(), places[n % len(places)]): office for office, places in offices.items() for n in range(size)}
    pages = [
        f"<p>{sentence.format(person=person, place=place, office=office, topic=chance.choice(topics))}</p>"
        for (person, place), office in gold.items()
        for sentence in chance.sample(sentences, mentions)
    ]
    return gold, pages


def some(offices, *names):
    return {name: offices[name] for name in names}


def rows_of(pairs):
    return [PairRow(*pair) for pair in pairs]


def first_labels(clustering):
    return {(pair.e1, pair.e2): found.labels[0] for found in clustering.clusters for pair in found.pairs}


def partition(clustering):
    return {frozenset((pair.e1, pair.e2) for pair in found.pairs) for found in clustering.clusters}


def reasons(clustering):
    return {(pair.e1, pair.e2): pair.reason for pair in clustering.skipped}


def groups_of(gold):
    return {frozenset(pair for pair in gold if gold[pair] == relation) for relation in gold.values()}

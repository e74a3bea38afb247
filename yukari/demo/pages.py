"""The example site's pages: the facts, poured into unlike templates, with noise and legacy encodings."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from yukari.demo import facts


@dataclass(frozen=True)
class ExamplePage:
    title: str
    html: str
    encoding: str = "utf-8"


@dataclass(frozen=True)
class _Language:
    code: str
    encodings: tuple[str, ...]
    menu: tuple[str, ...]
    notice: str
    regions: Sequence[tuple[str, str]]
    region_title: str
    capital_title: str
    people_title: str
    not_regions: tuple[str, ...]
    offices: dict[str, list[tuple[str, str]]]
    sentences: dict[str, tuple[str, ...]]  # by office; "" holds those that suit any office
    asides: tuple[str, ...]


_JAPANESE = _Language(
    code="ja",
    encodings=("utf-8", "shift_jis", "euc-jp"),
    menu=("ホーム", "新着情報", "サイトマップ", "お問い合わせ"),
    notice="これは動作を示すための例です。",
    regions=facts.PREFECTURES,
    region_title="都道府県",
    capital_title="県庁所在地",
    people_title="日本の政治家",
    not_regions=("選択してください", "海外", "その他"),
    offices=facts.JAPANESE_OFFICES,
    sentences={
        "": (
            "{place}の{office}を務めた{person}の歩みを紹介する。",
            "{person}は{place}の{office}として知られている。",
            "年表には、{person}が{place}で{office}になった年も載っている。",
        ),
        "衆議院議員": (
            "{place}選出の{office}、{person}の歩みを紹介する。",
            "{person}は{place}の選挙区から{office}に当選した。",
            "年表には、{person}が{place}から{office}に選ばれた年も載っている。",
        ),
    },
    asides=("詳しくは図書館の資料を参照してほしい。", "写真は準備中です。", "関連する記事は順次追加する。"),
)
_ENGLISH = _Language(
    code="en",
    encodings=("utf-8", "windows-1252"),
    menu=("Home", "What's new", "Site map", "Contact"),
    notice="This is an example site.",
    regions=facts.STATES,
    region_title="US states",
    capital_title="State capitals",
    people_title="Politicians",
    not_regions=("Choose one", "Abroad", "Other"),
    offices=facts.ENGLISH_OFFICES,
    sentences={
        "": (
            "{person} has served as {office} of {place}.",
            "A profile of {person}, known as {office} of {place}, follows below.",
            "The timeline shows when {place} got {person} as its {office}.",
        ),
        "senator": (
            "{person} has served as a {office} from {place}.",
            "A profile of {person}, known as a {office} from {place}, follows below.",
            "The timeline shows when {place} chose {person} as {office}.",
        ),
    },
    asides=("See the library for more.", "Photographs are on their way.", "More articles are added each week."),
)
_LIST_TEMPLATES = (
    ("<ul class='index'>{}</ul>", "<li><a href='/wiki/{number}'>{name}</a></li>\n"),
    ("<ol>{}</ol>", "<li><b>{name}</b></li>"),
    ("<div class='tags'>{}</div>", "<span class='tag'>{name}</span> "),
    ("<font size=2>{}</font>", "<br>{name}\n"),
)


def example_pages() -> list[ExamplePage]:
    generator = random.Random(0)
    return [
        ExamplePage(title, _framed(language, title, body, encoding), encoding)
        for language in (_JAPANESE, _ENGLISH)
        for title, body in (*_lists(language, generator), *_profiles(language, generator))
        for encoding in [generator.choice(language.encodings)]
    ]


def _framed(language: _Language, title: str, body: str, encoding: str) -> str:
    menu = "".join(f"<li><a href='/'>{escape(entry)}</a></li>" for entry in language.menu)
    return (
        f"<!doctype html><html lang={language.code}><head><meta charset={encoding}><title>{title}</title>"
        f"<script>var visits = 0;</script></head><body><nav><ul>{menu}</ul></nav>\n<h1>{title}</h1>\n{body}\n"
        f"<footer>{language.notice}</footer></body></html>"
    )


def _lists(language: _Language, generator: random.Random) -> Iterator[tuple[str, str]]:
    regions, capitals = (list(names) for names in zip(*language.regions, strict=True))
    people = [person for pairs in list(language.offices.values())[:2] for person, _ in pairs]
    rows = "".join(f"<tr><td>{region}</td><td>{capital}</td></tr>\n" for region, capital in language.regions)
    header = f"<tr><th>{language.region_title}</th><th>{language.capital_title}</th></tr>"
    yield language.region_title, f"<table>{header}{rows}</table>"
    terms = "".join(f"<dt>{region}</dt><dd>{capital}</dd>\n" for region, capital in language.regions)
    yield language.capital_title, f"<dl>{terms}</dl>"
    first, *last = language.not_regions
    choices = "".join(f"<option>{name}</option>" for name in (first, *regions, *last))
    yield language.menu[-1], f"<form><select>{choices}</select></form>"
    titled = {language.region_title: regions, language.capital_title: capitals, language.people_title: people}
    for title, names in titled.items():
        for number, (frame, item) in enumerate(_LIST_TEMPLATES):
            # As on the web, each list leaves out a different part of the category.
            shown = [name for name in generator.sample(names, len(names)) if names.index(name) % 8 != 7 - number]
            yield title, frame.format("".join(item.format(number=names.index(name), name=name) for name in shown))


def _profiles(language: _Language, generator: random.Random) -> Iterator[tuple[str, str]]:
    for office, pairs in language.offices.items():
        for person, place in pairs:
            for sentence in language.sentences.get(office, language.sentences[""]):
                told = sentence.format(person=f"<b>{person}</b>", place=place, office=office)
                yield person, f"<p>{told}</p>\n<p>{generator.choice(language.asides)}</p>"

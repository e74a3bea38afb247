"""Japanese names, by regular expressions over classes of words, which `japanese_classes.py` explains."""

import re
from collections.abc import Iterator

from analysis.mentions.entities.japanese_classes import CLASSES, units
from analysis.mentions.entities.records import ORGANISATION, PERSON, PLACE, TypedSpan

# A rule is matched on one character a word, so each class gets a private-use character of its own.
_SYMBOLS = {name: chr(0xE000 + number) for number, name in enumerate(CLASSES)}
# Shorthands. All but the last two stand inside [brackets].
_MACROS = {
    "PERSONAL": "surname given foreigner dotted",
    "PROPER": "PERSONAL country place proper unknown plural capitals latin",
    "COMMON": "loanword noun verbal kanji",
    "NOUN": "PROPER COMMON suffix prefix compass division feature body body_or_noun number",
    "BODY": "body body_or_noun legal_form",
    "LAND": "division feature",
    "END": "(?![NOUN facility])",
    # 前沖縄県知事, 外務副大臣
    "OFFICE": """prefix* (?: [country place] division? | division )? prefix*
        [COMMON proper capitals body body_or_noun]{0,2} prefix* [title local_title delegate]""",
}
# 淡路島, and a whole address.
_ADDRESS = """
    (?: compass? [PERSONAL country place proper unknown] [noun kanji]? [LAND] | loanword [LAND] | place{2} division )
    (?: [place surname given proper unknown loanword compass noun kanji prefix number]{1,2} [LAND] | feature )*
    (?: [place unknown] END )?"""
# At each word, the first rule that matches takes it. A rule without a type keeps the later ones from its words.
_RULES = (
    # 株式会社あおば
    (ORGANISATION, "legal_form [PROPER COMMON hiragana] [PROPER COMMON hiragana suffix body body_or_noun facility]*"),
    # A surname, which may be tagged as a place, and a given name, which may be cut up or tagged as anything.
    (PERSON, "[surname place] given [given kanji suffix]? (?= [honorific name_suffix] | OFFICE | END )"),
    (PERSON, "[surname place] [surname given feature noun verbal kanji suffix compass hiragana]{1,2} (?= honorific )"),
    (PERSON, "surname [feature given kanji suffix hiragana]{1,2} (?= [subject name_suffix] | prefix* title )"),
    # 山田都知事 is no place.
    (PERSON, "[surname foreigner] (?= prefix* division local_title )"),
    # A title in quotation marks; 京都駅, パリ条約.
    (None, "quote [PROPER] unquote | [PROPER loanword compass] [NOUN]{0,4} facility (?! [NOUN]* [BODY] )"),
    # 京都新聞社, but not a person and then a place's body; 環境省, 第3師団; a team; JR東海.
    (ORGANISATION, "(?! [PERSONAL unknown] [country place] ) [PROPER] [NOUN facility]{0,8} [BODY]"),
    (ORGANISATION, "(?: [COMMON body body_or_noun compass] | prefix number ) [NOUN]{0,6} [body legal_form]"),
    (ORGANISATION, "[loanword noun] verbal? body_or_noun{1,2} (?= subject )"),
    (ORGANISATION, "[country place proper capitals] [plural unknown proper] END | country delegate | plural"),
    (ORGANISATION, "capitals [unknown dotted foreigner place]"),
    (PLACE, _ADDRESS),
    # ルイ14世; anything before an honorific or an office; a surname alone, or a foreign name.
    (PERSON, "[foreigner dotted unknown given] number+ generation | surname given | [noun kanji]{1,2} given"),
    (PERSON, "[place unknown proper] (?= honorific | prefix* title ) | unknown (?= subject | OFFICE )"),
    (PERSON, "[PERSONAL]+ (?= END | OFFICE | [suffix verbal name_suffix] )"),
    # A place on its own, unless it starts a longer name.
    (PLACE, "compass? country (?! [unknown loanword plural proper capitals latin] )"),
    (PLACE, "compass? place+ (?= END | OFFICE | [country suffix verbal name_suffix] )"),
    # Any other proper noun, or capitals.
    (ORGANISATION, "(?<![NOUN]) [proper capitals] (?= [subject locative genitive] | OFFICE )"),
)
# Tagged as a given name, these are nearly always a piece of another word, or the reading of a name.
_NO_NAME_ALONE = re.compile(".|[ぁ-ゖ]+")


def _pattern(rule: str) -> str:
    """A rule with each class as its symbol, each shorthand written out, and no spaces."""
    written_out = re.sub("[A-Z]+", lambda macro: _pattern(_MACROS[macro[0]]), rule)
    return "".join(re.sub("[a-z_]+", lambda name: _SYMBOLS[name[0]], written_out).split())


_ANY_RULE = re.compile(_pattern(f"(?=[NOUN legal_form quote]) (?:{'|'.join(f'({rule})' for _, rule in _RULES)})"))


def japanese_entities(line: str, dictionary: str | None = None) -> Iterator[TypedSpan]:
    """The names of a line, in order and without overlaps."""
    words = units(line, dictionary)
    for match in _ANY_RULE.finditer("".join([_SYMBOLS[word.word_class] for word in words])):
        kind = _RULES[(match.lastindex or 0) - 1][0]
        start, end = words[match.start()].start, words[match.end() - 1].end
        if kind and not (match[0] == _SYMBOLS["given"] and _NO_NAME_ALONE.fullmatch(line, start, end)):
            yield TypedSpan(start, end, kind)


def type_of(name: str, dictionary: str | None = None) -> str:
    """The type of a name that stands alone, or "" unless a rule takes the whole of it."""
    name = "".join(name.split())
    return next((kind for start, end, kind in japanese_entities(name, dictionary) if end - start == len(name)), "")

"""The rules for Japanese names: regular expressions over classes of words, which `japanese_classes.py` explains."""

import re
from collections.abc import Iterator, Sequence

from analysis.mentions.entities.japanese_classes import CLASSES, Unit
from analysis.mentions.entities.records import ORGANISATION, PERSON, PLACE

# A rule is matched on one character a word, so each class gets a private-use character of its own.
_SYMBOLS = {name: chr(0xE000 + number) for number, name in enumerate(CLASSES)}
# Shorthands. All but the last two stand inside [brackets].
_MACROS = {
    "PERSONAL": "surname given foreigner dotted",
    "PROPER": "PERSONAL country place proper unknown team compound capitals latin",
    "COMMON": "company loanword noun verbal kanji",
    "NOUN": "PROPER COMMON suffix prefix opener compass division feature body ministry unit house trade number",
    "BODY": "body state ministry unit house trade legal_form",
    "OPENING": "COMMON BODY compass division era opener place_suffix hiragana",
    "PLAIN": "PROPER COMMON suffix prefix opener compass division feature number",
    "LAND": "division feature",
    "END": "(?![NOUN facility])",
    # 前沖縄県知事, 外務副大臣
    "OFFICE": """prefix* (?: [country place] division? | division )? prefix*
        [COMMON proper capitals body ministry unit trade]{0,2} prefix* [title local_title delegate]""",
}
# Before a type, this marks it as a guess that the words around the name may overturn. Alone, it takes such words to
# make a name at all.
MAYBE = "?"
# 淡路島, and a whole address.
_ADDRESS = """
    (?: compass? [PERSONAL country place proper unknown] [noun kanji]? [LAND] | loanword [LAND] | place{2} division )
    (?: [place surname given proper unknown loanword compass noun kanji prefix number]{1,2} [LAND] | feature )*
    (?: [place unknown] END )?"""
# At each word, the first rule that matches takes it. A rule without a type keeps the later ones from its words.
_RULES = (
    # 株式会社あおば
    (ORGANISATION, "legal_form [PROPER COMMON hiragana] [PROPER COMMON hiragana suffix BODY facility]*"),
    # A surname, which may be tagged as a place, and a given name, which may be cut up or tagged as anything.
    (PERSON, "[surname place] given [given kanji suffix]? (?= [honorific name_suffix] | OFFICE | END )"),
    (PERSON, "[surname place] [surname given feature noun verbal kanji suffix compass hiragana]{1,2} (?= honorific )"),
    (PERSON, "surname [feature given kanji suffix hiragana]{1,2} (?= [subject name_suffix] | OFFICE )"),
    (PERSON, "(?: surname [given kanji noun]? | [kanji noun] ) [given place] (?= honorific | title )"),
    # 山田都知事 is no place, ケリー上院議員 no senate, and 広東省 no ministry.
    (PERSON, "[surname foreigner] (?= prefix* division local_title ) | [foreigner dotted] (?= body title )"),
    (PLACE, "(?: country division? )? place ministry (?: [PLAIN]{1,2} division )*"),
    # 京都駅, パリ条約
    (None, "[PROPER loanword compass] [PLAIN]{0,4} [unit trade]? facility (?! [NOUN]* [BODY] )"),
    (ORGANISATION, "prefix number+ suffix [PERSONAL place]+ unit | surname given [BODY] END"),  # 第2次安倍内閣
    # 京都新聞社, but not a person and then a body; 日本医師会.
    (
        ORGANISATION,
        """(?! [PERSONAL unknown] [country place] | surname given )
        [opener compass]? [PROPER] [NOUN facility place_suffix era]{0,8} [BODY]
        (?: company | [place country] END )?""",
    ),
    (ORGANISATION, "[country place] [NOUN]{0,4} title [body unit] | [PROPER] [PLAIN]{0,4} company END"),
    # 環境省, 第3師団; 海上挺進部隊, デルタ航空; 毎日新聞社.
    (ORGANISATION, "(?: [OPENING] | prefix [number kanji] ) [NOUN facility]{0,6} [body state ministry legal_form]"),
    (ORGANISATION, "[COMMON BODY] [COMMON BODY suffix]{1,5} unit END | loanword [COMMON]? [unit trade] END"),
    (ORGANISATION, "adverbial [body trade]{1,2} END | state"),
    # Teams and branches: 西武ライオンズ, 日本代表, ベガルタ仙台, JR東海.
    (ORGANISATION, "[country place]? [country place proper capitals] [team unknown proper] END"),
    (ORGANISATION, "[country place] division? [COMMON]{0,2} delegate (?! [COMMON] ) | [country place] capitals END"),
    (ORGANISATION, "[unknown dotted compound proper] place END | [capitals latin] [proper place] END"),
    (MAYBE + ORGANISATION, "place? proper [loanword capitals latin] END"),
    # Two scripts in one name: JPモルガン, ゴイアスEC.
    (MAYBE + ORGANISATION, "latin [unknown compound foreigner dotted] END"),
    (MAYBE + ORGANISATION, "[unknown compound foreigner] [latin capitals] END"),
    # A firm whose name UniDic lacks or cuts up: 阪和電気鉄道, テレビ東京, 講談社. Then 第3中隊, 明治政府.
    (ORGANISATION, "[noun verbal] trade{2} END | [opener compass] [OPENING] trade+ END | trade [place proper] END"),
    (ORGANISATION, "(?: [COMMON hiragana] [COMMON suffix trade] | [noun verbal loanword latin] ) house END"),
    (ORGANISATION, "prefix [number kanji]{1,3} [COMMON]{0,2} unit | era unit END"),
    (PLACE, _ADDRESS),
    # ルイ14世; a given name after a surname of any tag; anything before an honorific or an office.
    (PERSON, "[foreigner dotted unknown given] number+ generation"),
    (PERSON, "[noun kanji]{1,2} given | [surname place] [kanji suffix]? given"),
    (PERSON, "[PERSONAL place unknown compound]+ (?= honorific | prefix* title ) | proper (?= honorific )"),
    # A surname alone, or a foreign name.
    (MAYBE + PERSON, "unknown (?= [subject name_suffix] | OFFICE )"),
    (MAYBE + PERSON, "[PERSONAL]+ (?= END | OFFICE | [suffix verbal name_suffix] )"),
    # A place on its own, unless it starts a longer name.
    (PLACE, "compass? country (?! [unknown loanword team proper capitals latin] )"),
    (MAYBE + PLACE, "compass? place+ (?= END | OFFICE | [country suffix verbal name_suffix] )"),
    # Any other proper noun, or capitals.
    (MAYBE + ORGANISATION, "team | (?<![NOUN]) proper (?! [noun kanji number latin facility] )"),
    (MAYBE + ORGANISATION, "(?<![NOUN]) capitals (?= [subject locative genitive] | OFFICE )"),
    (MAYBE, "loanword place END"),
    (MAYBE, "[country place latin capitals]? [unknown compound loanword latin capitals]"),
    (MAYBE, "[COMMON hiragana]{1,3} [unit trade]"),
)


def _pattern(rule: str) -> str:
    """A rule with each class as its symbol, each shorthand written out, and no spaces."""
    written_out = re.sub("[A-Z]+", lambda macro: _pattern(_MACROS[macro[0]]), rule)
    return "".join(re.sub("[a-z_]+", lambda name: _SYMBOLS[name[0]], written_out).split())


_ANY_RULE = re.compile(_pattern("(?=[NOUN OPENING adverbial]) (?:" + "|".join(f"({rule})" for _, rule in _RULES) + ")"))


def matches_in(units: Sequence[Unit]) -> Iterator[tuple[Sequence[Unit], str]]:
    """The words of each name, and the type of the rule that matched them."""
    for match in _ANY_RULE.finditer("".join([_SYMBOLS[word_class] for word_class, _, _ in units])):
        if kind := _RULES[(match.lastindex or 0) - 1][0]:
            yield units[match.start() : match.end()], kind

"""Nouns for what one name is to another, such as chairman or 首都, and whose they are."""

import re

from analysis.mentions.entities.records import ORGANISATION, PERSON, PLACE
from analysis.mentions.meetings import Span
from analysis.text.terms import STOP_WORDS

# What a person may be to someone or something is mostly known by its ending.
_PERSONS_ROLE = re.compile(
    r"""(?:[eo]r|[iy]st|ant|(?<!m)ent|man|person|ian|ary|ive|ee|ess|crat|ican|\b(?:chief|head|chair|official|general
        |principal|king|queen|prince|boss|coach|judge|envoy|captain|c[efot]o|mp|aide|deputy|delegate|graduate|counsel
        |attorney|architect|bishop|wife|husband|widow|(?:grand)?son|child|cousin|uncle|aunt|nephew|niece|friend|ally))$
    |(?<!.民(?=主))(?:[長官相員手事表授督師士者将王帝裁理問使席役臣監首主妻夫父母子娘兄弟姉妹孫甥姪]|..家|作家|画家|[長次三]女|[長次三]男
        |大統領|総統|取締|出身|選出|所属|生まれ|在住|コーチ|オーナー|メンバー|[ャタサ]ー|スト|C[EFOT]O)$""",
    re.IGNORECASE | re.VERBOSE,
)
_LOOKALIKES = "together earlier further rather recent present absent active power order offer letter business".split()
_BODYS_ROLE = re.compile(
    r"\b(?:capital|subsidiary|unit|arm|division|affiliate|parent|owner|member|partner|rival|supplier|ally|suburb)$"
    "|^(?:首都|[州省県]都|[子親]会社|傘下|系列|加盟国|同盟国|隣国|前身|後身|本社|本拠地|支持母体)$",
    re.IGNORECASE,
)
# In 自民党の小泉首相 and アメリカのゲイツ会長 the title is held in something other than the name beside it.
_HELD_ELSEWHERE = {
    ORGANISATION: re.compile(
        r"(?:prime minister|premier|mayor|senator|総理|大統領|知事|[市町村区]長|大臣|相|委員)$", re.I
    ),
    PLACE: re.compile(r"(?:chairman|chief executive|ceo|professor|[社会部局]長|教授|幹事長|党首|理事|委員)$", re.I),
}
_RELATIVE = re.compile(
    r"\b(?:wife|husband|widow|(?:grand)?(?:son|daughter|child|father|mother)|brother|sister|cousin|uncle|aunt|nephew"
    r"|niece)$|(?:[妻夫父母娘兄弟姉妹孫甥姪]|息子|夫人|[長次三][男女])$",
    re.IGNORECASE,
)
_OBJECT_OF = re.compile(r"(\w+) (?:the|an?) ((?:[\w-]+ ){0,2}[\w-]+) of (?:the )?$")
_IDENTIFYING = re.compile(
    "is|was|are|were|be|been|being|bec[ao]m\\w+|remain\\w*|as|elected|named|appointed|made|chosen|and|but|or"
    "|not|never|t|once|longer|now|also|still|then|later|\\w+ly|\\d+"
)
_JAPANESE_OBJECT = re.compile("の?([^\\Wぁ-ゖ]+)(?:から|[とにをへの])(.*)")
_TAKING_OFFICE = re.compile(
    "して|な[っりる]|[^、]{0,8}?(?:就|務め|勤め|[歴兼再]任|任[命じ]|[当再]選|選[出ば任]|昇[格進]|継)"
)


def is_role(phrase: str, holder: str) -> bool:
    """`holder` is the type of the name that would have it."""
    last = phrase.rpartition(" ")[2].lower()
    is_content = last not in STOP_WORDS and last not in _LOOKALIKES
    return is_content and bool((_PERSONS_ROLE if holder == PERSON else _BODYS_ROLE).search(phrase))


def is_held_elsewhere(role: str, other: str) -> bool:
    """`other` is the type of the name that it would be held in."""
    return other in _HELD_ELSEWHERE and (is_relative(role) or bool(_HELD_ELSEWHERE[other].search(role)))


def is_relative(role: str) -> bool:
    """Only a person has one: 秋田県知事の妻 is no wife of the prefecture."""
    return bool(_RELATIVE.search(role))


def third_partys_role(text: str, first: Span, second: Span) -> Span | None:
    """Where a role stands that belongs to neither name: "Lee met the mayor of Reno", 林氏は横浜の市長と会談した."""
    if found := _OBJECT_OF.search(text, max(first[1], second[0] - 80), second[0]):
        return found.span(2) if is_role(found[2], PERSON) and not _IDENTIFYING.fullmatch(found[1]) else None
    has_subject = re.search("[はが]", text[first[1] : second[0]])
    if has_subject and (found := _JAPANESE_OBJECT.match(text, second[1])):
        return found.span(1) if is_role(found[1], PERSON) and not _TAKING_OFFICE.match(found[2]) else None
    return None

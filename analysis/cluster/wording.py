"""The words that link two names, as a phrase that can label their relation, and how far to trust it."""

import re
from typing import NamedTuple

from analysis.cluster.passages import Passage
from analysis.cluster.roles import is_held_elsewhere, is_relative, is_role, third_partys_role
from analysis.mentions.aliases.countries import is_country
from analysis.mentions.entities.records import ORGANISATION, PERSON, PLACE
from analysis.mentions.linking import Link, LinkKind
from analysis.text.words import japanese_words

# About how often a phrase of each kind is right, by reading rows that were found in news, speeches and Wikipedia.
_ROLE, _IMPLIED, _VERB, DOUBTFUL = 0.92, 0.85, 0.8, 0.5
_FIRM_LINK = 0.7  # weaker constructions run on through a sentence, and often join the wrong two names

# What "Brandt of Acme", 公明党の庄子 and "Lima, Peru" mean, by the types of the holder and of the other name.
_AFFILIATED, _LOCATED = {"en": "affiliated with", "ja": "所属"}, {"en": "located in", "ja": "所在地"}
_BY_TYPES = {(PERSON, ORGANISATION): _AFFILIATED, (ORGANISATION, PLACE): _LOCATED, (PLACE, PLACE): _LOCATED}
_WITHOUT_A_VERB = (LinkKind.TITLE, LinkKind.POSSESSIVE, LinkKind.APPOSITION, LinkKind.PREPOSITION, LinkKind.ADDRESS)

_NO_PART = re.compile(
    r"^(?:(?:[Ff]ormer|[Ee]x|current|new|present|late|then|one-?time|veteran|named|appointed|elected)[ -])+"
    r"| (?:Sir|Lord|Lady|Sheikh|Dr|Mrs?|Ms)$|(?<=..)(?:氏|ら|自身)$"
)
_PREFIXES = ("元", "前", "現", "新", "人")  # as words of their own: in 日本人宇宙飛行士, but not in 新聞記者
_LESSER = re.compile(r"\b(?:deputy|assistant|vice|acting|interim|under)[ -]$", re.IGNORECASE)
_PREPOSITION = re.compile(r" (?:in|at|by|from|to|with|for|on|as|into|near|against|through)\b")
_GOVERNED = {
    PLACE: re.compile(r"\b(?:and|with|to|from|(?:outside|north|south|\w*east|\w*west) of) (?:the )?$"),
    ORGANISATION: re.compile(r"\b(?:and|meetings? (?:of|at|with)) (?:the )?$"),
}
_RIGHT_IN = re.compile(r"\.?,? (?:in|of|at) ")
_OWN_VERB = re.compile(r" (?:[a-z]+ed|said|will|would|ha[sd]|is|was)\b")
_NAME_GOES_ON = re.compile(r"\.?[-/][A-Za-z]|\.? [A-Z]| and (?:[A-Z]\w+ ){2}[A-Z]")
_PARTICIPLE = re.compile(r"(?:[a-z]+ed|born|built|held|led|sold|written)")
_JAPANESE_VERB = re.compile("([一-鿿]{2,})(?:(され)|し|$)|(生)まれ")
_SITUATED = re.compile("に(?:ある|位置|所在|本[社部拠])")


class Wording(NamedTuple):
    phrase: str = ""
    trust: float = 0.0
    is_implied: bool = False  # the phrase is not written, but follows from the names' types


def wording_of(passage: Passage, link: Link, types: tuple[str, str], dictionary: str | None) -> Wording:
    """`types` are the names', in text order."""
    if link.holder is None or (passage.text.isascii() and passage.text.isupper()):
        return Wording()
    if third_partys_role(passage.text, passage.first, passage.second):
        return Wording()
    is_modifier = any(start > passage.second[0] for start, _ in link.words)
    # "Manager of Hong Kong and Shanghai Banking Corp" was cut short, and "in the Gulf, U.S. Officials said" runs on.
    if link.holder == 0 and not is_modifier and _NAME_GOES_ON.match(passage.text, passage.second[1]):
        return Wording()
    holder, other = types[link.holder], types[1 - link.holder]
    phrase, end = _written(passage, link)
    if phrase.startswith(_PREFIXES) and japanese_words(phrase, dictionary)[0].text in _PREFIXES:
        phrase = phrase[1:]
    implied = _implied(passage, link, holder, other)
    if not phrase or _SITUATED.match(phrase):
        return implied if phrase or link.form in _WITHOUT_A_VERB else Wording()
    is_common = _is_common(phrase, dictionary)
    if is_common and is_role(phrase, holder):
        if holder == PERSON and is_held_elsewhere(phrase, other):
            return Wording() if is_relative(phrase) else implied
        return Wording(phrase, _ROLE if link.strength >= _FIRM_LINK else DOUBTFUL)
    if is_common and (verb := _verb(passage, link, phrase, end)):
        return Wording(verb, _VERB if link.strength >= _FIRM_LINK else DOUBTFUL)
    # "Sweden's car maker Volvo" says more than where Volvo is, but nothing more of Sweden.
    is_described = holder == ORGANISATION and link.form in _WITHOUT_A_VERB and link.holder == 1
    return implied if is_described and implied.phrase else Wording(phrase, DOUBTFUL)


def _implied(passage: Passage, link: Link, holder: str, other: str) -> Wording:
    are_countries = all(is_country(passage.text[start:end]) for start, end in (passage.first, passage.second))
    if (holder, other) not in _BY_TYPES or are_countries:
        return Wording()
    # 日本の使節団 may be anywhere, while a place of a place is in it.
    is_firm = link.strength >= _FIRM_LINK or (holder == other and link.form is LinkKind.POSSESSIVE)
    if link.form is LinkKind.PREPOSITION and holder != PERSON:
        # In "talks with Canada in Japan" and "U.S. bases in Greece" something else is in the second place.
        is_governed = _GOVERNED[holder].search(passage.text, 0, passage.first[0])
        is_firm = is_firm and not is_governed and bool(_RIGHT_IN.match(passage.text, passage.first[1]))
    if link.form is LinkKind.ADDRESS and _OWN_VERB.match(passage.text, passage.second[1]):
        is_firm = False  # "At talks in Paris, Japan promised more"
    return Wording(_BY_TYPES[holder, other][passage.language], _IMPLIED if is_firm else DOUBTFUL, is_implied=True)


def _written(passage: Passage, link: Link) -> tuple[str, int]:
    """The link's last run of words that no name parts, and where it ends."""
    if not link.words:
        return "", 0
    text, end = passage.text, link.words[-1][1]
    names = (passage.first, passage.second, *passage.others)
    start = next(start for start, _ in link.words if not any(start < name[0] < end for name in names))
    phrase = _NO_PART.sub("", text[start:end])
    if phrase == "長" and start in (passage.first[1], passage.second[1]):
        return text[start - 1] + phrase, end  # 横浜市長
    # "Deputy U.S. Trade Representative Smith"
    lesser = _LESSER.search(text, 0, passage.first[0]) if link.holder == 1 else None
    return lesser[0] + phrase if lesser else phrase, end


def _is_common(phrase: str, dictionary: str | None) -> bool:
    """Whether it holds no number and no name, which would be a part of one beside it that was missed."""
    words = [] if phrase.isascii() else japanese_words(phrase, dictionary)
    return not any("固有名詞" in word.tag or "数詞" in word.tag for word in words)


def _verb(passage: Passage, link: Link, phrase: str, end: int) -> str:
    """The phrase if it is one verb: "acquired", "born in", 買収, 買収された."""
    is_predicate = link.form in (LinkKind.PREDICATE, LinkKind.SUBJECT)
    if passage.language == "ja":
        found = _JAPANESE_VERB.match(phrase)
        if not (found and is_predicate):
            return ""
        if found[3]:
            return "生まれ"
        # After で the name is only where something happened.
        is_object = passage.text[end - len(phrase) - 1] in "をにへと"
        return found[1] + ("された" if found[2] else "") if is_object else ""
    preposition = _PREPOSITION.match(passage.text, end)
    is_bare = is_predicate and phrase.isalpha() and phrase.islower() and not passage.text.startswith(" of", end)
    is_verb = is_bare or (preposition and _PARTICIPLE.fullmatch(phrase))
    return phrase + (preposition[0] if preposition else "") if is_verb else ""

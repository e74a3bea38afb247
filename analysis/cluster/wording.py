"""The words that link two names, as a phrase that can label their relation."""

import re

from analysis.cluster.passages import Passage
from analysis.mentions.entities.records import ORGANISATION, PERSON, PLACE
from analysis.mentions.linking import Form, Link

# What "Brandt of Acme", 公明党の庄子 and "Lima, Peru" mean, by the types of the holder and of the other name.
_IMPLIED = {
    (PERSON, ORGANISATION): {"en": "affiliated with", "ja": "所属"},
    (ORGANISATION, PLACE): {"en": "based in", "ja": "本拠地"},
    (PLACE, PLACE): {"en": "located in", "ja": "所在地"},
}
_WITHOUT_A_VERB = (Form.TITLE, Form.POSSESSIVE, Form.APPOSITION, Form.PREPOSITION, Form.ADDRESS)
_OF_TIME = re.compile(
    r"^(?:(?:former|ex|current|new|present|late|then|one-?time)[ -])+|^[元前現新](?=..)", re.IGNORECASE
)
_PREPOSITION = re.compile(r" (?:in|at|by|from|to|with|for|on|as|into|near|against|through)\b")
_VERB = re.compile(r"(?:ed|born|ing|\b(?:lies|lives|flows|belongs|went|came|grew|built|held|led|sold|written))$")


def phrase_of(passage: Passage, link: Link, types: tuple[str, str], dictionary: str | None) -> tuple[str, bool]:
    """The phrase, if there is one, and whether it is only implied. `types` are the names', in text order."""
    if link.words:
        return _written(passage, link), False
    if link.form not in _WITHOUT_A_VERB or link.holder is None:
        return "", False
    return _IMPLIED.get((types[link.holder], types[1 - link.holder]), {}).get(passage.language, ""), True


def _written(passage: Passage, link: Link) -> str:
    text, end = passage.text, link.words[-1][1]
    start = next(
        start for start, _ in link.words if not start < passage.second[0] < end and not start < passage.first[0] < end
    )
    phrase = _OF_TIME.sub("", text[start:end])
    if passage.language == "en" and _VERB.search(phrase) and (preposition := _PREPOSITION.match(text, end)):
        phrase += preposition[0]
    return phrase

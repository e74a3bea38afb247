"""The one rule for where a sentence ends."""

import re

# Words whose full stop is seldom a sentence's, though a capital follows. The first stands for any initial.
ABBREVIATIONS = "[A-Z] Mr Mrs Ms Dr St Ste Mt Ft Jr Bros Gen Gov Sen Rep Rev Prof Lt Col Capt No vs".split()
# Put after a full stop, this pattern holds where the stop ends no abbreviation.
NOT_ABBREVIATED = "".join(rf"(?<!\b{word}\.)" for word in ABBREVIATIONS)
# The first class lets a search skip ahead, which three separate branches would not.
SENTENCE_END = re.compile(
    r"[\n。！？.!?](?:"
    r"(?<=\n)"  # a block ends
    r"|(?<=[。！？])[」』）]?"  # Japanese needs no space
    rf'|(?=["”]? [A-Z"“]){NOT_ABBREVIATED}["”]? )'  # in English, a space and a capital follow
)
_LAST_STOP = re.compile(r"(?<!\.[A-Z])\.$", re.MULTILINE)


def sentence_start(text: str, position: int, earliest: int) -> int | None:
    """Where the sentence that holds `position` starts, or None if that is not after `earliest`."""
    ends = (stop.end() for stop in SENTENCE_END.finditer(text, earliest, position + 1))
    return max((end for end in ends if end <= position), default=None)


def sentence_ends_between(text: str, end: int, start: int) -> int:
    """How many sentences end between the `end` of one span and the `start` of a later one."""
    return len(SENTENCE_END.findall(text, end, start + 1))


def sentences_of(text: str) -> list[str]:
    """The sentences of each line, without their stops. A closing abbreviation, as in "the U.S.", keeps its own."""
    return SENTENCE_END.split(_LAST_STOP.sub("", text))

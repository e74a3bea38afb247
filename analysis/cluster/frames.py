"""Whether a label that stands near two names is said of them, by what else lies on the way from one to the other.

In "Brandt is the mayor of Ashford" only small words do. "Brandt was defeated for mayor of Ashford" has one more, and no
list of cues could name all such words, so it is the harmless ones that are listed.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from analysis.mentions.meetings import Span
from analysis.page.snippets import is_one_sentence
from analysis.records.evidence import Snippet
from analysis.text.brackets import BRACKETED
from analysis.text.fold import is_unspaced
from analysis.text.terms import term_key

_USUAL = 0.25  # of a cluster's pairs: a way of putting its relation that so many share is no accident
_GROUP = 0.1  # and so many with another wording are a group of their own
_NAME, _LABEL = "\ue000", "\ue001"
_WORD = re.compile(r"\w+")
_REMARK = re.compile(rf"(?<={_NAME}),[^,{_NAME}{_LABEL}]+,")
_HARMLESS = re.compile(
    rf"""\b(?:an?|the|of|in|at|for|to|by|as|on|from|with|is|are|was|were|has|have|been|being|who|which|its|his|her|s
        |also|now|still|current(?:ly)?|present|new|incumbent|since|serv(?:es|ed|ing)|bec[ao]mes?|remains?|elected|named
        |appointed|(?<![:：])[A-Z\d]\w*)\b|\band(?=\ {_NAME}.*{_LABEL})|(?<={_LABEL}\ )and\ \w+
    |(?<={_NAME})(?:さん|(?![元前旧副])[一-鿿]{{1,3}}(?=[{_LABEL}のはがとにを、・]))|[ァ-ー]+(?=[・ァ-ー]*{_NAME})|(?<={_NAME})[・ァ-ー]+|第?\d+[年月日代]?|現[在職]?の?
    |(?:[務勤]め|就任|就[いく]|[当再]選|選出|な[っり])(?=[しさたてるま、の]|$)|から|選ばれ
    |として(?:.*)|であ[るり]|です|だ|ました|ます
    |され|して|する(?=.*{_NAME})|てい|てお|(?!でした)[のはがもとにをでしたてるいりな]""",
    re.VERBOSE,
)
_MODIFIERS = re.compile(rf"\b(?:an?|the|['’]s) (?:[\w-]+ ){{1,2}}(?={_LABEL})|[^\Wぁ-ゖ]+(?={_LABEL})")
_TITLE = re.compile(
    rf"{_LABEL}(?: [A-Z]\S*| d[eu]| v[ao]n)* {_NAME}|{_LABEL}の?{_NAME}|{_NAME}[一-鿿]{{0,3}}{_LABEL}(?!の)"
)
# What runs on from the last of the three: a possessive, the rest of a Japanese noun, or the rest of its clause.
_POSSESSIVE = re.compile(r"(?:['’]s \w+)?")
_NOUN, _CLAUSE = re.compile(r"[^\Wぁ-ゖ]*"), re.compile(r"[^、。，…」]*")
_PRESENT = re.compile(r"\b(?:is|are)\b|(?<=\w{3})s\b|[てで]いる")
_TENSE = re.compile(r"\b(?:was|were|is|are)\b|(?<=\w{3})(?:ed|e?s)\b|[てで]い[たる]")
_EDGES = re.compile(r"^(?:\W|\b(?:is|are|was|were|has|who|an?|the)\b)+|(?:\W|\b(?:of|in|at|the)\b)+$")


class Tie(IntEnum):
    """How a passage ties a label to two names."""

    NONE = 0
    LOOSE = 1  # "the wife of the mayor of"
    DESCRIBED = 2  # "the popular mayor of", but also "the fake mayor of"
    DIRECT = 3


class Frame(NamedTuple):
    tie: Tie = Tie.NONE
    text: str = ""  # the stretch that holds the names and the label, with a mark for each name
    label: str = ""  # as it is written there


def frame_of(snippet: Snippet, labels: Sequence[str]) -> Frame:
    """The closest tie that any of the labels has in it."""
    if not is_one_sentence(snippet):
        return Frame()
    places = (place for label in labels for place in _places(label, snippet.snippet))
    return max((_frame(snippet.snippet, snippet.spans, place) for place in places), default=Frame())


def _places(label: str, text: str) -> Iterator[Span]:
    if is_unspaced(label):
        yield from (found.span() for found in re.finditer(re.sub("い[たる]$", "い[たる]", re.escape(label)), text))
    elif keys := list(map(term_key, _WORD.findall(label))):
        words = list(_WORD.finditer(text))
        stems = [term_key(word[0]) for word in words]
        for first in (n for n, stem in enumerate(stems) if stem == keys[0] and stems[n : n + len(keys)] == keys):
            yield words[first].start(), words[first + len(keys) - 1].end()


def _frame(text: str, names: Sequence[Span], label: Span) -> Frame:
    if any(start <= label[0] and label[1] <= end for start, end in names):
        return Frame()
    start, end = min(names[0][0], label[0]), max(names[-1][1], label[1])
    if is_unspaced(text[slice(*label)]):
        running_on = _CLAUSE if re.search("[はが]", text[start:end]) else _NOUN if end == label[1] else _POSSESSIVE
    else:
        running_on = _POSSESSIVE
    end += len(found[0]) if (found := running_on.match(text, end)) else 0
    marks = dict.fromkeys(names, _NAME)
    written = _marked(text, start, end, marks)
    bare = _REMARK.sub("", _marked(text, start, end, marks | {label: _LABEL}))
    bare = BRACKETED.sub(lambda aside: aside[0] if _NAME in aside[0] or _LABEL in aside[0] else "", bare)
    if not _WORD.search(_HARMLESS.sub("", bare)):
        return Frame(Tie.DIRECT, written, text[slice(*label)])
    is_described = _TITLE.search(bare) or not _WORD.search(_HARMLESS.sub("", _MODIFIERS.sub("", bare)))
    return Frame(Tie.DESCRIBED if is_described else Tie.LOOSE, written)


def _marked(text: str, start: int, end: int, marks: dict[Span, str]) -> str:
    parts = []
    for (opening, closing), mark in sorted(marks.items()):
        parts += [text[start:opening], mark]
        start = max(start, closing)
    return "".join(parts) + text[start:end]


def set_apart(frames: Sequence[Sequence[Frame]]) -> list[bool]:
    """For each pair of a cluster, from its frames, whether it says something else than the pairs that put it directly.

    That is so where it has only loose ties; or only modifiers that mark a group of pairs; or only the past tense of
    what the others have in the present. Where few put it directly, only a wording that several share tells,
    and not even that if the label recurs in other wordings.
    """
    usual, group = max(1, _USUAL * len(frames)), max(2, _GROUP * len(frames))
    direct = [{frame.text for frame in own if frame.tie is Tie.DIRECT} for own in frames]
    is_put_directly = sum(map(bool, direct)) >= usual
    suspect = Tie.DESCRIBED if any(direct) else Tie.LOOSE
    current = Counter(_TENSE.sub("", text) for own in direct for text in own if _PRESENT.search(text))
    of_others = Counter(
        text for own, plain in zip(frames, direct, strict=True) if not plain for text in {frame.text for frame in own}
    )

    def is_over(text: str) -> bool:
        return not _PRESENT.search(text) and current[_TENSE.sub("", text)] >= usual

    def is_apart(own: Sequence[Frame], plain: set[str]) -> bool:
        if plain:
            return 2 * sum(map(is_over, plain)) > len(plain)
        if not is_put_directly:
            is_varied = not any(direct) and len({frame.text for frame in own}) > 1
            return not is_varied and all(
                Tie.NONE < frame.tie <= suspect and of_others[frame.text] >= group for frame in own
            )
        return not any(frame.tie is Tie.DESCRIBED and of_others[frame.text] < group for frame in own)

    return list(map(is_apart, frames, direct))


def whole_phrase(frames: Sequence[Sequence[Frame]]) -> str:
    """What most pairs have between their names, if the label is only a part of it: "wife of the mayor"."""
    if any(frame.tie is Tie.DIRECT for own in frames for frame in own):
        return ""
    texts = Counter(text for own in frames for text in sorted({frame.text for frame in own if frame.tie}))
    for text, pairs in texts.most_common(1):
        between = re.fullmatch(f"{_NAME},? ([^{_NAME}]+){_NAME}", text)
        if between and pairs > max(1, len(frames) / 2) and not is_unspaced(between[1]):
            return _EDGES.sub("", between[1])
    return ""

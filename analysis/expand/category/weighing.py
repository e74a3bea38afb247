"""How strongly the texts around a list say that it is the category."""

import re
from collections import Counter
from collections.abc import Collection
from math import log, prod
from zlib import crc32

from analysis.expand.category.records import Mentioning, Named
from analysis.expand.category.wording import Match, Wording, title_parts, words_of
from analysis.lists.tidy import Tidier
from analysis.ranking.records import FoundList
from analysis.text.fold import is_unspaced
from analysis.text.names import key_of

# What a term is worth in each place, where the title of the list's own column or row is worth 1.
_CAPTION = 0.55
_TITLE = 0.6
_OPENING = 0.35
_BODY = 0.05
_IN_THE_NAMES, _ENDING_THE_NAMES = 0.5, 0.8
_UNSAID_HEAD = 0.03

# Factors.
_OUTSIDE_A_TABLE = 0.4  # for the page's topic, since its menus stand under its title too
_OTHER_WORD = 0.5
_NOT_THE_HEAD = 0.3
_SINGULAR = 0.25
_OTHER_COLUMN, _OTHER_ROW = 0.25, 0.6
_OWN_COLUMN = 1.5
_CODES = 0.2
_PEERS = 0.1
_OFF_TOPIC = 0.15  # for a mention in the body, where a title says what the page is about

_HALF_SIZE = 8  # a list of this length has half the weight of a long one
_HALF_MENTIONS = 8
_SAMPLE = 12
UNLIKE_A_NAME = re.compile(r"^[\d\W]|[:;,、。!?]|\d{3}|.{45}|[ぁ-ん].{14}|^[a-z]+ \w+ ")


def is_code(name: str) -> bool:
    return len(name) <= 2 and name.isascii()


def weighed(named: Named, page: Mentioning, wording: Wording, tidy: Tidier) -> FoundList | None:
    """The list of clean names, whose `trust` is the log of its weight; or None if these are no names."""
    sample = [tidy[text][1] for text in named.texts[:: 1 + len(named.texts) // _SAMPLE]]
    likely = [name for name in sample if name and not UNLIKE_A_NAME.search(name)]
    if 2 * len(likely) <= len(sample):
        return None
    prefix = _repeated_name(likely[-1], wording)
    names = dict(tidy[tidy[text][1].removeprefix(prefix) if prefix else text] for text in named.texts)
    names.pop("", None)
    # A title that stands in the list itself, such as `Name`.
    key, first = tidy[named.texts[0]]
    if not words_of(first) or (wording[first].is_about_head and not wording[first].others):
        names.pop(key, None)
    if len(names) < 2:
        return None
    form = (len(likely) / len(sample)) ** 3 * len(names) / (len(names) + _HALF_SIZE)
    form *= (len(names) / len(named.texts)) ** 0.25  # a column that repeats names is a sample of them
    form *= _CODES ** (sum(map(is_code, likely)) / len(likely))
    signature = crc32("\n".join((named.label, *names)).encode())
    said = max((named.label, *named.captions, page.document.title), key=lambda text: _closeness(wording[text]))
    trust = log(form * _fit(named, names, likely, page, wording))
    return FoundList(names, named.wrapper, signature, trust, heading=said * bool(wording[said].terms))


def _repeated_name(item: str, wording: Wording) -> str:
    """An index may put the category before each member, as in `Space Shuttle Atlantis`."""
    prefix = item[: item.rfind(" ") + 1]
    return prefix if len(wording[prefix].terms) == len(wording.terms) > 1 and not wording[prefix].others else ""


def _fit(named: Named, keys: Collection[str], sample: list[str], page: Mentioning, wording: Wording) -> float:
    """Each term counts where it is said best. A column may say `Team`, and leave `NBA` to the page's title."""
    topical = 1 if named.is_column else _OUTSIDE_A_TABLE
    places = [(1.0, named.label), *((_CAPTION, text) for text in named.captions)]
    places += [(_TITLE * topical, part) for part in title_parts(page.document.title)]
    said = [(worth, match) for worth, text in places if (match := wording[text]).terms]
    held = Counter(term for name in sample for term in wording[name].terms)
    own = [_IN_THE_NAMES * (held[term] / len(sample)) ** 2 for term in range(len(wording.terms))]
    modifiers = []
    for term, count in enumerate(page.counts[1:], 1):
        mentioned = _BODY * (count + 0.1) / (count + _HALF_MENTIONS) * _OFF_TOPIC ** bool(page.document.title)
        mentioned = max(mentioned, _OPENING * topical * (term in wording[page.opening].terms))
        # A list that holds Australia lists its peers, and not its states.
        mentioned *= _PEERS ** any(key_of(spelling) in keys for spelling in wording.terms[term].spellings)
        stated = (worth * _closeness(match) for worth, match in said if term in match.terms)
        modifiers.append(max(own[term], mentioned, *stated))
    head = max(own[0], _head_said(named, said, wording), _head_ending(sample, wording), _UNSAID_HEAD)
    # The words of a long name tend to stand together, so each further one counts for less.
    return float(head * prod(modifiers) ** (max(1, len(modifiers)) ** -0.5))


def _closeness(match: Match) -> float:
    return len(match.terms) / (len(match.terms) + _OTHER_WORD * match.others or 1)


def _head_said(named: Named, said: list[tuple[float, Match]], wording: Wording) -> float:
    best = 0.0
    for worth, match in said:
        if 0 in match.terms:
            # A column's title is in the singular, but any other text in the singular names one member.
            is_a_member = match.is_singular and not (named.is_column and worth == 1)
            best = max(
                best, worth * _closeness(match) * _NOT_THE_HEAD ** (not match.is_about_head) * _SINGULAR**is_a_member
            )
    # Under the heading `Teams`, the column `Arena` lists no teams. The column `Name` does.
    if best and 0 not in wording[named.label].terms and words_of(named.label):
        return best * (_OTHER_COLUMN if named.is_column else _OTHER_ROW)
    if named.is_column:
        return best * (_OWN_COLUMN if named.label else _OTHER_ROW)
    return best


def _head_ending(sample: list[str], wording: Wording) -> float:
    """A Japanese name often ends in a character of its category's name: 線 of 路線, or 県 of 都道府県."""
    head = wording.terms[0].word
    return _ENDING_THE_NAMES * (sum(name[-1] in head for name in sample) / len(sample)) ** 2 * is_unspaced(head)

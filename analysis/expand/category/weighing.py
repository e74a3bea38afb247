"""A list's features: what its own page says of it, and what the other lists and the index add."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import log
from statistics import fmean
from zlib import crc32

from analysis.corpus.reader import Corpus
from analysis.expand.category.model import Features
from analysis.expand.category.records import Contender, Mentioning, Named
from analysis.expand.category.wording import HEAD, Wording, title_parts, words_of
from analysis.lists.tidy import Tidier
from analysis.ranking.records import FoundList
from analysis.text.fold import is_unspaced
from analysis.text.names import key_of

_SAMPLE = 12  # a list is judged by so many of its names, so that a long one costs no more
_PAIRS_LOOKED_UP = 4  # each is two queries of the index
_LEAST_CLOSENESS = 0.25  # one word of the name among seven: a longer text is about something else
_MOST = 0.5  # of a list's names: what holds for no more of them says nothing of the list
# Numbers, sentences and clauses.
_UNLIKE_A_NAME = re.compile(r"^[\d\W]|^[一二三四五六七八九十]+$|[:;,、。!?]|\d{3}|.{45}|[ぁ-ん].{14}|^[a-z]+ \w+ ")


def is_plain_name(name: str) -> bool:
    """Whether it would do as a seed."""
    return not (_UNLIKE_A_NAME.search(name) or _is_code(name))


def _is_code(name: str) -> bool:
    return len(name) <= 2 and name.isascii()


def _sample(names: Sequence[str]) -> Sequence[str]:
    return names[:: 1 + len(names) // _SAMPLE]


def described(named: Named, source: Mentioning, wording: Wording, tidy: Tidier) -> Contender | None:
    """The list with clean names and the features that its own page gives, or None if these are no names."""
    names = _clean_names(named, wording, tidy)
    if len(names) < 2:
        return None
    page, label, sample = source.page, wording[named.label], _sample(list(names.values()))
    texts = [named.label, *(text for text in named.captions if not _is_aside(text, wording)), *title_parts(page.title)]
    # A column's title is in the singular, but any other text in the singular names one member.
    head_in_label = label.closeness if label.is_about_head and (named.column or not label.is_singular) else 0
    # Under the heading `Teams`, the column `Arena` lists no teams. The column `Name` does, and so may the first.
    has_other_label = bool(words_of(named.label)) and HEAD not in label.terms
    over = [] if named.column > 1 and has_other_label else [t for t in texts if _names_many(t, page.title, wording)]
    in_names = [_if_most(term in wording[name].terms for name in sample) for term in range(len(wording.terms))]
    ending = _if_most(is_unspaced(name[-1]) and name[-1] in wording.terms[HEAD].word for name in sample)
    closeness = [max(head_in_label, in_names[HEAD], ending, *(wording[text].closeness for text in over))]
    for term in range(1, len(wording.terms)):
        closeness.append(max([in_names[term], *(wording[t].closeness for t in texts if term in wording[t].terms)]))
    holds_modifier = any(key_of(spelling) in names for term in wording.terms[1:] for spelling in term.spellings)
    # A list with Austria has its peers, not its states. Rows with `SEC` in a cell do not make `NFL team` SEC teams.
    if (holds_modifier and not head_in_label and not in_names[HEAD]) or (named.is_picked and label.others):
        return None
    # The first paragraph stands in for a missing title.
    # And where the head has other words with it, as in `United States`, those are the list's modifiers.
    is_bare = closeness[HEAD] == 1 or in_names[HEAD]
    topic = () if page.title or holds_modifier or not is_bare else wording[source.opening].terms
    is_narrowed = all(closeness[term] >= _LEAST_CLOSENESS or term in topic for term in range(1, len(closeness)))
    features = Features(
        head_closeness=closeness[HEAD],
        head_in_label=head_in_label,
        head_in_names=in_names[HEAD],
        head_ending=ending,
        modifier_distance=1 - fmean(closeness[1:] or [1]),
        only_page_title=not any(wording[text].terms for text in (named.label, *named.captions)),
        other_label=has_other_label and not label.terms,
        log_size=log(len(names)),
        inverse_size=10 / (len(names) + 10),
        codes=fmean(map(_is_code, sample)),
    )
    heading = max(texts, key=lambda text: wording[text].closeness)
    found = FoundList(names, named.wrapper, crc32("\n".join((named.label, *names)).encode()))
    return Contender(page.info, found, heading if wording[heading].terms else "", closeness, is_narrowed, features)


def _names_many(text: str, title: str, wording: Wording) -> bool:
    """Whether a text is about the head, and not about one member, as `Team Penske` or the title 東北新幹線 is."""
    match, head = wording[text], wording.terms[HEAD].word
    is_compound = is_unspaced(head) and match.others and text.endswith(head) and not text.endswith(f"の{head}")
    # A lead-in line goes on after its subject: `The following birds nest here`.
    is_subject = match.is_about_head or (HEAD in match.terms and not is_unspaced(head) and _is_lead_in(text))
    return is_subject and not match.is_singular and not (is_compound and text in title)


def _is_lead_in(text: str) -> bool:
    return text.endswith(":") or "following" in text


def _is_aside(text: str, wording: Wording) -> bool:
    """A sentence that only happens to stand over the list, such as `Mexican food is popular in many states.`"""
    is_sentence = text.endswith("。") or (text.endswith(".") and text.count(" ") > 2)
    return is_sentence and not wording[text].is_about_head and not _is_lead_in(text)


def _if_most(holds: Iterable[bool]) -> float:
    """The share of names for which something holds, or 0 unless most. One New Mexico makes no list Mexican."""
    share = fmean(holds)
    return share if share > _MOST else 0


def _clean_names(named: Named, wording: Wording, tidy: Tidier) -> dict[str, str]:
    """By key. Empty unless most of the items look like names."""
    sample = [tidy[text][1] for text in _sample(named.texts)]
    likely = [name for name in sample if name and not _UNLIKE_A_NAME.search(name)]
    if 2 * len(likely) <= len(sample):
        return {}
    # An index may put the category before each member, as in `Space Shuttle Atlantis`.
    prefix = likely[-1][: likely[-1].rfind(" ") + 1]
    is_prefixed = len(wording[prefix].terms) == len(wording.terms) > 1 and not wording[prefix].others
    names = dict(tidy[tidy[text][1].removeprefix(prefix) if is_prefixed else text] for text in named.texts)
    names.pop("", None)
    # A title that stands in the list itself, such as `Name`.
    key, first = tidy[named.texts[0]]
    if not words_of(first) or (wording[first].is_about_head and not wording[first].others):
        names.pop(key, None)
    return names


def under_every_term(lists: Sequence[Contender]) -> list[Contender]:
    """The lists that answer to the whole name, with what the other lists say of them.

    A list's own page must say every modifier, or any list of states would do for `Mexican states`. The head may be
    borrowed from other lists of the same names. Failing such lists, one under the modifiers alone will do, such as
    `ASEAN` or 関東, if a second page agrees with it.
    """
    holders: dict[str, list[int]] = defaultdict(list)
    closest: dict[str, float] = defaultdict(float)
    for number, one in enumerate(lists):
        for key in one.found.names:
            holders[key].append(number)
            closest[key] = max(closest[key], one.closeness[HEAD])
    copies = Counter(signature for signature, _ in {(one.found.signature, one.page.id) for one in lists})
    with_head: list[Contender] = []
    without_head: list[Contender] = []
    for one in (one for one in lists if one.is_narrowed):
        sample = _sample(list(one.found.names))
        borrowed = fmean(closest[key] for key in sample)
        has_head = one.closeness[HEAD] >= _LEAST_CLOSENESS or borrowed > _MOST
        if has_head or borrowed >= _LEAST_CLOSENESS or min(one.closeness[1:], default=0) == 1:
            agreement = max(_overlap(one, lists[number]) for number in {n for key in sample for n in holders[key]})
            log_copies = log(copies[one.found.signature])
            features = one.features._replace(agreement=agreement, log_copies=log_copies)
            (with_head if has_head else without_head).append(one._replace(features=features))
    return with_head or [one for one in without_head if one.features.agreement > _MOST]


def _overlap(one: Contender, other: Contender) -> float:
    """Precision times recall. A copy, or another cut of the same page, confirms nothing."""
    if other.page.id == one.page.id or other.found.signature == one.found.signature:
        return 0
    shared = one.found.names.keys() & other.found.names.keys()
    return len(shared) ** 2 / (len(one.found.names) * len(other.found.names))


def looked_up(corpus: Corpus, one: Contender, about: set[int]) -> Contender:
    """With what the index says of its names, as KnowItAll asks. `about` has the pages with all the category's words.

    It is what tells `Boston Celtics` from `Boston`, when both stand under `NBA teams`.
    """
    names = list(one.found.names.values())
    half = len(names) // 2
    places = sorted({half * number // _PAIRS_LOOKED_UP for number in range(_PAIRS_LOOKED_UP)})
    pairs = [(corpus.candidates(names[place]), corpus.candidates(names[half + place])) for place in places]
    # Both are smoothed, since the list's own page proves little.
    recurring = fmean(max(0.1, len(first & second) - 0.7) / (len(first & second) + 1) for first, second in pairs)
    association = fmean((len(pages & about) + 0.01) / (len(pages) + 3) for pair in pairs for pages in pair)
    return one._replace(features=one.features._replace(log_recurring=log(recurring), log_association=log(association)))

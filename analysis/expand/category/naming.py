"""A name for an expanded set, from what the pages call their lists of it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from os.path import commonprefix

import numpy as np

from analysis.corpus.reader import Corpus
from analysis.expand.category.wording import singular, title_parts, words_of
from analysis.ranking.consensus import SURE_MEMBER
from analysis.ranking.table import ListTable, Numbers, Sighting
from analysis.text.brackets import without_remarks
from analysis.text.fold import is_unspaced
from analysis.text.names import key_of

_LISTS_CONSULTED, _COPIES_CONSULTED, _PAGES_READ = 24, 3, 8  # these bound the work, which every expansion pays for
# What each text is worth, over a list that is exactly the set. One column's title is enough; one heading is not.
_COLUMN, _HEADING, _TITLE, _ENDING = 1.0, 0.5, 0.35, 2.0
_ENOUGH = 0.8  # just under one column's title, since a list may lack a few members
_ROLE = 0.3  # a factor for a text that lacks the members' last character
_LONGEST, _LONGEST_TOPIC, _MOST_WORDS = 40, 15, 4  # a longer text describes, and does not name
_WHOLE_CELL = re.compile(r"<td>(?:<a>)?\n(?:</a>|</td>|<br>)")
# The words around a name that only announce a list, or ask the reader to choose from it.
_AROUND = re.compile(
    r"^(?:(?:lists?|table) of (?:the )?|by |all |(?:please )?(?:select|choose) (?:an? |your )?|请?选择|必須)"
    r"|(?: list| names?|の?(?:一覧表?|リスト)|(?<=[^氏品題人地件書])名|を.*|[:：*])$",
    re.IGNORECASE,
)
_NO_NAME = re.compile(r"\d{3}|[,.!?。、！？|/【]|^[\d\W]|ください|下さい")
# What any page may have as a heading, whatever it lists.
_FURNITURE = frozenset(
    "reference,external link,see also,note,footnote,source,content,result,description,title,"
    "脚注,出典,参考文献,関連項目,外部リンク,目次,備考".split(",")
)

Words = tuple[str, ...]


def suggested_name(corpus: Corpus, table: ListTable, scores: Numbers) -> str:
    """Empty where the evidence is poor. `scores` is by key."""
    is_member = (scores >= SURE_MEMBER).astype(float)
    held = table.row_sums(is_member)
    # A list must be nearly all members, but may leave some out.
    likeness = ((held / table.sizes) ** 4 * held / max(1, is_member.sum())).round(12)
    rows = np.argsort(-likeness, kind="stable")[:_LISTS_CONSULTED]
    seen = [
        (likeness[row], one) for row in rows for one in table.sightings[row][:_COPIES_CONSULTED] if one.found.wrapper
    ]
    if not seen:
        return ""
    members = [name for key, name in seen[0][1].found.names.items() if is_member[table.numbers[key]]]
    # Votes by text and then by page, where a copy counts as its original.
    votes: dict[str, dict[int, float]] = defaultdict(dict, {_shared_ending(members): {-1: _ENDING}})
    for number, (like, sighting) in enumerate(seen):
        lead = _line_before(corpus, sighting) if number < _PAGES_READ else ""
        for worth, text in _texts(sighting, lead):
            votes[text][sighting.original.id] = max(votes[text].get(sighting.original.id, 0), worth * like)
    member_keys = {table.keys[number] for number in np.flatnonzero(is_member)}
    ending = _last_character(members)
    totals = {text: sum(by.values()) * (1 if ending in text else _ROLE) for text, by in votes.items()}
    name = _elected({text: total for text, total in totals.items() if key_of(text) not in member_keys})
    # One character, such as 駅, says too little without the topic of the page that lists the set best.
    topic = title_parts(seen[0][1].page.title)[0]
    is_local = len(name) == 1 and is_unspaced(name) and is_unspaced(topic) and seen[0][0] >= _ENOUGH
    return f"{topic}の{name}" if is_local and len(topic) <= _LONGEST_TOPIC and name not in topic else name


def _elected(votes: dict[str, float]) -> str:
    support: dict[Words, float] = defaultdict(float)
    spellings: dict[Words, str] = {}
    for text in sorted(votes, key=lambda text: -votes[text]):
        words = tuple(map(singular, words_of(text)))
        if 0 < len(words) <= _MOST_WORDS and " ".join(words) not in _FURNITURE:
            support[words] += votes[text]
            spellings.setdefault(words, text)
    # `NFL team` says all that `Team` does, and more, so it shares that word's votes.
    totals = {
        words: own + min(3 * own, support.get(words[-1:], 0)) if len(words) > 1 else own
        for words, own in support.items()
        if own >= _ENOUGH
    }
    return spellings[max(totals, key=totals.__getitem__)] if totals else ""


def _line_before(corpus: Corpus, sighting: Sighting) -> str:
    """A form's label, or its menu's prompt."""
    if not sighting.found.wrapper[0].endswith("<option>"):
        return ""
    text = corpus.page(sighting.page.id).text
    first, second, *_ = sighting.found.names.values()
    place = text.find(f"\n{first}\n{second}\n")
    return first if _AROUND.search(first) else text[: max(place, 0)].rpartition("\n")[2]


def _texts(sighting: Sighting, lead: str) -> Iterator[tuple[float, str]]:
    page, found, _ = sighting
    is_column = bool(_WHOLE_CELL.search("\n".join(found.wrapper)))
    texts = [(_COLUMN, found.label if is_column else ""), (_COLUMN, lead)]
    # Outside a column, a name for many things is in the plural: `States` is one, and `Africa` is not.
    for worth, text in (
        (_HEADING, "" if found.headers else found.label),
        (_HEADING, found.heading),
        (_TITLE, title_parts(page.title)[0]),
    ):
        if is_unspaced(text) or any(word != singular(word) for word in words_of(text)):
            texts.append((worth, text))
    for worth, text in texts:
        text = _AROUND.sub("", without_remarks(text).strip())
        if 0 < len(text) <= _LONGEST and not _NO_NAME.search(text) and not (worth == _COLUMN and " in " in text):
            yield worth, text


def _shared_ending(names: Sequence[str]) -> str:
    """高等裁判所 or University, where nearly all the names end so."""
    backwards, margin = sorted(name[::-1] for name in names), len(names) // 10
    ending = commonprefix([backwards[margin], backwards[-1 - margin]])[::-1] if len(names) > 3 else ""
    return ending if is_unspaced(ending) and len(ending) > 1 else ending.partition(" ")[2]


def _last_character(names: Sequence[str]) -> str:
    """If most of them end in 県, a text without 県, such as 管轄区域, is likely to be their role and not their kind."""
    counts = Counter(name[-1] for name in names if is_unspaced(name[-1]))
    return next((last for last, count in counts.most_common(1) if count >= 0.7 * len(names)), "")

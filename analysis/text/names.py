"""When two spellings are one name. `finder.py` finds them in text."""

import re
from collections.abc import Iterable
from functools import lru_cache

from analysis import limits
from analysis.records.errors import YukariError
from analysis.text.fold import UNSPACED, fold, is_unspaced

# What may stand between the words of a folded name, or be left out.
JOINTS = " .,'\"・=_-"
# Between digits, a point or a comma is part of the number.
_NOT_TELLING = re.compile(r"^the |(?<!\d)[.,]|[.,](?!\d)|[ '\"・=_-]")
_WORD = re.compile(f"[^{UNSPACED}{JOINTS}]+|[^{JOINTS}]")
# UNESCO has six letters. Longer words are not written as initials.
_MOST_INITIALS = 6
_SURROGATE = re.compile("[\ud800-\udfff]")


def key_of(name: str) -> str:
    """What the spellings of one name share: its folded letters, without joints or a leading article.

    St. Kilda is St Kilda, Zürich is Zurich and "&" is "and", but C++ is not C and 1.5 is not 15.
    """
    folded = fold(name)
    letters = folded.replace(" ", "")
    if letters.isalnum() and not folded.startswith("the "):
        return letters
    return _NOT_TELLING.sub("", folded.replace(" & ", " and ")) or folded


def pair_key(pair: tuple[str, str]) -> tuple[str, str]:
    return key_of(pair[0]), key_of(pair[1])


def forms_of(name: str) -> set[str]:
    """The folded name with and without its article, and with "and" and "&": the key's changes to more than joints."""
    folded = fold(name)
    forms = {folded, folded.removeprefix("the ")}
    if " & " in folded or " and " in folded:
        forms |= {form.replace(*change) for form in forms for change in ((" & ", " and "), (" and ", " & "))}
    return forms


def words_of(folded: str) -> tuple[str, ...]:
    """What stands between the joints. As in the index, each Japanese character is a word."""
    return tuple(_WORD.findall(folded))


@lru_cache(maxsize=4096)
def wordings_of(name: str) -> frozenset[tuple[str, ...]]:
    """The ways in which a page may cut the name into words, for both the index and the finder.

    They are the name's own, and those that differ in one place: words run together (JRR Tolkien), a word cut in
    two (Viet Nam) or into initials (U.S.A.). The index cannot be asked for every way, as each letter doubles them.
    """
    wordings = set()
    for words in map(words_of, forms_of(name)):
        wordings.add(words)
        for number, word in enumerate(words):
            before, after = words[:number], words[number + 1 :]
            wordings |= {(*before, word[:cut], word[cut:], *after) for cut in range(1, len(word))}
            if len(word) <= _MOST_INITIALS:
                wordings.add((*before, *word, *after))
            for count in range(1, _MOST_INITIALS):
                if not is_unspaced(joined := word + "".join(after[:count])):
                    wordings.add((*before, joined, *after[count:]))
    return frozenset(wordings)


def checked_name(name: str) -> str:
    """A user's name without stray spaces, or an error if it cannot be one."""
    if not isinstance(name, str):
        raise YukariError(f"a name must be text, not {name!r}")
    limits.require_within(len(name), limits.NAME_CHARACTERS, f"characters in the name '{name[:20]}…'")
    if not fold(name):
        raise YukariError("a name is empty")
    if _SURROGATE.search(name):
        raise YukariError(f"the name {name!a} is not valid text; set the terminal to UTF-8")
    return name.strip()


def distinct_names(names: Iterable[str]) -> list[str]:
    """Checked names in their order, one spelling each."""
    spellings: dict[str, str] = {}
    for name in map(checked_name, names):
        key = key_of(name)
        spellings[key] = min(name, spellings.get(key, name))
    return list(spellings.values())

"""The lists that sentences put under a name: "X such as A, B", 「A、BなどのX」, and names that are built on it."""

import re
from collections.abc import Iterator

from analysis.expand.category.records import Mentioning, Named
from analysis.expand.category.wording import Wording, singular
from analysis.expand.prose import enumeration
from analysis.expand.tidy import BRACKETED
from analysis.text.fold import is_unspaced

_SENTENCE_END = re.compile(r"。|(?<!\b[A-Z])(?<!\bSt)\. (?=[A-Z])|\.$")
_JOINED = re.compile("[,、，やと]| and ")
# The words that tie a list to the phrase before it, and those that tie it to the phrase after it.
_BEFORE_A_LIST = re.compile(
    r"(?:,? (?:such as|including|includes?|namely|especially|like|are|were):? |: | ?[—–] ?)(?:the )?"
    r"|(?:として|に|と)?は、?|：|例えば、?|包括|例如"
)
_AFTER_A_LIST = re.compile(
    r",? (?:and|or) other | are (?:the|all) |などの?|等の?|といった|その他の|の(?=[\d一二三四五六七八九十])"
)
_SOLID = "[一-鿿ァ-ヺー々]"
_NAME = r"[A-Z][\w'’.-]*(?: [A-Z][\w'’.-]*)*|[a-z]+|(?:(?![ぁ-ん])[\w・]){1,24}"
_FIRST_NAME, _LAST_NAME = re.compile(_NAME), re.compile(rf"(?:{_NAME})$")
_PHRASE_END = re.compile(r"[,;:、()（）]|[はがをにで]")
_PHRASE_WORDS, _PHRASE_CHARACTERS = 6, 14
_LONGEST_NAME = 60
_SEARCHED = 100_000


def told(page: Mentioning, wording: Wording) -> Iterator[Named]:
    """Hearst's patterns, as KnowItNow uses them."""
    for line in filter(_JOINED.search, page.lines):
        for sentence in filter(_JOINED.search, _SENTENCE_END.split(BRACKETED.sub("", line))):
            for cue in _BEFORE_A_LIST.finditer(sentence):
                before, after = sentence[: cue.start()], sentence[cue.end() :]
                phrase = _shortened(_PHRASE_END.split(before)[-1], from_end=True)
                if 0 in wording[phrase].terms and (name := _FIRST_NAME.match(after)):
                    yield Named(enumeration(after, name[0]), (phrase + cue[0], ""), phrase, (before,))
            for cue in _AFTER_A_LIST.finditer(sentence):
                before, after = sentence[: cue.start()], sentence[cue.end() :]
                phrase = _shortened(_PHRASE_END.split(after, maxsplit=1)[0], from_end=False)
                if 0 in wording[phrase].terms and (name := _LAST_NAME.search(before[-_LONGEST_NAME:])):
                    yield Named(enumeration(before, name[0]), ("", cue[0] + phrase), phrase, (after,))


def _shortened(phrase: str, from_end: bool) -> str:
    if is_unspaced(phrase):
        return phrase[-_PHRASE_CHARACTERS:] if from_end else phrase[:_PHRASE_CHARACTERS]
    return " ".join(phrase.split()[-_PHRASE_WORDS:] if from_end else phrase.split()[:_PHRASE_WORDS])


def compounds(page: Mentioning, wording: Wording) -> Iterator[Named]:
    """Names that hold a word of the category's own, wherever they stand: 東北新幹線, 東京メトロ銀座線, Lake Erie."""
    head, *modifiers = (term.word for term in wording.terms)
    lines = "\n".join(page.lines)
    if is_unspaced(head):
        searches = [(f"(?<!{_SOLID}){_SOLID}{{1,8}}{re.escape(head)}(?!{_SOLID})", lines)]
        for word in modifiers[-1:]:
            pattern = f"{re.escape(word)}(?:(?!{re.escape(head)}){_SOLID}){{1,6}}?{re.escape(head[-1])}"
            searches.append((pattern, page.document.text[:_SEARCHED]))
    else:
        word, proper = re.escape(singular(head).capitalize()), "[A-Z][a-z]+"
        searches = [(rf"(?<=[a-z,] ){name}\b(?! [A-Z])", lines) for name in (f"{proper} {word}", f"{word} {proper}")]
    for pattern, text in searches:
        yield Named(list(dict.fromkeys(re.findall(pattern, text))), ("", ""))

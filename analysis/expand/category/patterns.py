"""The lists that sentences put under a name: "X such as A, B", 「A、BなどのX」, and names that are built on it."""

import re
from collections.abc import Iterator
from itertools import islice

from analysis.expand.category.records import Mentioning, Named
from analysis.expand.category.wording import HEAD, Wording, singular
from analysis.lists.prose import enumeration
from analysis.text.brackets import without_remarks
from analysis.text.fold import is_unspaced
from analysis.text.sentences import sentences_of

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
_DETERMINERS = "当該|同一|各"
_NAME = r"[A-Z][\w'’.-]*(?: [A-Z][\w'’.-]*)*|[a-z]+|(?:(?![ぁ-ん])[\w・]){1,24}"
_KANA = "[ぁ-んー]{2,8}"  # a name only where a comma sets it off
_FIRST_NAME, _LAST_NAME = re.compile(rf"{_NAME}|{_KANA}(?=、)"), re.compile(rf"(?:{_NAME}|(?<=、){_KANA})$")
_PHRASE_END = re.compile(r"[,;:、()（）]|[はがをにで]")
_BEFORE_THE_PHRASE = re.compile(r".* (?:to|for|with|from|about) ")  # `home to shore birds such as` lists birds
_PHRASE_WORDS, _PHRASE_CHARACTERS = 6, 14  # as much beside a cue as one noun phrase is likely to take
_FEWEST_COMPOUNDS = 3  # two names with a word in common may be chance
# These bound the work on a long sentence or page.
_LONGEST_NAME, _CLAUSE, _CUES, _SEARCHED = 60, 200, 8, 100_000


def told(source: Mentioning, wording: Wording) -> Iterator[Named]:
    """Hearst's patterns, as KnowItNow uses them."""
    for line in filter(_JOINED.search, source.lines):
        for sentence in filter(_JOINED.search, sentences_of(without_remarks(line))):
            for cue in islice(_BEFORE_A_LIST.finditer(sentence), _CUES):
                before, after = sentence[: cue.start()][-_CLAUSE:], sentence[cue.end() :]
                phrase = _shortened(_PHRASE_END.split(before)[-1], from_end=True)
                if HEAD in wording[phrase].terms and (name := _FIRST_NAME.match(after)):
                    yield Named(enumeration(after, name[0]), (phrase + cue[0], ""), phrase, (before,))
            for cue in islice(_AFTER_A_LIST.finditer(sentence), _CUES):
                before, after = sentence[: cue.start()], sentence[cue.end() :][:_CLAUSE]
                phrase = _shortened(_PHRASE_END.split(after, maxsplit=1)[0], from_end=False)
                if HEAD in wording[phrase].terms and (name := _LAST_NAME.search(before[-_LONGEST_NAME:])):
                    yield Named(enumeration(before, name[0]), ("", cue[0] + phrase), phrase, (after,))


def _shortened(phrase: str, from_end: bool) -> str:
    if is_unspaced(phrase):
        return phrase[-_PHRASE_CHARACTERS:] if from_end else phrase[:_PHRASE_CHARACTERS]
    words = _BEFORE_THE_PHRASE.sub("", phrase).split()[-_PHRASE_WORDS:] if from_end else phrase.split()[:_PHRASE_WORDS]
    return " ".join(words)


def compounds(source: Mentioning, wording: Wording) -> Iterator[Named]:
    """Names that hold a word of the category's own, wherever they stand: 東北新幹線, 東京メトロ銀座線, Lake Erie."""
    head, *modifiers = (term.word for term in wording.terms)
    text = "\n".join(source.lines)
    if not is_unspaced(head):
        word, proper = re.escape(singular(head).capitalize()), "[A-Z][a-z]+"
        patterns = [rf"(?<=[a-z,] ){name}\b(?! [A-Z])" for name in (f"{proper} {word}", f"{word} {proper}")]
    elif modifiers:
        text = source.page.text[:_SEARCHED]
        patterns = [f"{re.escape(modifiers[-1])}(?:(?!{re.escape(head)}){_SOLID}){{1,6}}?{re.escape(head[-1])}"]
    else:
        patterns = [f"(?<!{_SOLID})(?!{_DETERMINERS}){_SOLID}{{2,8}}(?<!各){re.escape(head)}(?!{_SOLID})"]
    for pattern in patterns:
        if len(names := list(dict.fromkeys(re.findall(pattern, text)))) >= _FEWEST_COMPOUNDS:
            yield Named(names, ("", ""))

"""What is counted in a window. Each kind of feature is a view, which is weighed apart from the others."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from analysis.cluster.parameters import Parameters
from analysis.cluster.passages import Passage
from analysis.cluster.windows import Window
from analysis.mentions.entities.japanese import japanese_entities
from analysis.text.fold import fold, is_unspaced
from analysis.text.terms import Kind, Term, nouns_of, term_key
from analysis.text.words import japanese_words

Feature = tuple[str, str, float]  # view, name, strength

_LONGEST_RUN = 4  # terms of a phrase: enough for "chancellor of the exchequer"
_LONGEST_FEATURE = 2  # terms of a phrase in a vector; longer ones are too rare to compare pairs by, and only label
_FEWEST_TERMS = 4  # a window with no noun or verb is still a sentence if it has so many, and otherwise a bare row
_OF_THE_NAME = 0.45  # what a lone character after a name counts for: it is mostly the name's, as the 県 of 兵庫県
_VERB = 0.5  # and a verb, which tells the day's event more often than a lasting relation
_OF_ANOTHER = 0.01  # and a capitalised word that is no title of the pair's: it is mostly a third party's name or title
_INSIDE_A_TITLE = ("of", "the", "'s", "’s", ",", ":")
EVERY_PASSAGE = 1.0  # added to closeness for labels, where being in most passages beats being in the closest one
_CONJUNCTIONS = ("and", "or", "と", "や")  # any other small word between two names states something: "Ito, of Kobe"
_JOINING_WORDS = (["of"], ["of", "the"], ["and"])


class Named(NamedTuple):
    name: str
    pairs: int  # how many pairs the name is in


class Phrase(NamedTuple):
    first: int  # numbers of terms
    last: int
    text: str


def published_features(passage: Passage, window: Window, names: Sequence[Named]) -> Iterator[Feature]:
    """Every noun and unknown word, once for each time that it occurs, and the page that it is on."""
    for noun in (noun for terms in window for noun in nouns_of(terms)):
        yield "words", noun, 1
        yield "pages", f"{passage.page} {fold(noun)}", 1


def pair_features(
    parameters: Parameters, passage: Passage, window: Window, names: Sequence[Named]
) -> Iterator[Feature]:
    """The words by their nearness to a name, as features and as labels, and the particle beside each name."""
    before, between, after = window
    words: dict[str, float] = {}
    labels: dict[str, float] = {}
    for phrase, strength in _strengths(parameters, passage, window, names):
        labels[phrase.text] = max(strength, labels.get(phrase.text, 0))
        if phrase.last - phrase.first < _LONGEST_FEATURE:
            key = term_key(phrase.text)
            words[key] = max(strength, words.get(key, 0))
    yield from (("words", key, strength * passage.closeness) for key, strength in words.items())
    yield from (("labels", text, strength * (passage.closeness + EVERY_PASSAGE)) for text, strength in labels.items())
    yield from (("passages", key, 1) for key in words)
    is_tied = any(term.kind is Kind.FUNCTION and term.text not in _CONJUNCTIONS for term in between)
    if words or is_tied or sum(term.kind is not Kind.MARK for terms in window for term in terms) >= _FEWEST_TERMS:
        yield "sentences", "", 1
    for side, left, right in ((passage.flipped, before, between), (not passage.flipped, between, after)):
        yield from (("edges", f"{side:d}{name}", passage.closeness) for name in _edges(left, right))


def _strengths(
    parameters: Parameters, passage: Passage, window: Window, names: Sequence[Named]
) -> Iterator[tuple[Phrase, float]]:
    """Each phrase, with how likely it is to state the relation."""
    name_ending_at = {passage.first[1]: names[passage.flipped], passage.second[1]: names[not passage.flipped]}
    for terms in window:
        for phrase in _phrases(terms, passage.text):
            to_left = len(terms) if terms is window.before else phrase.first
            to_right = len(terms) if terms is window.after else len(terms) - 1 - phrase.last
            strength = 1 if terms is window.between else parameters.outside
            strength /= 1 + min(to_left, to_right) / parameters.half_at_words
            term = terms[phrase.first]
            joined_to = name_ending_at.get(term.start)
            if len(term.text) == 1 and (joined_to or (phrase.first and terms[phrase.first - 1].kind is Kind.NAME)):
                # A lone character after a name is that name's: 兵庫県知事 holds 知事, but no 県知事.
                if phrase.last > phrase.first:
                    continue
                strength *= _OF_THE_NAME
            if joined_to:
                # What runs on from a name that is in many pairs is mostly the rest of it: アメリカ合衆国.
                strength /= joined_to.pairs**0.5
            if term.text[0].isupper() and not _is_title(phrase, terms, window):
                strength *= _OF_ANOTHER
            yield phrase, strength * (_VERB if _is_verb(phrase, terms) else 1)


def _is_title(phrase: Phrase, terms: Sequence[Term], window: Window) -> bool:
    """Whether the phrase runs on to one of the pair's names, or closes the pair as in "Ito, Japan's Treasurer".

    In "Indonesian Oil Minister Subroto met Suharto", Oil Minister is no title of Suharto's.
    """
    stop = next((term for term in terms[phrase.last :] if not _is_in_title(term)), None)
    if terms is not window.after:
        return stop is None
    return all(map(_is_in_title, terms[: phrase.first])) and not (stop and stop.kind is Kind.NAME)


def _is_in_title(term: Term) -> bool:
    return term.kind is Kind.NOUN or term.text.lower() in _INSIDE_A_TITLE


def name_features(passage: Passage, window: Window, names: Sequence[Named]) -> Iterator[Feature]:
    """What stands beside one name, whether or not its partner is near."""
    attached = _attached(window.before, window.after, fold(names[0].name), passage.text)
    yield from (("name attached", noun, 1) for noun in dict.fromkeys(attached))
    yield from (("name edges", name, 1) for name in _edges(window.before, window.after))


def name_form(name: str, dictionary: str | None) -> Iterator[Feature]:
    """What the name itself tells: its type and how it ends."""
    if is_unspaced(name):
        tag, last = japanese_words(name, dictionary)[-1].tag, fold(name)[-1]
        yield "name form", "tag " + (tag.rpartition("-")[0] if "人名" in tag else tag), 1
        if _is_kanji(last):
            yield "name form", "ending " + last, 1
        yield "name type", _japanese_type(name, tag, dictionary), 1
    else:
        words = fold(name).split()
        yield from (("name form", "word " + word, len(words) ** -0.5) for word in words)
        yield "name type", "digits" if name[0].isdigit() else "lower" if name[0].islower() else "capital", 1


def _is_kanji(character: str) -> bool:
    return character >= "一"


def _japanese_type(name: str, last_tag: str, dictionary: str | None) -> str:
    if name[0].isdigit() and "数" in last_tag:
        return "digits"
    if last_tag.endswith("地名-国"):
        return "country"
    # As the subject of a sentence, an unknown word is taken for a person.
    entities = japanese_entities(name + "は", dictionary)
    return next((entity.type for entity in entities if entity.end == len(name)), "other")


def _phrases(terms: Sequence[Term], text: str) -> Iterator[Phrase]:
    """Each noun and verb, and each stretch of a run of nouns, as written."""
    for first, term in enumerate(terms):
        if term.kind is Kind.VERB:
            yield Phrase(first, first, term.text)
        if term.kind is not Kind.NOUN:
            continue
        joining: list[str] = []
        for last in range(first, min(first + _LONGEST_RUN, len(terms))):
            piece = terms[last]
            if piece.kind is not Kind.NOUN:
                joining.append(piece.text)
                continue
            opening = text[term.start : piece.start]
            if "\n" in opening or (joining and joining not in _JOINING_WORDS):
                break
            joining = []
            yield from (Phrase(first, last, opening + ending) for ending in (piece.text, *piece.stems))


def _is_verb(phrase: Phrase, terms: Sequence[Term]) -> bool:
    first, after = terms[phrase.first], terms[min(phrase.last + 1, len(terms) - 1)]
    return first.kind is Kind.VERB or after.text in ("し", "する", "さ")


def _attached(before: Sequence[Term], after: Sequence[Term], name: str, text: str) -> Iterator[str]:
    """The nouns that run on from a name, before it (<) and after it (>): its title, or what kind of thing it is."""
    following, leading = _run(after), _run(before[::-1])[::-1]
    # 屋久島 says what it is as ジャワ島 does, but 福島県 is no island.
    if _is_kanji(name[-1]) and not (following and len(following[0].text) == 1):
        yield ">" + name[-1]
    elif " " in name and not is_unspaced(name):
        yield ">" + term_key(name.rpartition(" ")[2])
    for side, run in ((">", following), ("<", leading)):
        phrases = _phrases(run, text)
        yield from (side + term_key(phrase) for first, last, phrase in phrases if last - first < _LONGEST_FEATURE)


def _run(terms: Sequence[Term]) -> list[Term]:
    """The first nouns in a row, after the rest of the name."""
    run: list[Term] = []
    for term in terms[: _LONGEST_RUN + 2]:
        if term.kind is Kind.NOUN:
            run.append(term)
        elif run or not (term.kind in (Kind.NAME, Kind.LOOSE) or term.text == "・"):
            break
    return run[:_LONGEST_RUN]


def _edges(before: Sequence[Term], after: Sequence[Term]) -> Iterator[str]:
    """The particle or mark on each side of a name."""
    for side, terms in (("<", before[-1:]), (">", after[:1])):
        if not terms:
            yield side
        elif terms[0].kind not in (Kind.NOUN, Kind.VERB):
            yield side + (terms[0].kind.name if terms[0].kind in (Kind.NAME, Kind.NUMBER) else term_key(terms[0].text))

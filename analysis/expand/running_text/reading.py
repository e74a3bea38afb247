"""The sentences that a query reads, and the names in them."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from math import log
from typing import NamedTuple
from zlib import crc32

from analysis.corpus.reader import Corpus
from analysis.lists.pages import best_pages
from analysis.mentions.meetings import Span
from analysis.mentions.phrases import phrases_in
from analysis.mentions.senses import Doubt, doubt_about
from analysis.page.model import Page
from analysis.terminal import progress
from analysis.text.finder import NameFinder
from analysis.text.fold import is_unspaced
from analysis.text.names import key_of
from analysis.text.sentences import SENTENCE_END
from analysis.text.terms import STOP_WORDS

# These bound a query's work, whatever the size of the corpus.
MOST_READ = 1_500_000  # characters of English, which take a few seconds
_MOST_PAGES, _PAGES_A_SEED, _WORDS_SEARCHED = 20_000, 50, 60
_SENTENCES_A_SEED, _SENTENCES_WITH_SEEDS = 100, 1000
_SHORTEST, _LONGEST = 20, 1000  # a shorter line is a label, and a longer sentence is a list or a lost full stop

# Rough words, for comparing contexts: a run of one script, two kanji, or a mark.
TOKEN = re.compile(r"[ぁ-ん]+|[ァ-ー]+|[一-鿿]{1,2}|[^\W぀-鿿]+|\S")
_PROSE = re.compile(r"[ぁ-ん]|\b[a-z]+ [a-z]")


class Sentence(NamedTuple):
    page: int
    start: int  # in the page's text
    text: str

    @property
    def length(self) -> int:
        """In characters of English. One of Japanese says, and costs, about three times as much."""
        return len(self.text) * (3 if is_unspaced(self.text) else 1)


class Place(NamedTuple):
    """One mention: the numbers of its name and its sentence, and its span there."""

    name: int
    sentence: int
    start: int
    end: int
    is_phrase: bool  # and not only found because the user named it


Found = dict[Span, tuple[str, bool]]  # in one sentence, by span: the name's key, and `is_phrase`


class Text:
    """Some sentences, and the names in them. `is_whole` says that no prose of the corpus is left out."""

    def __init__(self, found: dict[Sentence, Found], is_whole: bool) -> None:
        self._found, self.is_whole = found, is_whole
        self.sentences = list(found)
        self.numbers: dict[str, int] = {}  # by each name's key
        self.places = [  # by sentence, in text order
            [
                Place(self.numbers.setdefault(key, len(self.numbers)), number, *span, is_phrase)
                for span, (key, is_phrase) in sorted(names.items())
            ]
            for number, names in enumerate(found.values())
        ]
        self.mentions: list[list[Place]] = [[] for _ in self.numbers]  # by name
        for place in chain.from_iterable(self.places):
            self.mentions[place.name].append(place)

    def written(self, place: Place) -> str:
        return self.sentences[place.sentence].text[place.start : place.end]

    def numbers_of(self, names: Iterable[str]) -> list[int]:
        return [self.numbers[key] for key in map(key_of, names) if key in self.numbers]

    def only(self, numbers: Collection[int]) -> "Text":
        kept = {self.sentences[number]: self._found[self.sentences[number]] for number in sorted(numbers)}
        return Text(kept, self.is_whole and len(kept) == len(self.sentences))


def read_text(corpus: Corpus, seeds: Sequence[str], unwanted: Sequence[str] = ()) -> Text:
    """The sentences with the user's names, then the pages most like them, up to `MOST_READ`. Empty without a seed."""
    each = min(_SENTENCES_A_SEED, max(1, _SENTENCES_WITH_SEEDS // len((*seeds, *unwanted))))
    given = {name: list(islice(_sentences_with(corpus, name), each)) for name in (*seeds, *unwanted)}
    examples = [sentence for seed in seeds for sentence, _ in given[seed]]
    if not examples:
        return Text({}, is_whole=False)
    # By its text, so that a sentence which many pages repeat counts once.
    chosen: dict[str, Sentence] = {}
    named: dict[str, Found] = defaultdict(dict)
    for name, places in given.items():
        for sentence, span in places:
            chosen.setdefault(sentence.text, sentence)
            named[sentence.text][span] = key_of(name), False
    is_whole = _read_on(corpus, _pages_like(corpus, seeds, examples), chosen)
    found = {}
    with progress("Finding names", len(chosen), "sentences") as advance:
        for text, sentence in chosen.items():
            found[sentence] = named[text] | {(a, b): (key_of(text[a:b]), True) for a, b in phrases_in(text)}
            advance(1)
    return Text(found, is_whole)


def topic_words(sentence: str) -> list[str]:
    words = dict.fromkeys(TOKEN.findall(sentence.lower()))
    return [word for word in words if len(word) > 1 and word not in STOP_WORDS and not "ぁ" <= word[0] <= "ん"]


def _sentences_of(page: Page) -> Iterator[Sentence]:
    start = 0
    for end in chain((stop.end() for stop in SENTENCE_END.finditer(page.text)), [len(page.text)]):
        sentence = Sentence(page.id, start, page.text[start:end].rstrip())
        is_sized = sentence.length >= _SHORTEST and end - start <= _LONGEST
        if is_sized and page.is_prose(start) and _PROSE.search(sentence.text):
            yield sentence
        start = end


def _sentences_with(corpus: Corpus, name: str) -> Iterator[tuple[Sentence, Span]]:
    """Each with the name's span in it. "us" is no mention of the US, nor "New Mexico" of Mexico."""
    finder = NameFinder([name])
    for page in map(corpus.page, best_pages(corpus, dict.fromkeys(corpus.candidates(name), 1), _PAGES_A_SEED)):
        found = finder.mentions(page.text, page.folded)[:_SENTENCES_A_SEED]
        meant = [m for n, m in enumerate(found) if doubt_about(name, page.text, found, n, None) is not Doubt.CERTAIN]
        for sentence in _sentences_of(page) if meant else ():
            for _, start, end in meant:
                if sentence.start <= start and end <= sentence.start + len(sentence.text):
                    yield sentence, (start - sentence.start, end - sentence.start)


def _pages_like(corpus: Corpus, seeds: Sequence[str], examples: list[Sentence]) -> list[int]:
    """All pages: first those with most seeds, and then by the idf of the words that they share with the examples."""
    urls = corpus.urls(corpus.page_ids())
    held = Counter(chain.from_iterable(map(corpus.candidates, seeds)))
    shared: dict[int, float] = defaultdict(float)
    words = Counter(chain.from_iterable(topic_words(sentence.text) for sentence in examples))
    for word, _ in words.most_common(_WORDS_SEARCHED):
        pages = corpus.candidates(word)
        for page in pages:
            shared[page] += log(len(urls) / len(pages))
    return sorted(urls, key=lambda page: (-held[page], -shared[page], crc32(urls[page].encode()), urls[page]))


def _read_on(corpus: Corpus, pages: list[int], chosen: dict[str, Sentence]) -> bool:
    """Add the pages' sentences to those `chosen`, and return whether all of them fitted."""
    length = sum(sentence.length for sentence in chosen.values())
    for page in map(corpus.page, pages[:_MOST_PAGES]):
        for sentence in _sentences_of(page):
            if sentence.text not in chosen:
                if length > MOST_READ:
                    return False
                chosen[sentence.text] = sentence
                length += sentence.length
    return len(pages) <= _MOST_PAGES

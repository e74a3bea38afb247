"""Whether a page says anything that the crawl has not read yet."""

import re
import zlib
from collections.abc import Iterable
from enum import Enum
from itertools import filterfalse, islice

_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?"
)
_DAY = "(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?"
_CALENDAR_WORD = re.compile(rf"\b({_MONTH}|{_DAY})\b|[年月日]|[(（][火水木金土][)）]|[火水木金土]曜", re.IGNORECASE)
_DATE = re.compile(rf"\d{{4}}[-/年]\d|\d[-/.]\d\d?[-/.]\d{{4}}|\d[:月]\d|\d/\d{{4}}|\b({_MONTH})\b", re.IGNORECASE)
_FIGURE = re.compile(r"(?<![0-9A-Za-z])[A-Za-z]*[0-9][0-9A-Za-z]*")  # a number, or a token such as a session id
_WORD = re.compile(r"[^\W\d_]+")
_ENOUGH_FIGURES = 5  # more than a page's own number, its neighbours' and a visit counter
_WORDINGS_A_PAGE = 50  # bounds the time for a long page, and still reaches past the days of a month
_BITS = 2**27  # 16 MB, of which 100,000 pages of 200 texts set a seventh


class Novelty(Enum):
    NEW = "new wording, or many new figures"
    FIGURES = "known wording, with a few other figures"
    ECHO = "known wording, with other words of its own address"
    NONE = "known text, perhaps in another order or with other dates"


def words_in(text: str) -> set[str]:
    """Without figures and dates."""
    return set(_WORD.findall(_CALENDAR_WORD.sub(" ", _FIGURE.sub(" ", text.lower()))))


class ReadSoFar:
    """Remembers each text as one bit of a fixed table. A chance collision only hides one text of a page."""

    def __init__(self) -> None:
        self._bits = bytearray(_BITS // 8)

    def add(self, texts: Iterable[str], address: str) -> Novelty:
        """The words of the page's address are no new wording, since a trap's pages often echo them."""
        unseen, echoed = self._unseen(texts), words_in(address)
        wordings = ("\0" + " ".join(sorted(words_in(text) - echoed)) for text in unseen[:_WORDINGS_A_PAGE])
        undated = list(islice(filterfalse(_DATE.search, unseen), _ENOUGH_FIGURES))
        if self._unseen(wordings) or len(undated) == _ENOUGH_FIGURES:
            return Novelty.NEW
        if not undated:
            return Novelty.NONE
        return Novelty.FIGURES if any(map(_FIGURE.search, undated)) else Novelty.ECHO

    def _unseen(self, texts: Iterable[str]) -> list[str]:
        bits, unseen = self._bits, []
        for text in texts:
            byte, bit = divmod(zlib.crc32(text.encode(errors="replace")) % _BITS, 8)
            if not bits[byte] >> bit & 1:
                bits[byte] |= 1 << bit
                unseen.append(text)
        return unseen

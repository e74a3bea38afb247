"""Whether a page says anything that the crawl has not read yet."""

import re
import zlib
from collections.abc import Iterable
from enum import Enum

_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?"
)
_DAY = "(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?"
_CALENDAR_WORD = re.compile(rf"\b({_MONTH}|{_DAY})\b|[年月日]|[(（][火水木金土][)）]|[火水木金土]曜", re.IGNORECASE)
_DATE = re.compile(rf"\d{{4}}[-/年]\d|\d[-/.]\d\d?[-/.]\d{{4}}|\d[:月]\d|\d/\d{{4}}|\b({_MONTH})\b", re.IGNORECASE)
_FIGURE = re.compile(r"(?<![0-9A-Za-z])[A-Za-z]*[0-9][0-9A-Za-z]*")  # a number, or a token such as a session id
_LETTER = re.compile(r"[^\W\d_]")
_ENOUGH_FIGURES = 5  # more than a page's own number, its neighbours' and a visit counter
_ENOUGH_TEXTS = 40  # a page with so many unseen texts that are no dates is new, however they are worded
_BITS = 2**27  # 16 MB, of which 100,000 pages of 200 texts set a seventh


class Novelty(Enum):
    NEW = "new wording, or many new figures"
    FIGURES = "known wording, with a few other figures"
    NONE = "known text, perhaps in another order or with other dates"


def wording_of(text: str) -> str:
    """The text without its figures and dates, or "" if no letter is left."""
    wording = _CALENDAR_WORD.sub("", _FIGURE.sub("", text))
    return wording if _LETTER.search(wording) else ""


class ReadSoFar:
    """Remembers each text as one bit of a fixed table. A chance collision only hides one text of a page."""

    def __init__(self) -> None:
        self._bits = bytearray(_BITS // 8)

    def add(self, texts: Iterable[str]) -> Novelty:
        unseen = self._unseen(texts)
        if not unseen:
            return Novelty.NONE
        figures = 0
        is_reworded = False
        for text in unseen:
            is_reworded |= bool(self._unseen([f"\0{wording_of(text)}"]))
            if not _DATE.search(text):
                figures += 1
            if figures == _ENOUGH_TEXTS:
                break
        if is_reworded or figures >= _ENOUGH_FIGURES:
            return Novelty.NEW
        return Novelty.FIGURES if figures else Novelty.NONE

    def _unseen(self, texts: Iterable[str]) -> list[str]:
        bits, unseen = self._bits, []
        for text in texts:
            byte, bit = divmod(zlib.crc32(text.encode(errors="replace")) % _BITS, 8)
            if not bits[byte] >> bit & 1:
                bits[byte] |= 1 << bit
                unseen.append(text)
        return unseen

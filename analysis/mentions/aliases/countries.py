"""What a language calls a country besides its name, where no rule of spelling leads from one to the other."""

import re
from collections.abc import Iterable, Iterator

from analysis.text.names import key_of

_SYNONYMS = (
    "United States|United States of America|U.S.|USA",
    "United Kingdom|U.K.|Britain|Great Britain",
    "Soviet Union|USSR",
    "アメリカ|アメリカ合衆国|米国",
    "イギリス|英国",
    "オーストラリア|豪州",
    "韓国|大韓民国",
    "中国|中華人民共和国",
    "北朝鮮|朝鮮民主主義人民共和国",
    "ソ連|ソビエト連邦",
)
USUAL_KEYS = {key_of(name): key_of(names.partition("|")[0]) for names in _SYNONYMS for name in names.split("|")}
_IRREGULAR = {
    "American": "unitedstates",
    "British": "unitedkingdom",
    "Soviet": "sovietunion",
    "Danish": "denmark",
    "Dutch": "netherlands",
    "Finnish": "finland",
    "French": "france",
    "Greek": "greece",
    "Irish": "ireland",
    "Norwegian": "norway",
    "Polish": "poland",
    "Spanish": "spain",
    "Swiss": "switzerland",
}
_DEMONYM = re.compile(
    rf"\b(?:{'|'.join(_IRREGULAR)}|((?:(?:North|South|East|West|New) )?[A-Z][a-z]{{3,}}?)(?:i?an|ese|ish|ine|i))\b"
)
_PLACE_ENDINGS = ("", "a", "e", "o", "y", "ia", "ey", "en", "ium", "any", "al", "ina", "ines")


def demonyms_in(text: str, places: Iterable[str]) -> Iterator[tuple[str, tuple[int, int]]]:
    """The spans of words such as Canadian, each with the key of its place, which is one of those given."""
    keys = set(places)
    for word in _DEMONYM.finditer(text) if keys else ():
        meant = [key_of(word[1]) + ending for ending in _PLACE_ENDINGS] if word[1] else [_IRREGULAR[word[0]]]
        if key := next((key for key in meant if key in keys), None):
            yield key, word.span()

"""Japanese names, by rules over UniDic's tags. `japanese_classes.py` says what each letter stands for."""

import re
from collections.abc import Iterator

from analysis.pairs.entities.japanese_classes import units
from analysis.pairs.entities.records import Entity
from analysis.pairs.options import ORGANISATION, PERSON, PLACE

_PROPER = "SGPCLXJKZMA"
_NOUN = _PROPER + "knvcspdDFOo9"
_OFFICE = "p* (?:[CL]D?)? p* [nvcOo]{0,2} [TU]"
_END = f"(?![{_NOUN}B])"
# At each word, the first rule that matches takes it. A rule without a type keeps the later ones from its words.
_RULES = (
    (ORGANISATION, f"I [{_PROPER}knvch] [{_PROPER}knvchsOoB]*"),
    (PERSON, f"[SL]G [Gcs]? (?= [HT] | {_OFFICE} | {_END} )"),
    (PERSON, f"[SL] [nvc]{{1,2}} (?= H | [CL]D?[TU] )"),
    (None, f"\\( [{_PROPER}] \\)"),
    (None, f"[{_PROPER}kd] [{_NOUN}]{{0,4}} B (?![{_NOUN}]*[OoI])"),
    (ORGANISATION, f"(?![SGPJK][CL]) [{_PROPER}] [{_NOUN}B]{{0,8}} [OoI]"),
    (ORGANISATION, f"(?: [knvcOod] | p9 ) [{_NOUN}]{{0,6}} [OI] | [kn] o o? (?=w)"),
    (ORGANISATION, f"[CLXM] [ZKX] {_END} | Z | [KJP]M | M[KJPLk]"),
    (PLACE, f"(?: d?[CLSGPXJK] [nc]?[DF]+ | k[DF] | LL?D ) (?: [LSGXKkdncp9]{{1,2}}[DF]+ )* (?: [LK] {_END} )?"),
    (PERSON, "[PJKG] 9+ Y"),
    (PERSON, f"S[Sc]? G? (?= {_END} | {_OFFICE} ) | SG | [LKXk] (?= H | p*T ) | [nc]{{1,2}}G | [nc]{{2,3}} (?=H)"),
    (PERSON, f"[SGPJ]+ (?= {_END} | {_OFFICE} | [sv] ) | K (?= w | {_OFFICE} )"),
    (PLACE, f"d?C (?= {_END} | [CSGPJsvp9] | {_OFFICE} ) | d?L+ (?= {_END} | [Csv] | {_OFFICE} ) | (?<=[CLDF]f) K (?=i)"),
    (ORGANISATION, f"(?<![{_NOUN}]) [XM] (?= [wif] | {_OFFICE} )"),
)
_ANY_RULE = re.compile("|".join(f"({pattern})" for _, pattern in _RULES), re.VERBOSE)


def japanese_entities(text: str, dictionary: str | None = None) -> Iterator[Entity]:
    words = units(text, dictionary)
    for match in _ANY_RULE.finditer("".join(word.letter for word in words)):
        if kind := _RULES[(match.lastindex or 0) - 1][0]:
            yield Entity(words[match.start()].start, words[match.end() - 1].end, kind)

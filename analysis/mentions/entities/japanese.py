"""Japanese names, by rules over UniDic's tags. `japanese_classes.py` says what each letter stands for."""

import re
from collections.abc import Iterator

from analysis.mentions.entities.japanese_classes import units
from analysis.mentions.entities.records import Entity
from analysis.pairs.options import ORGANISATION, PERSON, PLACE

_PROPER = "SGPCLXJKZMA"
_NOUN = _PROPER + "knvcspdDFOo9"
_END = f"(?![{_NOUN}B])"
_OFFICE = "p* (?:[CL]D?|D)? p* [nvckXMOo]{0,2} p* [TUN]"  # 前沖縄県知事, 外務副大臣

# At each word, the first rule that matches takes it. A rule without a type keeps the later ones from its words.
_RULES = (
    # 株式会社あおば
    (ORGANISATION, f"I [{_PROPER}knvch] [{_PROPER}knvchsOoB]*"),
    # A surname, which may be tagged as a place, and a given name, which may be cut up or tagged as anything.
    (PERSON, f"[SL]G [Gcs]? (?= [Ha] | {_OFFICE} | {_END} )"),
    (PERSON, "[SL] [SGFnvcsdh]{1,2} (?= H ) | S [Fnvc]{1,2} (?= p* [CL]D?[TU] ) | S [FGcsh]{1,2} (?= [wa] | p*T )"),
    (PERSON, f"(?: [PJ] | S[hn] ) (?= [XM] {_OFFICE} )"),
    # 山田都知事 is no place.
    (PERSON, "[SP] (?= p* DU )"),
    # A title in quotation marks; 京都駅, パリ条約.
    (None, rf"\( [{_PROPER}] \)"),
    (None, f"[{_PROPER}kd] [{_NOUN}]{{0,4}} B (?![{_NOUN}]*[OoI])"),
    # 京都新聞社, but not a person and then a place's body; 環境省, 第3師団; a team.
    (ORGANISATION, f"(?![SGPJK][CL]) [{_PROPER}] [{_NOUN}B]{{0,8}} [OoI]"),
    (ORGANISATION, f"(?: [knvcOod] | p9 ) [{_NOUN}]{{0,6}} [OI] | [kn] v? o o? (?=w)"),
    (ORGANISATION, f"[CLXM] [ZKX] {_END} | CN | Z | [KJP]M | M[KJPL]"),
    # 淡路島, and a whole address.
    (PLACE, f"(?: d?[CLSGPXJK] [nc]?[DF] | k[DF] | LL?D ) (?: [LSGXKkdncp9]{{1,2}}[DF] | F )* (?: [LK] {_END} )?"),
    # ルイ14世; a surname alone; anything before an honorific; a foreign name.
    (PERSON, "[PJKG] 9+ Y"),
    (PERSON, f"S[Sc]? G? (?= {_END} | {_OFFICE} ) | SG | [LKX] (?= H | p*T ) | (?: k | [nc]{{2,3}} ) (?=H)"),
    (PERSON, f"[nc]{{1,2}}G | [SGPJ]+ (?= {_END} | {_OFFICE} | [sva] ) | K (?= w | {_OFFICE} )"),
    # A place on its own, unless it starts a longer name; an unknown word in 「ドイツの…に」.
    (PLACE, f"d?C (?![KkZXMA]) | d?L+ (?= {_END} | [Csva] | {_OFFICE} ) | (?<=[CLDF]f) K (?=i)"),
    # Any other proper noun, or capitals.
    (ORGANISATION, f"(?<![{_NOUN}]) [XM] (?= [wif] | {_OFFICE} )"),
)
# Tagged as a given name, these are nearly always a piece of another word, or the reading of a name.
_NO_NAME_ALONE = re.compile(".|[ぁ-ゖ]+")
_ANY_RULE = re.compile(f"(?=[{_NOUN}I(])(?:" + "|".join(f"({pattern})" for _, pattern in _RULES) + ")", re.VERBOSE)


def japanese_entities(line: str, dictionary: str | None = None) -> Iterator[Entity]:
    words = units(line, dictionary)
    for match in _ANY_RULE.finditer("".join([word.letter for word in words])):
        kind = _RULES[(match.lastindex or 0) - 1][0]
        start, end = words[match.start()].start, words[match.end() - 1].end
        if kind and not (match[0] == "G" and _NO_NAME_ALONE.fullmatch(line, start, end)):
            yield Entity(start, end, kind)

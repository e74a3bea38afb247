"""Where a page is set. After "Ica is a town in Peru", most places in the paragraph are in Peru too."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from analysis.mentions.aliases.countries import is_country
from analysis.mentions.entities.records import PERSON, PLACE
from analysis.text.sentences import SENTENCE_END

Typed = tuple[int, int, str]  # a name's span and its type

# From the verb of a definition to the country that it puts its subject in. Not "on the border with Brazil".
_LOCATING = re.compile(
    r"\b(?:is|was|are) (?:an?|the|one|located) (?:(?!\b(?:border|between|said|says)).)*"
    r"(?:\b(?:in|of) (?:the )?(?:[a-z-]+ ){0,2}|, (?:the )?(?:[a-z-]+ )?|\()$"
)
_IN_BRACKETS = re.compile(r"\([^()]*$")
_LOOK_BACK = 250  # letters; a long definition's
_NEXT_IN_ADDRESS = re.compile(r"(?:,? (?:in|of)|,) (?:the )?(?:[a-z-]+ )?")
_IN_NO_COUNTRY = re.compile(r"(?:\w+ )?(?:Africa|America|Asia|Europe|Ocean)|Atlantic|Pacific|Earth")


class Opening(NamedTuple):
    """One of a page's first sentences, by the numbers of its names."""

    numbers: range
    defined: int | None
    widest: int | None  # the last place of its longest address


def in_setting(
    text: str, names: Sequence[Typed], same_as: Sequence[int], opening: Opening
) -> Iterator[tuple[int, int]]:
    """The numbers of a place and of a region that it is taken to lie in.

    Left out are places in brackets, which are mostly other spellings, and those in a sentence with another country.
    """
    places = [number for number in range(opening.numbers.start, len(names)) if names[number][2] == PLACE]
    countries = {same_as[number] for number in places if is_country(text[slice(*names[number][:2])])}
    kind = "" if opening.defined is None else names[opening.defined][2]
    # People move about, and a firm or an event may be in any of the countries named.
    if kind == PERSON or (kind != PLACE and len(countries) != 1):
        return
    regions = _country_and_state(text, names, opening.numbers, {n for n in places if same_as[n] in countries})
    if not regions and kind == PLACE and opening.widest is not None:
        regions = [opening.widest]
    start = names[opening.numbers.start][0]
    end = f"{text}\n".index("\n", start)
    stops = [stop.end() for stop in SENTENCE_END.finditer(text, start, end)]
    foreign = countries - {same_as[region] for region in regions}
    abroad = {bisect(stops, names[number][0]) for number in places if same_as[number] in foreign}
    for number in places if regions else ():
        at, name_end, _ = names[number]
        is_wide = same_as[number] in countries or _IN_NO_COUNTRY.fullmatch(text, at, name_end)
        if at < end and not (is_wide or bisect(stops, at) in abroad or _follows(_IN_BRACKETS, text, at)):
            # The opening's own places may be wider than a state.
            yield from ((number, r) for r in regions if number not in opening.numbers or same_as[r] in countries)


def _country_and_state(text: str, names: Sequence[Typed], numbers: range, countries: set[int]) -> list[int]:
    """The state is given only after a town, as in "Dublin, Ohio, United States"."""
    for number in sorted(countries.intersection(numbers)):
        start, end, _ = names[number]
        if _follows(_LOCATING, text, start) and not text.startswith(" state", end):
            steps = pairwise(names[max(numbers.start + 1, number - 2) : number + 1])
            joined = [one for one, other in steps if _NEXT_IN_ADDRESS.fullmatch(text, one[1], other[0])]
            return [number, number - 1] if [kind for *_, kind in joined] == [PLACE, PLACE] else [number]
    return []


def _follows(pattern: re.Pattern[str], text: str, start: int) -> bool:
    return pattern.search(text, max(0, start - _LOOK_BACK), start) is not None

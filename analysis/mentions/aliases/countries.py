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
# Not Georgia, which is as often the state.
_NAMES = """Afghanistan Albania Algeria Andorra Angola Argentina Armenia Australia Austria Azerbaijan Bahamas
    Bahrain Bangladesh Barbados Belarus Belgium Belize Benin Bhutan Bolivia Bosnia-and-Herzegovina Botswana
    Brazil Brunei Bulgaria Burkina-Faso Burma Burundi Cambodia Cameroon Canada Chad Chile China Colombia
    Congo Costa-Rica Croatia Cuba Cyprus Czech-Republic Czechoslovakia Denmark Djibouti Dominican-Republic
    East-Germany Ecuador Egypt El-Salvador Eritrea Estonia Ethiopia Fiji Finland France Gabon Gambia Germany
    Ghana Greece Guatemala Guinea Guyana Haiti Honduras Hungary Iceland India Indonesia Iran Iraq Ireland
    Israel Italy Ivory-Coast Jamaica Japan Jordan Kazakhstan Kenya Kosovo Kuwait Kyrgyzstan Laos Latvia
    Lebanon Lesotho Liberia Libya Liechtenstein Lithuania Luxembourg Madagascar Malawi Malaysia Maldives
    Mali Malta Mauritania Mauritius Mexico Moldova Monaco Mongolia Montenegro Morocco Mozambique Myanmar
    Namibia Nepal Netherlands New-Zealand Nicaragua Niger Nigeria North-Korea North-Macedonia Norway Oman
    Pakistan Panama Papua-New-Guinea Paraguay Peru Philippines Poland Portugal Qatar Romania Russia Rwanda
    Samoa Saudi-Arabia Senegal Serbia Sierra-Leone Singapore Slovakia Slovenia Somalia South-Africa
    South-Korea South-Sudan Soviet-Union Spain Sri-Lanka Sudan Suriname Sweden Switzerland Syria Taiwan
    Tajikistan Tanzania Thailand Togo Trinidad-and-Tobago Tunisia Turkey Turkmenistan Uganda Ukraine
    United-Arab-Emirates United-Kingdom United-States Uruguay Uzbekistan Venezuela Vietnam West-Germany
    Yemen Yugoslavia Zambia Zimbabwe"""
_COUNTRIES = frozenset(map(key_of, _NAMES.split()))
_IRREGULAR = {
    "American": "unitedstates",
    "British": "unitedkingdom",
    "Soviet": "sovietunion",
    "Czech": "czechrepublic",
    "Danish": "denmark",
    "Dutch": "netherlands",
    "English": "england",
    "Filipino": "philippines",
    "Finnish": "finland",
    "French": "france",
    "Greek": "greece",
    "Irish": "ireland",
    "Norwegian": "norway",
    "Peruvian": "peru",
    "Polish": "poland",
    "Portuguese": "portugal",
    "Scottish": "scotland",
    "Spanish": "spain",
    "Swiss": "switzerland",
    "Thai": "thailand",
    "Welsh": "wales",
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


def is_country(name: str) -> bool:
    return USUAL_KEYS.get(key := key_of(name), key) in _COUNTRIES

"""The title beside a person's name. It shows that the name is a person's, and may tell two of one surname apart."""

import re

from analysis.mentions.entities.japanese_endings import MAYORS, PERSONAL_ENDINGS
from analysis.mentions.senses import TITLE

COURTESIES = ("Mr", "Mrs", "Ms", "Dr", "氏", "さん", "君", "容疑者", "被告")  # these show a person, but not which
# One person goes through many titles in a walk of life, and seldom through two walks.
_WALKS = {
    "politics": """首相 総理 大統領 大臣 外相 蔵相 法相 長官 国務長官 官房長官 議員 代議士 議長 幹事長 党首 候補 知事
        県議 市議 Senator Governor Minister Secretary Representative Congressman Chancellor Mayor Ambassador""",
    "sport": "選手 投手 捕手 監督 コーチ 主将 親方",
    "business": "社長 CEO 頭取",
    "learning": "教授 博士 医師 Professor",
    "arms": "将軍 提督 元帥 大将 中将 少将 大佐 中佐 少佐 大尉 中尉 少尉 General Admiral Captain Major Sergeant",
}
WALK_OF_LIFE = {title: walk for walk, titles in _WALKS.items() for title in titles.split()}
# Hundreds hold these at once, so 麻生知事 is seldom the 麻生太郎 whom the corpus knows by other titles.
LOCAL_OFFICES = frozenset((*MAYORS, "知事", "大使", "Mayor", "Ambassador"))

_WORD_BEFORE = re.compile(r"\b([A-Z]\w+)\.? $")
_TITLE_AFTER = re.compile(f"[一-鿿]{{0,6}}?({'|'.join(sorted(PERSONAL_ENDINGS, key=len, reverse=True))})")
_LONGEST_WORD = 20


def title_of(text: str, start: int, end: int) -> str:
    if title := _TITLE_AFTER.match(text, end):
        return title[1]
    word = _WORD_BEFORE.search(text, max(0, start - _LONGEST_WORD), start) if text[start - 1] == " " else None
    return word[1] if word and (word[1] in COURTESIES or TITLE.search(word[1])) else ""

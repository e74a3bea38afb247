"""What people call their columns. Headers are compared by `title_key`, so case, width and punctuation do not matter."""

import re

from analysis.text.fold import fold

NAME = "name names 名前 名称 氏名 entity entities エンティティ".split()
SEED = ["seed", "seeds", "シード"]
LINE = (
    "query queries url urls クエリ クエリー 検索語 検索クエリ 検索キーワード keyword keywords キーワード link".split()
)
SIDES = [
    sides.split("/")
    for sides in """e1/e2 entity1/entity2 entitya/entityb name1/name2 エンティティ1/エンティティ2 名前1/名前2
    source/target head/tail subject/object left/right from/to 左/右""".split()
]
RELATION = "relation relationship 関係 正解 gold label ラベル class category 分類 type cluster クラスタ".split()
ALIASES = "aliases alias 別名 別称 別表記 異表記 エイリアス synonyms synonym aka".split()
READING = """reading yomi kana furigana 読み よみ ヨミ 読み方 よみかた ふりがな フリガナ
    振り仮名 読み仮名 読みがな よみがな ヨミガナ かな カナ""".split()
REVIEW = "review verdict decision judgement judgment correct mark レビュー 判定 評価 正誤 確認".split()
RENAME = "rename newlabel newname 新ラベル 新しいラベル 名前変更".split()

# Columns that accompany the names, and are never taken for them.
ASIDES = frozenset(
    """id no num number index row rank code key score weight count year date time note comment memo remark description
    url link 番号 連番 通番 順位 コード 得点 スコア 件数 年 日付 日時 備考 メモ 注 注記 説明 コメント 出典""".split()
    + READING
    + ALIASES
    + REVIEW
)
# Kinds of thing. Any of these could also be a name, so one alone in a row of several is not enough.
_KINDS = ASIDES | frozenset(
    """e name entity seed query keyword term word item member value text title list column col field first second
    full person people place location organization organisation org company country city state region area
    prefecture politician capital team product author role position office affiliation source target head tail
    subject object left right from to
    名 名前 名称 氏名 エンティティ シード 固有表現 固有名詞 単語 語 用語 項目 値 列 人 人物 地 地域
    場所 組織 団体 会社 社 企業 国 都市 都道府県 県 市 市町村 市区町村 自治体 駅 商品 製品 作品 チーム
    政治家 著者 役職 所属 対象 種類 種別 カテゴリ 左 右""".split()
    + RELATION
    + LINE
)
# Alone at the head of a list, these are as likely to be its first name.
_ALSO_NAMES = frozenset(
    "target source head tail left right from to first second office time people note key word e 名 地 人".split()
)
_CERTAIN = frozenset("e1 e2 name names 名前 名称 氏名 entity エンティティ query queries クエリ url urls 検索語".split())
_ENDING = re.compile(r"(?:names?|名称|名|id|コード|番号)?(?:\d{1,2}|[ab])?$")


def title_key(title: str) -> str:
    """A header without its remark in brackets, spaces and punctuation."""
    return re.sub(r"(?<=\w) ?[(\[【][^)\]】]*[)\]】]$|[\W_]", "", fold(title[:80]))


def is_certain(title: str) -> bool:
    return title_key(title) in _CERTAIN


def is_column_name(title: str, alone: bool = False) -> bool:
    """Whether it reads as `Person`, `company_name`, `駅名` or `entity 2` do."""
    key = title_key(title)
    if alone and (key in _ALSO_NAMES or key in ASIDES - {"url", "link"} or key[-1:].isdigit()):
        return False
    stem = _ENDING.sub("", key, count=1)
    stems = {key, key.rstrip("0123456789"), stem, stem.removesuffix("s"), re.sub("ies$", "y", stem)}
    # Without a space before it, a last letter is part of the word: Nota, Areaa and Teama are names.
    if stem + key[-1:] == key and key[-1:] in "ab" and title[-2:-1].isascii() and title[-2:-1].isalpha():
        stems = {key}
    return not _KINDS.isdisjoint(stems)


def is_aside(title: str) -> bool:
    key = title_key(title)
    ending = re.search(r"(?:[\W_](?:id|no|code|url|date)|(?<![a-z])id|番号|コード)$", fold(title))
    return (
        bool(ending) or not ASIDES.isdisjoint((key, key.removesuffix("s"))) or any(word in key for word in ALIASES[:6])
    )


def is_footer(cell: str) -> bool:
    return (
        re.match(r"(?:total|sum|end|source|notes?)\b|\(?\d+ (?:rows|records)|合計|総計|計$|以上|出典|※", fold(cell))
        is not None
    )


def is_title(cell: str) -> bool:
    return re.search(r"\b(?:list|exported|updated)\b|一覧|リスト$|名簿|:$", fold(cell)) is not None

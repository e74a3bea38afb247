"""The words around a Japanese name that show its type: one joins a body, marries a person, is born in a place."""

import re
from collections.abc import Sequence

from analysis.mentions.entities.records import ORGANISATION, PERSON, PLACE

NO_NAME = "none"


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


_BODY = _any_of("""会社 企業 メーカー 大手 法人 財閥 バンド グループ ユニット コンビ チーム クラブ 球団 劇団 政党
    与党 野党 団体 組織 レーベル 事務所""")
_CALLING = _any_of("選手 俳優 女優 歌手 声優 作家 画家 学者 政治家 実業家 音楽家 軍人 タレント 人物 武将 出身")
_KIN = "(?:息子|[父母兄弟姉妹妻夫娘])"
_MANNER = _any_of(r"完全 期限付き レンタル 吸収 経営 業務 資本 \d+年")
_DEALING = _any_of("""入社 入団 入行 加入 加盟 移籍 所属 在籍 入党 退社 退団 脱退 離党 買収 合併 提携 契約 出資 解散
    倒産 子会社 社名 商号""")
_BELONGING = _any_of(r"""株価 株式 株主 製品 ブランド 工場 事業 経営 本社 本拠地 子会社 親会社 完全子会社 傘下
    下部組織 ユース 球団 従業員 社員 重役 役員 幹部 オーナー 社長 副社長 会長 CEO 取締役 代表取締役 創業者 党首
    元?メンバー ボーカル ギタリスト ベーシスト ドラマー \d+枚目""")
_BEFORE = {
    ORGANISATION: f"{_BODY}(?:の|である|・|、)?|リーグ[・の]|[1-3１-３]部[・の]|傘下の|(?<![一-鿿])元|率いる",
    PERSON: f"(?:{_CALLING}|{_KIN}|監督)(?:の|である|・)",
    PLACE: "州の|(?:首都|都市|州都)[・の]?",
}
_AFTER = {
    ORGANISATION: f"""
        (?: [にへをとが] | への | との | から | より ) {_MANNER}? {_DEALING}
        | を (?: 設立 | 結成 | 創業 | 創設 | 創立 | 結党 | 率い )
        | が (?: 運営 | 販売 | 発売 | 製造 | 開発 | 提供 | 主催 | 配給 | 制作 | 保有 | 展開 | 設立され | 結成され )
        | (?: から | より | によ[りっ]て? ) (?: 発売 | 販売 | 開発 | 製造 | リリース | 運営 | 刊行 )
        | の? {_BELONGING}
        | 所属 | 在籍 | 入団 | 入社 | 加盟 | 主催 | との試合 | (?: 製 | (?<=[ァ-ー]) 戦 ) (?![一-鿿])
        | (?: と?は [^。]{{0,60}} | という [^。、]{{0,8}} ) {_BODY} (?: 。 | で[あ、] | だ | の[一1]つ | を )""",
    PERSON: f"と結婚|が死去|の{_KIN}|本人|は、[^。]{{0,40}}{_CALLING}(?:。|である)",
    PLACE: "[でに]?生まれ|出身|[にへ]移住|に位置|近郊|郊外",
    NO_NAME: r"(?:元|\d{1,2})年(?![ぶ間目])|の[乱役変]|年間|人(?![一-鿿])",  # an era, or a people
}
_CUE_BEFORE = re.compile("(?:" + "|".join(f"(?P<{kind}>{cue})" for kind, cue in _BEFORE.items()) + ")「?$")
_CUE_AFTER = re.compile("」?(?:" + "|".join(f"(?P<{kind}>{cue})" for kind, cue in _AFTER.items()) + ")", re.VERBOSE)
_LONGEST_BEFORE = 8
_QUOTED = re.compile("「([^「」、。()（）]{2,30})」")
_SOCIETY = re.compile(
    "(?<![一-鿿ァ-ー])(?!他の|別の|自分|[一二両各]|今日|本日|今回|当時|現在)[一-鿿ァ-ー]{1,6}の[党会](?![一-鿿ァ-ーわいうっえ])"
)
# Katakana for a kind of body, or a part in one, is no name: チームに所属, 球団オーナー.
_KIND = re.compile(f"{_BODY}|リーグ|プロ|メンバー|オーナー|ファン|OB|サービス|システム|ブランド|ソフト(?:ウェア)?")


def cued_type(line: str, start: int, end: int) -> str:
    """The type that the words on either side give the name, or ""."""
    cue = _CUE_AFTER.match(line, end) or _CUE_BEFORE.search(line, max(0, start - _LONGEST_BEFORE), start)
    if _KIND.fullmatch(line, start, end):
        return NO_NAME
    if cue:
        return cue.lastgroup or ""
    # With nothing else to go by, what fills a pair of quotation marks is a title.
    return NO_NAME if line[start - 1 : start] == "「" and line[end : end + 1] == "」" else ""


def phrasal_bodies(lines: Sequence[str]) -> re.Pattern[str] | None:
    """Finds a document's names of bodies that are phrases, and so escape the rules: 政党「法と正義」, 緑の党."""
    quoted = ((line, match) for line in lines if "「" in line for match in _QUOTED.finditer(line))
    names = {match[1] for line, match in quoted if cued_type(line, *match.span(1)) == ORGANISATION}
    for line in lines:
        names.update(_SOCIETY.findall(line) if "の党" in line or "の会" in line else ())
    return re.compile("|".join(map(re.escape, sorted(names, key=lambda name: (-len(name), name))))) if names else None

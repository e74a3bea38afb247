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
    倒産 子会社 社名 商号 売却 譲渡 勤務 就職 改組 統合 委託 発注""")
_BELONGING = _any_of(r"""株価 株式 株主 本社 本拠地 子会社 親会社 完全子会社 関連会社 傘下 下部組織 支社 支店 従業員
    社員 重役 役員 幹部 オーナー 社長 副社長 会長 CEO 取締役 代表取締役 顧問 理事 (?:共同)?創業者 党首 元?メンバー
    ボーカル ギタリスト ベーシスト ドラマー \d+枚目 前身 後身 設立 創業 解散 結成 買収 直営 系列 [各両\d]社""")
# These show a body only after の, as any noun may stand straight before them: スポーツ事業.
_ASSET = _any_of("製品 ブランド 工場 店舗 事業 経営 ユース 広報 記者 職員 会員")
_SUPPLYING = _any_of("運営 販売 発売 製造 開発 提供 主催 配給 配信 制作 出版 刊行 発行 リリース 買収")
_BEFORE = {
    ORGANISATION: f"{_BODY}(?:の|である|・|、)?|リーグ[・の]|[1-3１-３]部[・の]|傘下の|(?<![一-鿿])[元米英]|率いる"
    f"|{_SUPPLYING}元は",
    PERSON: f"(?:{_CALLING}|{_KIN}|監督)(?:の|である|・)",
    PLACE: "州の|(?:首都|都市|州都)[・の]?",
}
_AFTER = {
    ORGANISATION: f"""
        (?: [にへをとが] | への | との | から | より ) {_MANNER}? {_DEALING}
        | を (?: 設立 | 結成 | 創業 | 創設 | 創立 | 結党 | 率い )
        | が (?: {_SUPPLYING} | 保有 | 展開 | 設立され | 結成され )
        | (?: からの? | より | によ[りっ]て? ) {_SUPPLYING}
        | の? {_BELONGING} | の {_ASSET} | (?: など | 等 | といった | をはじめ ) [^。、をにでが]{{0,6}} {_BODY}
        | 所属 | 在籍 | 入団 | 入社 | 加盟 | 主催 | 配給 | との試合 | (?: 製 | (?<=[ァ-ー]) 戦 ) (?![一-鿿])
        | (?<= [ァ-ーA-Za-z]{{4}} ) [はが] [^。]{{0,60}} (?: 同社 | 自社 | 本社 | 傘下 | 合併 | 提携 )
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
_CLAN = re.compile(
    "氏(?:の?(?:一族|一門|嫡流|庶流|支流|支族|当主|家臣|家督|居城|所領|末裔|祖(?![父母国]))|[がはを]?滅[亡ぼび]|に仕え)"
)


def cued_type(line: str, start: int, end: int) -> str:
    """The type that the words on either side give the name, or ""."""
    cue = _CUE_AFTER.match(line, end) or _CUE_BEFORE.search(line, max(0, start - _LONGEST_BEFORE), start)
    if _KIND.fullmatch(line, start, end):
        return NO_NAME
    if cue:
        return cue.lastgroup or ""
    # With nothing else to go by, what fills a pair of quotation marks is a title.
    return NO_NAME if line[start - 1 : start] == "「" and line[end : end + 1] == "」" else ""


def is_clan(line: str, end: int) -> bool:
    """Whether the surname that ends here is a family's: 藤原氏の一族 is not Mr Fujiwara's."""
    return _CLAN.match(line, end) is not None


def phrasal_bodies(lines: Sequence[str]) -> re.Pattern[str] | None:
    """Finds a document's names of bodies that are phrases, and so escape the rules: 政党「法と正義」, 緑の党."""
    quoted = ((line, match) for line in lines if "「" in line for match in _QUOTED.finditer(line))
    names = {match[1] for line, match in quoted if cued_type(line, *match.span(1)) == ORGANISATION}
    for line in lines:
        names.update(_SOCIETY.findall(line) if "の党" in line or "の会" in line else ())
    return re.compile("|".join(map(re.escape, sorted(names, key=lambda name: (-len(name), name))))) if names else None

"""How Japanese relates two names. Its particles show the structure, so words are cut by script, without MeCab."""

import re

from analysis.mentions.constructions.grammar import Construction, Grammar, LinkKind, Marks

_WORDS = {
    "of": "の",
    "be": "である であり であった だった だ です でした でございます",
    "located": "にある に位置する に所在する に属する に本社を置く に本部を置く に本拠を置く",
    "topic": "は とは",
    "clause": "も",
    "nominative": "が",
    "object": "を に へ から より にて",
    "in": "で",
    "with": "と として とともに により によって",
    # These make the name before them part of another phrase, or a matter that is spoken of.
    "toward": """への との からの での に対 に関 について において における には では にも でも からは まで など
        だけ を始 をはじめ のよう という""",
    "say": "によると によれば",
    "and": "や および 及び 並びに または 又は",
    "honorific": "氏 さん 君 先生 ら 氏ら",
    "pronoun": "彼 彼女 同社 同校 同市 同町 同村",
    "comma": "、 ， ,",
    "dot": "・ ･",
    "open": "( （",
    "close": ") ）",
    "quote": "「 『 “",
    "unquote": "」 』 ”",
    "": "。",
}
_CLASS_OF_WORD = {word: name for name, words in _WORDS.items() for word in words.split()}
_PARTICLES = sorted((word for word in _CLASS_OF_WORD if re.search("[ぁ-ゖ]", word)), key=len, reverse=True)
# Stems, as they are cut before their endings.
_SAYING = re.compile(
    "述|語|話|言|申|伺|聞|思|考|尋|答|報|伝|示|質問|答弁|発言|発表|表明|指摘|説明|報告|報道|承知|認識|願"
)
_TIME = re.compile(
    r"(?:.*\d+|同|翌|昨|今|去|先|本)(?:年|月|日|時|分|歳)(?:[間度末頃代]|午[前後])?|現在|当時|後|以降|以後"
)


def _class_of(word: str) -> str:
    if (listed := _CLASS_OF_WORD.get(word)) is not None:
        return listed
    if "ぁ" <= word[0] <= "ゖ":
        return "finite" if word.endswith(("た", "る")) else "ending"  # a finite verb may describe a noun after it
    if not word[0].isalnum():
        return "stop"
    if _TIME.fullmatch(word) or word.isdigit():
        return "time"
    return "say" if _SAYING.fullmatch(word) else "noun"


_SHORTHANDS = {
    "STYLE": "(dot? noun)? honorific? ASIDE?",  # what follows a person's name: 首相, 氏, an age
    "WHEN": "(comma? time++ ASIDE? object? comma?+)",
    # After a name that is not a mere modifier, as 台湾 is in 中国の台湾政策 and 中国の台湾への圧力.
    "HEAD": "(?! [NAME noun toward say] | object [noun say]+ ([ending finite] [NAME noun] | of))",
    # After a name: its particle and verb, 〜に入社した; what someone is, 〜の作家である; and the post
    # that a verb is about, 〜の社長に就任.
    "VERBAL": "(((?<= PERSON) STYLE | ASIDE?) [object in with] <noun ENDED> | <located>)",
    "CALLING": "(of noun)?? of? <noun> ([dot comma] noun)* DEFINED",
    "DEFINED": "(be | in comma | $)",
    "POST": "of? <noun> [object with] (noun | (?= [ending finite])) ENDED",
    # Of a verb that ends its clause, and so belongs to the subject and not to a noun after it.
    "ENDED": "[ending finite]? (?= [comma time say] | $)",
}
_CONSTRUCTIONS = (
    Construction(
        LinkKind.SPEECH, 0, "[NAME] STYLE (say | [topic nominative] [^topic]* quote) [^unquote]*", holder=None
    ),
    # 公明党の神崎代表, 自民党幹事長の麻生, 青森県出身の作家・太宰治, 太宰治の娘である津島佑子
    Construction(LinkKind.TITLE, 0.9, "BODY ASIDE? <noun> [of be dot]? PERSON", after="(?! noun? toward)", holder=1),
    Construction(
        LinkKind.POSSESSIVE, 0.9, "BODY ASIDE? of PERSON", after="(?! STYLE toward) (ASIDE? dot? <noun>)?", holder=1
    ),
    Construction(LinkKind.TITLE, 0.8, "BODY dot? PERSON", after="<noun> | honorific", holder=1),
    Construction(
        LinkKind.APPOSITION,
        0.8,
        "(PERSON STYLE of <noun> in | (PERSON STYLE | BODY) of <noun> [be dot of]?) PERSON",
        after="(?! STYLE toward)",
        holder=1,
    ),
    # 東京都の知事を務めた石原氏, ソニーを創業した井深氏, 島根県選出の議員、細田氏
    Construction(
        LinkKind.APPOSITION, 0.7, "BODY of? <noun> object noun finite PERSON", after="(?! STYLE toward)", holder=1
    ),
    Construction(LinkKind.APPOSITION, 0.6, "BODY object <noun finite> PERSON", after="(?! STYLE toward)", holder=1),
    Construction(
        LinkKind.APPOSITION, 0.7, "BODY noun? of <noun> comma PERSON", after="STYLE [of topic nominative]", holder=1
    ),
    # 麻生太郎自民党幹事長, シラク・フランス大統領, 森喜朗（自民党）
    Construction(LinkKind.TITLE, 0.9, "PERSON dot? noun? BODY", after="<noun>"),
    Construction(
        LinkKind.APPOSITION,
        0.8,
        "PERSON STYLE open (time comma)? BODY",
        after="((?<! place) <noun>)? [close comma dot]",
    ),
    Construction(LinkKind.ADDRESS, 0.8, "place place", after="HEAD", holder=1),
    Construction(LinkKind.ADDRESS, 0.7, "[organisation name] open PLACE", after="close | comma"),
    # 青森県にある弘前大学, フランスの首都パリ, 米国のボーイング社
    Construction(LinkKind.APPOSITION, 0.8, "BODY of <noun> ([be dot] BODY | PLACE)", after="HEAD", holder=1),
    Construction(
        LinkKind.POSSESSIVE,
        0.6,
        "PLACE of BODY",
        before="(?<! [NAME] [dot comma and with])",
        after="HEAD (?! of noun)",
        holder=1,
    ),
    Construction(LinkKind.APPOSITION, 0.8, "PLACE <located> noun? dot? BODY", after="HEAD", holder=1),
    # 佐藤氏は2001年にソニーに入社した
    Construction(
        LinkKind.PREDICATE,
        0.7,
        "([organisation person name subject] STYLE | place) [topic nominative] comma? WHEN* (BODY noun? of?)? [NAME]",
        after="VERBAL",
    ),
    Construction(
        LinkKind.PREDICATE,
        0.7,
        "PERSON STYLE [topic nominative] comma? WHEN* (BODY noun? of?)? [NAME]",
        after="CALLING | POST",
    ),
    # 父は作家の太宰治。
    Construction(LinkKind.PREDICATE, 0.7, "subject <noun> topic (noun of)? person", after="DEFINED | comma", holder=1),
    # What a page says of its subject may run on, until another topic or subject takes over.
    Construction(
        LinkKind.PREDICATE,
        0.65,
        "subject (STYLE topic)? ([^topic nominative clause quote say stop open] | ASIDE)* [NAME]",
        after="VERBAL | CALLING | POST | of <noun> [dot comma] | <noun> of (?= [NAME]? noun [be comma dot] | noun $)",
    ),
)

JAPANESE = Grammar(
    word=rf"(?<![ぁ-ゖ])(?:{'|'.join(_PARTICLES)})|[ぁ-ゖ]+|[\d.]+[年月日時分歳][間度末頃代]?|[^\Wぁ-ゖ]+|.",
    class_of=_class_of,
    shorthands=_SHORTHANDS,
    constructions=_CONSTRUCTIONS,
    marks=Marks(
        listing="[NAME] STYLE ([comma and with] [NAME] STYLE)+ | [NAME] (dot [NAME]){2,}",
        definition="<[NAME]> ASIDE? topic [^topic say]* [NAME noun] be? $",
        region="topic comma? <place> noun? [of located comma dot]",
        stand_in="""^(WHEN* <pronoun> topic
            | <> (?! (noun topic (?= (noun of)? person))?+ [^quote]* [topic nominative]))""",
        topic="[^topic quote]* <[NAME]> STYLE topic",
    ),
)

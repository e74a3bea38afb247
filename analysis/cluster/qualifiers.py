"""Whether a passage denies a relation, puts it in the past, or only says that it may come about.

A cue counts only within its scope. "Mayor Brandt of Ashford did not come" takes the office for granted, so a title is
qualified by its own noun phrase alone; "Brandt is the mayor of Ashford" is qualified by its whole clause.
"""

import re

from analysis.cluster.passages import Passage
from analysis.mentions.linking import Link, LinkKind
from analysis.mentions.meetings import CHARACTERS_A_WORD
from analysis.text.sentences import SENTENCE_END
from analysis.text.words import japanese_words

FORMER, DENIED, WOULD_BE = "former", "denied", "would-be"

_TAKEN_FOR_GRANTED = (LinkKind.TITLE, LinkKind.POSSESSIVE, LinkKind.APPOSITION, LinkKind.PREPOSITION, LinkKind.ADDRESS)
_MOST_WORDS = 12  # before the second name; a cue that is further off mostly belongs to another verb
_FEW_WORDS = 4  # "not the mayor of"
_NAME = "X"  # stands for a name, whose own letters are no cue
_YEAR = r"(?:\w+ ){0,2}\d{4}"


def _english(**cues: str) -> dict[str, re.Pattern[str]]:
    """Whole words. Case counts unless a pattern waives it, since May and Will are no cues."""
    return {kind: re.compile(rf"\b(?:{words})(?!\w)", re.VERBOSE) for kind, words in cues.items()}


# Of the qualifiers that fit, the first counts: "no longer" is no denial.
_MODIFIERS = _english(
    former=r"""(?i:former|ex|one-?time|erstwhile|then(?=-)|the\ (?:then|late)|previous|past|retired|ousted|deposed
        |sacked|departed|emerit(?:us|a)|(?:old|ancient|historical|original)(?=\ capital))""",
    would_be=r"""(?i:candida(?:te|cy)|nominee|hopeful|contender|would-be|aspiring|prospective|future|incoming|potential
        |possible|(?:proposed|planned)(?=\ \w+\ of)|presumptive|so-called|fake|(?<=-)elect|designate
        |(?<=-)to-be|alleged|supposed
        |self-styled|purported)|(?<=ral\ )race|(?<=ial\ )race""",
)
_IN_CLAUSE = _english(
    former=r"""formerly|previously|no\ longer|used\ to|once(?!\ (?:again|more))|had\ been
        |resign(?:s|ed|ing)?|retir(?:es|ing)|quits?|ceased|stopped|gave\ up
        |(?:step(?:s|ped|ping)?|stood)\ (?:down|aside)|until\ \d+|left\ office|voted\ out|lost\ (?:his|her)(?!\ bid)
        |(?:dismissed|fired|removed|replaced|succeeded|recalled|expelled)\ (?:as|from)""",
    denied=r"""not(?!\ only)|\w+n['’]t|cannot|never|no|nor|neither|den(?:y|ies|ied|ying)|refus(?:es|ed)|declin(?:es|ed)
        |(?:false|wrong|mistaken|incorrect|erroneous)ly|turned\ down
        |hardly|far\ from\ being|mistaken\ for|defeated\ for|abandon(?:s|ed)|(?:blocked|barred|prevented)\ from
        |fail(?:s|ed)|reject(?:s|ed)|call(?:s|ed)\ off|pos(?:es|ed)\ as""",
    would_be=r"""will|may|(?i:would|might|could|should)|(?:un)?likely
        |perhaps|possibly|probably|reportedly|allegedly|apparently|supposedly|(?:seem|appear|appl)\w+\ to|almost|nearly
        |rumou?red|tipped|nominated|next|(?:runs?|ran|running|stands?|stood|standing|vying)\ (?:\w+ly\ )?for
        |bids?|campaign(?:s|ed|ing)?\ (?:for|to)|(?:race|election)\ (?:for|to)|unsuccessful(?:ly)?|seek(?:s|ing)?|sought
        |(?:hop|want|plan+|intend|aim|expect|tri|try|agre|offer|propos|wish|aspir|claim|pretend)(?:e|e?s|e?d|ing)?\ to
        |(?:due|set|poised|about|slated|going|said|thought|believed|is|are)\ to|(?:dream|think)\w*\ of|if|whether
        |yet\ to|in\ talks|considering|considered\ \w+ing|challeng(?:es|ing)""",
)
_OVER_CLAUSE = _english(
    denied=r"(?i:den(?:y|ies|ied|ying|ial)|not|\w+n['’]t|never|neither|no|untrue|false(?:ly)?|wrongly|myth)",
    would_be=r"""(?i:if|whether|unless|suppos\w+|imagine|perhaps|maybe|rumou?r\w*|alleg\w+|claim\w*|speculat\w+
        |hop(?:e[sd]?|ing)|expect\w*|predict\w*|doubt\w*|wish\w*|wants?|reports?\ that
        |(?:jok\w+|dream\w*|pretend\w*|assum\w+|believ\w+|thinks?|(?:some|people|others|sources|is)\ (?:say|said))
        (?=(?:\ that)?\ $))""",
)
_ENDED = re.compile(
    rf",? ?(?:[a-z]+ ){{0,2}}(?:until|till|from {_YEAR} (?:to|until|through)|between {_YEAR} and|\(?\d{{4}} ?[-–] ?\d)"
    r"|,? (?:any ?more|no longer)| (?:\w+ ){1,3}ago| (?:ended|expired)| before retiring"
    r"| in the \d{4}s|, (?:an?|the|its) former"
)
# The past tense ends an office, but not a kinship or a deed: "was the founder of".
_WAS_IN_OFFICE = re.compile(
    r"(?:,? ?who )?was (?:the |an? )?(?:[\w-]+ ){0,2}(?<!named )(?<!elected )(?<!appointed )(?<!made )(?<!as )"
    r"(?:mayor|governor|president|chair\w*|minister|secretary|executive|ceo|head|manager|coach|capital) of(?: the)?",
    re.IGNORECASE,
)
_HELD_OFFICE = re.compile(
    r"の?[^\Wぁ-ゖ]+(?<![父母子娘妻夫男女兄弟姉妹孫者身家])(?:だった|であった|でした|を[務勤]めた)$"
)
_OPENS_IN_THE_PAST = re.compile(
    rf"(?:Formerly|Previously|Once|Until {_YEAR}|(?:From|Between) {_YEAR} (?:to|until|and) {_YEAR}),? $"
)
_UNSURE_AFTER = re.compile(
    r"\W* (?:(?:only )?if|unless|(?:(?:from|starting) )?next (?:year|month|week)|tomorrow|(?:some|sources) say"
    r"|(?:[\w']+ ){0,5}(?:rumou?rs?|hoax|dreams?|gossip|unconfirmed)|(?:allegedly|reportedly|perhaps)$)\b"
)
_CALLED_FALSE = re.compile(r"(?: (?:is|are|was|were|proved)|, \w+) (?:false|untrue|wrong|not true|unfounded|denied)")
_INVERTED = re.compile(r"\W*(?:Is|Was|Are|Were|Will|Would|Did|Does|Has|Had|Could|Can|Should)(?:n['’]t)? (?:the )?$")
_NEW_CLAUSE = re.compile(r".*(?:[;:]|\bbut\b|\b(?:now|current(?:ly)?)\b)")
_REMARK = re.compile(r"^ ?,[^,]+,(?= *\w)|\([^()]*\)|（[^（）]*）")
_NOUN_PHRASE = re.compile(r"(?:[ -](?!(?:and|or|of|in|to|for|with|who|the|an?|is|was|has|had|said)\b)[\w']+){0,3}")

_JAPANESE_TITLE = {
    "former": re.compile("先代|元子会社|旧(?=[首州県])|前任|当時|[元前]職|[（(][元前][）)]|OB|ＯＢ"),
    "would_be": re.compile("候補|次期|内定|予定|志望|自称|(?<![当入])選(?![手出任定抜]|挙区|挙管|ば)"),
}
_JAPANESE_CLAUSE = {
    "former": re.compile(
        "かつて|以前|昔|(?:[務勤]め|所属し|在籍し|勤務し)ていた|たことが|(?:だった|であった|務めた)X"
        "|[辞退解]任|[辞退失]職|退[社団いく陣]|引退|罷免|更迭|離党|脱退|除名|辞め|辞し|でな?は?なくな|[年月日]まで"
    ),
    "denied": re.compile(
        "(?<![少危行])(?<!もしれ)な(?:い|かっ)|(?<!だけで)(?<!だけでは)(?<!間も)(?<!まも)なく(?!な)|ません|(?<=[らわかせれえ])(?<!のみなら)ず"
        "|否定|否認|辞退|固辞|拒[否んみ]|断[っりる念]|誤[りっ報]|デマ|嘘|事実無根|見送|失敗|撤回|中止"
    ),
    "would_be": re.compile(
        "予定|内定|候補|見通し|見込|目指|めざ|狙|出馬|立候補|擁立|推[すし薦]|挑[むん戦]|方針|検討|意[向欲]"
        "|有力|可能性|噂|うわさ|らしい|かもしれ|方向で|見方|と[み見]られ|[だる]そう|と[言い]われ|とされ[るて]|[だる]という$|希望|提案|来[年月春週]|すると発表"
        "|だろう|でしょう|かどうか|もし|仮に|なら(?![びなず])|[っしい]たら|(?<!によ)[れけ]ば|(?:り|し|き)たい|はず|つもり|ようと|ろうと"
        "|(?:就任する|就く|になる)$|(?:の|です|ます|た|る)か$"
    ),
}
_ELECTED = re.compile(
    r"(?:[^、]{0,12}選挙?[でに][^、]{0,3}|氏?(?:\(\d+歳?\))?が?初?)[当再\d]選(?:した(?![らい])|され|』|$)"
)
# What stands before it belongs to the subject, unless the second name follows at once, as in Yの前の知事はX.
_JAPANESE_SUBJECT = re.compile("(?=の.*[はが]、?$)|.*?(?<![ぁ-ゖ])(?:さん)?[はがも]")
_JAPANESE_NOUNS = r"[・（(]?[^\Wぁ-ゖ]*(?:の?候補|[（(]当時)?"
_JAPANESE_CLAUSE_END = re.compile("(?<![はにを])[、，]|として(?!は?立|出馬)")


def qualifier_of(passage: Passage, link: Link, dictionary: str | None) -> str:
    """`FORMER`, `DENIED` or `WOULD_BE`; or nothing where the passage puts the relation plainly."""
    text, (start, end), (second_start, second_end) = passage.text, passage.first, passage.second
    *earlier, between = SENTENCE_END.split(text[end:second_start])
    # "Former judge Brandt is the mayor": what stands before the holder of a title is another title.
    has_own_words = link.holder == 0 and any(word[0] >= end for word in link.words)
    lead, after = "" if earlier else text[:start], text[second_end:]
    modifiers = "" if has_own_words else lead
    if not link.strength and (earlier or len(between) > _MOST_WORDS * CHARACTERS_A_WORD[passage.language]):
        # Far apart, and with nothing known to link them: only the words right before the second name can be its own.
        lead, modifiers, between = "", "", between[-round(_FEW_WORDS * CHARACTERS_A_WORD[passage.language]) :]
        between = between.partition(" ")[2] or between
    asks = passage.asks or text.endswith("?")
    if passage.language == "ja":
        found = _in_japanese(lead, modifiers, between, after, asks, dictionary)
    else:
        found = _in_english(lead, modifiers, between, after, asks, link.form in _TAKEN_FOR_GRANTED)
    return found.replace("_", "-")


def _first(cues: dict[str, re.Pattern[str]], text: str) -> str:
    return next((kind for kind, pattern in cues.items() if pattern.search(text)), "")


def _in_english(lead: str, modifiers: str, between: str, after: str, asks: bool, is_granted: bool) -> str:
    between = " ".join(_NEW_CLAUSE.sub("", _REMARK.sub("", between)).split()[-_MOST_WORDS:])
    before = " ".join(re.split(r"[,;]|\b(?:and|with|by|to|that|said|told|met)\b", modifiers)[-1].split()[-4:])
    if between == "and" and not is_granted:
        between += " " + " ".join(after.split()[:_FEW_WORDS])  # "Ito and Lee are not married"
    following = found[0] if (found := _NOUN_PHRASE.match(after)) else ""
    if own := _first(_IN_CLAUSE, between) or _first(_MODIFIERS, f"{before} {_NAME} {between} {_NAME}{following}"):
        return own
    if _CALLED_FALSE.match(after) and not is_granted:
        return DENIED
    if (
        _ENDED.match(after)
        or _WAS_IN_OFFICE.fullmatch(between)
        or (_OPENS_IN_THE_PAST.fullmatch(lead) and not is_granted)
    ):
        return FORMER
    if _INVERTED.match(lead) or ((asks or _UNSURE_AFTER.match(after)) and not is_granted):
        return WOULD_BE
    return "" if is_granted else _first(_OVER_CLAUSE, re.split("[,;]", lead)[-1])


def _in_japanese(lead: str, modifiers: str, between: str, after: str, asks: bool, dictionary: str | None) -> str:
    subject = _JAPANESE_SUBJECT.match(between)
    between = between[subject.end() :] if subject else between
    between = "、".join(between.split("、")[-2:])[-2 * _MOST_WORDS :]
    before = "" if subject else re.split("[ぁ-ねは-ゖ、]", modifiers)[-1][-4:]
    # In XはYの元知事だ the title follows a particle.
    following = found[0] if (found := re.match(("の?" if subject else "") + _JAPANESE_NOUNS, after)) else ""
    if _ELECTED.match(after):
        return ""
    phrase = f"{before}{_NAME}{between}{_NAME}{following}"
    if _has_former_prefix(phrase, dictionary):
        return FORMER
    clause, *rest = _JAPANESE_CLAUSE_END.split(after, maxsplit=1)
    scope = f"{lead.rpartition('、')[2][-4:]}{_NAME}{between}{_NAME}{clause}" if subject else f"{between}{_NAME}"
    found_in = _first(_JAPANESE_TITLE, phrase) or _first(_JAPANESE_CLAUSE, scope)
    if not found_in and subject and _HELD_OFFICE.match(after):
        return FORMER
    return found_in or (WOULD_BE if asks and subject and not rest else "")


def _has_former_prefix(phrase: str, dictionary: str | None) -> bool:
    """元 or 前 as a word of its own before a noun or a name, and not as in 地元, 前橋 or 3年前."""
    if "元" not in phrase and "前" not in phrase:
        return False
    words = japanese_words(phrase.replace("・", "").replace("前の", "前"), dictionary)
    return any(
        word.text in ("元", "前") and "数詞" not in last.tag and following.tag.startswith(("名詞", "接頭辞", "記号"))
        for last, word, following in zip([words[-1], *words], words, words[1:], strict=False)
    )

"""How English relates two names. Words are classed by short lists and by their endings, with no tagger."""

from analysis.mentions.constructions.grammar import Construction, Grammar, LinkKind, Marks

_WORDS = {
    "article": "a an the this these those another one",
    "his": "his her its their our my your",
    "pronoun": "he she it they",
    "of": "of",
    "in": "in at near within inside outside",
    "to": "to",
    "preposition": "for from by with on as into under against across along around through throughout over alongside",
    "and": "and or & / nor",
    "comma": ",",
    "possessive": "'s ’s",
    "open": "( [",
    "close": ") ]",
    "be": "is are was were be been being became become becomes remains remained",
    "auxiliary": "has have had will would shall should can could may might must do does did",
    "who": "who which",
    "clause": """that but while when where whereas whether because although though if unless since until after before
        during than about between among including like unlike despite without except whose whom what why how so such
        i we you him them us there toward towards versus vs""",
    "say": """say says said saying tell tells told telling ask asked add adds added announce announced report reports
        reported note noted quote quoted quoting according warn warned believe believes believed think thinks thought
        claim claimed stated explained commented replied suggested predicted denied declined speaking spoke hoped""",
    "time": """today yesterday tomorrow tonight last next week weeks weekend month months year years day days ago
        monday tuesday wednesday thursday friday saturday sunday january february march april june july august
        september october november december""",
    "verb": """born led met won ran held left made took taken gave given built bought sold wrote written grew went came
        began begun known taught fought shot sent lost beat spent sang sung drew got paid rose fell saw seen found
        lies serves owns lives flows borders includes operates joins leads runs meets visits represents belongs
        contains consists connects teaches resides competes""",
    "noun": "family assembly ally supply rally monopoly king wing building recording spring thing hundred",
    "": """also then now later earlier once again still already just first not never both best well often soon here ever
        " “ ” ' ‘ ’ .""",
}
_CLASS_OF_WORD = {word: name for name, words in _WORDS.items() for word in words.split()}


def _class_of(word: str) -> str:
    if (listed := _CLASS_OF_WORD.get(word.lower())) is not None:
        return "time" if word == "May" else listed
    if word.endswith(" of"):
        return "clause"  # what lies north of a place is only near it
    if word[0].isdigit():
        return "number"
    if not word.strip("-")[:1].isalpha():
        return "stop"
    if word.istitle() and word.endswith("ed") and len(word) > 6:
        return "verb"
    if word.islower() and len(word) > 3:
        for ending, name in (("ed", "verb"), ("ing", "gerund"), ("ly", "")):
            if word.endswith(ending):
                return name
        if word.endswith("s") and not word.endswith(("ss", "us", "is")):
            return "plural"  # or a verb in the present
    return "noun"


_SHORTHANDS = {
    "PREPOSITION": "of in to preposition",
    "MODIFIER": "NAME noun plural number possessive",
    "ITEM": "article? [NAME]",
    "OPENING": "[article his]? [MODIFIER]*",  # of a noun phrase, up to its last word
    "DESCRIPTION": "[article his]? [noun plural number verb gerund place]* (and noun+)? [noun plural]",
    # The steps from a place to those that hold it: "in the Lazio region of central Italy".
    "WITHIN": """(comma? in article? noun{0,2} | comma (?= place))
        ((place noun? | noun) (comma? [in of] | comma) article? noun{0,2})*""",
    "WHEN": "([in preposition]? [time number]+ (comma number)? ([to stop] number)?)",
    "VERB": "(auxiliary* be* verb | auxiliary+ noun | plural (?= [NAME article his])) (to noun)?",
    # Around a name that is its clause's subject.
    "START": "(^ | [comma stop clause say]) WHEN? ([MODIFIER]+ and)? OPENING",
    "REMARK": "(ASIDE | comma [^comma say]+ comma)?",
    # After a name that is not a mere modifier, as Japan is in "Japan's exports".
    "HEAD": "(?! [NAME noun plural gerund possessive])",
    "OBJECT": "(?! [NAME noun plural gerund possessive auxiliary be])",  # not "agreed Peru must pay"
    "CLOSED": "(?= [comma close stop and PREPOSITION] | $)",
    "UNFRONTED": "(?<! ^[in preposition]) (?<! ^[in preposition] article)",  # not "In Tokyo, ..."
}
_CONSTRUCTIONS = (
    Construction(LinkKind.SPEECH, 0, "[NAME subject] REMARK auxiliary* say .*", holder=None),
    Construction(LinkKind.SPEECH, 0, "[NAME] in? [NAME]", before="say article?", after="[verb auxiliary be say]"),
    # Treasury Secretary Baker; U.S. Treasury Secretary Baker; the U.S. Treasury
    Construction(LinkKind.TITLE, 0.9, "[NAME] possessive? <[noun plural]{0,4} noun> PERSON", holder=1),
    Construction(LinkKind.TITLE, 0.8, "PLACE possessive? noun* organisation <noun{1,3}> PERSON", holder=1),
    Construction(LinkKind.TITLE, 0.7, "BODY <noun* plural> person", after="[and comma]", holder=1),
    Construction(LinkKind.TITLE, 0.7, "person article? <noun{1,2}> of article? noun? BODY", after="HEAD"),
    Construction(LinkKind.TITLE, 0.7, "PLACE <noun{0,2}> organisation", before="UNFRONTED", holder=1),
    # Peru's Garcia; Peru's capital, Lima; the Acme chairman, Alma Brandt,
    Construction(LinkKind.POSSESSIVE, 0.8, "[NAME] possessive <[noun verb]*> [NAME]", after="HEAD", holder=1),
    Construction(
        LinkKind.POSSESSIVE, 0.8, "PERSON ASIDE? comma? and? his <noun+> comma? PERSON", after="HEAD", holder=1
    ),
    Construction(
        LinkKind.POSSESSIVE, 0.8, "[NAME] possessive <noun+> comma article? [NAME]", after="(?= comma | $)", holder=1
    ),
    Construction(
        LinkKind.APPOSITION,
        0.8,
        "BODY <noun+> comma PERSON",
        before="article [NAME noun]*",
        after="(?= comma | $)",
        holder=1,
    ),
    # the mayor of Ashford, Alma Brandt,
    Construction(
        LinkKind.APPOSITION,
        0.8,
        "BODY comma person",
        before="<noun+> [of preposition] article?",
        after="(?= comma | $)",
        holder=1,
    ),
    Construction(
        LinkKind.ADDRESS,
        0.8,
        "PLACE (comma place)? (comma in? | open in | open (?= name)) PLACE",
        before="UNFRONTED",
        after="HEAD",
    ),
    Construction(LinkKind.ADDRESS, 0.6, "organisation [comma open] place", before="UNFRONTED", after="CLOSED"),
    Construction(LinkKind.APPOSITION, 0.7, "person open of? [place organisation]", after="close"),
    # Brandt, 40, the mayor of Ashford; Acme, based in Ohio; Brandt, the Acme chairman,
    Construction(
        LinkKind.APPOSITION,
        0.8,
        """([NAME] (comma number)? comma | [person organisation name] open) (who be)?
        <DESCRIPTION verb? | verb> WHEN? [PREPOSITION] OPENING [NAME]""",
        before="UNFRONTED (?<! place comma)",
        after="CLOSED",
    ),
    Construction(
        LinkKind.APPOSITION,
        0.7,
        "[NAME] comma article? noun* [NAME]",
        before="UNFRONTED",
        after="possessive? <noun+> (?= comma | $)",
    ),
    # Brandt, head of research at Acme
    Construction(
        LinkKind.APPOSITION,
        0.7,
        "PERSON comma <DESCRIPTION> [of preposition] DESCRIPTION [of in preposition] article? BODY",
        after="CLOSED",
    ),
    Construction(
        LinkKind.PREPOSITION, 0.8, "[NAME] (comma number)? comma? of article? (place? noun{1,2})? BODY", after="HEAD"
    ),
    # "Met Brandt in Ashford" says nothing of Brandt and Ashford, but a body or a place stays where it is.
    Construction(
        LinkKind.PREPOSITION,
        0.7,
        "BODY noun? WITHIN PLACE",
        after="(?! noun? [NAME possessive plural gerund] | noun{2})",
    ),
    Construction(
        LinkKind.APPOSITION,
        0.7,
        "PLACE <[noun plural]> of noun? PLACE",
        before="[in of and] article?",
        after="HEAD",
        holder=1,
    ),
    # Brandt is the mayor of Ashford; Brandt was born in Ashford; Acme bought Bolt; Brandt, who joined Acme
    Construction(
        LinkKind.PREDICATE,
        0.8,
        """[NAME subject] REMARK auxiliary* (be <DESCRIPTION> [of in] | verb preposition? <DESCRIPTION> of
        | (be | verb preposition) <DESCRIPTION> [preposition to])
        OPENING (place comma)? [NAME]""",
        before="START",
        after="HEAD",
    ),
    # The capital of Peru is Lima.
    Construction(
        LinkKind.PREDICATE, 0.8, "BODY be [NAME]", before="^ article <noun+> of article?", after="HEAD", holder=1
    ),
    Construction(LinkKind.PREDICATE, 0.8, "[NAME] REMARK <VERB> article? [NAME]", before="START", after="OBJECT"),
    Construction(
        LinkKind.PREDICATE,
        0.7,
        "[NAME subject] REMARK (<VERB> | auxiliary* be <verb> WHEN) ([PREPOSITION] (place comma)?)? OPENING [NAME]",
        before="START",
        after="OBJECT",
    ),
    Construction(
        LinkKind.PREDICATE,
        0.7,
        "[NAME] comma? who <VERB | be DESCRIPTION> WHEN? [PREPOSITION]? OPENING [NAME]",
        after="HEAD",
    ),
    Construction(
        LinkKind.PREDICATE,
        0.4,
        "[NAME] REMARK <(VERB | be) DESCRIPTION verb?> [PREPOSITION] OPENING [NAME]",
        before="START",
        after="HEAD",
    ),
    Construction(LinkKind.APPOSITION, 0.8, "PERSON open <verb> WHEN? [in comma] (place comma)* PLACE"),
    # What a page says of its subject may run on: "It is a village in the district of A, within B, in C". A name right
    # beside the subject is mostly another of its own.
    Construction(
        LinkKind.PREDICATE,
        0.65,
        """subject (?! [comma and open] [^be in]* $) ASIDE? [^say clause pronoun]*?
        <[noun plural verb gerund]*> [PREPOSITION comma]? article? ([NAME] [comma and]+)* [NAME]""",
        after="(?! noun? [NAME possessive])",
    ),
)

ENGLISH = Grammar(
    word=r"(?:(?<!the )|(?<=to the ))(?:north|south|east|west)[-a-z]* of\b"
    r"|['’]s\b|(?<=s)['’](?= )|-?\w+(?:(?:['’](?!s\b)|[&.-])\w+)*|\S",
    class_of=_class_of,
    shorthands=_SHORTHANDS,
    constructions=_CONSTRUCTIONS,
    marks=Marks(
        listing="[NAME] ((comma ITEM){0,9} comma? and (ITEM | noun? plural) | (comma ITEM){4,})",
        definition="""article? noun{0,2} <[NAME]>
            (ASIDE be verb | (?<= place) be verb | noun? ASIDE* ([comma and] [^be say]*)? be (article | noun+ of))""",
        region="""(be article (?= place noun) (?= .* in) | [in of] article? noun{0,2})
            (place noun? (comma | comma? [in of]) article? (noun? noun of?)?)* <place> (?! comma? and [NAME])""",
        stand_in="""^<> (?= verb [PREPOSITION])
            | (^ [^NAME]*? | comma) <[pronoun his]> | (^ | comma) <article noun{1,2}> (?= [be verb auxiliary])""",
        topic="([in preposition clause] [^comma]* comma)? OPENING <[NAME]> [be verb auxiliary say]",
    ),
)

import random
import re

import pytest

from analysis.mentions.entities.records import TYPES
from analysis.mentions.linking import LinkKind, link_between, links_in

KINDS = {"@": "person", "#": "place", "$": "organisation"}


def marked(text):
    """Plain text and its names, from text in which [@Ann] is a person, [#Lima] a place and [$Acme] an organisation."""
    plain, names = "", []
    for before, kind, name in re.findall(r"(.*?)(?:\[([@#$])(.*?)\]|\Z)", text, re.DOTALL):
        plain += before
        names += [(len(plain), len(plain + name), KINDS[kind])] if name else []
        plain += name
    return plain, names


def linked(text):
    plain, names = marked(text)
    spelled = [plain[start:end] for start, end, _ in names]
    links = links_in(plain, names, list(map(spelled.index, spelled)))
    return {f"{spelled[first]}-{spelled[second]}" for first, second, link, _ in links if link.strength >= 0.5}


@pytest.mark.parametrize(
    "text, pairs",
    [
        ("[#Peru] [$Treasury] Secretary [@Ann] resigned.", "Peru-Treasury Treasury-Ann Peru-Ann"),
        ("[#Peru]'s capital, [#Lima], is dry.", "Peru-Lima"),
        ("[@Ann], 40, the chairman of [$Acme], said [#Peru] would pay.", "Ann-Acme"),
        ("[@Ann], head of research at [$Acme], has left.", "Ann-Acme"),
        ("The mayor of [#Lima], [@Ann], has left.", "Lima-Ann"),
        ("[@Ann] was born on 3 May 1970 in [#Lima], [#Peru].", "Ann-Lima Ann-Peru Lima-Peru"),
        ("[$Acme] chief [@Ann] met [#Peru]'s president [@Bob] in [#Quito].", "Acme-Ann Ann-Bob Peru-Bob"),
        ("[$Acme] buys [$Bolt].", "Acme-Bolt"),
        ("Envoys of [#Peru], [#Chile], [#Cuba] and [#Fiji] came.", ""),
        ("[#Peru], [#Chile], [#Cuba] and other countries came.", ""),
        ("[@Ann] agreed [#Peru] must pay.", ""),
        ("[$あおば党]は[$臨時党]大会を開いた。", ""),
        ("[@Ann] told [$Reuters] [#Peru] was calm.", ""),
        ("[#LIMA] ([$AP]) - [@Ann] has left.", ""),
        ("In [#Lima], a spokesman for [$Acme] was silent.", ""),
        ("[$Acme] grew, while [$Bolt] shrank. [#Peru] did neither.", ""),
        ("[#PERU] SEES [@ANN] WINNING", ""),
        ("[@Ann]\n[@Ann]\n[@Ann] is a painter.\nShe joined [$Acme]. [@Bob] left. He joined [$Bolt].", "Ann-Acme"),
        ("[$Acme] is a bank. She joined [$Bolt].", ""),
        ("[#Ica] is a town in [#Peru]. Buses leave for [#Nazca].\nFew know of [#Oslo].", "Ica-Peru Peru-Nazca"),
        ("The capital of [#Peru] is [#Lima].", "Peru-Lima"),
        ("Bonds fell in [#France], [#Austria] (badly) and beyond.", ""),
        ("Mail came from [#Ica] ([#Ika]), north of [#Nazca].", ""),
        ("[$Acme] was renamed [$Bolt].", ""),
        (
            "[@Ann] is a poet. After much travel she married [@Bob], a friend of the painter [@Cy].",
            "Ann-Bob Bob-Cy",
        ),
        ("[@Ann] is a poet. After playing football for [$A], [$B] and [$C], she retired.", "Ann-A Ann-B Ann-C"),
        ("[@Ann] is a poet. She interviewed the chairman [@Bob] and [$Acme].", "Ann-Bob"),
        ("[@Ann] is a poet. Her father studied law at [$Yale].", ""),
        ("[@Ann] is a poet. She wrote long odes in praise of the kings of old and of [@Bob].", ""),
        ("[$Acme] is a band, formed in 1976 by guitarist [@Ann] and bassist [@Bob].", "Acme-Ann Acme-Bob"),
        (
            "[$Acme] is a school in [#Troy], [#Ohio], [#USA]. Pupils come from [#Piqua].",
            "Acme-Troy Acme-Ohio Acme-USA Troy-Ohio Troy-USA Ohio-USA USA-Piqua Ohio-Piqua",
        ),
        ("[#Ica] is a town in [#Peru]. Ships from [#Chile] and [#Arica] call. Some cross the [#Pacific].", "Ica-Peru"),
        ("[$Acme] is a firm on the border of [#Peru]. Buses leave for [#Nazca].", "Acme-Peru"),
        ("○[@庄子]委員 [$公明党]の[@庄子]です。[#中国]について伺います。", "公明党-庄子"),
        ("[@麻生][$自民党]幹事長は「[#中国]に行く」と述べた。", "麻生-自民党"),
        ("[@太宰]の娘である[@津島]が来た。", "太宰-津島"),
        ("[@津島]は、[#日本]の作家・詩人。父は作家の[@太宰]。", "津島-日本 津島-太宰"),
        ("[#青森県]にある[$弘前大学]は古い。", "青森県-弘前大学"),
        ("[$東芝]が2006年に[$あおば]を買収した。", "東芝-あおば"),
        ("[@森]（[#日本]）、[@ブッシュ]（[#米国]）、[@ブレア]らが出席。", "森-日本 ブッシュ-米国"),
        ("[#中国]の[#台湾]への圧力と、[#ロシア]の[#ウクライナ]侵略。", ""),
        ("[$読売新聞]によると、[@小沢]氏が勝った。", ""),
        ("[@佐藤]は、画家である。1990年に[$ソニー]に入社した。[@鈴木]は去った。[#パリ]に住んだ。", "佐藤-ソニー"),
    ],
)
def test_which_names_a_text_links(text, pairs):
    assert linked(text) == set(pairs.split())


@pytest.mark.parametrize(
    "text, form, words, holder",
    [
        ("[$Acme] chief executive [@Ann] spoke.", LinkKind.TITLE, "chief executive", 1),
        ("[@Ann], the mayor of [#Lima], spoke.", LinkKind.APPOSITION, "mayor", 0),
        ("[@Ann] is a painter. […] She joined [$Acme].", LinkKind.SUBJECT, "joined", 0),
        ("[$公明党]の[@神崎]代表が来た。", LinkKind.POSSESSIVE, "代表", 1),
        ("[@Ann] said that [#Peru] was calm.", LinkKind.SPEECH, "", None),
        ("[#Peru] and [#Chile] came.", LinkKind.LIST, "", None),
        ("[@Ann] left. [#Peru] was calm.", LinkKind.APART, "", None),
    ],
)
def test_the_words_of_a_link(text, form, words, holder):
    plain, (first, second) = marked(text)
    link = link_between(plain, first[:2], second[:2])
    assert (link.form, " ".join(plain[start:end] for start, end in link.words), link.holder) == (form, words, holder)


def test_any_text_gives_links_in_text_order_with_words_outside_the_names():
    chance = random.Random(1)
    pieces = "the|of|in|,|,|'s|is a|met|chief|(|)|. |\n|He|and|の|は|に|社長|した|、|。|「|@|@|@|@".split("|")
    found = 0
    for _ in range(1_500):
        space = chance.choice(["", " "])
        words = chance.choices(pieces[:15] + pieces[-4:] if space else pieces[15:], k=chance.randrange(40))
        plain, names = marked(space.join(f"[{chance.choice('@#$')}U.S. X]" if w == "@" else w for w in words))
        for first, second, link, _ in links_in(plain, names, range(len(names))):
            found += 1
            assert first < second and 0 < link.strength < 1 and names[first][2] in TYPES
            assert not any(a < end and start < b for start, end in link.words for a, b, _ in names)
    assert found > 300


@pytest.mark.parametrize(
    "piece",
    [
        "[#A], ",
        "[#A] in the b of ",
        "(",
        "1年",
        "[@ア]は" + "1年、" * 18 + "が",
        "[@A] is a " + "() " * 17 + "he ",
        "[@ア]氏（",
        "[#ア]の県",
        "[@A] is a b, ",
    ],
)
def test_an_endless_sentence_is_read_to_its_end(piece):
    assert "Ann-Acme" in linked("[@Zed] is a " + piece * 1_000 + "\n[@Ann] joined [$Acme].")

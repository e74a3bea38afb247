"""A mention is that name, and not a common word, a month or a part of a longer name."""

import pytest

from analysis.cluster.pipeline import cluster
from analysis.mentions.short_forms import SurnameFinder
from analysis.pairs.options import PairsOptions
from analysis.pairs.pipeline import pairs_between
from analysis.records.given import Name, PairRow
from analysis.text.fold import fold_text

PEOPLE = ["Alma Brandt", "Boris Keel", "Cora Whitlow"]


def mentioned(text, *names):
    return [text[start:end] for _, start, end in SurnameFinder(names).mentions(text, fold_text(text))]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("she told us so", "US"),
        ("Who knows? The man who came.", "WHO"),
        ("Alma said that the turkey was dry.", "Turkey"),
        ("Alma went to the office.", "The Office"),
        ("It may rain. May I come?", "May"),
        ("She came in May, on 3 May and on May 4.", "May"),
        ("It is open April to June.", "April"),
        ("New Mexico is dry.", "Mexico"),
        ("Envoy to Papua New Guinea, Equatorial Guinea and Guinea-Bissau", "Guinea"),
        ("She lives in Schleswig-Holstein.", "Holstein"),
        ("She lives in New South Wales.", "South Wales"),
        ("She lives in St. Louis.", "Louis"),
        ("She lives in Mexico City.", "Mexico"),
        ("She plays with Michael Jordan.", "Jordan"),
        ("南スーダンの大使", "スーダン"),
        ("赤道ギニアとギニア・ビサウとパプア・ニューギニア", "ギニア"),
        ("ニュー・メキシコとメキシコ湾", "メキシコ"),
    ],
)
def test_what_is_not_the_name(text, name):
    assert mentioned(text, name) == []


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("The US Army left.", "US"),
        ("She joined Nato later.", "NATO"),
        ("we flew to turkey today", "Turkey"),
        ("STORM HITS TURKEY", "Turkey"),
        ("Alma writes javascript.", "JavaScript"),
        ("Alma went to Turkey.", "turkey"),
        ("Almaはpythonを使う。", "Python"),
        ("May said that she would stay.", "May"),
        ("They spoke with Prime Minister May.", "May"),
        ("In Mexico they have rain.", "Mexico"),
        ("It is all New. Mexico says so.", "Mexico"),
        ("Brandt Visits Mexico Again", "Mexico"),
        ("They spoke with Mexico Finance Minister Keel.", "Mexico"),
        ("They landed in Mexico Monday.", "Mexico"),
        ("They spoke with Ohio Gov. Keel.", "Ohio"),
        ("They work for a Paris-based firm.", "Paris"),
        ("They work for Apple Inc today.", "Apple"),
        ("They spoke with Secretary James Baker.", "Baker"),
        ("フランス・パリで", "パリ"),
        ("中東イランの", "イラン"),
        ("米国海軍の", "米国"),
    ],
)
def test_what_is_the_name(text, name):
    assert len(mentioned(text, name)) == 1


def test_two_listed_names_are_not_one_longer_name():
    assert mentioned("They held Mexico-Peru talks.", "Mexico", "Peru") == ["Mexico", "Peru"]


def test_a_surname_is_not_a_month():
    assert mentioned("Theresa May came in May. May said so.", "Theresa May") == ["Theresa May", "May"]


def paired(corpus, right):
    found = pairs_between(corpus, list(map(Name, PEOPLE)), list(map(Name, right)), PairsOptions(top=9))
    return sorted(pair.e2 for pair in found.pairs)


@pytest.mark.parametrize(
    ("written", "listed", "found"),
    [
        (["aspirin", "insulin", "Tylenol"], ["Aspirin", "Insulin", "Tylenol"], ["Aspirin", "Insulin", "Tylenol"]),
        (["turkey", "Peru", "Chile"], ["Turkey", "Peru", "Chile"], ["Chile", "Peru"]),
        (["Ann Jordan", "Bob Smith", "Lee"], ["Jordan", "Smith", "Lee"], ["Jordan", "Lee", "Smith"]),
        (["it in May", "it in June", "it in July"], ["May", "June", "July"], ["July", "June", "May"]),
        (["it in May", "Peru", "Chile"], ["May", "Peru", "Chile"], ["Chile", "Peru"]),
        (["Ann Jordan", "Peru", "Chile"], ["Jordan", "Peru", "Chile"], ["Chile", "Peru"]),
    ],
)
def test_a_doubt_counts_unless_it_is_the_habit_of_the_list(written, listed, found, corpus_of):
    corpus = corpus_of([f"<p>{who} wrote about {what} twice.</p>" for who, what in zip(PEOPLE, written, strict=True)])
    assert paired(corpus, listed) == found


def test_names_that_a_page_also_writes_with_a_capital_make_no_habit_of_lower_case(corpus_of):
    text = f"<p>{PEOPLE[0]} ate an apple and hit a target.<p>One.<p>Two.<p>Three.<p>Shares of Apple and Target fell."
    assert paired(corpus_of([text]), ["Apple", "Target"]) == []


def test_cluster_reads_no_other_sense_but_trusts_a_given_pair_in_a_longer_name(corpus_of):
    written, listed = ["turkey", "New Mexico", "the Oder River"], ["Turkey", "Mexico", "Oder"]
    corpus = corpus_of([f"<p>{who} wrote about {what} twice.</p>" for who, what in zip(PEOPLE, written, strict=True)])
    result = cluster(corpus, [PairRow(*pair) for pair in zip(PEOPLE, listed, strict=True)])
    assert [pair.e2 for pair in result.skipped] == ["Turkey", "Mexico"]

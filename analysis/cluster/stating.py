"""Groups to statements: each cluster's labels, and the pairs whose own passages support the first."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from analysis.cluster.by_phrase import relations_of
from analysis.cluster.grouping import Grouping
from analysis.cluster.membership import probabilities, signals
from analysis.cluster.naming import holds, names_of, near_names, searchable
from analysis.cluster.study import Study
from analysis.corpus.reader import Corpus
from analysis.encoder.models import Model
from analysis.page.snippets import is_one_sentence
from analysis.records.evidence import Snippet
from analysis.records.given import PairRow

STATED = 0.72  # the least confidence of a member: about nine in ten of those above it are right
_SLACK = 0.15  # other pairs come and go from week to week, which should not turn one that has not changed
SNIPPETS = 3  # enough for a reader to check a row by
_UNSAID = 0.5  # of its confidence is left to a pair unless a written label stands in a sentence with both names


@dataclass(frozen=True, slots=True)
class Stated:
    labels: list[tuple[str, ...]]  # each group's; the rest have an item for each pair
    confidence: np.ndarray
    evidence: list[tuple[Snippet, ...]]
    directed: np.ndarray  # whether the direction of its own phrase is that of the label


def stated_by_likeness(
    corpus: Corpus, model: Model | None, study: Study, rows: Sequence[PairRow], grouping: Grouping
) -> Stated:
    """A pair states its cluster's relation if it is clearly like the others, and holds the label where they do."""
    groups = grouping.groups
    texts = [list(map(near_names, snippets)) for snippets in study.evidence]
    named = names_of(corpus, model, study, rows, texts, groups, grouping.phrases)
    wordings = [_wordings(found.labels, grouping.names.get(n, ()), study.translations) for n, found in enumerate(named)]
    says, directed, evidence = np.zeros(len(rows), bool), np.zeros(len(rows), bool), []
    for pair, (group, statement) in enumerate(zip(groups.tolist(), study.statements, strict=True)):
        accepted = wordings[group]
        showing = [any(holds([text], label) for label in accepted) for text in texts[pair]]
        says[pair] = any(showing)
        # A qualified pair is quoted for its qualifier.
        order = sorted(range(len(showing)), key=lambda n: not (showing[n] or statement.qualifier))
        evidence.append(tuple(study.evidence[pair][n] for n in order[:SNIPPETS]))
        directed[pair] = any(holds([searchable(statement.phrase)], label) for label in accepted)
    confidence = probabilities(signals(study, groups))
    # Where the label is the very phrase that links the names, the pair needs no likeness to others.
    links = np.array([statement.strength for statement in study.statements])
    confidence[directed] = np.maximum(confidence, np.where(links > 0, STATED, 0))[directed]
    is_written = np.array([found.is_written for found in named])[groups]
    are_apart = (links == 0) & [not any(map(is_one_sentence, snippets)) for snippets in study.evidence]
    confidence[is_written & (~says | are_apart)] *= _UNSAID
    return Stated([found.labels for found in named], confidence, evidence, directed)


def _wordings(labels: Sequence[str], given: Sequence[str], translations: Mapping[str, str]) -> list[str]:
    """What counts as the cluster's relation in a passage: its label, or a translation of it.

    A user who names a cluster vouches for all of its labels.
    """
    accepted = [*given, *labels] if given else list(labels[:1])
    known = {label.lower() for label in accepted}
    return accepted + [word for both in translations.items() if known.intersection(both) for word in both]


def stated_by_phrase(study: Study, grouping: Grouping) -> Stated:
    """A group's label is its pairs' own phrase. A pair that a review turned out of its group states nothing."""
    relations, tallies = relations_of(study.statements), [Counter[str]() for _ in grouping.phrases]
    confidence = np.zeros(len(relations))
    for pair, relation in enumerate(relations):
        if relation and pair not in grouping.turned_out:
            tallies[grouping.groups[pair]][relation] += 1
            confidence[pair] = study.statements[pair].trust
    labels = [tuple(phrase for phrase, _ in tally.most_common()) for tally in tallies]
    return Stated(labels, confidence, [snippets[:SNIPPETS] for snippets in study.evidence], confidence > 0)


def members_of(
    study: Study, grouping: Grouping, confidence: np.ndarray, were: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Which pairs are members, and their confidence once qualifiers and the review have had their say.

    `were` is 1 or 0 for a pair that the last run marked, on the same passages and under the same label; else NaN.
    """
    confidence = np.where([bool(statement.qualifier) for statement in study.statements], 0, confidence).round(3)
    confidence[grouping.right] = 1
    return confidence >= np.select([were == 1, were == 0], [STATED - _SLACK, STATED + _SLACK], STATED), confidence

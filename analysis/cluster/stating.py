"""Groups to statements: each cluster's labels, and the pairs whose own passages support the first."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from analysis.cluster.by_phrase import relations_of
from analysis.cluster.frames import Frame, Tie, frame_of, set_apart, whole_phrase
from analysis.cluster.grouping import Grouping
from analysis.cluster.membership import probabilities, signals
from analysis.cluster.naming import holds, names_of, near_names, searchable
from analysis.cluster.options import ClusterOptions
from analysis.cluster.study import Study
from analysis.corpus.reader import Corpus
from analysis.encoder.models import TRANSLATOR, Model, choose_model, installed_models
from analysis.page.snippets import is_one_sentence
from analysis.records.evidence import Snippet
from analysis.records.given import PairRow
from analysis.text.terms import term_key

STATED = 0.7  # the least confidence of a member: about nine in ten of those above it are right
_OWN_PHRASE = 0.72  # the least of a pair that the label itself links
_SLACK = 0.15  # other pairs come and go from week to week, which should not turn one that has not changed
SNIPPETS = 3  # enough for a reader to check a row by
_UNSAID = 0.5  # of its confidence is left to a pair unless a written label stands in a sentence with both names


@dataclass(frozen=True, slots=True)
class Stated:
    labels: list[tuple[str, ...]]  # each group's; the rest have an item for each pair
    confidence: np.ndarray
    evidence: list[tuple[Snippet, ...]]
    directed: np.ndarray  # whether the direction of its own phrase is that of the label
    may_waver: bool = False  # whether a pair's confidence changes as other pairs come and go


def stated_by_likeness(
    corpus: Corpus, study: Study, rows: Sequence[PairRow], grouping: Grouping, options: ClusterOptions
) -> Stated:
    """A pair states its cluster's relation if it is clearly like the others, and puts the label as they do."""
    groups = grouping.groups
    texts = [list(map(near_names, snippets)) for snippets in study.evidence]
    named = names_of(corpus, _model_of(study, options), study, rows, texts, groups, grouping.phrases)
    wordings = [_wordings(found.labels, grouping.names.get(n, ()), study.translations) for n, found in enumerate(named)]
    frames = [[frame_of(one, wordings[n]) for one in own] for own, n in zip(study.evidence, groups, strict=True)]
    says, directed, evidence = np.zeros(len(rows), bool), np.zeros(len(rows), bool), []
    for pair, (group, statement) in enumerate(zip(groups.tolist(), study.statements, strict=True)):
        accepted = wordings[group]
        showing = [any(holds([text], label) for label in accepted) for text in texts[pair]]
        merits = [(shows, frame.tie) for shows, frame in zip(showing, frames[pair], strict=True)]
        says[pair] = max(merits) >= (True, Tie.NONE if named[group].is_common else Tie.DESCRIBED)
        # A qualified pair is quoted for its qualifier.
        order = sorted(range(len(merits)), key=lambda n: bool(statement.qualifier) or merits[n], reverse=True)
        evidence.append(tuple(study.evidence[pair][n] for n in order[:SNIPPETS]))
        directed[pair] = any(holds([searchable(statement.phrase)], label) for label in accepted)
    labels = [found.labels for found in named]
    for group in (n for n, found in enumerate(named) if found.is_written):
        pairs = np.flatnonzero(groups == group)
        of_group = [frames[pair] for pair in pairs]
        if phrase := whole_phrase(of_group):
            labels[group] = tuple(dict.fromkeys((phrase, *labels[group][:4])))
        else:
            says[pairs[set_apart(of_group)]] = False
            labels[group] = _as_put(labels[group], [frames[pair] for pair in pairs[says[pairs]]])
    # Where the label is the very phrase that links the names, the pair needs no likeness to others.
    is_linked = np.array([statement.strength > 0 for statement in study.statements])
    is_direct = np.array([any(frame.tie is Tie.DIRECT for frame in own) for own in frames])
    least = np.where((directed & is_linked) | (is_direct & says), _OWN_PHRASE, 0)
    confidence = np.maximum(probabilities(signals(study, groups)), least)
    is_written = np.array([found.is_written for found in named])[groups]
    are_apart = ~is_linked & [not any(map(is_one_sentence, snippets)) for snippets in study.evidence]
    confidence[is_written & (~says | are_apart)] *= _UNSAID
    return Stated(labels, confidence, evidence, directed, may_waver=True)


def _as_put(labels: tuple[str, ...], frames: Sequence[Sequence[Frame]]) -> tuple[str, ...]:
    """The first label in the form that the members give it: "lives", though more pairs may have "lived"."""
    forms = Counter(
        frame.label for own in frames for frame in own if term_key(frame.label) == term_key("".join(labels[:1]))
    )
    if not any(forms) or labels[0].lower() in map(str.lower, forms):
        return labels
    return (forms.most_common(1)[0][0], *labels[1:])


def _model_of(study: Study, options: ClusterOptions) -> Model | None:
    """The encoder that made the study."""
    models = installed_models() if options.encoder is None else [choose_model(options.encoder, (), "")[0]]
    return next((model for model in models if model and model.name != TRANSLATOR and str(model) in study.encoder), None)


def _wordings(labels: Sequence[str], given: Sequence[str], translations: Mapping[str, str]) -> list[str]:
    """What counts as the cluster's relation in a passage: its label, or a translation of it.

    A user who names a cluster vouches for all of its labels.
    """
    accepted = [*given, *labels] if given else list(labels[:1])
    known = {label.lower() for label in accepted}
    return accepted + [word for both in translations.items() if known.intersection(both) for word in both]


def stated_by_phrase(_: Corpus, study: Study, __: Sequence[PairRow], grouping: Grouping, *___: object) -> Stated:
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

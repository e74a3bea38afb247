"""A cluster's name: a phrase that most of its pairs' passages hold, or else a word too general to overstate them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

import numpy as np

from analysis.cluster.frames import Tie, frame_of
from analysis.cluster.roles import is_role, third_partys_role
from analysis.cluster.study import Study
from analysis.corpus.reader import Corpus
from analysis.encoder.guesses import chances_of
from analysis.encoder.models import Model
from analysis.encoder.vectors import Marked, encode
from analysis.mentions.entities.records import PERSON
from analysis.records.evidence import Snippet
from analysis.records.given import PairRow
from analysis.text.fold import fold, is_unspaced
from analysis.text.terms import term_key
from analysis.text.words import language_of

# Shares of a cluster's pairs. A phrase is their relation's own word if nearly all hold it, or if most do and it often
# links the names. One that they often hold may be, if the encoder expects it.
_NEARLY_ALL, _MOST, _OFTEN = 0.75, 0.5, 0.2
_FAINTEST = 0.13  # a word that fits less, a probability of under 2%, is only the best of a bad lot
_NOW_AND_THEN = 0.1  # a further label that fewer hold is an accident
_BESIDE_A_NAME = {"en": 40, "ja": 16}  # characters, about seven words: a phrase further off is about something else
_ASKED = 16  # pairs of each cluster; more seldom change the answer
_AFTER_A_NUMBER = re.compile(r"\d+ ?(?:[a-zµ%/]{1,3}\b|[一-鿿])")  # a unit: 5 mg, 11区
_DATE = re.compile(r"\d{3,4}年|(?:\d\d? )?(?:[A-Z][a-z]+ (?:\d\d?, )?)?\d{4}$")
_DATE_WORD = {"en": "date", "ja": "日付"}
_LESSER = re.compile(r"\b(?:vice|deputy|assistant|under|lieutenant|lt\.?|acting|interim|honorary|shadow)[ -]")

# A is e1, B is e2 and _ is a mask. The first mask draws a verb, and the others nouns.
_PROMPTS = {
    "en": ". A _ B. A is the _ of B. A is a _ of B. B is the _ of A.",
    "ja": "。A_B。AはBの_である。BはAの_だ。",
}
# Left to itself the encoder names a relation's typical case, such as "mayor" for people and where they live, which
# is false of most. So it chooses among words for whole kinds of relation.
_GENERAL_WORDS = {
    "en": """member employee resident citizen graduate participant relative partner neighbor component type
        function location site headquarters country region language genre field subject sport position rank
        role platform creator author performer publisher owner operator date""".split(),
    "ja": """所属 メンバー 出身 住所 家族 一部 種類 製品 作品 機能 所在地 場所 国 地域 言語 分野 テーマ 作者
        出版社 参加者""".split(),
}


class Naming(NamedTuple):
    labels: tuple[str, ...]  # best first
    is_written: bool  # the first is a phrase of the passages, and so true only of the pairs that hold it
    is_common: bool = True  # to the cluster; if not, standing near a pair's names is not enough


def near_names(snippet: Snippet) -> str:
    """The words beside its names, in the form that `holds` searches."""
    text, parts = snippet.snippet, []
    language = language_of(text)
    if role := third_partys_role(text, snippet.spans[0], snippet.spans[-1]):
        text = text[: role[0]] + "|" * (role[1] - role[0]) + text[role[1] :]
    edges = [0, *(edge for span in snippet.spans for edge in span), len(text)]
    for number, (start, end) in enumerate(zip(edges[::2], edges[1::2], strict=True)):
        # A Japanese title may begin within the name: 横浜市長.
        stretch = text[start - 1 if number and language == "ja" else start : end]
        parts += [stretch[: _BESIDE_A_NAME[language]]] if number else []
        parts += [stretch[-_BESIDE_A_NAME[language] :]] if number < len(snippet.spans) else []
    return searchable(_AFTER_A_NUMBER.sub("|", " | ".join(parts)))


def searchable(text: str) -> str:
    """Without inflections, and with a lesser office joined into one word, so that a vice president is no president."""
    text = fold(text)
    if is_unspaced(text):
        return re.sub("副.", "副", text)
    words = re.findall(r"[\w|]+", _LESSER.sub("vice_", text))
    return f" {' '.join(map(term_key, words))} "


@lru_cache(maxsize=4096)
def _key(phrase: str) -> str:
    return searchable(term_key(phrase).rstrip("~") if is_unspaced(phrase) else phrase)


def holds(texts: Sequence[str], phrase: str) -> bool:
    """`texts` come from `near_names`."""
    return bool(phrase) and any(_key(phrase) in text for text in texts)


def _share(texts: Sequence[Sequence[str]], phrase: str) -> float:
    """Of the pairs that have passages in the phrase's language, those that hold it."""
    alike = [own for own in texts if language_of(own[0]) == language_of(phrase)]
    return fmean(holds(own, phrase) for own in alike or texts)


def names_of(
    corpus: Corpus,
    model: Model | None,
    study: Study,
    rows: Sequence[PairRow],
    texts: Sequence[Sequence[str]],
    groups: np.ndarray,
    candidates: Sequence[Sequence[str]],
) -> list[Naming]:
    """For each group its labels, from its most distinctive phrases and the general words."""
    named, questions = [], {}
    for group, phrases in enumerate(candidates):
        pairs = np.flatnonzero(groups == group).tolist()
        # One that links most of them is their relation, even if another cluster denies it and so has it too.
        linking, linked = Counter(study.statements[pair].phrase for pair in pairs).most_common(1)[0]
        if linking and linked > _MOST * len(pairs) and not holds(list(map(searchable, phrases)), linking):
            phrases = [linking, *phrases[:4]]
        shares = {phrase: _share([texts[pair] for pair in pairs], phrase) for phrase in phrases}
        written = [phrase for phrase in phrases if shares[phrase] >= _NOW_AND_THEN] or list(phrases[:1])
        links = [[searchable(study.statements[pair].phrase)] for pair in pairs]
        # A role that the rest have as a deputy's or a third party's is still what the cluster is about.
        quoted = [study.evidence[pair][0].snippet.lower() for pair in pairs]
        own = [
            phrase
            for phrase in written
            if shares[phrase] >= _NEARLY_ALL
            or (is_role(phrase, PERSON) and fmean(phrase.lower() in text for text in quoted) >= _NEARLY_ALL)
            or (shares[phrase] >= _MOST and fmean(holds(link, phrase) for link in links) >= _OFTEN)
        ]
        if own:
            snippets = [study.evidence[pair] for pair in pairs]
            own = [_whole(_best_tied(own, snippets), written, [text for pair in pairs for text in texts[pair]])]
        else:
            # The 区 of 岡山4区 is the end of a name, and tells nothing unless most pairs have it.
            written = [phrase for phrase in written if len(phrase) > 1 or is_role(phrase, PERSON)]
        is_common = any(shares[phrase] >= _MOST for phrase in (own + written)[:1]) or bool(own)
        named.append(Naming(tuple(dict.fromkeys(own + written)), is_written=True, is_common=is_common))
        if not own and fmean(bool(_DATE.match(rows[pair].e2)) for pair in pairs) >= _MOST:
            # Asked what a date is to a person, the encoder answers 出身.
            dated = _DATE_WORD[language_of(quoted[0])]
            named[-1] = Naming((dated, *written[:4]), is_written=False)
        elif not own:
            asked = sorted(pairs, key=study.fingerprints.__getitem__)[:_ASKED]
            prompts = [_prompted(study.evidence[pair][0].snippet, rows[pair]) for pair in asked]
            questions[group] = (prompts, {phrase: shares[phrase] for phrase in written if shares[phrase] >= _OFTEN})
    if model and questions:
        for group, guess in zip(questions, _guesses(corpus, model, list(questions.values())), strict=True):
            if guess:
                named[group] = Naming(tuple(dict.fromkeys((guess, *named[group].labels[:4]))), is_written=False)
    return named


def _best_tied(phrases: Sequence[str], evidence: Sequence[Sequence[Snippet]]) -> str:
    """The first, unless another is said of the names twice as often: not "law" in "Born in Lima, Ito studied law"."""
    if len(phrases) == 1:
        return phrases[0]
    tied = [
        sum(any(frame_of(one, [phrase]).tie is Tie.DIRECT for one in own) for own in evidence) for phrase in phrases
    ]
    return next(phrase for phrase, pairs in zip(phrases, tied, strict=True) if 2 * pairs >= max(tied))


def _whole(label: str, phrases: Sequence[str], texts: Sequence[str]) -> str:
    """A word that mostly opens a longer phrase gives way to it: "Oil" to "Oil Minister"."""
    holding = [text for text in texts if holds([text], label)]
    longer = (phrase for phrase in phrases if phrase.startswith(label + " "))
    return next((phrase for phrase in longer if fmean(holds([text], phrase) for text in holding) >= _MOST), label)


def _prompted(text: str, row: PairRow) -> Marked:
    text, masks = text.rstrip(" .。…"), []
    for part in re.split("([AB_])", _PROMPTS[language_of(text)]):
        if part == "_":
            masks.append((len(text), len(text) + 1))
        text += {"A": row.e1, "B": row.e2}.get(part, part)
    return Marked(text, masks=tuple(masks))


def _guesses(corpus: Corpus, model: Model, clusters: list[tuple[list[Marked], dict[str, float]]]) -> Iterator[str]:
    """For each cluster's prompts, and its frequent phrases with their shares, the word that fits best, if any does.

    A word's fit is the mean of the root of its probability, which favours one that suits all of the pairs over one that
    is sure for a few. A phrase competes only as a verb, since a noun such as "son" is one case of a relation.
    """
    general = [word for words in _GENERAL_WORDS.values() for word in words]
    words = sorted({*general, *(phrase for _, shares in clusters for phrase in shares)})
    masks = encode(corpus, model, [prompt for prompts, _ in clusters for prompt in prompts])
    roots = iter(np.split(np.sqrt(chances_of(model, np.vstack(masks), words)), np.cumsum(list(map(len, masks)))))
    for prompts, shares in clusters:
        of_pairs = [next(roots) for _ in prompts]
        as_verb = dict(zip(words, np.mean([at_masks[0] for at_masks in of_pairs], axis=0), strict=True))
        as_noun = dict(zip(words, np.mean([at_masks[1:].max(axis=0) for at_masks in of_pairs], axis=0), strict=True))
        fits = {word: as_noun[word] for prompt in prompts for word in _GENERAL_WORDS[language_of(prompt.text)]}
        fits |= {phrase: as_verb[phrase] * share / _OFTEN for phrase, share in shares.items() if phrase not in fits}
        best = max(fits, key=fits.__getitem__)
        yield best if fits[best] >= _FAINTEST else ""

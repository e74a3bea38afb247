"""Seeds to rows by running text: sentences, a ranking by words, a better one by the encoder, the cut and evidence."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from analysis.corpus.passes import snippets_at
from analysis.corpus.reader import Corpus
from analysis.encoder.models import choose_model
from analysis.expand.options import ExpandOptions
from analysis.expand.running_text.ranking import Ranker
from analysis.expand.running_text.reading import Place, Text, read_text
from analysis.expand.running_text.views import encoder_views, word_views
from analysis.expand.running_text.weights import WITH_ENCODER, WORDS_ALONE
from analysis.lists.absent import notes_on_absent
from analysis.lists.pages import MOST_LOOKED_FOR
from analysis.mentions.short_forms import short_form
from analysis.ranking.feedback import QUESTIONS, most_doubtful
from analysis.ranking.rows import BELOW_THE_CUT
from analysis.records.results import Candidate, Expansion
from analysis.terminal import counted
from analysis.text.names import key_of
from analysis.text.words import language_of

MOST_ENCODED = 600_000  # characters of English: about 40 CPU seconds, the first time
_FEWEST_NAMES = 100  # about fifteen sentences; with fewer, nothing shows which contexts are common
_ENCODED_A_NAME, _ENCODED_A_SEED = 2, 20  # sentences
_BEARERS = 1000  # the best names, whose surnames get no row of their own
_SENTENCES_SHOWN = 3
_MEMBER = 0.5
_GAIN = "rank names in running text better, and find several times as many members"


def rank_by_sentences(
    corpus: Corpus, asked: Expansion, right: Sequence[str], unwanted: Sequence[str], options: ExpandOptions
) -> Expansion | None:
    """The empty result `asked`, filled in, or None where too little prose holds its seeds.

    The `right` names steer as seeds do, and are the first rows.
    """
    seeds = sorted(asked.seeds)
    wanted, refused = [*seeds, *right][:MOST_LOOKED_FOR], unwanted[:MOST_LOOKED_FOR]
    text = read_text(corpus, wanted, refused)
    if len(text.mentions) < _FEWEST_NAMES:
        return None
    ranked = Ranker(text, word_views(text), WORDS_ALONE).ranked(text.numbers_of(wanted), text.numbers_of(refused))
    examples = (text.sentences[place.sentence] for name in text.numbers_of(wanted) for place in text.mentions[name])
    model, advice = choose_model(options.encoder, {language_of(sentence.text) for sentence in examples}, _GAIN)
    if model:
        text = text.only(_worth_encoding(text, text.numbers_of([*wanted, *refused]), [name for name, _ in ranked]))
        ranker = Ranker(text, word_views(text) | encoder_views(corpus, model, text), WITH_ENCODER)
        ranked = ranker.ranked(text.numbers_of(wanted), text.numbers_of(refused))
    given = set(text.numbers_of([*seeds, *right, *unwanted]))
    left_out = given | _short_forms(text, [*given, *(name for name, _ in ranked[:_BEARERS])])
    ranked = [(name, chance) for name, chance in ranked if name not in left_out]
    members = sum(chance >= _MEMBER for _, chance in ranked)
    shown = ranked[: options.top or members + BELOW_THE_CUT]
    rows = [(name, 1.0) for name in right] + [(_spelling(text, name), chance) for name, chance in shown]
    results = _rows(corpus, text, rows[: options.top])
    absent = [seed for seed in asked.seeds if not corpus.candidates(seed)]
    notes = notes_on_absent(corpus, absent, [row.name for row in results], "")
    notes += [*_notes(text, [name for name in wanted if name not in absent], members), *advice]
    pages = {text.sentences[place.sentence].page for name in given for place in text.mentions[name]}
    sources = frozenset([*corpus.urls(pages).values(), *(snippet.url for row in results for snippet in row.evidence)])
    run = replace(
        asked.run, pages=len(sources), sources=sources, notes=(*asked.run.notes, *notes), encoder=str(model or "")
    )
    unlisted = partial(_spellings, text, ranked[len(shown) :])
    above, below = len(right) + members, len(ranked) - members
    asking = partial(list[str], [row.name for row in most_doubtful(results, set(map(key_of, right)))[:QUESTIONS]])
    found = replace(asked, results=tuple(results), run=run, above=above, below=below)
    return replace(found, unlisted=unlisted, questions=asking)


def _worth_encoding(text: Text, given: list[int], ranked: list[int]) -> set[int]:
    """A few sentences of each name, from the user's and the likeliest down, until `MOST_ENCODED` is reached."""
    chosen: set[int] = set()
    length = 0
    for rank, name in enumerate([*given, *ranked]):
        is_given = rank < len(given)
        if length > MOST_ENCODED and not is_given:
            break
        places = text.mentions[name][: _ENCODED_A_SEED if is_given else _ENCODED_A_NAME]
        new = {place.sentence for place in places} - chosen
        length += sum(text.sentences[number].length for number in new)
        chosen |= new
    return chosen


def _short_forms(text: Text, names: list[int]) -> set[int]:
    """The surnames of these names, where most pages with the surname also have a bearer of it in full."""

    def pages_of(name: int) -> set[int]:
        return {text.sentences[place.sentence].page for place in text.mentions[name]}

    with_bearer: dict[int, set[int]] = defaultdict(set)
    for name in names:
        for short in text.numbers_of([short_form(_spelling(text, name), None, None)]):
            with_bearer[short] |= pages_of(name)
    return {short for short, pages in with_bearer.items() if 2 * len(pages & pages_of(short)) > len(pages_of(short))}


def _spelling(text: Text, name: int) -> str:
    """The commonest, where a capital that opens a sentence counts for less."""
    votes: Counter[str] = Counter()
    for place in text.mentions[name]:
        votes[text.written(place)] += 2 if place.start else 1
    return votes.most_common(1)[0][0]


def _spellings(text: Text, ranked: list[tuple[int, float]]) -> tuple[str, ...]:
    return tuple(_spelling(text, name) for name, _ in ranked)


def _rows(corpus: Corpus, text: Text, rows: list[tuple[str, float]]) -> list[Candidate]:
    def in_page(place: Place) -> tuple[int, tuple[tuple[int, int]]]:
        page, start, _ = text.sentences[place.sentence]
        return page, ((start + place.start, start + place.end),)

    # The sentences were read in the order of their likeness to the seeds', so the first are the best evidence.
    places = [[in_page(p) for number in text.numbers_of([name]) for p in text.mentions[number]] for name, _ in rows]
    evidence = snippets_at(corpus, [found[:_SENTENCES_SHOWN] for found in places])
    sites = {page: corpus.info(page).site for page in {page for found in places for page, _ in found}}
    return [
        Candidate(name, float(f"{chance:.4g}"), chance >= _MEMBER, snippets, len({sites[page] for page, _ in found}))
        for (name, chance), snippets, found in zip(rows, evidence, places, strict=True)
    ]


def _notes(text: Text, wanted: Sequence[str], members: int) -> tuple[str, ...]:
    read = counted(len(text.sentences), "sentence") + ("" if text.is_whole else " chosen for these seeds")
    notes = [f"No full list holds the seeds, so names were ranked by running text ({read}), which is less sure."]
    if missing := [name for name in wanted if key_of(name) not in text.numbers]:
        notes.append(f"No sentence was found that holds {', '.join(missing)}; the other seeds were used.")
    if not members:
        notes.append("No name is used enough like the seeds to count as a member; the nearest are below the cut.")
    return tuple(notes)

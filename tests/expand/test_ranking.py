import json
import random
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from analysis.corpus.reader import Corpus
from analysis.expand.options import ExpandOptions
from analysis.expand.rounds import expand_in_rounds
from analysis.records.errors import YukariError
from analysis.records.given import Review
from tests.expand.pages import CAPITALS, CITIES, PLANETS, TOHOKU, expanded, listing, members, row_of
from tests.support import run_module, store_pages

CATS = "Jaguar Puma Lion Tiger Leopard Cheetah Lynx".split()
BRANDS = "Jaguar Puma Nike Adidas Volvo Reebok Skoda".split()
WORDS = [a + b + c for a in ("Ba", "Ke", "Mi", "No", "Ru", "Su", "Ta") for b in "dflmnprt" for c in ("an", "el", "or")]


def shuffled(names, seed):
    return random.Random(seed).sample(names, len(names))


def lists_of(names, count):
    return [listing(shuffled(names, seed)) for seed in range(count)]


def test_the_cut_falls_where_the_pages_stop_agreeing(corpus_of):
    pages = [
        listing([*shuffled(PLANETS, seed), stray]) for seed, stray in enumerate(["Pluto", "Ceres", "Moon", "Home"])
    ]
    result = expanded(corpus_of(pages), ["Mars", "Venus"])
    assert members(result) == set(PLANETS) - {"Mars", "Venus"}
    assert [row.member for row in result.results] == [True] * 6 + [False] * 4
    assert expanded(corpus_of(pages), ["Mars", "Venus"], top=3).below == result.below == 4


def test_there_is_no_cap_on_members(corpus_of):
    assert len(members(expanded(corpus_of(lists_of(WORDS, 2)), WORDS[:3]))) == len(WORDS) - 3 > 100


@pytest.mark.parametrize("seed", range(5))
def test_partial_lists_add_up(corpus_of, seed):
    chance, names = random.Random(seed), WORDS[:40]
    pages = [listing([*chance.sample(names, 24), WORDS[40 + number]]) for number in range(30)]
    found = members(expanded(corpus_of(pages), names[:3]))
    assert found <= set(names)
    assert len(found) >= 33


def test_a_tight_list_beats_a_commoner_superset(corpus_of):
    pages = lists_of(CAPITALS + WORDS[:40], 5) + lists_of(CAPITALS, 1)
    assert members(expanded(corpus_of(pages), CAPITALS[:3])) == set(CAPITALS[3:])


def test_seeds_that_stand_together_put_their_neighbours_first(corpus_of):
    result = expanded(corpus_of([listing(WORDS)]), [WORDS[100], WORDS[103], WORDS[106]])
    assert {row.name for row in result.results[:10]} <= set(WORDS[95:112])
    assert len(members(result)) == len(WORDS) - 3


def test_a_shared_affix_picks_names_out_of_mixed_lists(corpus_of):
    lakes = [f"Lake {name}" for name in WORDS[:6]]
    pages = [listing(lakes[start::2] + CITIES) for start in (0, 1)]
    assert members(expanded(corpus_of(pages), lakes[:3])) == set(lakes[3:])


@pytest.mark.parametrize("count", [1, 2, 50])
def test_any_number_of_seeds(corpus_of, count):
    pages = lists_of(WORDS[:60], 2) + lists_of(CITIES, 2)
    assert members(expanded(corpus_of(pages), WORDS[:count])) == set(WORDS[count:60])


def test_not_turns_away_from_a_wrong_sense(corpus_of):
    corpus = corpus_of(lists_of(BRANDS, 8) + lists_of(CATS, 1))
    assert members(expanded(corpus, ["Jaguar", "Puma"])) == set(BRANDS[2:])
    assert members(expanded(corpus, ["Jaguar", "Puma"], unwanted=("Nike",))) == set(CATS[2:])


def test_not_turns_away_from_a_superset(corpus_of):
    corpus = corpus_of(lists_of(CAPITALS + CITIES[:4], 10) + lists_of(CAPITALS, 1))
    assert "Houston" in members(expanded(corpus, CAPITALS[:3]))
    assert members(expanded(corpus, CAPITALS[:3], unwanted=("chicago",))) == set(CAPITALS[3:])


def test_not_takes_its_like_out_of_the_only_list(corpus_of):
    corpus = corpus_of(lists_of(CAPITALS + CITIES[:4], 1) + lists_of(CITIES[:4], 3))
    assert members(expanded(corpus, CAPITALS[:3], unwanted=("Chicago",))) == set(CAPITALS[3:])


def test_not_removes_a_stray_and_keeps_its_list(corpus_of):
    corpus = corpus_of([listing([*PLANETS, "Pluto"]), listing(["Mars", *CITIES]), listing(["Venus", "Mars", *WORDS])])
    assert members(expanded(corpus, PLANETS[:4], unwanted=("Pluto",))) == set(PLANETS[4:])


@pytest.mark.parametrize("method", ["auto", "synonome", "seal", "bayes"])
def test_a_review_holds(corpus_of, method):
    review = Review(right_names=("ＬＩＯＮ", "Ocelot"), wrong_names=("Nike",))
    result = expanded(corpus_of(lists_of(BRANDS, 3) + lists_of(CATS, 1)), ["Jaguar", "Puma"], review, method=method)
    assert {"ＬＩＯＮ", "Ocelot"} <= members(result)
    assert not {"Nike", "Lion"} & {row.name for row in result.results}
    assert result.run.review == review


@pytest.mark.parametrize("review", [Review(right_names=("Lion",)), Review(wrong_names=("Nike",))])
def test_one_verdict_improves_the_rest(corpus_of, review):
    result = expanded(corpus_of(lists_of(BRANDS, 3) + lists_of(CATS, 1)), ["Jaguar", "Puma"], review)
    assert members(result) == set(CATS[2:])


def test_mirrors_and_repeated_boxes_count_once(corpus_of):
    box = listing([*PLANETS, "Sitemap"], heading="See also")
    pages = {f"https://wiki.example/{n}": f"<p>Page {n}</p>{box}" for n in range(30)}
    pages |= {f"https://mirror{n}.example/": f"<p>Mirror {n}</p>{box}" for n in range(5)}
    pages |= {f"https://site{n}.example/": page for n, page in enumerate(lists_of(PLANETS, 3))}
    result = expanded(corpus_of(pages), ["Mars", "Venus"])
    assert "Sitemap" not in members(result)
    assert (row_of(result, "Earth").sites, row_of(result, "Sitemap").sites) == (4, 1)
    assert len(row_of(result, "Earth").evidence) == 4
    assert row_of(result, "Sitemap").evidence[0].wrappers == (("<body><ul><li>", "</li>"),)


@pytest.mark.parametrize("sign", ["😀", "★★", "❤️"])
def test_a_seed_without_letters_is_looked_for_in_the_text(corpus_of, sign):
    corpus = corpus_of([listing(PLANETS), listing(TOHOKU), "<p>Thanks 🙂</p>"])
    assert expanded(corpus, [sign]).run.notes[0] == f"No page holds {sign}."
    assert expanded(corpus, ["🙂"]).run.notes[0].startswith("Found 🙂 on 1 page, but in no list")


def test_a_list_of_emoji_is_found_among_many_pages(corpus_of):
    fruit = "🍎🍊🍋🍇🍓"
    corpus = corpus_of([listing(fruit), *(f"<p>Page {number}</p>" for number in range(300))])
    assert members(expanded(corpus, list(fruit[:2]))) == set(fruit[2:])


@pytest.mark.parametrize(
    "seeds, slip, nearest",
    [(["Mars", "Venus"], "Jupitor", "Jupiter"), (["青森県", "秋田県"], "岩手件", "岩手県"), ([], "Neptun", "Neptune")],
)
def test_a_seed_that_no_page_holds(corpus_of, seeds, slip, nearest):
    result = expanded(corpus_of([listing(PLANETS), listing(TOHOKU)]), [slip, *seeds])
    assert result.run.notes[0] == f"No page holds {slip}; the nearest spelling is {nearest}."
    assert (nearest in members(result)) == bool(seeds)


@pytest.mark.parametrize(
    "seeds, options, cause",
    [
        ([], {}, "give two"),
        ("Mars", {}, "list of names"),
        (["Mars"], {"unwanted": ("mars",)}, "both"),
        (WORDS * 9, {}, "limit"),
    ],
)
def test_bad_seeds(corpus_of, seeds, options, cause):
    with pytest.raises(YukariError, match=cause):
        expanded(corpus_of([listing(PLANETS)]), seeds, **options)


def test_rounds_follow_a_chain_of_lists_in_the_index(tmp_path):
    store_pages(tmp_path, [listing(WORDS[start : start + 10]) for start in (0, 5, 10)] + [listing(WORDS[19:60])])

    def after(rounds):
        return expand_in_rounds(lambda: Corpus(tmp_path), WORDS[:3], ExpandOptions(rounds=rounds))

    assert [members(after(rounds)) for rounds in (1, 2, 9)] == [set(WORDS[3:end]) for end in (10, 15, 20)]
    assert after(9).run.notes == ("Stopped after 4 rounds: the set is stable.",)


def test_rounds_do_not_drift_into_a_neighbouring_set(tmp_path):
    store_pages(tmp_path, lists_of(CAPITALS, 2) + lists_of(CAPITALS[3:] + CITIES[:4], 9) + lists_of(CITIES, 9))
    result = expand_in_rounds(lambda: Corpus(tmp_path), CAPITALS[:3], ExpandOptions(rounds=5))
    assert members(result) == set(CAPITALS[3:])


def test_rounds_search_with_new_members_until_the_budget_is_spent(tmp_path):
    store_pages(tmp_path, {"https://0.example/": listing(WORDS[:10])})
    searches = []

    def search(names):
        searches.append(list(names))
        start = 5 * len(searches)
        store_pages(tmp_path, {f"https://{start}.example/": listing(WORDS[start : start + 10])})
        return len(searches) < 2

    result = expand_in_rounds(lambda: Corpus(tmp_path), WORDS[:3], ExpandOptions(rounds=9), search=search)
    assert searches == [WORDS[3:6], WORDS[10:13]]
    assert members(result) == set(WORDS[3:20])
    assert "budget" in result.run.notes[-1]


def test_the_output_is_the_same_in_any_order(tmp_path):
    chance = random.Random(3)
    pages = [(f"https://s{n % 9}.example/{n}", listing(chance.sample(WORDS[:30], 20))) for n in range(200)]
    store_pages(tmp_path / "all", dict(pages))
    store_pages(tmp_path / "a", dict(pages[:99:-1]))
    store_pages(tmp_path / "b", dict(pages[:100]))
    runs = [
        run_module(
            "analysis.expand", *seeds, "--format", "json", *corpora, cwd=tmp_path, env={"PYTHONHASHSEED": hashes}
        )
        for seeds, corpora, hashes in [
            (WORDS[:3], ["--corpus=all"], "1"),
            (WORDS[2::-1], ["--corpus=a", "--corpus=b"], "2"),
        ]
    ]
    first, second = (json.loads(run.stdout)["results"] for run in runs)
    assert len(first) == 27
    assert first == second


def test_an_empty_result_says_why(tmp_path):
    done = run_module(
        "analysis.expand", "Mars", "Venus", "--corpus", store_pages(tmp_path, ["<p>Mars is no Venus</p>"])
    )
    assert (done.returncode, done.stdout.strip()) == (0, "")
    assert "Try other seeds" in done.stderr


def test_seeds_from_a_file_that_excel_saved(tmp_path):
    (tmp_path / "seeds.csv").write_bytes("名前\r\n青森県\r\n秋田県\r\n".encode("cp932"))
    store_pages(tmp_path / "corpus", [listing(TOHOKU)])
    done = run_module("analysis.expand", "山形県", "--seeds", "seeds.csv", "--format", "json", cwd=tmp_path)
    assert json.loads(done.stdout)["seeds"] == ["山形県", "青森県", "秋田県"]


def test_a_column_title_and_a_sentence_rank_last(corpus_of):
    page = listing(["Planet", *PLANETS, "see the other 2"], "<tr><td>{}</td></tr>", "<table>{}</table>")
    result = expanded(corpus_of([page]), ["Mercury", "Mars", "Neptune"])
    assert [row.name for row in result.results[5:]] == ["see the other 2", "Planet"]


def test_sources_can_be_read_in_another_process(corpus_of, monkeypatch):
    corpus = corpus_of(lists_of(PLANETS, 3))
    here = expanded(corpus, ["Mars", "Venus"], method="seal")
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        sent = []
        monkeypatch.setattr(corpus, "scheduler", "a stand-in")
        monkeypatch.setattr(corpus, "map", lambda read, tasks: sent.append(read) or pool.map(read, tasks))
        assert expanded(corpus, ["Mars", "Venus"], method="seal") == here
    assert sent and len(here.results) == 6


def test_seeds_that_no_list_holds_together_get_a_warning(corpus_of):
    result = expanded(corpus_of([listing(PLANETS), listing(CITIES)]), ["Mars", "Venus", "Miami"])
    assert members(result) == set(PLANETS) - {"Mars", "Venus"}
    assert result.run.notes == ("No list holds more than 2 of the seeds, so the set may be too wide or incomplete.",)


@pytest.mark.parametrize(
    "paragraphs, has_whole_list, is_read", [(1, True, True), (3000, True, False), (3000, False, True)]
)
def test_pages_with_one_seed_are_spared_only_after_a_whole_list_and_much_text(
    corpus_of, paragraphs, has_whole_list, is_read
):
    first = listing(PLANETS if has_whole_list else PLANETS[:5]) + "<p>Neptune" + "<p>Words of no interest." * paragraphs
    result = expanded(corpus_of([first, listing(["Mars", "Earth", "Jupiter", "Pluto"])]), ["Mars", "Venus", "Neptune"])
    assert ("Pluto" in [row.name for row in result.results]) is is_read

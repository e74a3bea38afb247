"""Small results of each kind, with the names that trouble one format or another."""

import csv

from analysis.records.clusters import Cluster, ClusteredPair, Clustering, Skipped, Tree
from analysis.records.pairs import Pairing, ScoredPair
from analysis.records.results import Candidate, Expansion, Listing, Run, Snippet

MARKUP = "</script><img src=x onerror=alert(1)>"
AWKWARD = ["=1+1", "+81", "-196℃", "@home", "'=quoted", "NA", "0012", 'a, "b"; c\\', "# one", "𠮷野家", MARKUP]
RUN = Run({"method": "auto", "not": ("東京タワー",), "dictionary": None}, pages=12, dictionary="unidic-lite 2.1.2")
PAGE = Listing("https://a.example/県?x=1&y=[2]", "一覧", (("<li>", "</li>"),))


def snippet(e1, e2, url="https://news.example/1"):
    text = f"𠮷日、{e1}は{e2}で\x0b演説した。"
    spans = ((3, 3 + len(e1)), (4 + len(e1), 4 + len(e1) + len(e2)))
    return Snippet(url, "記事", "2024-05-01", text, spans)


def expansion(members=("青森県", "鳥取県"), others=("札幌市",), run=RUN):
    names = [*members, *others]
    results = [Candidate(name, 1 / rank, name in members, (PAGE,), 2) for rank, name in enumerate(names, 1)]
    if names[:1] == ["青森県"]:
        results[0] = Candidate("青森県", 1.0, True, (PAGE,), 3, ("Aomori; Japan", "青森"), "あおもりけん")
    return Expansion(("東京都", "大阪府"), tuple(results), run, "都道府県", len(others) + 40)


def pairing(members=(("小泉", "日本"), ("石原", "東京都")), others=(("森", "米国"),), run=RUN):
    ranked = enumerate([*members, *others], 1)
    return Pairing(tuple(ScoredPair(*pair, 9 / n, (snippet(*pair),), pair in members) for n, pair in ranked), run)


GROUPS = {
    "首相": [("小泉", "日本"), ("ブレア", "英国"), ("橋下", "大阪府")],
    "知事": [("石原", "東京都"), ("松沢", "神奈川県")],
}


def clustering(groups=GROUPS, skipped=(("森", "米国"),), run=RUN):
    clusters, leaves = [], []
    for id, (label, pairs) in enumerate(groups.items(), 1):
        placed = [
            ClusteredPair(
                *pair, (snippet(*pair),), (label,), 0.9, 1 + (id == 1), (id + n / 9, n), {"id": f"00{n}", "url": "u"}
            )
            for n, pair in enumerate(pairs)
        ]
        clusters.append(Cluster(id, (label, "就任"), tuple(placed)))
        leaves += [(pair,) for pair in pairs]
    count = len(leaves)
    merges = [(count + n - 1 if n else 0, n + 1, (n + 1) / count) for n in range(count - 1)]
    left_out = tuple(Skipped(*pair, "no page names both", {"id": "009", "url": ""}) for pair in skipped)
    return Clustering(tuple(clusters), left_out, run, Tree(tuple(leaves), tuple(merges)))


def edit_sheet(path, **changes_by_name):
    """Type into a sheet's cells as a user would. A row is known by its first cell."""
    if path.suffix == ".xlsx":
        import openpyxl

        book = openpyxl.load_workbook(path)
        header, *rows = book.active.rows
        for row in rows:
            for title, value in changes_by_name.get(row[0].value, {}).items():
                row[[cell.value for cell in header].index(title)].value = value
        book.save(path)
        return
    delimiter = "\t" if path.suffix == ".tsv" else ","
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter=delimiter))
    with path.open("w", encoding="cp932", errors="replace", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(row | changes_by_name.get(next(iter(row.values())), {}) for row in rows)


def names_shown(page, section="ranking"):
    """The first name of each row of a report's table."""
    rows = page.locator(f"#{section} tr.row")
    return rows.evaluate_all("rows => rows.map(row => row.querySelector('.name').firstChild.data)")

// The parts of a result's page: search, the relations, what changed, and each kind's sections.

const CARDS_AT_FIRST = 14;
const CHANGES_AT_FIRST = 60;

// The box, with the filters that are on and how many rows they leave.
function searchBox(result) {
  const toTable = () => {
    result.table?.scrollIntoView();
    result.table?.querySelector("tr.row")?.focus({ preventScroll: true });
  };
  const search = () => result.narrow({ q: box.value, name: "" }, { slight: Boolean(result.view.q && box.value) });
  const box = html("input", {
    type: "search", placeholder: result.noun === "pair" ? t("Look up a name or a word", "名前や語を検索") : t("Search", "検索"), "aria-label": t("Search", "検索"),
    oninput: search, onkeydown: (event) => isEnter(event) && toTable(),
  });
  result.watch(() => box.value !== (result.view.q ?? "") && (box.value = result.view.q ?? ""));
  const chosen = (filter, content) => button({ class: "chosen", title: t("Show all", "すべて表示"), onclick: () => result.narrow({ [filter]: "" }) }, content, " ×");
  const filters = result.live(html("span", { class: "filters" }), () => [
    result.relation && chosen("relation", clusterTag(result, result.relation.id)),
    result.view.name && chosen("name", result.view.name),
    (result.relation || result.isSearching) &&
      button({ class: "matches", onclick: toTable }, t(`${number(result.found.length)} found ↓`, `${number(result.found.length)}件 ↓`)),
  ]);
  return html("div", { class: "search", role: "search" }, filters, box);
}

function sideChoices(result) {
  const sides = result.data.kind === "clusters"
    ? { members: t("Stated", "明記あり"), below: t("Merely related", "関連のみ") }
    : { members: t("Above the cut", "カットより上"), below: t("Below the cut", "カットより下") };
  const choice = ([side, text]) => button({ "data-key": side, "aria-pressed": (result.view.side ?? "") === side, onclick: () => result.narrow({ side }) }, text);
  return result.live(html("div", { class: "choices" }), () =>
    (result.members < result.rows.length || result.view.side) && Object.entries({ "": t("All", "すべて"), ...sides }).map(choice));
}

function clusterCards(result) {
  const cards = html("div", { class: "cards" });
  result.watch(({ data }) => {
    const press = (card) => fill(card, { "aria-pressed": card.dataset.key === result.view.relation });
    if (!data) return cards.querySelectorAll(".card").forEach(press);
    const byCluster = grouped(result.rows, (row) => [row.cluster]);
    const card = ({ id, labels }) => {
      const rows = byCluster.get(id) ?? [];
      const stated = rows.filter((row) => row.member).sort(surestFirst);
      const related = rows.length - stated.length;
      return press(button({ class: "card", "data-key": id, "--colour": stated.length ? colourOf(id) : NO_COLOUR, onclick: () => result.narrow({ relation: result.relation?.id !== id && id }) },
        html("strong", {}, result.labelOf(id)),
        html("span", { class: "count" }, `#${id} · ${counted(labels.length ? stated.length : rows.length, "pair")}`,
          related > 0 && labels.length > 0 && t(` · ${number(related)} related`, ` · 関連のみ${number(related)}組`)),
        html("span", { class: "labels" }, labels.slice(1, 6).join(" · ")),
        stated.length > 0 && html("span", { class: "example" }, pairName(stated[0]))));
    };
    const clusters = [...result.clusters.values()];
    const atFirst = cards.querySelectorAll(".card").length > CARDS_AT_FIRST || clusters.indexOf(result.relation) >= CARDS_AT_FIRST ? clusters.length : CARDS_AT_FIRST;
    redrawn(cards, abridged(html("div"), clusters, card, atFirst));
  });
  return cards;
}

const notesList = (result) => result.live(html("ul", { class: "notes" }), () => result.data.notes.map((note) => html("li", {}, note)));

function changesSection(result) {
  if (!result.data.changes) return null;
  const { since, added, gone, moved, stated = [], unstated = [], cells = [] } = result.data.changes;
  const told = (lead, ...content) => section("changes", t("Changes", "変更点"), lead, content);
  if (!since) return told(t("This is the job's first run, so there is nothing to compare it with.", "初回の実行のため、比べる結果がありません。"));
  if (![added, gone, moved, stated, unstated, cells].some((items) => items.length)) return told(t(`Nothing has changed since ${since}.`, `${since} から変更はありません。`));
  const chip = (item) => html("li", {}, [item].flat().join(" – "));
  const move = (pair) => html("li", {}, pairName(pair), " ", clusterTag(result, pair.before), " → ", clusterTag(result, pair.after));
  const listed = (values) => values.join(" | ") || t("empty", "空");
  const cell = ({ row, column, before, after }) => html("li", {}, `${row} · ${column}: ${listed(before)} → ${listed(after)}`);
  const group = (kind, title, items, draw) => items.length > 0 &&
    html("div", { class: `change ${kind}` }, html("h3", {}, `${title} (${number(items.length)})`), abridged(html("ul"), items, draw, CHANGES_AT_FIRST));
  return told(t(`Since the run of ${since}.`, `${since} の実行との比較です。`), html("div", { class: "changes" },
    group("added", t("Added", "追加"), added, chip), group("gone", t("Gone", "削除"), gone, chip),
    group("stated", t("Now stated", "新たに明記"), stated, chip), group("unstated", t("No longer stated", "明記がなくなった"), unstated, chip),
    group("moved", t("Moved", "移動"), moved, move), group("changed", t("Changed", "変更"), cells, cell)));
}

const settingsSection = (result) => section("settings", t("Settings", "設定"), t("How this result was made.", "この結果の作成条件です。"),
  result.live(html("div"), () => factList(result.data.settings, "panel")));

const networkSection = (result) => section("network", t("Network", "ネットワーク"),
  t("Click a link for its evidence, or a name for its neighbours. Drag to move.", "線をクリックすると根拠、名前をクリックするとその相手を表示します。ドラッグで移動できます。"),
  networkFigure(result));

function rankingSections(result) {
  const unlisted = result.live(html("span"), () => {
    const count = result.above + result.data.below - result.rows.length;
    return count > 0 && t(` Not listed: ${number(count)} of lower rank.`, `下位の${number(count)}件は省略しています。`);
  });
  const isPairs = result.data.kind === "pairs";
  return [
    isPairs && neighboursSection(result),
    result.rows.every((row) => row.score !== undefined) && section("scores", t("Scores", "スコア"),
      t("Point at the curve to see a row, and click to open it.", "曲線を指すと行を表示し、クリックすると開きます。"), scoreCurve(result)),
    isPairs && networkSection(result),
    section("ranking", t("Ranking", "ランキング"), [t("Click a row for its best evidence.", "行をクリックすると主な根拠を表示します。"), unlisted],
      sideChoices(result), resultTable(result)),
  ];
}

function skippedSection(result) {
  const reason = { title: t("Reason", "理由"), class: "wide", value: (row) => row.reason };
  const columns = [...pairColumns(result, () => false).filter((column) => column.value), reason];
  const part = section("skipped", t("Skipped", "対象外"), t("These pairs are in no relation.", "どの関係にも入らなかったペアです。"),
    rowTable(result, { id: "skipped", rows: () => result.skipped, columns, filtered: false }));
  // A search shows them in the main table.
  result.watch(() => (part.hidden = !result.skipped.length || (result.isSearching && result.rows.length > 0)));
  return part;
}

const relationsSection = (result) => section("clusters", t("Relations", "関係"),
  t("Click one to see only its pairs, in every view below.", "クリックすると、以下の表示をその関係のペアに絞り込みます。"),
  result.hooks.relationActions && result.live(html("div"), result.hooks.relationActions), clusterCards(result));

const pairsSection = (result) => section("pairs", t("Pairs", "ペア"),
  t("Click a row for its best passages.", "行をクリックすると主な根拠の文を表示します。"), sideChoices(result), resultTable(result));

const likenessSections = (result) => html("div", { class: "side-by-side" },
  result.rows.some(({ position }) => position.some(Boolean)) &&
    section("map", t("Map", "マップ"), t("Pairs with similar contexts lie close.", "文脈の似たペアほど近くにあります。"), pairMap(result)),
  result.data.tree.merges.length > 0 &&
    section("tree", t("Tree", "樹形図"), t("Branches that join further right are more alike.", "右で合流する枝ほど似ています。"), dendrogram(result)));

function resultSections(result) {
  const { kind } = result.data;
  const skipped = kind === "clusters" && skippedSection(result);
  if (!result.rows.length) return [html("p", { class: "empty panel" }, t("Nothing was found.", "何も見つかりませんでした。")), skipped];
  if (kind === "clusters") return [neighboursSection(result), relationsSection(result), networkSection(result), pairsSection(result), likenessSections(result), skipped];
  if (kind !== "table") return rankingSections(result);
  const lead = t("Click a row for each value's page, and the wrapper that read it.", "行をクリックすると、各値のページと読み取り規則を表示します。");
  return [section("rows", t("Rows", "行"), lead, resultTable(result))];
}

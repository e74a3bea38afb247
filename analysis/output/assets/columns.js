// The columns of each kind of result. A column is {title, value(row)?, cell(row)?, class?, descending?, hint?}.

const badge = (text, kind = "") => html("span", { class: `badge ${kind}` }, text);
const otherSpellings = (spellings) => spellings.some(Boolean) && html("small", {}, shortened(spellings.filter(Boolean).join(", "), 40));

function relationCell(result, row) {
  if (row.cluster === undefined) return "";
  return [html("span", { class: row.member ? "tag" : "tag related", "--colour": rowColour(row) }, result.relationOf(row)),
    qualifierOf(row) && html("small", {}, row.phrase), row.date && html("time", {}, row.date.slice(0, 10))];
}

function scoreColumn(result, title, hint) {
  const highest = result.data.kind === "clusters" ? 1 : largest(result.rows.map((row) => row.score ?? 0)) || 1;
  const bar = (row) => html("span", { class: "bar", "--share": Math.max(0, row.score / highest), "--colour": result.clusters.size ? rowColour(row) : null });
  const cell = (row) => row.score !== undefined && [bar(row), decimal(row.score)];
  return { title, hint, class: "score", descending: true, value: (row) => row.score ?? 0, cell };
}

function evidenceColumn(result) {
  const cell = (row) => {
    const [best, ...others] = row.evidence;
    if (!best) return html("span", { class: "count" }, whyNoEvidence(row));
    if (best.text) return html("div", { class: !best.wrappers && "clamp" }, best.wrappers ? passage(best) : glimpse(best));
    const [url, title] = result.data.cited[best.page];
    return [pageLink(url, shortened(pageName(url, title), 48)), others.length > 0 && html("span", { class: "count" }, ` +${number(others.length)}`)];
  };
  const hint = result.rows.some((row) => row.evidence[0]?.seeds) &&
    t("A list that holds the name: its heading and the neighbouring items. Seeds are underlined.", "その名前を含むリストの見出しと前後の項目。下線はシードです。");
  return { title: t("Evidence", "根拠"), hint, class: "wide", descending: true, value: (row) => row.evidence.length, cell };
}

function pairColumns(result, isNew) {
  const side = (key, title, hint, ...more) => ({
    title, hint, class: "name", value: (row) => row[key],
    cell: (row) => [row[key], more.map((part) => part(row)), otherSpellings(aliasesOf(row, key))],
  });
  const arrow = (row) => arrowOf(row) && (arrowOf(row)[0] === row.e1 ? "→" : "←");
  return [
    side("e1", t("Name (e1)", "名前 (e1)"), t("One name of the pair. Sheets and JSON call it e1.", "ペアの一方の名前。シートと JSON では e1 です。")),
    result.rows.some(arrowOf) && { title: "", class: "arrow", cell: arrow },
    side("e2", t("Partner (e2)", "相手 (e2)"), t("The name that it stands with, e2.", "一緒に現れるもう一方の名前 (e2)。"), isNew),
  ];
}

function columnsOf(result) {
  const { kind, changes } = result.data;
  if (kind === "table") return thingColumns(result);
  const added = new Set((changes?.since ? changes.added : []).map((item) => [item].flat().join("\t")));
  const isNew = (row) => added.has(row.key) && badge(t("new", "新規"));
  const rank = { title: "#", class: "figure-cell", value: (row) => row.rank ?? 0, cell: (row) => row.rank && number(row.rank) };
  const score = scoreColumn(result, t("Score", "スコア"),
    t("How strongly the pages support it. Compare scores only within one result.", "ページによる裏付けの強さ。同じ結果の中でだけ比べられます。"));
  const name = {
    title: t("Name", "名前"), class: "name", value: (row) => row.name,
    cell: (row) => [row.name, isNew(row), row.seed && badge(t("seed", "シード")), otherSpellings([row.reading, ...(row.aliases ?? [])])],
  };
  const sites = {
    title: t("Sites", "サイト数"), hint: t("Independent sites that list it.", "その名前を載せている独立したサイトの数。"),
    class: "figure-cell sites", descending: true, value: (row) => row.sites ?? 0, cell: (row) => row.sites,
  };
  const relation = {
    title: t("Relation", "関係"), class: "relation", value: (row) => (row.member ? row.cluster : Infinity), cell: (row) => relationCell(result, row),
    hint: t("Given only where the pair's own passages state it. Other pairs are merely “related”.", "そのペアの本文に書かれている場合だけ示します。それ以外は「関連あり」です。"),
  };
  const confidence = scoreColumn(result, t("Confidence", "確信度"),
    t("From 0 to 1: the estimated chance that its relation's label is right for the pair. Check the low ones first.", "0〜1。関係のラベルがそのペアに当てはまる確率の推定値。低いものから確認してください。"));
  return {
    set: () => [rank, name, score, result.rows.some((row) => row.sites) && sites],
    pairs: () => [rank, ...pairColumns(result, isNew), score],
    clusters: () => [...pairColumns(result, isNew), relation, confidence],
  }[kind]().concat(evidenceColumn(result)).filter(Boolean);
}

// The report's parts: evidence, the tables' columns, the clusters and what changed.

const CARDS_AT_FIRST = 14;
const CHANGES_AT_FIRST = 60;

function section(id, title, lead, ...content) {
  return html("section", { id }, html("h2", {}, title), lead && html("p", { class: "lead" }, lead), content);
}

// The first few items, and a button for the rest.
function abridged(container, items, draw, atFirst) {
  const showAll = () => {
    more.remove();
    fill(container, {}, items.slice(atFirst).map(draw));
  };
  const more = html("button", { type: "button", class: "more", onclick: showAll }, `Show all ${number(items.length)}`);
  return fill(container, {}, [items.slice(0, atFirst).map(draw), items.length > atFirst && more]);
}

const passage = (pieces) => pieces.map((piece, i) => (i % 2 ? html("mark", {}, piece) : piece));

// A snippet from shortly before its first name, so that both names show in a table's two lines.
function glimpse([before, ...rest]) {
  const characters = [...before];
  const room = /[\u3040-\u9fff]/.test(before) ? 14 : 30;
  return passage([characters.length > room && rest.length ? "…" + characters.slice(-room).join("") : before, ...rest]);
}

function evidenceItem(row, item) {
  const names = row.name === undefined ? [row.e1, row.e2] : [row.name];
  if (item.e2_first) names.reverse();
  const wrapper = (parts) => passage(parts.flatMap((part, i) => (i ? [names[i - 1] ?? "", part] : [part])));
  const [url, title] = data.cited[item.page];
  return html("li", {},
    item.text && html("p", {}, passage(item.text)),
    html("div", { class: "source" }, pageLink(item.page, pageName(item.page)), title && html("span", { class: "url", title: url }, placeOf(item.page)), item.date && html("time", {}, item.date)),
    item.wrappers?.map((parts) => html("code", {}, wrapper(parts))));
}

function evidenceOf(row) {
  const facts = [
    ["Also written", row.aliases?.join(", ")],
    ["Relation words", row.words?.join(", ")],
    ["Next closest", (row.runner_up ?? null) !== null && clusterTag(row.runner_up)],
    ...Object.entries(row.extra ?? {}),
  ].filter(([, value]) => value);
  return [
    facts.length > 0 && html("dl", { class: "facts" }, facts.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value)))),
    row.evidence.length ? html("ol", { class: "evidence" }, row.evidence.map((item) => evidenceItem(row, item)))
      : html("p", { class: "empty" }, "No page in the corpus shows this."),
  ];
}

function scoreColumn(title) {
  const top = data.kind === "clusters" ? 1 : largest(data.rows.map((row) => row.score)) || 1;
  const bar = (row) => html("span", { class: "bar", "--share": Math.max(0, row.score / top), "--colour": clusters.size ? colourOf(row.cluster) : null });
  return { title, class: "score", descending: true, value: (row) => row.score, cell: (row) => [bar(row), decimal(row.score)] };
}

function evidenceColumn() {
  const cell = ({ evidence: [best, ...others] }) => {
    if (!best) return "";
    const more = others.length > 0 && html("span", { class: "count" }, ` +${number(others.length)}`);
    if (best.text) return html("div", { class: "clamp" }, glimpse(best.text));
    return [pageLink(best.page, shortened(pageName(best.page), 48)), more];
  };
  return { title: "Evidence", class: "wide", descending: true, value: (row) => row.evidence.length, cell };
}

function columnsOf(kind) {
  const added = new Set((data.changes?.since ? data.changes.added : []).map((item) => [item].flat().join(" – ")));
  const badge = (row) => added.has(row.name ?? pairName(row)) && html("span", { class: "badge" }, "new");
  const rank = { title: "#", class: "figure-cell", value: (row) => row.rank, cell: (row) => number(row.rank) };
  const sides = [
    { title: "e1", class: "name", value: (row) => row.e1 },
    { title: "e2", class: "name", value: (row) => row.e2, cell: (row) => [row.e2, badge(row)] },
  ];
  if (kind === "skipped") return [...sides, { title: "Reason", class: "wide", value: (row) => row.reason }];
  if (kind === "pairs") return [rank, ...sides, scoreColumn("Score"), evidenceColumn()];
  if (kind === "clusters") {
    const cluster = { title: "Cluster", value: (row) => row.cluster, cell: (row) => clusterTag(row.cluster) };
    return [...sides, cluster, scoreColumn("Confidence"), evidenceColumn()];
  }
  const others = (row) => shortened([row.reading, ...row.aliases].filter(Boolean).join(", "), 40);
  const name = (row) => [row.name, badge(row), others(row) && html("small", {}, others(row))];
  return [
    rank,
    { title: "Name", class: "name", value: (row) => row.name, cell: name },
    scoreColumn("Score"),
    data.rows.some((row) => row.sites) && { title: "Sites", class: "figure-cell", descending: true, value: (row) => row.sites },
    evidenceColumn(),
  ].filter(Boolean);
}

// A button that shows whether its choice is the current one.
function choice(attributes, isChosen, ...content) {
  const button = html("button", { type: "button", "aria-pressed": isChosen(), ...attributes }, content);
  watch(() => button.setAttribute("aria-pressed", isChosen()));
  return button;
}

function sideChoices() {
  const sides = { all: "All", members: "Above the cut", below: "Below the cut" };
  return html("div", { class: "choices" }, Object.entries(sides).map(([side, text]) =>
    choice({ onclick: () => narrow({ side }) }, () => view.side === side, text)));
}

function clusterCards() {
  const examples = new Map();
  for (const row of data.rows) if (!(examples.get(row.cluster)?.score >= row.score)) examples.set(row.cluster, row);
  const card = ({ id, labels, pairs }) =>
    choice({ class: "card", "--colour": colourOf(id), onclick: () => narrow({ cluster: view.cluster === id ? null : id }) },
      () => view.cluster === id,
      html("strong", {}, labelOf(id)),
      html("span", { class: "count" }, `#${id} · ${counted(pairs.length, "pair")}`),
      html("span", { class: "labels" }, labels.slice(1, 6).join(" · ")),
      examples.has(id) && html("span", { class: "example" }, pairName(examples.get(id))));
  return abridged(html("div", { class: "cards" }), data.clusters, card, CARDS_AT_FIRST);
}

function changesSection({ since, added, gone, moved, cells = [] }) {
  if (!since) return section("changes", "Changes", "This is the job's first run, so there is nothing to compare it with.");
  if (!added.length && !gone.length && !moved.length && !cells.length) return section("changes", "Changes", `Nothing has changed since ${since}.`);
  const chip = (item) => html("li", {}, [item].flat().join(" – "));
  const move = ({ e1, e2, before, after }) => html("li", {}, pairName({ e1, e2 }), " ", clusterTag(before), " → ", clusterTag(after));
  const group = (name, items, draw) => items.length > 0 &&
    html("div", { class: `change ${name.toLowerCase()}` }, html("h3", {}, `${name} (${number(items.length)})`),
      abridged(html("ul"), items, draw, CHANGES_AT_FIRST));
  return section("changes", "Changes", `Since the run of ${since}.`,
    html("div", { class: "changes" }, group("Added", added, chip), group("Gone", gone, chip), group("Moved", moved, move), group("Changed", cells, cellChange)));
}

function settingsSection() {
  return section("settings", "Settings", "How this result was made.",
    html("dl", { class: "facts panel" }, data.settings.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value)))));
}

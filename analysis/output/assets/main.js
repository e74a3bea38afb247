// The page, put together for a set, a table, found pairs or clusters.

function rankingSections(table) {
  const noun = data.kind === "set" ? "name" : "pair";
  const hidden = data.below - data.rows.filter((row) => !row.member).length;
  const rest = hidden > 0 ? ` Not listed: ${counted(hidden, "lower name")}.` : "";
  return [
    section("scores", "Scores", `Point at the curve to see a ${noun}, and click to open it.`,
      figure("curve", (width) => scoreCurve(width, table.reveal))),
    data.kind === "pairs" && networkSection(table),
    section("ranking", "Ranking", `Click a row for the pages that it came from.${rest}`, data.below > hidden && sideChoices(), table),
  ];
}

function networkSection(table) {
  return section("network", "Network", "Click a link for its evidence, or a name to search for it. Drag to move.",
    figure("network", (width) => network(width, table.reveal)));
}

function clusterSections(table) {
  const mapped = data.rows.some(({ position }) => position.some(Boolean));
  return [
    section("clusters", "Clusters", "Click one to see only its pairs, in every view below.", clusterCards()),
    html("div", { class: "side-by-side" },
      mapped && section("map", "Map", "Pairs with similar contexts lie close.", figure("map", (width) => pairMap(width, table.reveal))),
      data.tree.merges.length > 0 && section("tree", "Tree", "Branches that join further right are more alike.", figure("tree", (width) => dendrogram(width, table.reveal)))),
    networkSection(table),
    section("pairs", "Pairs", "Click a row for all of its snippets.", table),
  ];
}

function masthead() {
  const members = data.rows.filter((row) => row.member).length;
  const figures = {
    set: () => [[members, "members found"], [data.below, "below the cut"]],
    table: () => [[data.rows.length, "rows"], [data.columns.length, "columns"]],
    pairs: () => [[members, "pairs found"], [data.below, "below the cut"]],
    clusters: () => [[clusters.size, "clusters"], [data.rows.length, "pairs"], [data.skipped.length, "skipped"]],
  }[data.kind]().concat([[data.pages, "pages"]]).filter(([count], i) => count || !i);
  const kind = { set: "Set expansion", table: "Table", pairs: "Related pairs", clusters: "Relation clusters" }[data.kind];
  return html("header", {},
    html("div", {},
      html("p", { class: "kicker" }, `Yukari · ${kind}`),
      html("h1", {}, data.title),
      data.seeds?.length > 0 && abridged(html("ul", { class: "seeds" }, html("li", { class: "caption" }, "Seeds")), data.seeds, (seed) => html("li", {}, seed), 20)),
    html("dl", { class: "figures" }, figures.map(([count, name]) => html("div", {}, html("dd", {}, number(count)), html("dt", {}, name)))));
}

function toolbar(main, table) {
  const search = html("input", {
    type: "search", placeholder: "Search", "aria-label": "Search",
    oninput: () => narrow({ query: search.value }),
    onkeydown: (event) => event.key === "Enter" && !event.isComposing && table.scrollIntoView(),
  });
  const chosen = html("button", { type: "button", class: "chosen", onclick: () => narrow({ cluster: null }) });
  const matches = html("button", { type: "button", class: "matches", onclick: () => table.scrollIntoView() });
  watch(() => {
    if (search.value !== view.query) search.value = view.query;
    chosen.hidden = view.cluster === null;
    if (!chosen.hidden) chosen.replaceChildren(clusterTag(view.cluster), " ×");
    matches.hidden = chosen.hidden && !view.terms.length;
    if (!matches.hidden) matches.textContent = `${number(data.rows.filter(isShown).length)} found ↓`;
  });
  const links = [...main.querySelectorAll("section")].map((part) => html("a", { href: `#${part.id}` }, part.firstChild.textContent));
  return html("nav", {}, html("div", { class: "links" }, links), chosen, matches, search);
}

function start() {
  data.rows.forEach((row, i) => (row.rank = i + 1));
  if (data.kind === "table") for (const row of data.rows) row.member = true;
  const noun = data.kind === "set" ? "name" : "pair";
  const cut = `The cut: ${counted(data.below ?? 0, noun)} below this line`;
  const table = data.kind === "table" ? thingsTable()
    : dataTable({ rows: data.rows, columns: columnsOf(data.kind), keep: isShown, details: evidenceOf, noun, cut });
  const main = html("main", {},
    data.notes.length > 0 && html("ul", { class: "notes" }, data.notes.map((note) => html("li", {}, note))),
    data.changes && changesSection(data.changes),
    data.rows.length ? ({ clusters: clusterSections, table: thingsSections }[data.kind] ?? rankingSections)(table) : html("p", { class: "empty panel" }, "Nothing was found."),
    data.skipped?.length > 0 && section("skipped", "Skipped", "These pairs are in no cluster.",
      dataTable({ rows: data.skipped, columns: columnsOf("skipped"), keep: matchesQuery, noun })),
    settingsSection());
  document.body.append(masthead(), toolbar(main, table), main, tooltip);
  narrow({});
}

start();

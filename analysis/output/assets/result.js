// A result on the screen: its rows, and the reader's view of them, which the address keeps for reload and Back.

// Hue, saturation and lightness.
const PALETTE = [
  [260, 50, 55], [175, 80, 31], [27, 79, 47], [211, 66, 51], [337, 60, 53], [89, 60, 36],
  [47, 95, 36], [13, 48, 45], [291, 47, 53], [192, 76, 42], [5, 62, 53], [221, 20, 50],
];
const NO_COLOUR = "#8f8b9c";
const DARK = matchMedia("(prefers-color-scheme: dark)");
const SETTLING_TIME = 200; // milliseconds in which new data is drawn
const ROWS_A_TURN = 1000; // 15 ms of folding, at 20 columns
const FILTERS = ["q", "relation", "side", "name"];

// A colour follows the id, so a cluster keeps it from one scheduled run to the next.
function colourOf(id = 1) {
  const [hue, saturation, lightness] = PALETTE[id - 1] ?? [(id * 137.508) % 360, 52, 43];
  return DARK.matches && !paper.isInUse ? `hsl(${hue} ${Math.min(saturation, 68)}% ${38 + lightness * 0.55}%)` : `hsl(${hue} ${saturation}% ${lightness}%)`;
}

const rowColour = (row) => (row.member ? colourOf(row.cluster) : NO_COLOUR);
const pairName = (row) => `${row.e1} – ${row.e2}`;
const namesOf = (row) => (row.e1 === undefined ? [row.name] : [row.e1, row.e2]);
const aliasesOf = (row, side) => row[`${side}_aliases`] ?? [];
// The two names of a pair whose relation has a direction, from and to.
const arrowOf = (row) => row.member && { forward: [row.e1, row.e2], backward: [row.e2, row.e1] }[row.direction];
const qualifierOf = (row) => ({ former: t("former", "元"), denied: t("denied", "否定"), "would-be": t("would-be", "予定・候補") })[row.qualifier];
const surestFirst = (a, b) => b.member - a.member || b.score - a.score;

const statedIn = (cluster) => cluster.pairs.reduce((count, pair) => count + pair.member, 0);

function rowsOf(data, clusters) {
  if (data.kind === "table") return data.rows.map((row) => ({ member: row.review !== "wrong", ...row }));
  if (data.kind !== "clusters") return (data.results ?? data.pairs ?? data.names).map((row) => ({ member: true, evidence: [], ...row }));
  return clusters.flatMap(({ id, pairs }) => pairs.map((pair) => ({ ...pair, cluster: id, score: pair.confidence })));
}

const viewInAddress = () => Object.fromEntries(new URLSearchParams(location.hash.split("?")[1]));

class Result {
  static latest = null;
  #watchers = [];
  #texts = new WeakMap();
  #terms = [];

  // The hooks, all optional: mark(row, "right" | "wrong" | ""), openPage({url, title, names, snippet, row}),
  // and actions(row), relationActions() and nameActions({name, aliases, pairs}), which return elements to add.
  constructor(data, hooks = {}) {
    Result.latest = this;
    this.hooks = hooks;
    this.view = viewInAddress();
    this.update(data);
  }

  // Show newer data in place. The view stays.
  update(data) {
    this.data = data;
    this.noun = { set: "name", table: "row" }[data.kind] ?? "pair";
    const clusters = (data.clusters ?? []).map((cluster) => [statedIn(cluster), cluster]).sort(([a], [b]) => b - a).map(([, cluster]) => cluster);
    this.clusters = new Map(clusters.map((cluster) => [cluster.id, cluster]));
    this.rows = rowsOf(data, clusters);
    this.rows.forEach((row, place) => (row.rank = place + 1));
    this.members = this.rows.filter((row) => row.member).length;
    // With --top, the cut may lie past the last row.
    this.above = Math.max(this.members, data.above ?? 0);
    const bare = (row) => ({ member: false, evidence: [], ...row });
    const seeds = (data.seed_names ?? []).map((seed) => bare({ ...seed, member: true, seed: true }));
    const unlisted = (data.unlisted ?? []).map((name, place) => {
      const rank = this.rows.length + place + 1;
      return bare({ name, rank, member: rank <= this.above, unlisted: true });
    });
    this.skipped = (data.skipped ?? []).map((pair) => bare(pair.review === "wrong" ? { ...pair, reason: t("marked wrong", "誤りと判定") } : pair));
    this.findable = [...seeds, ...this.rows, ...unlisted, ...this.skipped];
    this.byKey = new Map();
    for (const row of this.findable) {
      row.key = (row.cells ? [row.url, Object.values(row.cells)[0]?.[0]?.value] : namesOf(row)).join("\t");
      while (this.byKey.has(row.key)) row.key += `\t${this.byKey.size}`;
      this.byKey.set(row.key, row);
    }
    this.#redraw({ data: true, filters: true });
    setTimeout(() => this.#prepareSearch(this.findable, 0), SETTLING_TIME);
  }

  // A few rows at a time, so that the first letter typed does not wait for them all.
  #prepareSearch(rows, start) {
    if (rows !== this.findable || start >= rows.length) return;
    for (const row of rows.slice(start, start + ROWS_A_TURN)) this.#textOf(row);
    setTimeout(() => this.#prepareSearch(rows, start + ROWS_A_TURN));
  }

  // `redraw` is called now, and at each change with what changed: {data, filters}.
  watch(redraw) {
    this.#watchers.push(redraw);
    redraw({ data: true, filters: true });
  }

  // A part of the page that is drawn again when the data or a filter changes.
  live(part, draw) {
    this.watch(({ filters }) => filters && redrawn(part, draw()));
    return part;
  }

  // Change the view. Back undoes that, unless it is `slight`, like one more letter in the search box.
  narrow(changes, { slight = false } = {}) {
    const kept = Object.entries(this.view).filter(([key]) => !(key.endsWith(".page") && FILTERS.some((filter) => filter in changes)));
    const entries = Object.entries({ ...Object.fromEntries(kept), ...changes }).filter(([, value]) => value);
    const state = new URLSearchParams(entries);
    const address = `#${location.hash.slice(1).split("?")[0]}${entries.length ? "?" : ""}${state}`;
    if (address !== (location.hash || "#")) history[slight ? "replaceState" : "pushState"](history.state, "", address);
    this.show(Object.fromEntries(state));
  }

  show(view) {
    const filters = FILTERS.some((filter) => view[filter] !== this.view[filter]);
    this.view = view;
    this.#redraw({ data: false, filters });
  }

  #redraw(changed) {
    if (changed.filters) {
      this.#terms = (this.view.q ?? "").split(/\s+/).map(folded).filter(Boolean);
      this.isSearching = this.#terms.length > 0 || Boolean(this.view.name);
      this.relation = this.clusters.get(Number(this.view.relation));
      // Seeds, unlisted names and skipped pairs show only when they are looked for.
      this.found = (this.isSearching ? this.findable : this.rows).filter((row) => this.#isShown(row));
      this.shown = this.isSearching ? this.found.filter((row) => row.score !== undefined) : this.found;
    }
    for (const redraw of this.#watchers) redraw(changed);
  }

  #isShown(row) {
    const { side, name } = this.view;
    if (this.relation && row.cluster !== this.relation.id) return false;
    if (side && row.member !== (side === "members")) return false;
    if (name && row.e1 !== name && row.e2 !== name) return false;
    return this.matchesRow(row);
  }

  matchesRow(row) {
    return this.#terms.every((term) => this.#textOf(row).includes(term));
  }

  #textOf(row) {
    if (!this.#texts.has(row)) {
      const cells = Object.values(row.cells ?? {}).flat().map((cell) => cell.value);
      const label = row.member && this.clusters.get(row.cluster)?.labels[0];
      const parts = [row.name, row.e1, row.e2, row.reading, row.reason, row.phrase, qualifierOf(row), label || ""]
        .concat(cells, row.aliases, aliasesOf(row, "e1"), aliasesOf(row, "e2"), row.words, Object.values(row.extra ?? {}));
      this.#texts.set(row, folded(parts.join("\n")));
    }
    return this.#texts.get(row);
  }

  matchesText(text) {
    const plain = folded(text);
    return this.#terms.every((term) => plain.includes(term));
  }

  labelOf(id) {
    const cluster = this.clusters.get(id);
    const isNoRelation = cluster && !cluster.labels.length && !statedIn(cluster);
    return cluster?.labels[0] ?? (isNoRelation ? t("merely related", "関連のみ") : t(`relation ${id}`, `関係${id}`));
  }

  // Only a pair whose own passages state the relation gets its label.
  relationOf(row) {
    if (row.member) return this.labelOf(row.cluster);
    return t("related", "関連あり") + (qualifierOf(row) ? t(` (${qualifierOf(row)})`, `（${qualifierOf(row)}）`) : "");
  }

  // Page to a row in the result's table, open it and focus it.
  reveal(row) {
    hideTooltip();
    this.table?.reveal(row.key);
  }
}

addEventListener("popstate", () => Result.latest?.show(viewInAddress()));

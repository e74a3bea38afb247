// One name and its neighbours, by relation, each with a quoted sentence.

const NEIGHBOURS_AT_FIRST = 6;
const NAMES_OFFERED = 12;

function lookUp(result, name) {
  hideTooltip();
  result.narrow({ name, q: "", relation: "", side: "" });
  const part = document.getElementById("neighbours");
  part?.scrollIntoView();
  part?.focus({ preventScroll: true });
}

// Every name in the pairs, with its other spellings and its pairs; the best connected first.
function namesIn(rows) {
  return [...grouped(rows, (row) => new Set(namesOf(row)))].sort((a, b) => b[1].length - a[1].length).map(([name, pairs]) => {
    const aliases = new Set(pairs.flatMap((row) => aliasesOf(row, row.e1 === name ? "e1" : "e2")));
    return { name, pairs, aliases: [...aliases] };
  });
}

function neighbourItem(result, name, row) {
  const side = row.e1 === name ? "e2" : "e1";
  return html("li", { class: "neighbour" },
    arrowOf(row) && html("span", { title: arrowOf(row).join(" → ") }, arrowOf(row)[0] === name ? "→ " : "← "),
    button({ class: "lookup", "data-key": row.key, onclick: () => lookUp(result, row[side]) }, row[side]),
    otherSpellings(aliasesOf(row, side)),
    qualifierOf(row) && badge(`${qualifierOf(row)}: ${row.phrase}`.replace(/: $/, ""), "qualifier"),
    html("ol", { class: "evidence" }, row.evidence.slice(0, 1).map((item) => evidenceItem(result, row, item))));
}

function neighbourGroups(result, name, pairs) {
  const groups = [...grouped([...pairs].sort(surestFirst), (row) => [row.member && row.cluster]).values()];
  return groups.sort((a, b) => b[0].member - a[0].member || b.length - a.length).map((rows) => {
    const [first] = rows;
    const plain = first.member || result.clusters.size ? t("Related", "関連あり") : t("Below the cut", "カットより下");
    return html("div", { class: "panel", "--colour": rowColour(first) },
      html("h3", {}, first.member && result.clusters.size ? result.labelOf(first.cluster) : plain, " ", html("span", { class: "count" }, number(rows.length))),
      abridged(html("ul"), rows, (row) => neighbourItem(result, name, row), NEIGHBOURS_AT_FIRST));
  });
}

// The name that was clicked, or that the result is about. While the reader searches, the names that match, or the only one.
function neighboursSection(result) {
  const part = html("section", { id: "neighbours", tabindex: -1 });
  const offer = ({ name, pairs }) => button({ onclick: () => lookUp(result, name) }, name, " ", html("span", { class: "count" }, number(pairs.length)));

  function offers() {
    const matching = [];
    for (const entry of namesIn(result.rows.filter((row) => result.matchesRow(row)))) {
      if (result.matchesText([entry.name, ...entry.aliases].join("\n")) && matching.push(entry) === NAMES_OFFERED) break;
    }
    if (matching.length === 1) return profile(matching[0].name);
    return matching.length > 0 && [
      html("h2", {}, t("Names", "名前")),
      html("p", { class: "lead" }, t("Click one for its neighbours.", "クリックすると、その名前の相手を表示します。")),
      html("div", { class: "names" }, matching.map(offer)),
    ];
  }

  function profile(wanted) {
    const isIt = (row) => namesOf(row).includes(wanted);
    const spelling = (entry) => [entry.name, ...entry.aliases].map(folded).includes(folded(wanted));
    const entry = result.rows.some(isIt) ? namesIn(result.rows.filter(isIt)).find(({ name }) => name === wanted) : namesIn(result.rows).find(spelling);
    return entry && [
      html("h2", {}, entry.name),
      html("p", { class: "lead" }, counted(entry.pairs.length, "pair"), entry.aliases.length > 0 && t(`. Also written ${entry.aliases.join(", ")}.`, `。別表記: ${entry.aliases.join("、")}`)),
      result.hooks.nameActions?.(entry),
      html("div", { class: "neighbours" }, neighbourGroups(result, entry.name, entry.pairs)),
    ];
  }

  return result.live(part, () => {
    const name = result.view.name ?? result.data.about;
    const content = result.view.q && result.isSearching ? offers() : name && profile(name);
    part.hidden = !content;
    return content;
  });
}

// The text behind a row, and the pages that it stands on.

function webAddress(url) {
  return /^https?:\/\//i.test(url) && URL.canParse(url) ? new URL(url).href : null;
}

function readable(url) {
  try {
    return decodeURI(url);
  } catch {
    return url; // escapes of a legacy encoding
  }
}

// Of a local file's address, only the end says anything to the reader.
const placeOf = (url) => readable(url.startsWith("file:") ? url.slice(5).split("/").slice(-2).join("/") : url);
const pageName = (url, title) => title || placeOf(url);

function pageLink(url, text) {
  const href = webAddress(url);
  return href ? html("a", { href, target: "_blank", rel: "noopener noreferrer" }, text) : html("span", {}, text);
}

// `place` is what the openPage hook is given.
function sourceLine(result, place, date) {
  const { url, title } = place;
  const { openPage } = result.hooks;
  return html("div", { class: "source" },
    pageLink(url, pageName(url, title)),
    title && html("span", { class: "url" }, placeOf(url)),
    date && html("time", {}, date),
    openPage && button({ class: "stored", onclick: () => openPage(place) }, t("Show on the stored page", "保存したページで見る")));
}

// `text` is plain text and names by turns, and `seeds` says which of its pieces are seeds.
function passage({ text, seeds = [], heading }) {
  return text.map((piece, place) => {
    if (seeds.includes(place)) return html("span", { class: "seed", title: t("A seed", "シード") }, piece);
    if (place % 2) return html("mark", {}, piece);
    return !place && heading && piece.startsWith(heading) ? [html("b", {}, heading), piece.slice(heading.length)] : piece;
  });
}

// A snippet from shortly before its first name, so that both names show in a table's two lines.
function glimpse(item) {
  const [before, ...rest] = item.text;
  const characters = [...before];
  const room = /[\u3040-\u9fff]/.test(before) ? 14 : 30;
  if (paper.isInUse || characters.length <= room || !rest.length) return passage(item);
  return passage({ ...item, text: ["…" + characters.slice(-room).join(""), ...rest] });
}

const markup = (wrappers) => html("details", {}, html("summary", {}, t("Markup", "マークアップ")), wrappers);

function evidenceItem(result, row, item) {
  const names = item.e2_first ? namesOf(row).reverse() : namesOf(row);
  const wrapper = (parts) => passage({ text: parts.flatMap((part, place) => (place ? [names[place - 1] ?? "", part] : [part])) });
  const wrappers = item.wrappers?.map((parts) => html("code", {}, wrapper(parts))) ?? [];
  const [url, title] = result.data.cited[item.page];
  const spelt = item.text?.filter((_, place) => place % 2 && !item.seeds?.includes(place)) ?? [];
  return html("li", {},
    item.text && html("p", {}, passage(item)),
    sourceLine(result, { url, title, names: spelt.length ? spelt : names, snippet: item.text?.join("") ?? "", row }, item.date),
    item.text && wrappers.length ? markup(wrappers) : wrappers);
}

const clusterTag = (result, id) => html("span", { class: "tag", "--colour": colourOf(id) }, result.labelOf(id));

function whyNoEvidence(row) {
  if (row.reason) return t(`Skipped: ${row.reason}`, `対象外: ${row.reason}`);
  if (row.seed) return t("One of the names that were given.", "最初に指定した名前です。");
  if (row.unlisted) return t("Ranked below the listed names. A larger --top lists it.", "一覧より下の順位です。--top を大きくすると表示されます。");
  return t("No page in the corpus shows this.", "コーパスに該当するページがありません。");
}

function evidenceOf(result, row) {
  if (row.cells) return sourcesOf(result, row);
  const alsoWritten = (side) => [t(`${row[side]} is also written`, `${row[side]}の別表記`), aliasesOf(row, side).join(", ")];
  const hasLabel = (id) => result.clusters.get(id)?.labels.length > 0;
  const facts = [
    [t("Also written", "別表記"), row.aliases?.join(", ")],
    alsoWritten("e1"),
    alsoWritten("e2"),
    [t("Linked by", "結ぶ語句"), row.phrase],
    [t("Relation words", "関係を表す語"), row.words?.join(", ")],
    [t("Closest relation, which its passages do not state", "最も近い関係（本文に明記なし）"), hasLabel(row.cluster) && !row.member && clusterTag(result, row.cluster)],
    [t("Next closest", "次に近い関係"), hasLabel(row.runner_up) && clusterTag(result, row.runner_up)],
    ...Object.entries(row.extra ?? {}),
  ].filter(([, value]) => value);
  return [
    facts.length > 0 && factList(facts),
    row.evidence.length ? html("ol", { class: "evidence" }, row.evidence.map((item) => evidenceItem(result, row, item)))
      : html("p", { class: "empty" }, whyNoEvidence(row)),
  ];
}

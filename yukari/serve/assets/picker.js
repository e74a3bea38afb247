// The left half of the table screen: choosing a stored page, and clicking its values into columns.

import { field, form, textBox } from "/forms.js";
import { pageViewer } from "/viewer.js";

const MOST_HIGHLIGHTED = 80;
const SUGGESTED_HIGHLIGHTED = 5; // the later ones are often noise
const LONGEST_LABEL = 30;

const escaped = (value) => value.replaceAll("|", "\\|");
export const cellText = (values) => values.map(escaped).join(" | ");
export const thingOf = (result, row) => ({ url: row.url, name: cellText(valuesOf(row, result.data.columns[0])) });

const squeezed = (text) => text.replace(/\s+/g, "");

function textUpTo(element, box) {
  const range = element.ownerDocument.createRange();
  range.setStart(box, 0);
  range.setEnd(element, element.childNodes.length);
  return squeezed(range.toString());
}

// The suggested column that has this value. A director may be a producer too, so the nearest label decides.
function suggestionFor(element, text, suggested) {
  const before = textUpTo(element, element.ownerDocument.body);
  const holding = suggested.filter(([, values]) => values.includes(text)).map(([column]) => column);
  return holding.sort((a, b) => before.lastIndexOf(squeezed(b)) - before.lastIndexOf(squeezed(a)))[0];
}

// On a listing, the item is the one whose name shares the smallest box with the element; of several, the last before it.
function itemAround(element, rows, nameOf) {
  for (let box = element; box; box = box.parentElement) {
    const [upToIt, whole] = [textUpTo(element, box), squeezed(box.textContent)];
    const named = rows.map((row) => [row, squeezed(nameOf(row))]).filter(([, name]) => name && whole.includes(name));
    const end = (name) => (upToIt.includes(name) ? upToIt.lastIndexOf(name) + name.length : -whole.indexOf(name));
    if (named.length) return named.sort(([, a], [, b]) => end(b) - end(a) || b.length - a.length)[0][0];
  }
}

function labelBeside(element) {
  const before = element.closest("td, dd")?.previousElementSibling;
  const text = before?.matches("th, dt") ? before.textContent : (element.previousSibling?.textContent.match(/^(.*)[:：]\s*$/s)?.[1] ?? "");
  return text.trim().length <= LONGEST_LABEL ? text.trim().replace(/[:：]$/, "") : "";
}

function pickForm(job, result, { text, element, url }, suggested, close) {
  const { columns, is_listing: isListing, is_suggested: isSuggested } = result.data;
  const own = isSuggested ? [] : columns;
  const onPage = result.rows.filter((row) => row.url === url);
  const row = isListing ? itemAround(element, onPage, (each) => valuesOf(each, columns[0])[0] ?? "") : onPage[0];
  const like = suggestionFor(element, text, suggested);
  const proposed = like ?? labelBeside(element);
  const chosen = own.find((column) => row && valuesOf(row, column).includes(text)) ?? own.find((column) => folded(column) === folded(proposed));
  const options = own.map((column) => html("option", { value: column, selected: column === chosen }, column));
  const select = html("select", { name: "column", onchange: () => showChoice() }, html("option", { value: "" }, t("A new column", "新しい列")), options);
  const title = textBox("title", { value: own.includes(proposed) ? "" : proposed, required: "" });
  const adds = html("input", { type: "checkbox", name: "adds" });
  const naming = field(t("Its name", "列の名前"), title);
  const adding = html("label", { class: "check" }, adds, t("Add it to the cell's other values", "セルのほかの値に追加する"));
  const showChoice = () => {
    naming.hidden = title.disabled = Boolean(select.value);
    adding.hidden = !select.value || !row || !valuesOf(row, select.value).length;
  };
  async function submit({ column, title }) {
    const isAnotherItem = isListing && column === columns[0];
    const thing = row && !isAnotherItem ? thingOf(result, row) : { url, name: isAnotherItem ? cellText([text]) : "" };
    const values = [...new Set([...(adds.checked && !adding.hidden ? valuesOf(row, column) : []), text])];
    await job.change("tables/pick", { ...thing, column: column || title, is_new: !column, values, like }, column || title);
    close();
  }
  const choosing = Object.assign(field(t("Column", "列"), select), { hidden: !own.length });
  const part = form(t("Use this value", "この値を使う"), submit, html("p", { class: "picked" }, html("mark", {}, shortened(text, 160))), choosing, naming, adding);
  part.lastChild.append(" ", button({ onclick: close }, t("Cancel", "キャンセル")));
  part.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && close());
  showChoice();
  return part;
}

function pageChooser(job, show) {
  const site = html("select", { "aria-label": t("Site", "サイト"), onchange: () => job.change("tables/choose", { site: site.value }) });
  const pages = html("select", { "aria-label": t("Page", "ページ"), onchange: () => show(pages.value) });
  const search = html("input", { type: "search", "aria-label": t("Find a page", "ページを探す"), placeholder: t("Find a page", "ページを探す"), onchange: () => list(true) });
  const step = (by, label, sign) => button({ "aria-label": label, onclick: () => {
    pages.selectedIndex = (pages.selectedIndex + by + pages.length) % pages.length;
    show(pages.value);
  } }, sign);

  function select(url, title) {
    if (![...pages.options].some(({ value }) => value === url)) pages.append(html("option", { value: url }, pageName(url, title)));
    pages.value = url;
  }

  async function list(showsFirst) {
    const found = await job.call("tables/pages", { query: search.value });
    const [chosen, shown] = [[job.keys.site ?? []].flat()[0] ?? "", pages.selectedOptions[0]];
    const sites = new Map([["", t("All sites", "すべてのサイト")], [chosen, chosen || t("All sites", "すべてのサイト")]]);
    for (const [address, count] of found.sites) sites.set(address, `${address.split("/").at(-1)} (${number(count)})`);
    refill(site, [...sites].map(([value, text]) => html("option", { value, selected: value === chosen }, text)));
    site.hidden = found.sites.length < 2;
    refill(pages, found.pages.map(({ url, title }) => html("option", { value: url }, pageName(url, title))));
    if (showsFirst && !found.pages.length) job.say(t("No page has that in its title or address.", "タイトルかアドレスにそれを含むページはありません。"));
    if (showsFirst && found.pages.length) show(pages.value);
    else if (shown) select(shown.value, shown.text);
    return found.pages;
  }

  const element = html("div", { class: "chooser" }, site, search, pages, step(-1, t("Previous page", "前のページ"), "‹"), step(1, t("Next page", "次のページ"), "›"));
  return { element, list, select };
}

// `onSuggested` gets the columns that are found with no examples, each with its values on the page shown.
export function picker(job, result, onSuggested) {
  const asking = html("div", { class: "picking" });
  const viewer = pageViewer({ onPick });
  const chooser = pageChooser(job, (url) => show(url));
  let [shown, suggested, listedFor] = ["", [], ""];

  function onPick(picked) {
    const close = () => {
      asking.replaceChildren();
      picked.element.focus({ preventScroll: true });
    };
    asking.replaceChildren(pickForm(job, result, picked, suggested, close));
    const first = asking.querySelector("input[name=title]:enabled") ?? asking.querySelector("select");
    first.focus();
    first.select?.();
  }

  // A real page starts with screens of menus, so it opens at its values.
  async function show(url, { scroll = url !== shown } = {}) {
    if (url !== shown) asking.replaceChildren();
    shown = url;
    result.narrow({ page: url }, { slight: true });
    const rows = result.rows.filter((row) => row.url === url);
    chooser.select(url, rows[0]?.title ?? "");
    const columns = result.data.is_suggested ? result.data.columns.slice(0, SUGGESTED_HIGHLIGHTED) : result.data.columns;
    const names = rows.flatMap((row) => columns.flatMap((column) => valuesOf(row, column))).slice(0, MOST_HIGHLIGHTED);
    const [, found] = await Promise.all([viewer.show({ url, names, snippet: names.join(" "), scroll }), job.call("tables/suggestions", { url })]);
    if (url === shown) onSuggested((suggested = found.columns), url);
  }

  async function refresh() {
    const [state, isFirst] = [JSON.stringify([job.keys.site, job.isRunning]), !listedFor];
    const pages = state !== listedFor || !shown ? await chooser.list() : null;
    const isOtherSite = !isFirst && JSON.stringify(JSON.parse(listedFor)[0]) !== JSON.stringify(job.keys.site ?? null);
    listedFor = state;
    const url = (!isOtherSite && (shown || result.view.page)) || result.rows[0]?.url || pages?.[0]?.url;
    if (url) await show(url);
  }

  return { element: html("div", { class: "picker" }, chooser.element, html("div", { class: "stage" }, viewer.element, asking)), show, refresh };
}

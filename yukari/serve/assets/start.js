// The forms that begin or change a set, a table or a network. Each turns its values into a job's keys, and back.

import { act, call, folder, jobRoute, say, sync } from "/api.js";
import { dropZone } from "/files.js";
import { field, fillIn, form, namesIn, textBox, valuesOf, ways } from "/forms.js";
import { PROVIDERS } from "/settings.js";

export const KINDS = { expand: t("Set", "集合"), table: t("Table", "表"), network: t("Network", "ネットワーク"), cluster: t("Relations", "関係") };

// What a job starts from, in a line.
export function inputOf({ expand, category, cluster, network, site }) {
  const sides = network && ["left", "right"].map((side) => network[`${side}_seeds`] ?? network[`${side}_category`] ?? network[side]);
  const inputs = (sides ?? [expand ?? category ?? cluster]).filter(Boolean).map((input) => [input].flat().join(t(", ", "、")));
  return inputs.join(" × ") || network?.about || site || t("The stored pages", "保存済みのページ");
}

const stemOf = (path) => path.split("/").at(-1).replace(/\.[^.]*$/, "");

function namesBox(name, placeholder, isFirst) {
  const onkeydown = (event) => isEnter(event) && (event.ctrlKey || event.metaKey) && event.target.form.requestSubmit();
  const box = html("textarea", { name, rows: 3, required: "", placeholder, spellcheck: "false", "data-first": isFirst ? "" : null, onkeydown });
  const understood = html("span", { class: "chips" });
  box.addEventListener("input", () => understood.replaceChildren(...namesIn(box.value).slice(0, 20).map((each) => html("span", {}, each))));
  return [field(t("Two or three examples", "例を 2、3 個"), box, t("Part them by commas, or put one on each line.", "読点か改行で区切ります。")), understood];
}

function fileBox(name, label, lists) {
  const option = (path) => html("option", { value: path }, path);
  const select = html("select", { name, required: "" }, lists.map(option));
  const add = ([path]) => {
    if (!path) return;
    if (![...select.options].some(({ value }) => value === path)) select.append(option(path));
    select.value = path;
  };
  return [field(label, select), dropZone({ accept: ".csv,.tsv,.txt,.xlsx" }, add, t("Drop or choose an Excel, CSV or text file", "Excel・CSV・テキストをドロップ、または選択"))];
}

// A category can be given by examples, by its name, or as a file.
function categoryFields(side, legend, [examples, category], lists, ...more) {
  return ways(side, legend, "seeds",
    ["seeds", t("A few names", "名前の例"), namesBox(`${side} seeds`, examples, side !== "right")],
    ["category", t("A category", "カテゴリー名"), field(t("What are they called?", "何と呼ばれるものですか？"), textBox(`${side} category`, { required: "", placeholder: category }))],
    ["file", t("A file", "ファイル"), fileBox(`${side} file`, t("A list of names", "名前の一覧"), lists)],
    ...more);
}

function categoryIn(values, side) {
  const [way, text] = [values[side], values[`${side} ${values[side]}`]];
  if (way !== "seeds") return { way, value: text, name: way === "file" ? stemOf(text) : text };
  return { way, value: namesIn(text), name: namesIn(text).slice(0, 3).join(" ") };
}

function categoryValues(side, seeds, category, file) {
  const way = seeds ? "seeds" : category ? "category" : file ? "file" : "none";
  return { [side]: way, [`${side} ${way}`]: seeds ? [seeds].flat().map((seed) => `${seed}\n`).join("") : (category ?? file) };
}

const STATES = [t("Ohio, Utah, Maine", "青森県、鳥取県、長崎県"), t("US states", "都道府県")];
const PEOPLE = [t("Ronald Reagan, Jeb Bush, John McCain", "小池百合子、黒岩祐治、石破茂"), t("US senators", "政治家")];

const WORK = {
  set: {
    title: t("Grow a list of names", "名前の集合を広げる"),
    button: t("Find the rest", "残りを探す"),
    fields: (lists) => categoryFields("set", t("Start from", "手がかり"), STATES, lists),
    values: ({ expand, category }) => (typeof expand === "string" ? categoryValues("set", null, null, expand) : categoryValues("set", expand, category)),
    job(values) {
      const { way, value, name } = categoryIn(values, "set");
      return { name, keys: { [way === "category" ? "category" : "expand"]: value } };
    },
  },
  table: {
    title: t("Make a table", "表を作る"),
    button: t("Make the table", "表を作る"),
    fields: (lists) => ways("columns", t("Columns", "列"), "pages",
      ["pages", t("From the pages", "ページから"), html("p", { class: "hint" }, t("Yukari proposes columns. You then click values on a page to make your own.", "Yukari が列を提案します。その後、ページ上の値をクリックして自分の列を作れます。"))],
      ["file", t("From example rows", "例の行から"), fileBox("examples", t("A header and two or three rows", "見出しと 2、3 行の例"), lists)]),
    values: ({ table }) => (table === true ? {} : { columns: "file", examples: table }),
    job: ({ examples, site }) => ({ name: examples ? stemOf(examples) : (site?.replace(/^\w+:\/\/(www\.)?/, "") ?? t("Table", "表")), keys: { table: examples ?? true } }),
  },
  network: {
    title: t("Find a network", "ネットワークを見つける"),
    button: t("Find the relations", "関係を探す"),
    fields: (lists) => ways("from", t("Start from", "手がかり"), "sides",
      ["sides", t("Kinds of names", "名前の種類"),
        categoryFields("left", t("Who or what?", "誰・何について？"), PEOPLE, lists),
        categoryFields("right", t("Linked to what?", "何とのつながり？"), STATES, lists, ["none", t("Each other", "お互い")])],
      ["about", t("One name", "1 つの名前"), field(t("Whose links?", "誰・何のつながり？"), textBox("about", { required: "", placeholder: t("Ronald Reagan", "石破茂") }))],
      ["all", t("Every name", "すべての名前"), html("p", { class: "hint" }, t("Links the people, places and organisations on the stored pages, or on one site.", "保存済みのページやサイトに出てくる人名・地名・組織名をつなぎます。"))],
      ["pairs", t("Pairs that I have", "手持ちのペア"), fileBox("pairs", t("Two names on each row", "1 行に 2 つの名前"), lists)]),
    values({ cluster, network }) {
      if (cluster) return { from: "pairs", pairs: cluster };
      if (network.about) return { from: "about", about: network.about };
      const [left, right] = ["left", "right"].map((side) => categoryValues(side, network[`${side}_seeds`], network[`${side}_category`], network[side]));
      return left.left === "none" ? { from: "all" } : { ...left, ...right };
    },
    job(values) {
      if (values.pairs) return { name: stemOf(values.pairs), keys: { cluster: values.pairs } };
      if (values.about) return { name: values.about, keys: { network: { about: values.about } } };
      if (values.from === "all") return { name: t("Every name", "すべての名前"), keys: { network: true } };
      const sides = ["left", "right"].filter((side) => values[side] !== "none").map((side) => ({ side, ...categoryIn(values, side) }));
      const network = Object.fromEntries(sides.map(({ side, way, value }) => [way === "file" ? side : `${side}_${way}`, value]));
      return { name: sides.map(({ way, value, name }) => (way === "seeds" ? value[0] : name)).join(" - "), keys: { network } };
    },
  },
};

function sourceFields(maySearch, { pages }, { crawl }) {
  const provider = PROVIDERS[crawl.provider || "wikipedia"];
  const offered = [
    pages > 0 && ["stored", t("This folder", "このフォルダー"), html("p", { class: "hint" }, t(`Reads the ${counted(pages, "page")} already here, and fetches nothing.`, `保存済みの ${number(pages)} ページを読みます。新たな取得はしません。`))],
    maySearch && ["search", t("A search", "検索"), html("p", { class: "hint" }, t(`Your names are sent to ${provider}. `, `入力した名前は ${provider} に送られます。`), html("a", { href: "#/settings" }, t("Change this", "変更する")))],
    ["site", t("One site", "サイト"),
      field(t("Its address", "アドレス"), textBox("site", { required: "", inputmode: "url", placeholder: "https://example.org/people/" }), t("Only pages under this address are fetched, one a second.", "このアドレスの下のページだけを、1 秒に 1 ページずつ取得します。")),
      field(t("At most this many pages", "最大ページ数"), html("input", { name: "pages", type: "number", min: 1, value: 500, required: "" }))],
  ].filter(Boolean);
  return ways("source", t("Pages from", "ページの取得元"), offered[0][0], ...offered);
}

function jobOf(work, { site, ...values }) {
  site &&= site.replace(/[！-～]/g, (character) => character.normalize("NFKC")); // typed with the input method on
  const { name, keys } = work.job({ ...values, site });
  const where = { stored: { offline: true }, search: {}, site: { site, pages: Number(values.pages) } }[values.source];
  return { name: values.name || name, keys: { ...keys, ...where } };
}

const folderFacts = () => Promise.all([call("folder/contents"), call("folder/settings")]);

export async function startPage(signal, kind = "set", source, file) {
  const [contents, settings] = await folderFacts();
  const work = WORK[kind] ?? WORK.set;
  const draft = `draft ${location.hash}`; // so that a look at the settings, or a reload, loses nothing
  const begin = async (values) => {
    const { name } = await act("folder/begin", jobOf(work, values));
    sessionStorage.removeItem(draft);
    location.hash = jobRoute(name);
  };
  const naming = field(t("Save it as (optional)", "保存名（省略可）"), textBox("name"), t("Your work is saved as a job, which can be run again.", "作業はジョブとして保存され、あとで再実行できます。"));
  const element = form(work.button, begin, work.fields(contents.lists), sourceFields(work !== WORK.table, contents, settings), naming);
  const given = file && { set: "file", "set file": file, columns: "file", examples: file, from: "pairs", pairs: file };
  fillIn(element, { source, ...given, ...JSON.parse(sessionStorage.getItem(draft)) });
  element.addEventListener("input", () => sessionStorage.setItem(draft, JSON.stringify(valuesOf(element))));
  const links = Object.keys(WORK).map((key) =>
    html("a", { href: location.hash.replace(/^#\/new(\/\w*)?/, `#/new/${key}`), "aria-current": WORK[key] === work ? "page" : null }, KINDS[key] ?? KINDS.expand));
  return [html("h1", {}, work.title), html("nav", { class: "tabs" }, links), html("div", { class: "panel" }, element)];
}

// Only the keys that the user changes here are written, as the job file may say more than the form can.
export async function changeForm(job) {
  const [contents, settings] = await folderFacts();
  const work = WORK[{ expand: "set", cluster: "network" }[job.kind] ?? job.kind];
  const save = async (values) => {
    const { name, keys } = jobOf(work, values);
    const changed = Object.keys({ ...before, ...keys }).filter((key) => JSON.stringify(keys[key]) !== JSON.stringify(before[key]));
    const changes = Object.fromEntries(changed.map((key) => [key, keys[key] ?? null]));
    if (changed.length && values.source === "search") changes.site = null;
    if (name !== job.name) await call("folder/rename", { job: job.name, name });
    try {
      if (changed.length) await call("folder/redefine", { job: name, keys: changes });
    } catch (refusal) {
      if (name !== job.name) await call("folder/rename", { job: name, name: job.name });
      throw refusal;
    }
    await sync();
    location.replace(jobRoute(name));
    say(t(`Saved in ${folder.job_file}`, `${folder.job_file} に保存しました`));
  };
  const naming = field(t("Name", "名前"), textBox("name", { required: "" }));
  const element = form(t("Save", "保存"), save, naming, work.fields(contents.lists), sourceFields(true, contents, settings));
  const { offline, site, pages } = job.keys;
  fillIn(element, { ...work.values(job.keys), name: job.name, source: offline ? "stored" : site ? "site" : "search", site: site?.toString(), pages });
  const before = jobOf(work, valuesOf(element)).keys;
  element.querySelector("[data-first]")?.removeAttribute("data-first");
  return element;
}

// The first page: the folder's work, and the ways to begin more.

import { act, call, folder, jobRoute, sentence, whenChanged } from "/api.js";
import { activityList } from "/activity.js";
import { dropZone } from "/files.js";
import { KINDS, inputOf } from "/start.js";

const SIGNS = {
  list: "M4 6h1M9 6h11M4 12h1M9 12h11M4 18h1M9 18h7",
  table: "M3 5h18v14H3zM3 10h18M9 5v14M15 5v14",
  network: "M7 6a2 2 0 1 0 0 .01M21 9a2 2 0 1 0 0 .01M12 19a2 2 0 1 0 0 .01M7 6.5l10 2M6 8l3.5 9M17.5 10.5l-6 7",
  play: "M8 5v14l11-7z",
  search: "M16 10a6 6 0 1 0 0 .01M14.5 14.5L20 20",
  site: "M21 12a9 9 0 1 0 0 .01M3 12h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18",
  drop: "M12 4v11M7 10l5 5 5-5M4 20h16",
};
const offer = (sign, title, text) => [html("span", { class: "sign" }, svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: SIGNS[sign] }))), html("strong", {}, title), html("span", {}, text)];
const offerLink = (href, ...content) => html("a", { class: "offer", href }, offer(...content));
const group = (title, lead, ...content) => html("section", {}, html("h2", {}, title), lead && html("p", { class: "hint" }, lead), html("div", { class: "offers" }, content));

function jobCard({ name, kind, keys, error }) {
  const about = error ? html("span", { class: "problem" }, sentence(error)) : html("span", { class: "input" }, inputOf(keys));
  return html("a", { class: "offer job", href: jobRoute(name) }, html("span", { class: "eyebrow" }, KINDS[kind] ?? t("Job", "ジョブ")), html("strong", {}, name), about);
}

function kindsOfWork() {
  return group(t("Start something new", "新しく始める"), null,
    offerLink("#/new/set", "list", t("Grow a list of names", "名前の集合を広げる"), t("Type two or three, such as Ohio and Utah, and get the rest.", "「青森県、鳥取県」のように 2、3 個入れると、残りを集めます。")),
    offerLink("#/new/table", "table", t("Make a table", "表を作る"), t("Click values on one page, and get a row for every page like it.", "1 ページで値をクリックすると、同じ形のページすべてが行になります。")),
    offerLink("#/new/network", "network", t("Find a network", "ネットワークを見つける"), t("See who is linked to what, and by which relation.", "誰と何が、どんな関係でつながっているかを調べます。")));
}

function sources({ pages, upload_bytes: most }) {
  const title = pages ? t("Get more pages", "ページを増やす") : t("Where shall the pages come from?", "どのページから始めますか？");
  const lead = pages ? t(`This folder holds ${counted(pages, "page")}.`, `このフォルダーには ${number(pages)} ページあります。`) : null;
  const toList = ([path]) => path && (location.hash = `#/new/set/file/${encodeURIComponent(path)}`);
  const limit = `${most / 2 ** 20} MiB`;
  return group(title, lead,
    !(pages && folder.jobs.length) && html("button", { class: "offer first", onclick: () => act("folder/example") },
      offer("play", t("Try the example site", "サンプルサイトで試す"), t("States, prefectures and their governors. It needs no internet.", "都道府県や知事についての小さなサイトです。インターネットは使いません。"))),
    offerLink("#/new/set/search", "search", t("Search the web", "ウェブを検索する"), t("Type a few names, and Yukari fetches the pages that list them.", "名前をいくつか入れると、それが載っているページを集めます。")),
    offerLink("#/new/table/site", "site", t("Read one site", "サイトを読む"), t("Give its address, and Yukari follows its links.", "アドレスを入れると、リンクをたどって集めます。")),
    dropZone({ class: "offer" }, toList,
      offer("drop", t("Drop files here", "ファイルをドロップ"), t(`Or click to choose. Saved pages, text files, WARC, or a list in Excel or CSV; up to ${limit} each.`, `クリックでも選べます。保存したページ、テキスト、WARC、Excel や CSV の一覧（各 ${limit} まで）。`))));
}

export async function homePage(signal) {
  const [work, starts] = [html("div"), html("div")];
  const welcome = html("div", { class: "welcome" },
    html("h1", {}, t("From a few names to lists, tables and networks", "いくつかの名前から、一覧・表・ネットワークへ")),
    html("p", {}, t("Yukari reads web pages, and shows the text behind every row. You say which rows are right.", "Yukari はウェブページを読み、どの行にも根拠の文章を示します。正しいかどうかは、あなたが決めます。")));
  const drawStarts = (contents) => starts.replaceChildren(...(contents.pages ? [kindsOfWork(), sources(contents)] : [sources(contents), kindsOfWork()]));
  const contents = await call("folder/contents");
  drawStarts(contents);
  // Not while pages arrive, or the offers would move under the pointer.
  const isBusy = () => folder.activities.some(({ state }) => state === "running");
  let drawnFor = JSON.stringify([contents, folder.jobs.length]);
  whenChanged(signal, () => isBusy() || [folder.pages, folder.jobs.length], async () => {
    const now = !isBusy() && [await call("folder/contents"), folder.jobs.length];
    if (!now || JSON.stringify(now) === drawnFor) return;
    drawnFor = JSON.stringify(now);
    drawStarts(now[0]);
  });
  whenChanged(signal, () => folder.jobs.map(({ name, kind, keys, error }) => ({ name, kind, keys, error })), (jobs) => {
    welcome.hidden = jobs.length > 0;
    work.replaceChildren(jobs.length ? group(t("Your work", "作業一覧"), null, jobs.map(jobCard)) : "");
  });
  return [welcome, activityList(signal), work, starts];
}

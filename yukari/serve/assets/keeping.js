// A job's other two tabs: its downloads, and its runs with what each changed.

import { act, download, folder, say, sentence, whenChanged } from "/api.js";
import { dropZone } from "/files.js";
import { changeForm } from "/start.js";

const LINKED = ["network", "cluster"];
// Ending, title, what it is for, and the kinds of job that have it, if not all.
const FORMATS = [
  [".xlsx", "Excel", t("Every row, with your marks.", "すべての行と判定。")],
  [".html", t("Report", "レポート"), t("One file with the evidence, to pass on or print.", "根拠つきの 1 ファイル。共有や印刷に。")],
  [".csv", "CSV", t("For any spreadsheet, R or pandas.", "表計算ソフト、R、pandas に。")],
  [".gexf", "Gephi", t("The network, as GEXF.", "ネットワーク（GEXF）。"), LINKED],
  [".txt", t("Plain text", "テキスト"), t("One on each line.", "1 行に 1 件。")],
  [".tsv", "TSV", t("Parted by tabs.", "タブ区切り。")],
  [".json", "JSON", t("Everything, for programs.", "プログラム向けの全データ。")],
  [".jsonl", "JSON Lines", t("One record on each line.", "1 行に 1 レコード。")],
  [".ttl", "Turtle", t("Linked data (RDF).", "リンクトデータ（RDF）。")],
  [".mecab.csv", "MeCab", t("A user dictionary of the names.", "名前のユーザー辞書。")],
  [".sudachi.csv", "Sudachi", t("A user dictionary of the names.", "名前のユーザー辞書。")],
  [".spacy.jsonl", "spaCy", t("Patterns for the entity ruler.", "EntityRuler のパターン。")],
];
const CHANGES_SHOWN = 30;

export function downloadsTab(job) {
  const button = ([ending, title, about]) =>
    html("button", { class: "offer", onclick: () => download("job/export", { job: job.name, name: job.name + ending }) },
      html("strong", {}, title, " ", html("small", {}, ending)), html("span", {}, about));
  const useSheets = async (paths) => {
    for (const path of paths) await job.change("job/add_sheet", { path });
    if (paths.length) say(t("Its marks now count for this job.", "シートの判定をこのジョブに反映しました。"));
  };
  const sheets = html("ul", { class: "rows" });
  const sheetRow = (path) =>
    html("li", {}, html("code", {}, path), html("button", { onclick: () => job.change("job/remove_sheet", { path }) }, t("Stop using", "使用をやめる")));
  const isTheUsers = (path) => !path.startsWith("reviews/");
  whenChanged(job.signal, () => [job.keys.review ?? []].flat().filter(isTheUsers), (paths) => sheets.replaceChildren(...paths.map(sheetRow)));
  return [
    html("section", {}, html("div", { class: "offers" }, FORMATS.filter(([, , , kinds]) => kinds?.includes(job.kind) ?? true).map(button))),
    html("section", {},
      html("h2", {}, t("Bring a sheet back", "シートを戻す")),
      html("p", { class: "hint" }, t("You or a colleague can write right or wrong under “review” in the Excel file.", "Excel ファイルの「review」列に ○ か × を書いて、ここに戻せます。")),
      dropZone({ accept: ".xlsx,.csv,.tsv" }, useSheets, t("Drop or choose the reviewed sheet", "判定済みのシートをドロップ、または選択")),
      sheets),
  ];
}

function timeOf(run) {
  const time = new Date(run.replace(/(\d\d)(\d\d)(\d\d)Z$/, "$1:$2:$3Z"));
  return Number.isNaN(time.getTime()) ? run : time.toLocaleString(language, { dateStyle: "medium", timeStyle: "medium" });
}

function changeList(kind, title, texts) {
  if (!texts.length) return null;
  const chips = (some) => some.map((text) => html("span", {}, text));
  const showAll = ({ target }) => target.replaceWith(html("span", { class: "rest" }, chips(texts.slice(CHANGES_SHOWN))));
  const rest = texts.length - CHANGES_SHOWN;
  const more = rest > 0 && html("button", { onclick: showAll }, t(`${number(rest)} more`, `ほか ${number(rest)} 件`));
  return html("div", { class: `chips ${kind}` }, html("strong", {}, `${title} ${number(texts.length)}`), chips(texts.slice(0, CHANGES_SHOWN)), more);
}

function runEntry(job, { run, changes: { added, gone, moved, cells = [], since }, files }) {
  const named = (item) => [item].flat().join(" – ");
  const values = (cell) => cell.join(" | ") || t("empty", "空");
  const lists = [
    changeList("added", t("Added", "追加"), added.map(named)),
    changeList("gone", t("Gone", "消失"), gone.map(named)),
    changeList("moved", t("In another relation", "関係の変更"), moved.map(({ e1, e2 }) => named([e1, e2]))),
    changeList("moved", t("Changed", "値の変更"), cells.map(({ row, column, before, after }) => `${row}, ${column}: ${values(before)} → ${values(after)}`)),
  ].filter(Boolean);
  const firstRun = t(`First run: ${number(added.length)} found`, `初回の実行: ${number(added.length)} 件`);
  const file = (name) => html("button", { onclick: () => download("job/file_of_run", { job: job.name, run, name }) }, `↓ ${name}`);
  return html("li", { class: "panel" },
    html("div", { class: "run-head" }, html("strong", {}, timeOf(run)), html("div", { class: "buttons" }, files.map(file))),
    since && lists.length ? lists : html("p", { class: "hint" }, since ? t("No change", "変化なし") : firstRun));
}

export async function runsTab(job) {
  const runs = html("ol", { class: "runs" });
  whenChanged(job.signal, () => job.state()?.last_run, async () => {
    const history = await job.call("job/history");
    const none = t("No run is recorded yet. Each run keeps a dated result, and what changed since the last.", "実行の記録はまだありません。実行するたびに、日付つきの結果と前回からの変化が残ります。");
    runs.replaceChildren(...(history.runs.length ? history.runs.map((run) => runEntry(job, run)) : [html("li", { class: "panel hint" }, none)]));
  });
  const remove = async () => {
    if (!confirm(t(`Remove “${job.name}” from ${folder.job_file}? Its pages, marks and past results stay in the folder.`, `「${job.name}」を ${folder.job_file} から削除しますか？ ページ、判定、過去の結果はフォルダーに残ります。`))) return;
    await act("folder/remove", { job: job.name });
    location.replace("#/");
  };
  const command = `\`yukari run ${[folder.job_file, job.name].map((word) => (word.includes(" ") ? `"${word}"` : word)).join(" ")}\``;
  const sheets = [job.keys.review ?? []].flat().map((path) => `\`${path}\``).join(", ");
  return html("div", { class: "two-columns" },
    html("section", {}, html("h2", {}, t("History", "履歴")), runs),
    html("section", {},
      html("h2", {}, t("The job", "ジョブ")),
      html("div", { class: "panel" },
        html("p", { class: "hint" }, sentence(t(`This work is saved in ${folder.job_file}. In a terminal, or each week from cron, ${command} runs it.`, `この作業は ${folder.job_file} に保存されています。ターミナルや cron からは ${command} で実行できます。`))),
        sheets && html("p", { class: "hint" }, sentence(t(`Its marks are in ${sheets}.`, `判定は ${sheets} にあります。`))),
        job.kind && (await changeForm(job))),
      html("button", { class: "quiet", onclick: remove }, t("Remove this job", "このジョブを削除"))));
}

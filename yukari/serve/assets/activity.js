// Long work: what it is doing, how far it has come, and a button to stop it.

import { act, folder, sentence, whenChanged } from "/api.js";

const titleOf = ({ kind, subject }) =>
  ({
    run: t(`Running “${subject}”`, `「${subject}」の実行`),
    analyse: t(`Reading the pages for “${subject}”`, `「${subject}」の解析`),
    example: t("Crawling the example site", "サンプルサイトの収集"),
    add: t("Adding your pages", "ページの追加"),
    model: t(`Downloading ${subject}`, `${subject} のダウンロード`),
  })[kind];

const OUTCOMES = {
  done: t("Finished", "完了しました"),
  stopped: t("Stopped. What was fetched is kept.", "中止しました。取得済みの分は残っています。"),
  failed: t("Failed", "失敗しました"),
};
const UNITS = { pages: "ページ", pairs: "ペア", names: "件", searches: "検索", passages: "文", sentences: "文", rows: "行" };

function howFar({ label, done, total, unit }) {
  const count = total ? `${number(done)} / ${number(total)}` : number(done);
  return t(`${label}: ${count} ${unit}`, `${count} ${UNITS[unit] ?? unit}`);
}

// Its parts stay in place, so that a click or the focus is not lost to the next update.
function activityRow(first) {
  let activity = first;
  const onclick = () => (activity.state === "running" ? act("folder/stop", activity) : act("folder/dismiss", activity));
  const [status, button, log] = [html("span", { class: "status" }), html("button", { onclick }), html("ol")];
  const bar = html("progress", { "aria-label": titleOf(first) });
  const details = html("details", {}, html("summary", {}, t("Details", "詳細")), log);
  const element = html("div", {}, html("div", { class: "what" }, html("strong", {}, titleOf(first)), status), button, bar, details);
  const update = (now) => {
    activity = now;
    const { state, progress, outcome, messages } = now;
    const isRunning = state === "running";
    element.className = `activity ${now.kind} ${state}`;
    status.replaceChildren(...sentence(isRunning ? (progress ? howFar(progress) : t("Working…", "処理中…")) : outcome || OUTCOMES[state]));
    const label = isRunning ? t("Stop", "中止") : t("Close", "閉じる");
    if (button.textContent !== label) button.textContent = label;
    bar.hidden = !isRunning;
    if (progress?.total) bar.value = progress.done / progress.total;
    else bar.removeAttribute("value");
    details.hidden = !messages.length;
    log.replaceChildren(...messages.map((message) => html("li", {}, message)));
  };
  return { element, update };
}

// What had ended well before this view was opened is left out; and with a job's name, how other jobs ended.
export function activityList(signal, job) {
  const element = html("div", { class: "activities" });
  const rows = new Map();
  const old = new Set(folder.activities.filter(({ state }) => state === "done").map(({ number }) => number));
  const concerns = ({ number, kind, subject, state }) => !old.has(number) && (!job || subject === job || kind === "model" || state === "running");
  whenChanged(signal, () => folder.activities.filter(concerns), (activities) => {
    for (const [number, row] of rows) {
      if (activities.some((activity) => activity.number === number)) continue;
      row.element.remove();
      rows.delete(number);
    }
    for (const activity of activities) {
      if (!rows.has(activity.number)) element.append(rows.set(activity.number, activityRow(activity)).get(activity.number).element);
      rows.get(activity.number).update(activity);
    }
  });
  return element;
}

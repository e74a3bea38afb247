// A job's page: its screen, kept up to date with the folder, and its undo.

import { act, call, folder, isTyping, jobRoute, say, sentence, sync, whenChanged } from "/api.js";
import { activityList } from "/activity.js";
import { downloadsTab, runsTab } from "/keeping.js";
import { openPage } from "/panel.js";
import { modelOffer } from "/settings.js";
import { KINDS, inputOf } from "/start.js";

const SCREENS = { expand: "/set.js", table: "/table.js", network: "/network.js", cluster: "/network.js" };
const UNDOS_KEPT = 200;
const lastViews = new Map(); // each job's address when its result was last left

// What a screen is given.
function openJob(name, signal) {
  const state = () => folder.jobs.find((job) => job.name === name);
  const undoKey = `undo ${name}`; // this tab's own edits, which outlast a reload
  const undos = JSON.parse(sessionStorage.getItem(undoKey) ?? "[]");
  const undoButton = html("button", { onclick: undo, title: "Ctrl+Z" }, "↶ ", t("Undo", "元に戻す"));
  let writing = Promise.resolve();

  function keepUndos() {
    undoButton.disabled = !undos.length;
    try {
      sessionStorage.setItem(undoKey, JSON.stringify(undos.slice(-UNDOS_KEPT)));
    } catch {
      sessionStorage.removeItem(undoKey); // too large to keep; they last until a reload
    }
  }

  // In the order given, however fast they come. Even after a failure the screen is redrawn, as it may have run ahead.
  // The caller gets a promise of its own, so that a failure which it leaves alone is shown.
  async function write(work) {
    const done = writing.then(work);
    writing = done.catch(() => job.failures++).then(() => {
      keepUndos();
      sync();
    });
    return done;
  }

  function undo() {
    return write(async () => {
      const last = undos.pop();
      if (!last) return;
      await job.call("job/undo", last);
      say(last.label ? t(`Undone: ${last.label}`, `元に戻しました: ${last.label}`) : t("Undone", "元に戻しました"));
    });
  }

  const job = {
    name, signal, state, openPage, say, undoButton, failures: 0,
    get kind() { return state()?.kind; },
    get keys() { return state()?.keys ?? {}; },
    get isRunning() { return folder.activities.some(({ kind, subject, state }) => kind === "run" && subject === name && state === "running"); },
    call: (action, asked) => call(action, { ...asked, job: name }),
    run: () => act("folder/run", { job: name }),
    // An answer that an edit has overtaken would undo that edit on the screen, so it is asked for again.
    async read(action, asked) {
      for (;;) {
        const before = writing;
        await before;
        const answer = await job.call(action, asked);
        if (writing === before) return answer;
      }
    },
    change: (action, asked, label) =>
      write(async () => {
        const answer = await job.call(action, asked);
        if (answer?.undo) undos.push({ records: [answer.undo].flat(), label });
        return answer;
      }),
  };
  keepUndos();
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.key.toLowerCase() !== "z" || isTyping(event)) return;
    event.preventDefault();
    undo();
  }, { signal });
  return job;
}

function resultTab(job) {
  const notice = html("div", { class: "panel notice" }, t("Reading the pages…", "ページを読んでいます…"));
  const element = html("div", { class: "screen" }, notice);
  let [screen, isRefreshing, isStale] = [null, false, false];
  const tell = (...content) => {
    notice.replaceChildren(...content.flat());
    notice.hidden = !content.length;
  };

  async function refresh() {
    const { error } = job.state();
    if (error) return tell(html("p", { class: "problem" }, sentence(error)));
    // Relations take too long to find for them to be found anew while pages arrive.
    const isSlow = SCREENS[job.kind] === "/network.js";
    if (job.isRunning && (!folder.pages.length || isSlow)) {
      return screen || tell(t("The result will appear here.", "結果はここに表示されます。"));
    }
    if (!folder.pages.length) {
      return tell(html("p", {}, t("There are no pages yet.", "まだページがありません。")), html("button", { class: "primary", onclick: job.run }, t("Run the job", "ジョブを実行")));
    }
    const lastRun = folder.activities.find(({ kind, subject }) => kind === "run" && subject === job.name);
    if (!screen && isSlow && lastRun?.state === "stopped") {
      const goOn = () => act("folder/dismiss", lastRun).then(keepUp);
      return tell(html("button", { onclick: goOn }, t("Use the pages fetched so far", "取得済みのページで調べる")));
    }
    if (!screen) {
      screen = (await import(SCREENS[job.kind])).default(job);
      element.append(screen.element);
    }
    await screen.refresh();
    tell();
  }

  async function keepUp() {
    isStale = true;
    if (isRefreshing) return;
    isRefreshing = true;
    while (isStale && !job.signal.aborted && job.state()) {
      isStale = false;
      element.ariaBusy = "true";
      await refresh().catch((error) => {
        if (error.status === undefined) reportError(error);
        if (job.isRunning) return; // the first pages may be too few
        tell(html("p", { class: "problem" }, sentence(error.message)), html("button", { onclick: keepUp }, t("Try again", "もう一度試す")));
      });
      element.ariaBusy = "false";
      if (folder.activities.some(({ kind }) => kind === "analyse")) sync();
      // The crawl needs the processor too.
      if (job.isRunning) await new Promise((resolve) => setTimeout(resolve, 700));
    }
    isRefreshing = false;
  }

  whenChanged(job.signal, () => [folder.pages, job.state()?.stamp, job.state()?.error, job.isRunning, job.failures], keepUp);
  addEventListener("click", () => lastViews.set(job.name, location.hash), { capture: true, signal: job.signal });
  return [modelOffer(job), element];
}

export async function jobPage(signal, name, tab = "") {
  const job = openJob(name, signal);
  const tabs = { "": [t("Result", "結果"), resultTab], downloads: [t("Download", "ダウンロード"), downloadsTab], runs: [t("Job and history", "ジョブと履歴"), runsTab] };
  const links = Object.entries(tabs).map(([key, [title]]) =>
    html("a", { href: (!key && tab && lastViews.get(name)) || jobRoute(name, key), "aria-current": key === tab ? "page" : null }, title));
  const runButton = html("button", { onclick: job.run, title: t("Fetch what is stale, and record what changed", "古いページを取り直し、変化を記録します") }, t("Run again", "再実行"));
  whenChanged(signal, () => job.isRunning, (isRunning) => (runButton.disabled = isRunning));
  // Undo follows the reader down the page, as a finger has no Ctrl+Z.
  const buttons = html("div", { class: "buttons" }, !tab && job.undoButton, runButton);
  new IntersectionObserver((seen) => job.undoButton.classList.toggle("floating", !seen.at(-1).isIntersecting)).observe(runButton);
  const input = html("span");
  whenChanged(signal, () => inputOf(job.keys), (text) => (input.textContent = text));
  const change = html("a", { href: jobRoute(name, "runs") }, t("Change", "変更"));
  return [
    html("div", { class: "job-head" },
      html("div", {}, html("p", { class: "eyebrow" }, KINDS[job.kind] ?? t("Job", "ジョブ")), html("h1", {}, name), html("p", { class: "input" }, input, change)),
      buttons),
    html("nav", { class: "tabs" }, links),
    activityList(signal, name),
    await (tabs[tab] ?? tabs[""])[1](job),
  ];
}

// The shell: the bar at the top, and which view the address asks for.

import { folder, folderEvents, sentence, sync, takeToken, toasts } from "/api.js";
import { homePage } from "/home.js";
import { jobPage } from "/job.js";
import { followHistory, pagePanel } from "/panel.js";
import { settingsPage } from "/settings.js";
import { startPage } from "/start.js";

const folderName = html("span", { class: "folder" });
const trouble = html("p", { class: "trouble", role: "alert", hidden: "" });
const main = html("main", { tabindex: "-1" });
let shownRoute = null;
let leaving = new AbortController();

function routeParts() {
  try {
    return location.hash.split("?")[0].split("/").slice(1).map(decodeURIComponent);
  } catch {
    return [];
  }
}

function viewOf([view, ...rest], signal) {
  if (view === "new") return startPage(signal, ...rest);
  if (view === "settings") return settingsPage(signal);
  if (view !== "job") return homePage(signal);
  if (folder.jobs.some((job) => job.name === rest[0])) return jobPage(signal, ...rest);
  const missing = t(`There is no job “${rest[0]}” in this folder. `, `このフォルダーにジョブ「${rest[0]}」はありません。`);
  return html("p", { class: "panel notice" }, missing, html("a", { href: "#/" }, t("See all work", "作業の一覧へ")));
}

// What follows `?` in the address is the components' own, and draws nothing anew here.
async function draw() {
  const problem = folder.lost ?? folder.error;
  if (trouble.title !== (problem ?? "")) trouble.replaceChildren(...sentence((trouble.title = problem ?? "")));
  trouble.hidden = !problem;
  folderName.textContent = folder.folder ?? "";
  if (problem) return;
  const parts = routeParts();
  const job = parts[0] === "job" && folder.jobs.find(({ name }) => name === parts[1]);
  const route = JSON.stringify([parts, Boolean(job), job?.kind]);
  if (route === shownRoute) return;
  const isFirst = shownRoute === null;
  shownRoute = route;
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const view = await viewOf(parts, signal);
  if (signal.aborted) return;
  main.replaceChildren(html("div", { class: `view ${parts[0] || "home"}-view` }, view));
  document.title = [job?.name, folder.folder, "Yukari"].filter(Boolean).join(" · ");
  if (!isFirst) scrollTo(0, 0);
  (main.querySelector("[data-first]") ?? main).focus({ preventScroll: true });
  followHistory();
}

document.documentElement.lang = language;
document.body.append(
  html("header", { class: "top-bar" },
    html("a", { class: "brand", href: "#/" }, html("img", { src: "/icon.svg", alt: "" }), "Yukari"),
    folderName,
    html("a", { href: "#/" }, t("All work", "作業一覧")),
    html("a", { href: "#/settings" }, t("Settings", "設定")),
    languageButton()),
  trouble, main, pagePanel, toasts,
);
folderEvents.addEventListener("change", draw);
addEventListener("hashchange", () => {
  takeToken();
  if (folder.lost) sync();
  else draw();
});
// Or a file that misses the drop zone would take the app's place.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
takeToken();
sync();

// The stored page beside a result. It has an entry in the history, so Back closes it and a reload keeps it.

import { pageViewer } from "/viewer.js";

const viewer = pageViewer();
const closeButton = html("button", { class: "close", "aria-label": t("Close the page", "ページを閉じる"), onclick: close }, "×");
export const pagePanel = html("aside", { class: "page-panel", hidden: "", "aria-label": t("Stored page", "保存したページ") }, closeButton, viewer.element);
let opener = null;

export function openPage({ url, names = [], snippet = "" }) {
  opener = document.activeElement;
  history[history.state?.storedPage ? "replaceState" : "pushState"]({ storedPage: { url, names, snippet } }, "");
  followHistory();
  closeButton.focus();
}

function close() {
  history.replaceState(null, "");
  followHistory();
}

export function followHistory() {
  const wanted = history.state?.storedPage;
  if (!wanted && pagePanel.hidden) return;
  pagePanel.hidden = !wanted;
  document.body.classList.toggle("with-page", Boolean(wanted));
  dispatchEvent(new Event("resize")); // for the figures
  if (wanted) viewer.show(wanted);
  else opener?.focus();
}

addEventListener("popstate", followHistory);
addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && !event.defaultPrevented && !event.target.closest("dialog") && !pagePanel.hidden && close());

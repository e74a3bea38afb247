// A stored page, shown inert. Three things keep it so, each enough for scripts: the frame is sandboxed, its policy
// allows no request, and it gets a copy of the page's harmless elements, built node by node and never parsed again.

import { call, sentence } from "/api.js";
import { highlight } from "/highlight.js";

const KEPT = new Set(`a abbr address article aside b bdi big blockquote br button caption center cite code col colgroup dd del
  details dfn div dl dt em fieldset figcaption figure font footer h1 h2 h3 h4 h5 h6 header hr i ins kbd label legend li main
  nav ol p pre q rp rt ruby s samp section small span strike strong style sub summary sup table tbody td tfoot th thead time
  tr tt u ul var wbr`.split(/\s+/));
const DROPPED = new Set("audio canvas embed iframe link meta noembed noframes object script svg template title video".split(" "));
const STAND_INS = { body: "body", form: "div", select: "ul", optgroup: "ul", option: "li", textarea: "pre", menu: "ul" };
const ATTRIBUTES = "align class colspan dir hidden id lang rowspan start style".split(" ");

function copyInto(target, source) {
  const page = target.ownerDocument;
  const waiting = [[target, source]];
  while (waiting.length) {
    const [parent, original] = waiting.pop();
    // Through the prototypes, since a form's fields take the place of its properties of the same name.
    for (const node of Reflect.get(Node.prototype, "childNodes", original)) {
      const tag = Reflect.get(Node.prototype, "nodeName", node).toLowerCase();
      if (tag === "#text") parent.append(node.data);
      if (tag.startsWith("#") || DROPPED.has(tag)) continue;
      const copy = parent.appendChild(page.createElement(KEPT.has(tag) ? tag : (STAND_INS[tag] ?? "span")));
      copyAttributes(copy, node);
      if (tag === "img") copy.dataset.picture = node.alt;
      if (tag === "details") copy.open = true;
      waiting.push([copy, node]);
    }
  }
}

function copyAttributes(copy, original) {
  for (const name of ATTRIBUTES) {
    const value = Element.prototype.getAttribute.call(original, name);
    if (value !== null) copy.setAttribute(name, value);
  }
}

const tidied = (text) => text.replace(/\s+/g, " ").trim();
const ownsText = (element) => [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());

// A click picks an element's text, and a selection picks just that. From the keyboard, Tab and Enter do the first.
function listenForPicks(page, pick) {
  const holderOf = (node) => {
    const element = node.nodeType === Node.TEXT_NODE ? node.parentElement : node;
    return element.matches("mark[data-yukari]") ? element.parentElement : element;
  };
  const pickWhole = (element) => ownsText(element) || element.children.length === 1 ? pick(tidied(element.innerText), element) : null;
  const pickSelected = () => {
    const selection = page.getSelection();
    const text = tidied(selection.toString());
    if (text) pick(text, holderOf(selection.getRangeAt(0).commonAncestorContainer));
    selection.removeAllRanges();
    return text;
  };
  page.documentElement.dataset.picking = "";
  page.addEventListener("click", (event) => pickSelected() || pickWhole(holderOf(event.target)));
  page.addEventListener("keydown", (event) => isEnter(event) && (pickSelected() || pickWhole(event.target)));
  page.addEventListener("mouseover", ({ target }) => {
    page.querySelector("[data-aimed]")?.removeAttribute("data-aimed");
    if (ownsText(holderOf(target))) holderOf(target).dataset.aimed = "";
  });
}

// `onPick({text, element, url})` turns picking on. Show a page once `element` is in the document, and do not move it.
export function pageViewer({ onPick } = {}) {
  const frame = html("iframe", { sandbox: "allow-same-origin", src: "/frame.html", title: t("Stored page", "保存したページ") });
  const [heading, places] = [html("div", { class: "about" }), html("div", { class: "places" })];
  const element = html("div", { class: "viewer" }, html("div", { class: "viewer-head" }, heading, places), frame);
  let shown = null;
  let latest = 0;
  const loaded = new Promise((resolve) => frame.addEventListener("load", () => resolve(frame.contentDocument), { once: true }));
  loaded.then((page) => {
    if (onPick) listenForPicks(page, (text, picked) => text && onPick({ text, element: picked, url: shown.url }));
    // Keys in the frame are the app's too.
    page.addEventListener("keydown", (event) => element.dispatchEvent(new KeyboardEvent("keydown", event)));
  });

  function draw(page, stored) {
    // The frame's own parser, so that the frame's policy is the one that holds.
    const parsed = new frame.contentWindow.DOMParser().parseFromString(stored.source, "text/html");
    const part = (name) => Reflect.get(Document.prototype, name, parsed);
    const body = page.createElement("body");
    copyAttributes(body, part("body"));
    for (const name of ["head", "body"]) copyInto(body, part(name));
    if (onPick) for (const each of body.querySelectorAll(":not(style)")) if (ownsText(each)) each.tabIndex = 0;
    page.documentElement.lang = part("documentElement").lang || (/[ぁ-ヿ]/.test(stored.source) ? "ja" : "en");
    page.body.replaceWith(body);
    frame.contentWindow.scrollTo(0, 0);
    const date = new Date(stored.fetched * 1000).toLocaleDateString(language, { dateStyle: "medium" });
    const address = /^https?:/i.test(stored.url)
      ? html("a", { href: stored.url, target: "_blank", rel: "noopener noreferrer", title: t("Open the live page", "現在のページを開く") }, stored.url)
      : stored.url.split("/").slice(-2).join("/");
    heading.replaceChildren(html("strong", {}, stored.title), html("small", {}, t(`Copy of ${date} · `, `${date} 時点 · `), address));
  }

  function drawPlaces({ count, current, moveTo }, isWanted) {
    const place = html("span", {}, `${current + 1} / ${count}`);
    const step = (by, label, sign) => {
      const onclick = () => (place.textContent = `${moveTo((current = (current + by + count) % count)) + 1} / ${count}`);
      return html("button", { "aria-label": label, onclick }, sign);
    };
    const missing = isWanted && !count && html("small", {}, t("Not found in this version", "この版には見つかりません"));
    const stepping = count > 1 ? [step(-1, t("Previous place", "前の箇所"), "↑"), place, step(1, t("Next place", "次の箇所"), "↓")] : [];
    places.replaceChildren(...stepping, missing || "");
  }

  // `names` are highlighted, and the view goes to the place most like `snippet`.
  async function show({ url, names = [], snippet = "", scroll = true, asText = false }) {
    const asked = ++latest;
    const stored = await call("pages/open", { url, names, as_text: asText }).catch((refusal) => refusal);
    const page = await loaded;
    if (asked !== latest) return;
    if (stored instanceof Error) {
      heading.replaceChildren(html("span", { class: "problem" }, sentence(stored.message)));
      for (const part of [places, page.body]) part.replaceChildren();
      shown = null;
      return;
    }
    if (stored.url !== shown?.url || stored.source !== shown.source) draw(page, stored);
    shown = stored;
    const found = highlight(page.body, [...names, ...stored.spellings], snippet, scroll);
    // Text that Yukari read from a script's data is not in the markup.
    if (!found.count && stored.spellings.length && !asText) return show({ url, names, snippet, scroll, asText: true });
    drawPlaces(found, names.length > 0);
  }

  return { element, show };
}

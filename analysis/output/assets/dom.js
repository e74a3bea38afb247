// Building elements. Strings only ever become text nodes, so nothing from a page can become markup.

function fill(element, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null || (value === false && !name.startsWith("aria-"))) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const button = (attributes, ...children) => html("button", { type: "button", ...attributes }, children);

function refill(element, ...children) {
  element.replaceChildren();
  return fill(element, {}, children);
}

// Safari ends a composition before it sends the Enter that ended it, and marks that one with 229.
const isEnter = (event) => event.key === "Enter" && !event.isComposing && event.keyCode !== 229;

const largest = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
const smallest = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);
const within = (low, value, high) => Math.max(low, Math.min(high, value));

function grouped(items, keysOf) {
  const groups = new Map();
  for (const item of items) for (const key of keysOf(item)) (groups.get(key) ?? groups.set(key, []).get(key)).push(item);
  return groups;
}

function section(id, title, lead, ...content) {
  return html("section", { id }, html("h2", {}, title), lead && html("p", { class: "lead" }, lead), content);
}

const factList = (facts, kind = "") =>
  html("dl", { class: `facts ${kind}` }, facts.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))));

// Paper has no buttons and cannot scroll, so what is paged or abridged on a screen is drawn whole for it.
const paper = { isInUse: matchMedia("print").matches };

function usePaper(isInUse) {
  if (paper.isInUse === isInUse) return;
  paper.isInUse = isInUse;
  for (const element of document.querySelectorAll("[data-prints]")) element.dispatchEvent(new Event("paper"));
}

addEventListener("beforeprint", () => usePaper(true));
addEventListener("afterprint", () => usePaper(false));
matchMedia("print").addEventListener("change", (event) => usePaper(event.matches));
const onPaper = (redraw) => ({ "data-prints": "", onpaper: redraw });

// The first few items, and a button for the rest.
function abridged(container, items, draw, atFirst) {
  const showAll = () => {
    const [hadFocus, last] = [document.activeElement === more, more.previousSibling];
    more.remove();
    fill(container, {}, items.slice(atFirst).map(draw));
    if (hadFocus) fill(last.nextSibling, { tabindex: Math.min(last.nextSibling.tabIndex, 0) }).focus();
  };
  const more = button({ class: "more", onclick: showAll, ...onPaper(showAll) }, t(`Show all ${number(items.length)}`, `${number(items.length)}件すべて表示`));
  return fill(container, {}, [items.slice(0, atFirst).map(draw), items.length > atFirst && more]);
}

// Redraw a part of the page. The focus goes to the element with the same `data-key`, or else stays in the part.
function redrawn(part, ...children) {
  const focused = part.contains(document.activeElement) && document.activeElement;
  refill(part, children);
  if (!focused) return;
  const same = [...part.querySelectorAll("[data-key]")].find((other) => other.dataset.key === focused.dataset.key);
  (same ?? part.querySelector("[tabindex='0'], button"))?.focus({ preventScroll: true });
}

// Building elements. Strings only ever become text nodes, so nothing from a page can become markup.

const data = JSON.parse(document.getElementById("data").textContent);
data.rows ??= data.results ?? data.pairs
  ?? data.clusters.flatMap(({ id, pairs }) => pairs.map((pair) => ({ ...pair, cluster: id, score: pair.confidence })));
const clusters = new Map((data.clusters ?? []).map((cluster) => [cluster.id, cluster]));
// Hue, saturation and lightness.
const PALETTE = [
  [260, 50, 55], [175, 80, 31], [27, 79, 47], [211, 66, 51], [337, 60, 53], [89, 60, 36],
  [47, 95, 36], [13, 48, 45], [291, 47, 53], [192, 76, 42], [5, 62, 53], [221, 20, 50],
];
const DARK = matchMedia("(prefers-color-scheme: dark)").matches;

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  for (const child of children.flat(3)) if (child || child === 0) element.append(child);
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const number = (value) => value.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const decimal = (value) => (value === 0 || Math.abs(value) >= 0.001 ? value.toFixed(3) : value.toExponential(1));
const largest = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
const smallest = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);
const pairName = (row) => `${row.e1} – ${row.e2}`;
const labelOf = (id) => clusters.get(id)?.labels[0] ?? `cluster ${id}`;

// A colour follows the id, so a cluster keeps it from one scheduled run to the next.
function colourOf(id = 1) {
  const [hue, saturation, lightness] = PALETTE[id - 1] ?? [(id * 137.508) % 360, 52, 43];
  return DARK ? `hsl(${hue} ${Math.min(saturation, 68)}% ${38 + lightness * 0.55}%)` : `hsl(${hue} ${saturation}% ${lightness}%)`;
}

function shortened(text, length) {
  const characters = [...text];
  return characters.length > length ? characters.slice(0, length - 1).join("") + "…" : text;
}

// An estimate, for laying out labels before they are drawn.
const textWidth = (text, size) => [...text].reduce((sum, c) => sum + (c > "\u2e7f" ? size : size * 0.56), 0);

function fitted(text, size, room) {
  return shortened(text, Math.max(4, Math.floor(([...text].length * room) / textWidth(text, size))));
}

// Search ignores width, case, spaces, and the difference between the two kana.
function folded(text) {
  const plain = text.normalize("NFKC").toLowerCase().replace(/ /g, "");
  return plain.replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));
}

function addressOf(page) {
  const url = data.cited[page][0];
  if (!/^https?:\/\//i.test(url)) return null;
  try {
    return new URL(url);
  } catch {
    return null;
  }
}

function pageLink(page, text) {
  const address = addressOf(page);
  const attributes = { href: address?.href, target: "_blank", rel: "noopener noreferrer" };
  return address ? html("a", attributes, text) : html("span", {}, text);
}

// Of a local file's address, only the end says anything to the reader.
const placeOf = (page) => data.cited[page][0].replace(/^file:.*\/([^/]+\/[^/]+)$/, "…/$1");
const pageName = (page) => data.cited[page][1] || placeOf(page);
const clusterTag = (id) => html("span", { class: "tag", "--colour": colourOf(id) }, labelOf(id));

const tooltip = html("div", { class: "tooltip", hidden: "" });

function showTooltip(event, ...lines) {
  tooltip.replaceChildren(...lines.map((line) => html("div", {}, line)));
  tooltip.hidden = false;
  tooltip.style.left = `${Math.max(4, Math.min(event.clientX + 14, innerWidth - tooltip.offsetWidth - 20))}px`;
  tooltip.style.top = `${Math.min(event.clientY + 14, innerHeight - tooltip.offsetHeight - 4)}px`;
}

const hideTooltip = () => (tooltip.hidden = true);

// What the reader has narrowed the report to. Every view redraws when it changes.
const view = { query: "", cluster: null, side: "all" };
const watchers = [];
const watch = (redraw) => watchers.push(redraw);

function narrow(changes) {
  Object.assign(view, changes);
  view.terms = view.query.split(/\s+/).map(folded).filter(Boolean);
  for (const redraw of watchers) redraw();
}

function matchesQuery(row) {
  if (!view.terms.length) return true;
  row.key ??= folded(
    [Object.values(row.cells ?? {}).flat().map((cell) => cell.value), row.name, row.e1, row.e2, row.reading, row.reason, row.aliases, row.words, Object.values(row.extra ?? {})]
      .concat(clusters.get(row.cluster)?.labels[0])
      .flat()
      .join("\n"),
  );
  return view.terms.every((term) => row.key.includes(term));
}

function isShown(row) {
  if (view.cluster !== null && row.cluster !== view.cluster) return false;
  return (view.side === "all" || row.member === (view.side === "members")) && matchesQuery(row);
}

// Draw a figure when it is near the screen, and again when the view or its width changes.
function figure(name, draw) {
  const frame = html("div", { class: `figure ${name}`, onmouseleave: hideTooltip });
  let near = false;
  let drawnAt = null;
  const redraw = () => {
    if (drawnAt === frame.clientWidth || !near) return;
    drawnAt = frame.clientWidth;
    frame.replaceChildren(...[draw(Math.max(drawnAt, 280))].flat());
  };
  const onScreen = (entries) => {
    near = entries.at(-1).isIntersecting;
    redraw();
  };
  new IntersectionObserver(onScreen, { rootMargin: "2000px" }).observe(frame);
  addEventListener("resize", redraw);
  addEventListener("beforeprint", () => onScreen([{ isIntersecting: true }]));
  let pending;
  watch(() => {
    // Typing must not wait for a figure.
    clearTimeout(pending);
    if (drawnAt !== null) pending = setTimeout(() => {
      drawnAt = NaN;
      redraw();
    }, 120);
  });
  return frame;
}

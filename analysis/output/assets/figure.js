// What the figures share: a frame that redraws them, a tooltip, and the keyboard.

const PAPER_WIDTH = 700; // pixels between the margins of A4 or US Letter
const TYPING_PAUSE = 120; // milliseconds that a figure waits, so that typing never waits for it
const ARROW_STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity };

const tooltip = html("div", { class: "tooltip", role: "status", hidden: "" });

function showTooltip({ clientX, clientY }, ...lines) {
  document.body.append(refill(tooltip, lines.map((line) => line && html("div", {}, line))));
  tooltip.hidden = false;
  tooltip.style.left = `${within(4, clientX + 14, innerWidth - tooltip.offsetWidth - 20)}px`;
  tooltip.style.top = `${within(4, clientY + 14, innerHeight - tooltip.offsetHeight - 4)}px`;
}

const hideTooltip = () => (tooltip.hidden = true);
const nothingMatches = () => html("p", { class: "empty" }, t("Nothing matches.", "一致するものはありません。"));

// `draw(width)` is called again when the data, a filter or the width changes.
function figure(result, name, draw) {
  let [drawnAt, pending] = [null, null];
  const redraw = () => {
    clearTimeout(pending);
    drawnAt = frame.clientWidth;
    if (frame.isConnected) redrawn(frame, draw(paper.isInUse ? PAPER_WIDTH : Math.max(drawnAt, 280)));
  };
  const later = (delay) => {
    clearTimeout(pending);
    pending = setTimeout(redraw, delay);
  };
  const frame = html("div", { class: `figure ${name}`, onmouseleave: hideTooltip, onfocusout: hideTooltip, ...onPaper(redraw) });
  new ResizeObserver(() => frame.clientWidth !== drawnAt && !paper.isInUse && later(0)).observe(frame);
  result.watch(({ filters }) => filters && drawnAt !== null && later(TYPING_PAUSE));
  return frame;
}

const drawing = (width, height, label, attributes, ...children) =>
  svg("svg", { width, height, viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": label, ...attributes }, children);

// One stop for Tab. The arrows move between the items, and Enter clicks one.
function roving(picture, items) {
  items.forEach((item, place) => fill(item, { tabindex: place ? -1 : 0, role: "button" }));
  const onkeydown = (event) => {
    const place = items.indexOf(event.target);
    if (place < 0) return;
    if (event.key in ARROW_STEPS) items[within(0, place + ARROW_STEPS[event.key], items.length - 1)].focus();
    else if (event.key === "Enter" || event.key === " ") event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    else return;
    event.preventDefault();
  };
  const onfocusin = ({ target }) => items.includes(target) && items.forEach((item) => (item.tabIndex = item === target ? 0 : -1));
  // On a wrapper, since Chromium makes any SVG element that listens for focus a stop for Tab.
  return html("div", { onkeydown, onfocusin }, picture);
}

// For a plot of too many rows to give each an element: a cursor that follows the pointer or the arrows.
// `placeOf(row)` and the point given to `distance(place, point)` are in the plot's own `width` and `height`.
function withCursor(result, plot, { rows, width, height, placeOf, distance, reach, describe }) {
  const cursor = html("span", { class: "cursor", hidden: "" });
  let current = 0;

  function point(index) {
    cursor.hidden = index < 0;
    if (index < 0) return hideTooltip();
    const [[x, y], box] = [placeOf(rows[(current = index)]), plot.getBoundingClientRect()];
    fill(cursor, { "--x": `${(100 * x) / width}%`, "--y": `${(100 * y) / height}%` });
    showTooltip({ clientX: box.left + (x * box.width) / width, clientY: box.top + (y * box.height) / height }, ...describe(rows[index]));
  }

  function nearest(event) {
    const box = plot.getBoundingClientRect();
    const at = [((event.clientX - box.left) * width) / box.width, ((event.clientY - box.top) * height) / box.height];
    const distances = rows.map((row) => distance(placeOf(row), at));
    const least = smallest(distances);
    return least <= reach ? distances.indexOf(least) : -1;
  }

  function onkeydown(event) {
    if (event.key in ARROW_STEPS) point(within(0, current + ARROW_STEPS[event.key], rows.length - 1));
    else if (event.key === "Enter") result.reveal(rows[current]);
    else return;
    event.preventDefault();
  }

  const onclick = (event) => nearest(event) >= 0 && result.reveal(rows[nearest(event)]);
  const leave = () => point(-1);
  const listeners = { onkeydown, onclick, onfocus: () => point(current), onblur: leave, onmouseleave: leave, onmousemove: (event) => point(nearest(event)) };
  return html("div", { class: "plot" }, rows.length ? fill(plot, { tabindex: 0, role: "application", ...listeners }) : plot, cursor);
}

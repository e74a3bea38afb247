// The network: a name is a node, and a pair is a link with its cluster's label.

const NETWORK_LINKS = 120;
const LINKS_OF_A_HUB = 10;

// Of too many pairs, the surest few round each of the best connected names. The surest overall seldom touch.
function bestConnected(rows) {
  if (rows.length <= NETWORK_LINKS) return rows;
  const byName = new Map();
  for (const row of [...rows].sort((a, b) => b.score - a.score)) {
    for (const name of [row.e1, row.e2]) (byName.get(name) ?? byName.set(name, []).get(name)).push(row);
  }
  const chosen = new Set();
  for (const around of [...byName.values()].sort((a, b) => b.length - a.length)) {
    for (const row of around.slice(0, LINKS_OF_A_HUB)) if (chosen.size < NETWORK_LINKS) chosen.add(row);
  }
  return [...chosen];
}

function network(width, reveal) {
  const rows = data.rows.filter((row) => row.member !== false && isShown(row));
  if (!rows.length) return html("p", { class: "empty" }, "Nothing matches.");
  const nodes = new Map();
  const nodeOf = (name) => {
    const text = shortened(name, 24);
    if (!nodes.has(folded(name))) nodes.set(folded(name), { name, text, width: textWidth(text, 13), neighbours: new Set(), inflow: 0 });
    return nodes.get(folded(name));
  };
  const links = bestConnected(rows).map((row) => ({ row, a: nodeOf(row.e1), b: nodeOf(row.e2) }));
  for (const { a, b } of links) {
    a.neighbours.add(b);
    b.neighbours.add(a);
    a.inflow--;
    b.inflow++;
  }
  const size = layOut([...nodes.values()], width - 24);
  const scale = Math.min(1, (width - 24) / size.width, 900 / size.height);
  const height = Math.max(160, size.height * scale + 32);
  const drawing = svg("svg", { width, height, role: "img", "aria-label": "Network of the pairs" },
    links.map((link) => drawLink(link, reveal)), [...nodes.values()].map(drawNode));
  const home = [(size.width - width / scale) / 2, (size.height - height / scale) / 2, width / scale, height / scale];
  const part = `${links.length} of ${counted(rows.length, "pair")}, round the best connected names. Search to see others.`;
  const hint = links.length < rows.length ? part : `${counted(nodes.size, "name")}, ${counted(links.length, "link")}`;
  return [drawing, html("div", { class: "pager" }, html("span", {}, hint), zoomControls(drawing, home))];
}

const radiusOf = (node) => Math.min(9, 2.5 + Math.sqrt(node.neighbours.size));

function drawLink({ row, a, b }, reveal) {
  // Labels crowd round a hub, so they stand a little towards the other end.
  const along = 0.5 + 0.08 * Math.sign(a.neighbours.size - b.neighbours.size);
  const [x, y] = [a.x + along * (b.x - a.x), a.y + along * (b.y - a.y)];
  const angle = (Math.atan((b.y - a.y) / (b.x - a.x || 1e-6)) * 180) / Math.PI;
  const length = Math.hypot(b.x - a.x, b.y - a.y);
  const heading = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
  const about = row.cluster === undefined ? `score ${decimal(row.score)}` : labelOf(row.cluster);
  const onmousemove = (event) => showTooltip(event, pairName(row), about);
  return svg("g", { class: "link", "--colour": colourOf(row.cluster), onclick: () => reveal(row), onmousemove, onmouseleave: hideTooltip },
    svg("line", { class: "target", x1: a.x, y1: a.y, x2: b.x, y2: b.y }),
    svg("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y }),
    svg("path", { d: "M0,0 l-7,-3 v6 Z", transform: `translate(${b.x} ${b.y}) rotate(${heading}) translate(${-radiusOf(b) - 1} 0)` }),
    row.cluster !== undefined &&
      svg("text", { class: "halo", transform: `translate(${x} ${y}) rotate(${angle})`, y: 3.5 }, fitted(about, 10.5, length - 22)));
}

function drawNode(node) {
  const degree = node.neighbours.size;
  const radius = radiusOf(node);
  // The name goes on the side that its links leave free.
  const steepness = (side) => largest([...node.neighbours].map((other) => (side * (other.y - node.y)) / Math.hypot(other.x - node.x, other.y - node.y)));
  const y = steepness(-1) > steepness(1) + 0.05 ? radius + 13 : -radius - 4;
  return svg("g", { class: degree > 2 ? "node hub" : "node", transform: `translate(${node.x} ${node.y})`, onclick: () => narrow({ query: node.name }) },
    svg("title", {}, node.name),
    svg("circle", { r: radius }),
    svg("text", { class: "halo", y }, node.text));
}

// Drag to move. The wheel zooms only with Ctrl, which a pinch also sends, so that it still scrolls the page.
function zoomControls(drawing, home) {
  let box;
  const show = (next) => drawing.setAttribute("viewBox", (box = next).join(" "));
  const zoom = (factor, across = 0.5, down = 0.5) =>
    show([box[0] + box[2] * across * (1 - factor), box[1] + box[3] * down * (1 - factor), box[2] * factor, box[3] * factor]);
  show(home);
  fill(drawing, {
    onpointermove: (event) => {
      const unit = box[2] / drawing.clientWidth;
      if (event.buttons) show([box[0] - event.movementX * unit, box[1] - event.movementY * unit, box[2], box[3]]);
    },
    onwheel: (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      const { left, top, width, height } = drawing.getBoundingClientRect();
      zoom(Math.exp(Math.max(-30, Math.min(30, event.deltaY)) / 120), (event.clientX - left) / width, (event.clientY - top) / height);
    },
  }, []);
  const button = (text, label, onclick) => html("button", { type: "button", "aria-label": label, onclick }, text);
  return [button("+", "Zoom in", () => zoom(0.7)), button("−", "Zoom out", () => zoom(1 / 0.7)), button("Fit", "Fit", () => show(home))];
}

// The network: a name is a node, and a pair is a link with its relation's label.

const PIXELS_A_LINK = 11; // of the figure's width: up to 100 links on a desk, 30 on a phone
const LINKS_OF_A_HUB = 10;
const LEAST_SCALE = 0.85; // names stay 11 px high, and the reader drags to see the rest
const LINK_REACH = 10; // pixels from a line within which a click is for it

// Of too many pairs, the surest few round each of the best connected names. The surest overall seldom touch.
function bestConnected(rows, most) {
  if (rows.length <= most) return rows;
  const byName = [...grouped(rows, namesOf).values()].sort((a, b) => b.length - a.length);
  const chosen = new Set();
  for (const around of byName) {
    if (chosen.size === most) break;
    for (const row of around.sort(surestFirst).slice(0, LINKS_OF_A_HUB)) if (chosen.size < most) chosen.add(row);
  }
  return [...chosen];
}

function graphOf(rows) {
  const nodes = new Map();
  const nodeOf = (name) => {
    const [key, text] = [name.normalize("NFKC").toLowerCase(), shortened(name, 24)];
    if (!nodes.has(key)) nodes.set(key, { name, text, width: textWidth(text, 13), neighbours: new Set(), inflow: 0 });
    return nodes.get(key);
  };
  const links = rows.map((row) => {
    const [a, b] = (arrowOf(row) || namesOf(row)).map(nodeOf);
    a.neighbours.add(b);
    b.neighbours.add(a);
    a.inflow--;
    b.inflow++;
    return { row, a, b };
  });
  return { nodes: [...nodes.values()], links };
}

function networkFigure(result) {
  const camera = {};
  return figure(result, "network", (width) => drawNetwork(result, width, camera));
}

function drawNetwork(result, width, camera) {
  const most = Math.floor(width / PIXELS_A_LINK);
  const members = result.shown.filter((row) => row.member);
  // Other pairs show when they are looked for or there are no members, and merely related ones where there is room.
  const showsAll = result.isSearching || !members.length || (result.clusters.size > 0 && result.shown.length <= most);
  const rows = showsAll ? result.shown : members;
  if (!rows.length) return nothingMatches();
  const graph = graphOf(bestConnected(rows, most));
  const tallest = paper.isInUse ? 850 : Math.max(240, innerHeight * (width < 640 ? 0.6 : 0.85));
  // A sample need only fill the frame.
  const room = { width: (width - 24) / LEAST_SCALE, height: rows.length > most ? tallest / LEAST_SCALE : Infinity };
  const { nodes, ...size } = layOut(graph.nodes, room, result.clusters.size ? 92 : 48);
  const links = graph.links.filter(({ a }) => nodes.includes(a));
  const fit = Math.min(1, (width - 24) / size.width, tallest / size.height);
  const scale = paper.isInUse ? fit : Math.max(fit, LEAST_SCALE);
  const height = within(160, size.height * scale + 32, tallest + 32);
  const hub = nodes.reduce((a, b) => (b.neighbours.size > a.neighbours.size ? b : a));
  const boxAt = (zoom) => {
    const edge = (centre, shown, all) => (shown >= all ? (all - shown) / 2 : within(0, centre - shown / 2, all - shown));
    return [edge(hub.x, width / zoom, size.width), edge(hub.y, height / zoom, size.height), width / zoom, height / zoom];
  };
  // The reader's place is kept while the same pairs are drawn.
  const subject = [width, height, ...links.map(({ row }) => row.key)].join("\n");
  if (camera.subject !== subject) Object.assign(camera, { subject, box: boxAt(scale) });

  const ground = new Ground();
  const nodeShapes = nodes.map((node) => drawNode(result, node, ground));
  const lines = links.map((link) => drawLink(result, link));
  const labels = links.map((link) => link.row.member && result.clusters.size > 0 && drawLinkLabel(result, link, ground));
  const picture = drawing(width, height, t("Network of the pairs", "ペアのネットワーク"), {}, lines, labels, nodeShapes);
  const [frame, controls] = panAndZoom(picture, camera, boxAt(fit));
  pointAtLinks(result, picture, links, lines, labels);
  const part = t(`${links.length} of ${counted(result.shown.length, "pair")}. Search to see others.`, `${counted(result.shown.length, "pair")}中${links.length}組を表示。ほかは検索で表示できます。`);
  const hint = links.length < result.shown.length ? part : t(`${counted(nodes.length, "name")}, ${counted(links.length, "link")}.`, `名前${nodes.length}件、線${links.length}本。`);
  const dashes = links.some(({ row }) => !row.member) &&
    (result.clusters.size ? t(" Dashed: merely related.", "破線は関連のみ。") : t(" Dashed: below the cut.", "破線はカットより下。"));
  // The arrows go from a name through its links to the next name.
  const linesFrom = grouped(lines.keys(), (place) => [links[place].a]);
  const stops = nodes.flatMap((node, place) => [nodeShapes[place], ...(linesFrom.get(node) ?? []).map((at) => lines[at])]);
  return [roving(frame, stops), html("div", { class: "pager" }, html("span", {}, hint, dashes), controls)];
}

// The places that text has taken, on a coarse grid.
class Ground {
  static CELL = 6;
  #taken = new Set();

  // Text of a `width`, centred on (x, y) and turned by `angle`. Returns whether it had the room to itself.
  claim(x, y, width, angle = 0, { force = false } = {}) {
    const cells = [];
    for (let along = -width / 2; along <= width / 2 + 2; along += Ground.CELL / 2) {
      for (const off of [-7, -3.5, 0, 3.5, 7]) {
        const [column, row] = [x + along * Math.cos(angle) - off * Math.sin(angle), y + along * Math.sin(angle) + off * Math.cos(angle)];
        cells.push(Math.round(column / Ground.CELL) * 1e4 + Math.round(row / Ground.CELL));
      }
    }
    const isFree = !cells.some((cell) => this.#taken.has(cell));
    if (isFree || force) for (const cell of cells) this.#taken.add(cell);
    return isFree;
  }
}

const radiusOf = (node) => Math.min(9, 2.5 + Math.sqrt(node.neighbours.size));
const linkCaption = (result, row) => (row.cluster === undefined ? t(`score ${decimal(row.score)}`, `スコア ${decimal(row.score)}`) : [result.relationOf(row), row.date].filter(Boolean).join(", "));

function drawLink(result, { row, a, b }) {
  const heading = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
  const attributes = { class: row.member ? "link" : "link below", "data-key": row.key, "aria-label": `${pairName(row)}: ${linkCaption(result, row)}`, "--colour": rowColour(row) };
  return svg("g", attributes,
    svg("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y }),
    arrowOf(row) && svg("path", { d: "M0,0 l-9,-4 v8 Z", transform: `translate(${b.x} ${b.y}) rotate(${heading}) translate(${-radiusOf(b) - 1} 0)` }));
}

// A label never covers other text, so a click on it is for its own pair. One that finds no room is left out.
function drawLinkLabel(result, { row, a, b }, ground) {
  const [length, angle] = [Math.hypot(b.x - a.x, b.y - a.y), Math.atan((b.y - a.y) / (b.x - a.x || 1e-6))];
  const pointAt = (share, aside) => [a.x + share * (b.x - a.x) - aside * Math.sin(angle), a.y + share * (b.y - a.y) + aside * Math.cos(angle)];
  // Wide names overhang a level line, which leaves only its other side.
  const points = [[0.5, 0], [0.5, 9], [0.5, -9], ...[0.42, 0.58, 0.34, 0.66, 0.26, 0.74].map((share) => [share, 0])].map((place) => pointAt(...place));
  for (const text of new Set([length - 30, length / 2].map((room) => fitted(result.relationOf(row), 11, room)))) {
    const point = points.find((at) => ground.claim(...at, textWidth(text, 11), angle));
    if (!point) continue;
    const transform = `translate(${point}) rotate(${(angle * 180) / Math.PI})`;
    return svg("text", { class: "link-label halo", "data-pair": row.key, transform, y: 3.5, "--colour": rowColour(row) }, text);
  }
  return null;
}

function drawNode(result, node, ground) {
  const radius = radiusOf(node);
  // The name goes on the side that its links leave free.
  const steepness = (side) => largest([...node.neighbours].map((other) => (side * (other.y - node.y)) / Math.hypot(other.x - node.x, other.y - node.y)));
  const y = steepness(-1) > steepness(1) + 0.05 ? radius + 13 : -radius - 4;
  ground.claim(node.x, node.y, 2 * radius, 0, { force: true });
  ground.claim(node.x, node.y + y - 4, node.width, 0, { force: true });
  const attributes = { class: node.neighbours.size > 2 ? "node hub" : "node", "data-key": node.name, transform: `translate(${node.x} ${node.y})` };
  return svg("g", { ...attributes, onclick: () => lookUp(result, node.name) },
    svg("title", {}, node.name), svg("circle", { r: radius }), svg("text", { class: "halo", y }, node.text));
}

function distanceToLink({ a, b }, { x, y }) {
  const [across, down] = [b.x - a.x, b.y - a.y];
  const share = within(0, ((x - a.x) * across + (y - a.y) * down) / (across ** 2 + down ** 2 || 1), 1);
  return Math.hypot(a.x + share * across - x, a.y + share * down - y);
}

// Lines are thin and they cross, so the pointer is for the label that it is on, or else for the nearest line.
function pointAtLinks(result, picture, links, lines, labels) {
  function placeAt(event) {
    if (event.target.closest(".node")) return -1;
    if (labels.includes(event.target)) return labels.indexOf(event.target);
    if (event.type === "click" && !event.detail) return lines.indexOf(event.target);
    const matrix = picture.getScreenCTM();
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix.inverse());
    const distances = links.map((link) => distanceToLink(link, point));
    return smallest(distances) * matrix.a <= LINK_REACH ? distances.indexOf(smallest(distances)) : -1;
  }

  function point(place, at) {
    lines.forEach((line, other) => line.classList.toggle("pointed", other === place));
    picture.classList.toggle("pointing", place >= 0);
    if (place < 0) hideTooltip();
    else showTooltip(at, pairName(links[place].row), linkCaption(result, links[place].row));
  }

  const onkeyup = ({ target }) => {
    const { x, y, width, height } = target.getBoundingClientRect();
    point(lines.indexOf(target), { clientX: x + width / 2, clientY: y + height / 2 });
  };
  const onclick = (event) => placeAt(event) >= 0 && result.reveal(links[placeAt(event)].row);
  fill(picture, { onclick, onkeyup, onmousemove: (event) => point(event.buttons ? -1 : placeAt(event), event), onmouseleave: () => point(-1) });
}

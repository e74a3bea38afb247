// Placing a small network's nodes. Nothing is random, so a report looks the same each time it is opened.

const NODE_HEIGHT = 30;

function componentsOf(nodes) {
  const seen = new Set();
  const components = [];
  for (const start of [...nodes].sort((a, b) => b.neighbours.size - a.neighbours.size)) {
    if (seen.has(start)) continue;
    const component = new Set([start]);
    for (const node of component) for (const other of node.neighbours) component.add(other);
    for (const node of component) seen.add(node);
    components.push([...component]);
  }
  return components.sort((a, b) => b.length - a.length);
}

// Shortest paths, where a hub's links are longer, to leave room round it.
function pathLengths(nodes, linkLength) {
  const lengths = nodes.map((a) => Float32Array.from(nodes, (b) => {
    const crowd = Math.max(a.neighbours.size, b.neighbours.size);
    return a === b ? 0 : a.neighbours.has(b) ? linkLength + 3.2 * Math.min(crowd, 60) : Infinity;
  }));
  for (const [k, via] of lengths.entries()) {
    for (const row of lengths) {
      if (row[k] === Infinity) continue;
      for (let j = 0; j < row.length; j++) if (row[k] + via[j] < row[j]) row[j] = row[k] + via[j];
    }
  }
  return lengths;
}

// Stress minimised by stochastic gradient descent (Zheng, Pawar and Goodman, 2018), in a fixed order.
function spread(nodes, linkLength) {
  const lengths = pathLengths(nodes, linkLength);
  const count = nodes.length;
  nodes.forEach((node, i) => {
    node.x = 30 * Math.sqrt(i) * Math.cos(i * 2.39996);
    node.y = 30 * Math.sqrt(i) * Math.sin(i * 2.39996);
  });
  const longest = largest(lengths.map(largest));
  for (let round = 0; round < 40; round++) {
    const rate = longest ** 2 * ((0.02 * linkLength ** 2) / longest ** 2) ** (round / 39);
    for (let gap = count - 1; gap > 0; gap--) {
      for (let i = 0; i + gap < count; i++) {
        const [a, b, wanted] = [nodes[i], nodes[i + gap], lengths[i][i + gap]];
        const [dx, dy] = [a.x - b.x, a.y - b.y];
        const distance = Math.sqrt(dx * dx + dy * dy) || 1;
        const step = (Math.min(1, rate / wanted ** 2) * (distance - wanted)) / (2 * distance);
        a.x -= step * dx;
        a.y -= step * dy;
        b.x += step * dx;
        b.y += step * dy;
      }
    }
  }
}

// Turn the long axis to the horizontal, stretch it since names are wide, and push apart names that still overlap.
function tidy(nodes) {
  const mean = (value) => nodes.reduce((sum, node) => sum + value(node), 0) / nodes.length;
  const [cx, cy] = [mean((node) => node.x), mean((node) => node.y)];
  const turn = Math.atan2(2 * mean((n) => (n.x - cx) * (n.y - cy)), mean((n) => (n.x - cx) ** 2 - (n.y - cy) ** 2)) / 2;
  for (const node of nodes) {
    const [x, y] = [node.x - cx, node.y - cy];
    node.x = (x * Math.cos(turn) + y * Math.sin(turn)) * 1.3;
    node.y = (y * Math.cos(turn) - x * Math.sin(turn)) * 0.9;
  }
  // Links read from left to right, where they can.
  if (mean((node) => node.x * node.inflow) < 0) for (const node of nodes) node.x *= -1;
  for (let round = 0, moved = true; round < 60 && moved; round++) {
    moved = false;
    nodes.forEach((a, i) => {
      for (let j = 0; j < i; j++) {
        const b = nodes[j];
        const across = (a.width + b.width) / 2 + 6 - Math.abs(a.x - b.x);
        const down = NODE_HEIGHT - Math.abs(a.y - b.y);
        if (across <= 0 || down <= 0) continue;
        const axis = across < down ? "x" : "y";
        const push = (Math.min(across, down) / 2 + 0.5) * (a[axis] >= b[axis] ? 1 : -1);
        a[axis] += push;
        b[axis] -= push;
        moved = true;
      }
    });
  }
}

// Give nodes ({width, neighbours, inflow}) an x and a y. The components go on shelves in a `room` {width, height}, the
// largest first, and those that find no place are left out. Returns the placed nodes, and the size of the whole.
function layOut(nodes, room, linkLength) {
  const boxes = componentsOf(nodes).map((some) => {
    // A tree has about one link a node. A denser component needs longer links to find room for their labels.
    const density = some.reduce((sum, node) => sum + node.neighbours.size, 0) / (2 * some.length);
    if (some.length > 1) spread(some, linkLength * within(1, density, 3));
    else Object.assign(some[0], { x: 0, y: 0 });
    tidy(some);
    const left = smallest(some.map((node) => node.x - node.width / 2)) - 14;
    const top = smallest(some.map((node) => node.y)) - 26;
    const width = largest(some.map((node) => node.x + node.width / 2)) + 14 - left;
    return { some, left, top, width, height: largest(some.map((node) => node.y)) + 26 - top };
  });
  const width = Math.max(room.width, largest(boxes.map((box) => box.width)));
  const placed = [];
  for (const box of boxes) {
    // The highest, then leftmost, corner that has room.
    const lefts = [0, ...placed.map((other) => other.x + other.width)].filter((x) => x + box.width <= width + 0.01);
    const under = (x) => largest([0, ...placed.filter((o) => o.x < x + box.width && x < o.x + o.width).map((o) => o.y + o.height)]);
    [box.y, box.x] = lefts.map((x) => [under(x), x]).sort((a, b) => a[0] - b[0] || a[1] - b[1])[0];
    if (placed.length && box.y + box.height > Math.max(room.height, placed[0].height)) continue;
    placed.push(box);
    for (const node of box.some) Object.assign(node, { x: node.x - box.left + box.x, y: node.y - box.top + box.y });
  }
  return { nodes: placed.flatMap((box) => box.some), width: largest(placed.map((box) => box.x + box.width)), height: largest(placed.map((box) => box.y + box.height)) };
}

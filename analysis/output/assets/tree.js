// The tree of merges. Only its top fits on a page, so a branch below that is drawn as one line.

const TREE_LINES = 26;
const TREE_LINES_OF_ONE_CLUSTER = 120;

// The tree over the rows that are shown. A node has `children`, or else it is a leaf.
function shownTree() {
  const nodes = data.leaves.map((numbers) => {
    const rows = numbers.map((i) => data.rows[i]).filter(isShown);
    const mixed = rows.some((row) => row.cluster !== rows[0].cluster);
    return rows.length ? { height: 0, size: rows.length, first: rows[0], cluster: mixed ? null : rows[0].cluster } : null;
  });
  const roots = new Set(nodes.filter(Boolean));
  const joined = (a, b, height) => {
    const cluster = a.cluster === b.cluster ? a.cluster : null;
    const children = a.size >= b.size ? [a, b] : [b, a];
    return { height: Math.max(height, a.height, b.height), size: a.size + b.size, first: children[0].first, cluster, children };
  };
  for (const [i, j, height] of data.merges) {
    const [a, b] = [nodes[i], nodes[j]];
    nodes.push(a && b ? joined(a, b, height) : a ?? b);
    for (const node of [a, b]) roots.delete(node);
    if (nodes.at(-1)) roots.add(nodes.at(-1));
  }
  return roots.size ? [...roots].reduce((a, b) => joined(a, b, 0)) : null;
}

// Open the branches that mix clusters, then the largest, until the lines are used up.
function openBranches(root) {
  const lines = view.cluster === null ? Math.min(Math.max(TREE_LINES, clusters.size), 80) : TREE_LINES_OF_ONE_CLUSTER;
  const urgency = (node) => (node.cluster === null ? 1e9 + node.height : node.size);
  const [open, tips] = [new Set(), new Set([root])];
  while (tips.size < lines) {
    const closed = [...tips].filter((node) => node.children);
    if (!closed.length) break;
    const next = closed.reduce((a, b) => (urgency(b) > urgency(a) ? b : a));
    open.add(next);
    tips.delete(next);
    for (const child of next.children) tips.add(child);
  }
  return open;
}

function dendrogram(width, reveal) {
  const root = shownTree();
  if (!root) return html("p", { class: "empty" }, "Nothing matches.");
  const open = openBranches(root);
  const [pitch, left, right] = [18.5, 16, Math.round(width * 0.42)];
  const x = (height) => right - (height / (root.height || 1)) * (right - left);
  const colour = (node) => (node.cluster === null ? "var(--faint)" : colourOf(node.cluster));
  const parts = [];
  let bottom = 2;

  function drawTip(node) {
    const y = (bottom += pitch);
    const more = node.size > 1 ? ` +${number(node.size - 1)}` : "";
    const label = node.cluster === null ? "mixed" : shortened(labelOf(node.cluster), 16);
    const room = width - right - 24 - textWidth(label + more, 12);
    const name = pairName(node.first);
    const text = shortened(name, Math.max(4, Math.floor(([...name].length * room) / textWidth(name, 12))));
    const shape = `M${x(node.height)},${y} L${right},${y - 5} V${y + 5} Z`;
    if (node.size > 1) parts.push(svg("path", { d: shape, fill: colour(node), opacity: 0.35 }));
    parts.push(svg("text", { x: right + 6, y: y + 4, onclick: () => reveal(node.first) },
      svg("title", {}, name), svg("tspan", { class: "label", fill: colour(node) }, label), ` ${text}`, svg("tspan", { class: "axis" }, more)));
    return y;
  }

  function drawNode(node) {
    if (!open.has(node)) return drawTip(node);
    const ys = node.children.map(drawNode);
    const middle = (ys[0] + ys[1]) / 2;
    node.children.forEach((child, i) => {
      const d = `M${x(node.height)},${middle} V${ys[i]} H${x(child.height)}`;
      parts.push(svg("path", { class: "branch", d, stroke: colour(child) }));
    });
    return middle;
  }

  drawNode(root);
  const ticks = roundSteps(0, root.height || 1, 3).map((height) =>
    svg("text", { class: "axis", x: x(height), y: bottom + 26, "text-anchor": "middle" }, String(height)));
  const unit = svg("text", { class: "axis", x: right + 16, y: bottom + 26 }, "distance");
  return svg("svg", { width, height: bottom + 36, role: "img", "aria-label": "Tree of merges" }, parts, ticks, unit);
}

// The tree of merges. Only its top fits on a page, so a branch below that is drawn as one line.

const TREE_LINES = 26;
const TREE_LINES_OF_ONE_CLUSTER = 120;

// The tree over the rows that are shown. A node has `children`, or else `rows`.
function shownTree() {
  const shown = new Map(data.rows.filter(isShown).map((row) => [JSON.stringify([row.e1, row.e2]), row]));
  const nodes = data.tree.leaves.map((pairs) => {
    const rows = pairs.flatMap((pair) => shown.get(JSON.stringify(pair)) ?? []);
    return rows.length ? { height: 0, size: rows.length, rows } : null;
  });
  const roots = new Set(nodes.filter(Boolean));
  const joined = (a, b, height) => ({
    height: Math.max(height, a.height, b.height),
    size: a.size + b.size,
    children: a.size >= b.size ? [a, b] : [b, a],
  });
  for (const [i, j, height] of data.tree.merges) {
    const [a, b] = [nodes[i], nodes[j]];
    nodes.push(a && b ? joined(a, b, height) : a ?? b);
    for (const node of [a, b]) roots.delete(node);
    if (nodes.at(-1)) roots.add(nodes.at(-1));
  }
  return roots.size ? [...roots].reduce((a, b) => joined(a, b, 0)) : null;
}

// Undo the last merges until the lines are used up.
function openBranches(root) {
  const lines = view.cluster === null ? Math.min(Math.max(TREE_LINES, clusters.size), 80) : TREE_LINES_OF_ONE_CLUSTER;
  const [open, tips] = [new Set(), new Set([root])];
  while (tips.size < lines) {
    const closed = [...tips].filter((node) => node.children);
    if (!closed.length) break;
    const next = closed.reduce((a, b) => (b.height > a.height ? b : a));
    open.add(next);
    tips.delete(next);
    for (const child of next.children) tips.add(child);
  }
  return open;
}

// The surest pair of the cluster that most of a branch is in. A tree can be too deep to recurse through.
function typicalRow(branch) {
  const [waiting, counts, best] = [[branch], new Map(), new Map()];
  for (const node of waiting) {
    waiting.push(...(node.children ?? []));
    for (const row of node.rows ?? []) {
      counts.set(row.cluster, (counts.get(row.cluster) ?? 0) + 1);
      if (!(best.get(row.cluster)?.score >= row.score)) best.set(row.cluster, row);
    }
  }
  return best.get([...counts].reduce((a, b) => (b[1] > a[1] ? b : a))[0]);
}

function dendrogram(width, reveal) {
  const root = shownTree();
  if (!root) return html("p", { class: "empty" }, "Nothing matches.");
  const open = openBranches(root);
  const pitch = Math.max(18.5, Math.min(36, (18.5 * TREE_LINES) / (open.size + 1)));
  const [left, right] = [16, Math.round(width * 0.38)];
  const x = (height) => right - (height / (root.height || 1)) * (right - left);
  const parts = [];
  let bottom = 2;

  function drawTip(node) {
    const [y, row] = [(bottom += pitch), typicalRow(node)];
    const [colour, label] = [colourOf(row.cluster), fitted(labelOf(row.cluster), 12, 120)];
    const more = node.size > 1 ? ` +${number(node.size - 1)}` : "";
    const name = fitted(pairName(row), 12, width - right - 36 - textWidth(label + more, 13));
    if (more) parts.push(svg("path", { d: `M${x(node.height)},${y} L${right},${y - 6} V${y + 6} Z`, fill: colour, opacity: 0.35 }));
    parts.push(svg("text", { x: right + 6, y: y + 4, onclick: () => reveal(row) },
      svg("title", {}, pairName(row)), svg("tspan", { class: "label", fill: colour }, label), ` ${name}`, svg("tspan", { class: "axis" }, more)));
    return { y, colour };
  }

  function drawNode(node) {
    if (!open.has(node)) return drawTip(node);
    const ends = node.children.map(drawNode);
    const y = (ends[0].y + ends[1].y) / 2;
    ends.forEach((end, i) => {
      const d = `M${x(node.height)},${y} V${end.y} H${x(node.children[i].height)}`;
      parts.push(svg("path", { class: "branch", d, "--colour": end.colour }));
    });
    return { y, colour: ends[0].colour === ends[1].colour ? ends[0].colour : null };
  }

  drawNode(root);
  const ticks = roundSteps(0, root.height || 1, 3).map((height) =>
    svg("text", { class: "axis", x: x(height), y: bottom + 26, "text-anchor": "middle" }, String(height)));
  const unit = svg("text", { class: "axis", x: right + 16, y: bottom + 26 }, "distance");
  return svg("svg", { width, height: bottom + 36, role: "img", "aria-label": "Tree of merges" }, parts, ticks, unit);
}

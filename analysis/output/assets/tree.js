// The tree of merges. Only its top fits on a page, so a branch below that is drawn as one line.

const TREE_LINES = 26;
const TREE_LINES_OF_ONE_CLUSTER = 120;

// The tree over the rows that are shown. A node has `children`, or else `rows`.
function shownTree(result) {
  const shown = new Map(result.shown.map((row) => [row.key, row]));
  const nodes = result.data.tree.leaves.map((pairs) => {
    const rows = pairs.flatMap((pair) => shown.get(pair.join("\t")) ?? []);
    return rows.length ? { height: 0, size: rows.length, rows } : null;
  });
  const roots = new Set(nodes.filter(Boolean));
  const joined = (a, b, height) => ({
    height: Math.max(height, a.height, b.height),
    size: a.size + b.size,
    children: a.size >= b.size ? [a, b] : [b, a],
  });
  for (const [i, j, height] of result.data.tree.merges) {
    const [a, b] = [nodes[i], nodes[j]];
    nodes.push(a && b ? joined(a, b, height) : a ?? b);
    for (const node of [a, b]) roots.delete(node);
    if (nodes.at(-1)) roots.add(nodes.at(-1));
  }
  return roots.size ? [...roots].reduce((a, b) => joined(a, b, 0)) : null;
}

// Undo the last merges until the lines are used up.
function openBranches(root, lines) {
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

// The rows of a branch by cluster, the largest first. A tree can be too deep to recurse through.
function clustersIn(branch) {
  const waiting = [branch];
  for (const node of waiting) waiting.push(...(node.children ?? []));
  return [...grouped(waiting.flatMap((node) => node.rows ?? []), (row) => [row.cluster]).values()].sort((a, b) => b.length - a.length);
}

const dendrogram = (result) => figure(result, "tree", (width) => drawTree(result, width));

function drawTree(result, width) {
  const root = shownTree(result);
  if (!root) return nothingMatches();
  // One sheet of paper holds 50 lines.
  const lines = result.relation ? TREE_LINES_OF_ONE_CLUSTER : within(TREE_LINES, result.clusters.size, 80);
  const open = openBranches(root, paper.isInUse ? Math.min(lines, 50) : lines);
  const pitch = within(18.5, (18.5 * TREE_LINES) / (open.size + 1), 36);
  const [left, right] = [16, Math.round(width * 0.3)];
  const x = (height) => right - (height / (root.height || 1)) * (right - left);
  const [parts, tips] = [[], []];
  let bottom = 2;

  // A wedge with a slice for each cluster, as wide as its share.
  function drawWedge(node, y, groups) {
    let edge = y - 7;
    for (const rows of groups) {
      const d = `M${Math.min(x(node.height), right - 10)},${y} L${right},${edge} V${(edge += (14 * rows.length) / node.size)} Z`;
      parts.push(svg("path", { class: "wedge", d, fill: colourOf(rows[0].cluster) }));
    }
  }

  function drawTip(node) {
    const [y, groups] = [(bottom += pitch), clustersIn(node)];
    const surest = groups.map((rows) => rows.reduce((a, b) => (surestFirst(a, b) > 0 ? b : a)));
    const nameOf = (row) => (groups.length > 1 ? result.labelOf(row.cluster) : result.relationOf(row));
    const label = (row, room) => svg("tspan", { class: "label", fill: groups.length > 1 ? colourOf(row.cluster) : rowColour(row) }, fitted(nameOf(row), 12, room));
    const count = (text) => svg("tspan", { class: "axis" }, text);
    const [room, isMixed] = [width - right - 24, groups.length > 1];
    const more = node.size > 1 ? ` +${number(node.size - 1)}` : "";
    const mixture = () => [
      count(t("mixed: ", "混在: ")),
      surest.slice(0, 2).map((row, place) => [label(row, (room - 140) / 2), count(` ${number(groups[place].length)} `)]),
      groups.length > 2 && count(`+${number(node.size - groups[0].length - groups[1].length)}`),
    ];
    const example = () => {
      const first = label(surest[0], room / 3);
      return [first, ` ${fitted(pairName(surest[0]), 12, room - textWidth(first.textContent + more, 13))}`, count(more)];
    };
    if (more) drawWedge(node, y, groups);
    tips.push(svg("text", { class: "tip", x: right + 6, y: y + 4, "data-key": surest[0].key, onclick: () => result.reveal(surest[0]) },
      svg("title", {}, surest.map((row, place) => `${nameOf(row)} (${number(groups[place].length)}): ${pairName(row)}`).join("\n")),
      isMixed ? mixture() : example()));
    return { y, colour: isMixed ? null : colourOf(surest[0].cluster) };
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
  const ticks = roundSteps(0, root.height || 1, width < 500 ? 2 : 3).map((height) =>
    svg("text", { class: "axis", x: x(height), y: bottom + 26, "text-anchor": "middle" }, String(height)));
  const unit = svg("text", { class: "axis", x: right + 16, y: bottom + 26 }, t("distance", "距離"));
  return roving(drawing(width, bottom + 36, t("Tree of merges", "併合の樹形図"), {}, parts, tips, ticks, unit), tips);
}

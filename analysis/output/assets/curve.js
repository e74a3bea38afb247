// The scores by rank, with the cut.

function roundSteps(low, high, about) {
  const rough = (high - low) / about;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * [1, 2, 2.5, 5, 10].find((times) => times * unit >= rough);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step + 1e-9) - first + 1 }, (_, i) => +((first + i) * step).toPrecision(6));
}

const scoreCurve = (result) => figure(result, "curve", (width) => (result.rows.length ? drawCurve(result, width) : nothingMatches()));

function drawCurve(result, width) {
  const { rows, members, above } = result;
  const [height, left, right, top, bottom] = [250, 56, 20, 28, 40];
  const scores = rows.map((row) => row.score);
  const low = Math.min(0, smallest(scores));
  const high = largest(scores) > low ? largest(scores) : low + 1;
  // A long tail would squeeze the members, and the cut, against the axis.
  const logarithmic = rows.length > 100 && rows.length > 10 * members;
  const scale = logarithmic ? Math.log : (rank) => rank;
  const x = (rank) => left + ((scale(rank) - scale(0.5)) / (scale(rows.length + 0.5) - scale(0.5))) * (width - left - right);
  const y = (score) => top + ((high - score) / (high - low)) * (height - top - bottom);
  const points = (some) => some.map((row) => `${x(row.rank).toFixed(1)},${y(row.score).toFixed(1)}`).join(" ");
  const floor = height - bottom;
  const cut = x(members + 0.5);
  const ranks = logarithmic
    ? [1, 3, 10, 30, 100, 300, 1e3, 3e3, 1e4, 1e5].filter((rank) => rank <= rows.length)
    : [...new Set([1, ...roundSteps(1, rows.length + 0.1, width / 110).filter(Number.isInteger)])];
  const cutIsRight = cut > width - 150;
  const cutLabel = t(`cut after ${number(above)}`, `${number(above)}位でカット`) + (above > members ? " →" : "");
  const dot = (row, kind, r) => svg("circle", { class: kind, cx: x(row.rank), cy: y(row.score), r });
  const plot = drawing(width, height, t("Scores by rank", "順位ごとのスコア"), {},
    svg("rect", { class: "members", x: left, y: top - 20, width: cut - left, height: floor - top + 20 }),
    roundSteps(low, high, 4).map((score) => [
      svg("line", { class: "rule", x1: left, x2: width - right, y1: y(score), y2: y(score) }),
      svg("text", { class: "axis", x: left - 8, y: y(score) + 4, "text-anchor": "end" }, String(score)),
    ]),
    ranks.map((rank) => svg("text", { class: "axis", x: x(rank), y: floor + 16, "text-anchor": "middle" }, number(rank))),
    svg("text", { class: "axis", x: width - right, y: height - 6, "text-anchor": "end" }, logarithmic ? t("rank (log scale)", "順位（対数）") : t("rank", "順位")),
    svg("polyline", { class: "tail", points: points(rows.slice(Math.max(members - 1, 0))) }),
    svg("polyline", { class: "head", points: points(rows.slice(0, members)) }),
    rows.length <= 150 && rows.map((row) => dot(row, row.member ? "head" : "tail", 2)),
    result.isSearching && result.shown.slice(0, 300).map((row) => dot(row, "marker", 4)),
    result.data.below > 0 && above === members && svg("line", { class: "cut", x1: cut, x2: cut, y1: top - 20, y2: floor }),
    (result.data.below > 0 || above > members) &&
      svg("text", { class: "cut", x: cut + (cutIsRight ? -8 : 8), y: top - 8, "text-anchor": cutIsRight ? "end" : "start" }, cutLabel));
  return withCursor(result, plot, {
    rows, width, height, reach: Infinity,
    placeOf: (row) => [x(row.rank), y(row.score)],
    distance: ([across], [at]) => Math.abs(across - at),
    describe: (row) => [namesOf(row).join(" – "), t(`rank ${number(row.rank)}, score ${decimal(row.score)}`, `${number(row.rank)}位、スコア ${decimal(row.score)}`)],
  });
}

// The map of the pairs. It is a canvas, since there may be tens of thousands.

const MAP_LABELS = 40;

const pairMap = (result) => figure(result, "map", (width) => drawMap(result, width));

function drawMap(result, width) {
  const { rows, shown } = result;
  const height = Math.round(Math.min(520, width));
  const margin = Math.min(44, width / 14);
  const [xs, ys] = [0, 1].map((axis) => {
    const values = rows.map((row) => row.position[axis]);
    const [low, high] = [smallest(values), largest(values)];
    const room = (axis ? height : width) - 2 * margin;
    return values.map((value) => margin + room * (high > low ? (value - low) / (high - low) : 0.5));
  });
  const placeOf = (row) => [xs[row.rank - 1], ys[row.rank - 1]];
  const sharpness = Math.max(2, devicePixelRatio);
  const canvas = html("canvas", { width: width * sharpness, height: height * sharpness, "aria-label": t("Map of the pairs", "ペアのマップ") });
  const pen = canvas.getContext("2d");
  const radius = within(1.6, 90 / Math.sqrt(rows.length), 5.5);
  pen.scale(sharpness, sharpness);

  function dots(some, colour, opacity) {
    Object.assign(pen, { fillStyle: colour, globalAlpha: opacity });
    for (const row of some) {
      pen.beginPath();
      pen.arc(...placeOf(row), radius, 0, 2 * Math.PI);
      pen.fill();
    }
  }

  const stated = grouped(shown, (row) => (row.member ? [row.cluster] : []));
  if (shown.length < rows.length) dots(rows, NO_COLOUR, 0.12);
  dots(shown.filter((row) => !row.member), NO_COLOUR, 0.4);
  for (const [id, some] of stated) dots(some, colourOf(id), 0.75);
  const plot = withCursor(result, canvas, {
    rows: shown, width, height, placeOf, reach: 16,
    distance: ([x, y], [atX, atY]) => Math.hypot(x - atX, y - atY),
    describe: (row) => [pairName(row), result.relationOf(row)],
  });
  return fill(plot, {}, mapLabels(result, stated, placeOf, width, height));
}

// A label stands by the middle of its cluster, and only where the dots nearest to it are mostly that cluster's own.
function mapLabels(result, stated, placeOf, width, height) {
  const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
  const step = Math.ceil(result.shown.length / 1000); // a sample is enough to tell whose ground it is
  const dots = [...stated].flatMap(([id, some]) => some.filter((_, place) => place % step === 0).map((row) => [...placeOf(row), id]));
  const taken = [];
  return [...stated].sort((a, b) => b[1].length - a[1].length).slice(0, MAP_LABELS).map(([id, some]) => {
    const text = shortened(result.labelOf(id), 22);
    const half = textWidth(text, 13) / 2 + 12;
    const [middleX, middleY] = [0, 1].map((axis) => median(some.map((row) => placeOf(row)[axis])));
    const x = within(half, middleX, width - half);
    const isFree = (y) => y > 12 && y < height - 12 && taken.every((other) => Math.abs(other.x - x) > other.half + half || Math.abs(other.y - y) > 22);
    const isOwnGround = (y) => {
      const nearest = dots.map(([atX, atY, owner]) => [Math.hypot(atX - x, atY - y), owner]).sort((a, b) => a[0] - b[0]).slice(0, Math.min(5, Math.ceil(some.length / step)));
      return nearest.filter(([, owner]) => owner === id).length * 2 >= nearest.length;
    };
    const y = [-20, 20, 0, -42, 42].map((shift) => middleY + shift).find((at) => isFree(at) && isOwnGround(at));
    if (y === undefined) return null;
    taken.push({ x, y, half });
    // In shares of the canvas, so that it keeps its place when paper scales that.
    return html("span", { class: "pin", "--x": `${(100 * x) / width}%`, "--y": `${(100 * y) / height}%`, "--colour": colourOf(id) }, text);
  });
}

// The map of the pairs. It is a canvas, since there may be tens of thousands.

function pairMap(width, reveal) {
  const { rows } = data;
  const height = Math.round(Math.min(520, width));
  const margin = 44;
  const [xs, ys] = [0, 1].map((axis) => {
    const values = rows.map((row) => row.position[axis]);
    const [low, high] = [smallest(values), largest(values)];
    const room = (axis ? height : width) - 2 * margin;
    return values.map((value) => margin + room * (high > low ? (value - low) / (high - low) : 0.5));
  });
  const sharpness = Math.max(2, devicePixelRatio);
  const canvas = html("canvas", { width: width * sharpness, height: height * sharpness, role: "img", "aria-label": "Map of the pairs" });
  const pen = canvas.getContext("2d");
  const radius = Math.max(1.6, Math.min(5.5, 90 / Math.sqrt(rows.length)));
  const shown = rows.map(isShown);
  pen.scale(sharpness, sharpness);
  for (const layer of [false, true]) {
    pen.globalAlpha = layer ? 0.75 : 0.12;
    rows.forEach((row, i) => {
      if (shown[i] !== layer) return;
      pen.fillStyle = layer ? colourOf(row.cluster) : "#888";
      pen.beginPath();
      pen.arc(xs[i], ys[i], radius, 0, 2 * Math.PI);
      pen.fill();
    });
  }

  function rowAt(event) {
    let [nearest, least] = [null, 14];
    rows.forEach((row, i) => {
      const distance = shown[i] ? Math.hypot(xs[i] - event.offsetX, ys[i] - event.offsetY) : Infinity;
      if (distance < least) [nearest, least] = [row, distance];
    });
    return nearest;
  }

  fill(canvas, {
    onclick: (event) => rowAt(event) && reveal(rowAt(event)),
    onmousemove: (event) => {
      const row = rowAt(event);
      canvas.style.cursor = row ? "pointer" : "";
      if (row) showTooltip(event, pairName(row), labelOf(row.cluster));
      else hideTooltip();
    },
  }, []);
  const places = new Map([...clusters.keys()].map((id) => [id, []]));
  rows.forEach((row, i) => shown[i] && places.get(row.cluster).push(i));
  return [canvas, ...mapLabels(places, xs, ys, width).filter(Boolean)];
}

// Each label stands by the median of its pairs, the largest cluster first, and only where there is room.
function mapLabels(places, xs, ys, width) {
  const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
  const taken = [];
  const bySize = [...places].filter(([, some]) => some.length).sort((a, b) => b[1].length - a[1].length);
  return bySize.slice(0, 40).map(([id, some]) => {
    const text = shortened(labelOf(id), 22);
    const half = textWidth(text, 13) / 2 + 12;
    const x = Math.max(half, Math.min(width - half, median(some.map((i) => xs[i]))));
    const isFree = (y) => y > 14 && taken.every((other) => Math.abs(other.x - x) > other.half + half || Math.abs(other.y - y) > 22);
    const y = [-26, 26, 0, -48, 48].map((shift) => median(some.map((i) => ys[i])) + shift).find(isFree);
    if (y === undefined) return null;
    taken.push({ x, y, half });
    return html("span", { class: "pin", "--x": `${x}px`, "--y": `${y}px`, "--colour": colourOf(id) }, text);
  });
}

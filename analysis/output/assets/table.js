// A table that sorts and filters all of its rows, but draws only a page of them.

const PAGE_ROWS = 100;
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

// A column is {title, value(row), cell(row)?, class?, descending?}. Returns the element, with a reveal(row) method.
function dataTable({ rows, columns, keep, details, noun, cut }) {
  const body = html("tbody");
  const status = html("span", { role: "status" });
  const button = (text, step) => html("button", { type: "button", onclick: () => turn(step) }, text);
  const [back, forward] = [button("Previous", -1), button("Next", 1)];
  const heads = columns.map((column) =>
    html("th", { class: column.class, scope: "col" },
      column.value ? html("button", { type: "button", onclick: () => sortBy(column) }, column.title) : column.title),
  );
  const table = html("table", {}, html("thead", {}, html("tr", {}, heads)), body);
  const element = html("div", { class: "table" },
    html("div", { class: "scroll" }, table), html("div", { class: "pager" }, status, back, forward));
  let ordered = rows;
  let kept = rows;
  let start = 0;
  let sorted = null;

  function sortBy(column) {
    const sign = sorted?.column === column ? -sorted.sign : column.descending ? -1 : 1;
    const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b));
    sorted = { column, sign };
    ordered = rows.map((row) => [column.value(row), row]).sort((a, b) => sign * compare(a[0], b[0])).map(([, row]) => row);
    for (const head of heads) head.removeAttribute("aria-sort");
    heads[columns.indexOf(column)].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    refilter();
  }

  function refilter() {
    kept = ordered.filter(keep);
    start = 0;
    draw();
  }

  function turn(step) {
    start += step * PAGE_ROWS;
    draw();
    element.scrollIntoView();
  }

  const across = (name, content) => html("tr", { class: name }, html("td", { colspan: columns.length }, content));

  function line(row) {
    const cells = columns.map((column) => html("td", { class: column.class }, (column.cell ?? column.value)(row)));
    const tr = html("tr", { class: row.member === false ? "row below" : "row" }, cells);
    if (!details) return tr;
    const toggle = () => {
      const open = tr.getAttribute("aria-expanded") === "true";
      tr.setAttribute("aria-expanded", !open);
      if (open) tr.nextSibling.remove();
      else tr.after(across("details", details(row)));
    };
    // Following a link, or selecting a name to copy it, is not a request for the evidence.
    const onclick = (event) => event.target.closest("a") || String(getSelection()) || toggle();
    const onkeydown = (event) => event.key === "Enter" && event.target === tr && toggle();
    return Object.assign(fill(tr, { tabindex: 0, "aria-expanded": false, onclick, onkeydown }, []), { row, toggle });
  }

  function draw() {
    const page = kept.slice(start, start + PAGE_ROWS);
    body.replaceChildren();
    page.forEach((row, place) => {
      if (cut && kept[start + place - 1]?.member && !row.member && !sorted) body.append(across("cut", cut));
      body.append(line(row));
    });
    if (!page.length) body.append(across("empty", rows.length ? "Nothing matches." : "None."));
    const total = counted(kept.length, noun) + (kept.length < rows.length ? ` (of ${number(rows.length)})` : "");
    const paged = kept.length > PAGE_ROWS;
    status.textContent = paged ? `${number(start + 1)}–${number(start + page.length)} of ${total}` : total;
    back.hidden = forward.hidden = !paged;
    back.disabled = start === 0;
    forward.disabled = start + PAGE_ROWS >= kept.length;
  }

  element.reveal = (row) => {
    if (!kept.includes(row)) narrow({ query: "", cluster: null, side: "all" });
    start = Math.floor(kept.indexOf(row) / PAGE_ROWS) * PAGE_ROWS;
    draw();
    hideTooltip();
    const tr = [...body.children].find((other) => other.row === row);
    tr.toggle();
    tr.scrollIntoView({ block: "center" });
    tr.focus({ preventScroll: true });
  };
  watch(refilter);
  return element;
}

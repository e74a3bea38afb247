// A table that sorts and filters all of its rows, but draws only a page of them.

const PAGE_ROWS = 100;
// By the key's place, so that they work while an input method is on.
const ROW_STEPS = { ArrowDown: 1, KeyJ: 1, ArrowUp: -1, KeyK: -1 };
const MARK_KEYS = { KeyY: "right", KeyO: "right", KeyN: "wrong", KeyX: "wrong" };
const FOCUSABLE = "a, button, input, select, textarea, summary, [tabindex]";
const collator = new Intl.Collator(document.documentElement.lang || "en", { numeric: true });

// Where there is a cut, each side of it is sorted by itself.
function sortedRows(rows, column, sign, hasCut) {
  const compare = (a, b) => (typeof a === "number" ? Math.sign(a - b) || 0 : collator.compare(a, b));
  return rows.map((row) => [column.value(row), row])
    .sort(([a, one], [b, other]) => (hasCut && other.member - one.member) || sign * compare(a, b))
    .map(([, row]) => row);
}

function cutText({ data, above, members, noun }) {
  const line = t(`The cut, after ${number(above)}: ${counted(data.below, noun)} below this line`, `カットライン（${number(above)}位まで）: この下に${counted(data.below, noun)}`);
  return above > members ? `${line}${t(`. Only the top ${number(members)} are listed.`, `。表示は上位${number(members)}件だけです。`)}` : line;
}

// A search may find nothing only because a relation or a side of the cut is chosen.
function whereElse(result) {
  const count = result.view.q ? result.findable.filter((row) => result.matchesRow(row)).length : 0;
  const widen = () => result.narrow({ relation: "", side: "" });
  return count > result.found.length ? button({ onclick: widen }, t(`Nothing here. Show the ${number(count)} elsewhere`, `ここにはありません。ほかの${number(count)}件を表示`)) : nothingMatches();
}

function isOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

// `rows` is a function, and `columns` may be one. With `filtered`, only the rows that the view finds are kept.
function rowTable(result, { id, rows, columns = () => columnsOf(result), filtered = true, hasCut = false, hasLegend = false }) {
  const [head, body, status, legend] = [html("tr"), html("tbody"), html("span", { role: "status" }), html("div")];
  const turner = (text, step) => button({ onclick: () => turn(step) }, text);
  const [back, forward] = [turner(t("Previous", "前へ"), -1), turner(t("Next", "次へ"), 1)];
  const element = html("div", { class: `table of-${result.data.kind}`, ...onPaper(() => (drawHead(), draw())) },
    legend, html("div", { class: "scroll" }, html("table", {}, html("thead", {}, head), body)), html("div", { class: "pager" }, status, back, forward));
  const state = (name) => result.view[`${id}.${name}`] ?? "";
  const openKeys = () => state("open").split("\n").filter(Boolean);
  const lines = () => [...body.querySelectorAll(":scope > .row")];
  let [shownColumns, kept, start, drawnFor] = [[], [], 0, {}];

  function markColumn() {
    const marker = (row, verdict, sign, label) =>
      button({ class: `mark ${verdict}`, tabindex: -1, "aria-label": label, title: label, "aria-pressed": row.review === verdict, onclick: () => mark(row, verdict) }, sign);
    const cell = (row) => !row.seed && [marker(row, "right", "✓", t("Right (Y)", "正しい (Y)")), marker(row, "wrong", "✗", t("Wrong (N)", "誤り (N)"))];
    const hint = result.data.kind === "clusters" && t("✓ (Y) confirms the pair's relation. ✗ (N) rejects the pair.", "✓ (Y) は関係を確認し、✗ (N) はペアを除外します。");
    return { title: t("Mark", "判定"), hint, class: "marks", cell };
  }

  function mark(row, verdict) {
    const place = lines().findIndex((line) => line.row.key === row.key);
    row.review = row.review === verdict ? "" : verdict;
    lines()[place].replaceWith(line(row));
    (lines()[place + (row.review ? 1 : 0)] ?? lines()[place]).focus();
    result.hooks.mark(row, row.review);
  }

  function turn(step) {
    const page = start / PAGE_ROWS + 1 + step;
    result.narrow({ [`${id}.page`]: page > 1 && page });
    element.scrollIntoView();
    lines()[0].focus({ preventScroll: true });
  }

  function toggle(row) {
    const keys = openKeys().includes(row.key) ? openKeys().filter((key) => key !== row.key) : [...openKeys(), row.key];
    result.narrow({ [`${id}.open`]: keys.join("\n") }, { slight: true });
  }

  function onRowKey(event, row) {
    if (event.target !== event.currentTarget || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = ROW_STEPS[event.code];
    const next = step && lines()[lines().indexOf(event.target) + step];
    if (next) next.focus();
    else if (step && !(step > 0 ? forward : back).disabled) turn(step);
    else if (event.key === "Enter" || event.key === " ") toggle(row);
    else if (MARK_KEYS[event.code] && result.hooks.mark && !row.seed) mark(row, MARK_KEYS[event.code]);
    else return;
    event.preventDefault();
  }

  const across = (name, ...content) => html("tr", { class: name }, html("td", { colspan: shownColumns.length }, content));

  function line(row) {
    const cells = shownColumns.map((column) => html("td", { class: column.class, "data-title": paper.isInUse && column.title }, (column.cell ?? column.value)(row)));
    // Following a link, or selecting a name to copy it, is not a request for the evidence.
    const onclick = (event) => event.target.closest(FOCUSABLE) === event.currentTarget && !String(getSelection()) && toggle(row);
    const onfocus = ({ target }) => lines().forEach((other) => (other.tabIndex = other === target ? 0 : -1));
    const attributes = {
      class: `row ${row.member ? "" : "below"} ${row.review ?? ""}`, tabindex: -1, "aria-expanded": openKeys().includes(row.key),
      onclick, onfocus, onkeydown: (event) => onRowKey(event, row),
    };
    return Object.assign(html("tr", attributes, cells), { row });
  }

  function drawDetails() {
    const open = new Set(openKeys());
    for (const tr of lines()) {
      const details = tr.nextSibling?.className === "details" && tr.nextSibling;
      tr.setAttribute("aria-expanded", open.has(tr.row.key));
      if (!open.has(tr.row.key)) details && details.remove();
      else if (!details) tr.after(across("details", html("div", {}, result.hooks.actions?.(tr.row), evidenceOf(result, tr.row))));
    }
  }

  function drawHead() {
    const sort = Number(state("sort"));
    redrawn(head, shownColumns.map((column, place) => {
      const isSorted = Math.abs(sort) === place + 1;
      const onclick = () => result.narrow({ [`${id}.sort`]: isSorted ? -sort : (column.descending ? -1 : 1) * (place + 1), [`${id}.page`]: "" });
      return html("th", { class: column.class, scope: "col", title: column.hint, "aria-sort": isSorted ? (sort > 0 ? "ascending" : "descending") : null },
        column.value && !paper.isInUse ? button({ "data-key": place, onclick }, column.title) : column.title);
    }));
    const hints = shownColumns.filter((column) => hasLegend && column.hint);
    refill(legend, hints.length > 0 && factList(hints.map(({ title, hint }) => [title, hint]), "legend"));
  }

  // Returns a function that puts the focus back: on the same row, or at the same place if that row has left the screen.
  function rememberFocus() {
    const focused = body.contains(document.activeElement) && document.activeElement;
    if (!focused) return () => {};
    const holder = focused.closest("tr.row, tr.details");
    if (!holder) return () => lines()[0]?.focus({ preventScroll: true });
    const old = holder.row ? holder : holder.previousSibling;
    const [place, inner, wasOnScreen] = [lines().indexOf(old), [...holder.querySelectorAll(FOCUSABLE)].indexOf(focused), isOnScreen(holder)];
    return () => {
      const same = lines().find((tr) => tr.row.key === old.row.key);
      const twin = holder === old ? same : same?.nextSibling;
      if (twin && focused.matches("input, textarea")) {
        twin.replaceWith(holder); // with what was being typed
        focused.focus({ preventScroll: true });
      } else if (twin && (isOnScreen(twin) || !wasOnScreen)) (twin.querySelectorAll(FOCUSABLE)[inner] ?? same).focus({ preventScroll: true });
      else (lines()[place] ?? lines().at(-1))?.focus({ preventScroll: true });
    };
  }

  function draw() {
    const refocus = rememberFocus();
    const pages = Math.ceil(kept.length / PAGE_ROWS);
    start = paper.isInUse ? 0 : (within(1, parseInt(state("page")) || 1, pages) - 1) * PAGE_ROWS;
    const page = paper.isInUse ? kept : kept.slice(start, start + PAGE_ROWS);
    const firstBelow = hasCut && kept.find((row) => !row.member);
    const endsBeforeCut = hasCut && !firstBelow && result.above > result.members && !result.isSearching && page.at(-1) === kept.at(-1);
    refill(body,
      page.map((row) => [row === firstBelow && across("cut", cutText(result)), line(row)]),
      endsBeforeCut && across("cut", cutText(result)),
      !page.length && across("empty", result.isSearching ? whereElse(result) : t("None.", "ありません。")));
    if (page.length) lines()[0].tabIndex = 0;
    drawDetails();
    const [total, range] = [counted(kept.length, result.noun), `${number(start + 1)}–${number(start + page.length)}`];
    status.textContent = page.length < kept.length ? t(`${range} of ${total}`, `${total}中 ${range}`) : total;
    back.hidden = forward.hidden = page.length === kept.length;
    back.disabled = start === 0;
    forward.disabled = start + page.length >= kept.length;
    refocus();
  }

  element.reveal = (key) => {
    const placeOfRow = () => kept.findIndex((row) => row.key === key);
    const isHidden = placeOfRow() < 0;
    if (isHidden) result.narrow(Object.fromEntries(FILTERS.map((filter) => [filter, ""])));
    if (placeOfRow() < 0) return;
    const page = Math.floor(placeOfRow() / PAGE_ROWS) + 1;
    result.narrow({ [`${id}.page`]: page > 1 && page, [`${id}.open`]: key }, { slight: isHidden });
    const tr = lines().find((other) => other.row.key === key);
    tr.scrollIntoView({ block: "center" });
    tr.focus({ preventScroll: true });
  };

  result.watch(({ data, filters }) => {
    const [sort, page] = [Number(state("sort")), state("page")];
    const isReordered = filters || !Object.is(sort, drawnFor.sort);
    if (data) shownColumns = [...(result.hooks.mark ? [markColumn()] : []), ...(Array.isArray(columns) ? columns : columns())];
    if (isReordered) {
      const found = filtered && new Set(result.found);
      const column = shownColumns[Math.abs(sort) - 1];
      kept = found ? rows().filter((row) => found.has(row)) : rows();
      if (column?.value) kept = sortedRows(kept, column, Math.sign(sort), hasCut);
      drawHead();
    }
    if (isReordered || page !== drawnFor.page) draw();
    else drawDetails();
    drawnFor = { sort, page };
  });
  return element;
}

// The result's main table, where the figures open their rows. `cell(row, column, content)` redraws a thing's cells.
function resultTable(result, { columns, cell } = {}) {
  columns ??= cell && (() => thingColumns(result, cell));
  const hasCut = ["set", "pairs"].includes(result.data.kind);
  return (result.table = rowTable(result, { id: "rows", rows: () => result.found, columns, filtered: false, hasCut, hasLegend: true }));
}

// A table of things. A click on a row shows each value's page and wrapper.

// A column may be called `constructor`, which every object has.
const cellsOf = (row, column) => (Object.hasOwn(row.cells, column) ? row.cells[column] : []);
const valuesOf = (row, column) => [...new Set(cellsOf(row, column).filter((cell) => !cell.disputed).map((cell) => cell.value))];
const listed = (values) => values.join(" | ") || "empty";
const cellChange = ({ row, column, before, after }) => html("li", {}, `${row} · ${column}: ${listed(before)} → ${listed(after)}`);

function sourceLink(url) {
  return url ? pageLink(data.cited.push([url, ""]) - 1, placeOf(data.cited.length - 1)) : "";
}

function sourcesOf(row) {
  const source = (column, { value, url, wrapper, disputed }) => html("li", {},
    html("p", {}, `${column}: `, html("mark", {}, value), disputed && html("span", { class: "badge" }, "disagrees")),
    html("div", { class: "source" }, sourceLink(url)),
    html("code", {}, wrapper));
  return html("ol", { class: "evidence" }, data.columns.flatMap((column) => cellsOf(row, column).map((cell) => source(column, cell))));
}

function thingsTable() {
  const columns = data.columns.map((title, place) => {
    const value = (row) => valuesOf(row, title).join(" | ");
    const doubt = (row) => cellsOf(row, title).some((cell) => cell.disputed) && html("span", { class: "badge" }, "sources disagree");
    return { title, class: place ? "thing" : "name", value, cell: (row) => [shortened(value(row), 120), doubt(row)] };
  });
  return dataTable({ rows: data.rows, columns, keep: matchesQuery, details: sourcesOf, noun: "row" });
}

const thingsSections = (table) => section("rows", "Rows", "Click a row for each value's page, and the wrapper that read it.", table);

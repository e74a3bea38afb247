// A table of things. An opened row shows each value's page and wrapper.

// A column may be called `constructor`, which every object has.
const cellsOf = (row, column) => (Object.hasOwn(row.cells, column) ? row.cells[column] : []);
const valuesOf = (row, column) => [...new Set(cellsOf(row, column).filter((cell) => !cell.disputed).map((cell) => cell.value))];

function sourcesOf(result, row) {
  const source = (column, { value, url, wrapper, disputed }) => html("li", {},
    html("p", {}, `${column}: `, html("mark", {}, value), disputed && badge(t("disagrees", "不一致"))),
    url && sourceLine(result, { url, title: url === row.url ? row.title : "", names: [value], snippet: "", row }),
    markup(html("code", {}, wrapper)));
  return html("ol", { class: "evidence" }, result.data.columns.flatMap((column) => cellsOf(row, column).map((cell) => source(column, cell))));
}

function thingColumns(result, cell = (row, column, content) => content) {
  return result.data.columns.map((title, place) => {
    const value = (row) => valuesOf(row, title).join(" | ");
    const doubt = (row) => cellsOf(row, title).some(({ disputed }) => disputed) && badge(t("sources disagree", "出典が不一致"));
    const content = (row) => [paper.isInUse ? value(row) : shortened(value(row), 120), doubt(row)];
    return { title, class: place ? "thing" : "name", value, cell: (row) => cell(row, title, content(row)) };
  });
}

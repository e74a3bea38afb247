// The table screen: a stored page to click values on, the columns, and the whole site's rows.

import { cellText, picker, thingOf } from "/picker.js";

const SUGGESTED_AT_FIRST = 12;

const valuesIn = (text) => text.split(/(?<!\\)\|/).map((value) => value.replaceAll("\\|", "|").trim()).filter(Boolean);

// Text that becomes a box when pressed. Enter or leaving it saves, and Escape does not.
function editable(content, { text, label, key }, save) {
  const opener = button({ class: "editable", "data-key": key, title: label, "aria-label": `${label}: ${text}`, onclick: open }, content);
  function open() {
    let isClosed = false;
    const close = (isSaved, takesFocus) => {
      if (isClosed) return;
      isClosed = true;
      box.replaceWith(opener);
      if (takesFocus) opener.focus();
      if (isSaved && box.value !== text) save((opener.textContent = text = box.value));
    };
    const box = html("input", {
      type: "text", value: text, "aria-label": label,
      // A redraw moves the box, and gives it the focus back.
      onblur: () => setTimeout(() => document.activeElement !== box && close(true, false)),
      onkeydown: (event) => {
        if (!isEnter(event) && (event.key !== "Escape" || event.isComposing)) return;
        event.preventDefault();
        close(event.key === "Enter", true);
      },
    });
    opener.replaceWith(box);
    box.select();
    box.focus();
  }
  return opener;
}

function ownColumns(job, result) {
  const line = (column) => {
    const filled = result.rows.filter((row) => valuesOf(row, column).length).length;
    const rename = (title) => job.change("tables/rename", { column, title }, column);
    return html("li", {},
      editable(column, { text: column, label: t("Rename", "名前を変更"), key: column }, rename),
      html("span", { class: "count" }, `${number(filled)} / ${number(result.rows.length)}`),
      button({ "aria-label": t(`Remove ${column}`, `${column} を削除`), onclick: () => job.change("tables/remove", { column }, column) }, "×"));
  };
  const list = html("ul", { class: "own" });
  const none = () => html("li", { class: "hint" }, t("None yet. Until you choose, the table has all the suggested ones.", "まだありません。選ぶまでは、候補をすべて表に出します。"));
  result.watch(({ data }) => data && !list.querySelector("input") && redrawn(list, result.data.is_suggested ? none() : result.data.columns.map(line)));
  return list;
}

function suggestedColumns(job, result) {
  const element = html("div", { class: "suggested" });
  function draw(columns, url) {
    const rows = result.data.is_suggested ? [] : result.rows.filter((row) => row.url === url);
    const taken = new Set(rows.length ? result.data.columns.map((column) => cellText(rows.flatMap((row) => valuesOf(row, column)))) : []);
    const offered = columns.filter(([, values]) => values.length && !taken.has(cellText(values)));
    const offer = ([column, values]) => button({ "data-key": column, onclick: () => job.change("tables/adopt", { column, url }, column) },
      html("strong", {}, "+ ", column), html("small", {}, shortened(values.join(" | "), 60)));
    const atFirst = element.querySelectorAll("button").length > SUGGESTED_AT_FIRST + 1 ? offered.length : SUGGESTED_AT_FIRST;
    redrawn(element, offered.length > 0 && [html("h3", {}, t("Suggested", "候補")), abridged(html("div"), offered, offer, atFirst)]);
  }
  return { element, draw };
}

function unitChoice(job, result) {
  const option = (value, text) => html("option", { value }, text);
  const select = html("select", { onchange: () => job.change("tables/choose", { row: select.value }) },
    option("page", t("a page", "ページ")), option("item", t("an item of a list", "一覧の項目")));
  result.watch(({ data }) => data && (select.value = job.keys.row === "page" || !result.data.is_listing ? "page" : "item"));
  return html("label", { class: "unit" }, t("A row is ", "1 行の単位 "), select);
}

export default function screen(job) {
  const element = html("div", { class: "table-screen" });
  let result, page;

  function cell(row, column, content) {
    const correct = (text) => job.change("tables/mark", { ...thingOf(result, row), review: "right", cells: { [column]: valuesIn(text) } }, column);
    return editable(content, { text: cellText(valuesOf(row, column)), label: t(`Correct ${column}`, `${column} を修正`), key: column }, correct);
  }

  function builder() {
    const suggested = suggestedColumns(job, result);
    page = picker(job, result, suggested.draw);
    const lead = t("Click a value to make a column of it, or select part of a text.", "値をクリックすると列になります。文字の一部を選択しても作れます。");
    return section("builder", t("Columns", "列"), lead, html("div", { class: "builder" }, page.element,
      html("div", { class: "columns panel" }, unitChoice(job, result), html("h3", {}, t("Your columns", "あなたの列")), ownColumns(job, result), suggested.element)));
  }

  function draw(data) {
    const showPage = async (row) => {
      page.element.scrollIntoView({ block: "center" });
      await page.show(row.url, { scroll: true });
    };
    result = new Result(data, {
      openPage: job.openPage,
      mark: (row, review) => job.change("tables/mark", { ...thingOf(result, row), review }, thingOf(result, row).name),
      actions: (row) => page && button({ onclick: () => showPage(row) }, t("Pick values on this page", "このページで値を選ぶ")),
    });
    const lead = t("Click a cell to correct it; its column is then learnt again. Part several values with |.", "セルをクリックして直すと、その列を学習し直します。複数の値は | で区切ります。");
    const count = result.live(html("strong"), () => counted(result.members, "row"));
    fill(element, {}, [
      data.is_taught && builder(),
      section("rows", t("Rows", "行"), lead, html("div", { class: "tools" }, count, searchBox(result)), resultTable(result, { cell })),
      notesList(result),
    ]);
  }

  async function refresh() {
    const data = await job.read("tables/result");
    result ? result.update(data) : draw(data);
    await page?.refresh();
  }

  return { element, refresh };
}

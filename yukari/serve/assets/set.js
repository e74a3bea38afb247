// The set screen: the questions that teach most, the ranking, and the names that were marked wrong.

import { form, namesIn, textBox } from "/forms.js";

const WRONG_AT_FIRST = 60;

function addingForm(mark) {
  const label = t("Add missing names", "足りない名前を追加");
  const box = textBox("names", { required: "", "aria-label": label, placeholder: label });
  return form(t("Add", "追加"), async ({ names }) => {
    await mark(namesIn(names), "right");
    box.value = "";
  }, box);
}

function questionsSection(result) {
  const rows = () => result.data.questions.map((name) => result.byKey.get(name)).filter(Boolean);
  const columns = () => columnsOf(result).filter((column) => ["name", "wide"].includes(column.class));
  const lead = t("These answers teach the ranking most. Keys: Y right, N wrong, ↑↓ move, Enter evidence.",
    "ランキングの改善に最も役立つ判定です。キー: Y 正しい、N 誤り、↑↓ 移動、Enter 根拠。");
  const table = rowTable(result, { id: "questions", rows, columns, filtered: false });
  const part = section("questions", t("Do these belong?", "これは仲間ですか？"), lead, table);
  // After an answer the best question is a new one, and it is at the top.
  result.watch(({ data }) => {
    part.hidden = !rows().length;
    if (data && result.wasAsked) table.querySelector("tr.row")?.focus({ preventScroll: true });
    if (data) result.wasAsked = false;
  });
  const note = () => (result.wasAsked = table.contains(document.activeElement));
  return { part, note };
}

function wrongSection(result, mark) {
  const withdraw = (name) => button({ "data-key": name, title: t("Withdraw the mark", "判定を取り消す"), onclick: () => mark([name], "") }, name, " ×");
  const names = result.live(html("div"), () => abridged(html("div", { class: "names" }), result.data.wrong, withdraw, WRONG_AT_FIRST));
  const part = section("wrong", t("Marked wrong", "誤りと判定した名前"), t("Click one to withdraw its mark.", "クリックすると判定を取り消します。"), names);
  result.watch(() => (part.hidden = !result.data.wrong.length));
  return part;
}

function summary(result) {
  return result.live(html("p", { class: "summary" }), () => [
    html("strong", {}, t(`${counted(result.above, "name")} found`, `${number(result.above)} 件見つかりました`)),
    result.data.category && html("span", {}, result.data.category),
  ]);
}

export default function screen(job) {
  const element = html("div", { class: "set-screen" });
  const mark = (names, review) => job.change("sets/mark", { names, review }, names.join(", "));
  let result, questions;

  function draw(data) {
    const markRow = (row, review) => {
      questions.note();
      mark([row.name], review);
    };
    result = new Result(data, { mark: markRow, openPage: job.openPage });
    questions = questionsSection(result);
    element.append(
      summary(result), notesList(result), questions.part,
      section("ranking", t("Ranking", "ランキング"), t("Click a row for its evidence.", "行をクリックすると根拠を表示します。"),
        html("div", { class: "tools" }, searchBox(result), addingForm(mark), sideChoices(result)), resultTable(result)),
      wrongSection(result, mark));
  }

  async function refresh() {
    const data = await job.read("sets/result");
    result ? result.update(data) : draw(data);
  }

  return { element, refresh };
}

// The network screen: the report's sections, with ways to correct relations, pairs and names.

import { field, form, textBox } from "/forms.js";
import { editsOf } from "/relation-edits.js";

const CHOICES_SHOWN = 200; // pairs in the list to split by; its filter reaches the others

// A dialog outlasts the redrawing of the screen behind it. It closes as soon as `submit` has returned.
function ask(title, buttonText, submit, ...fields) {
  const done = (values) => {
    submit(values);
    dialog.close();
  };
  const dialog = html("dialog", { class: "panel asking", "aria-label": title, onclose: () => dialog.remove() },
    html("h2", {}, title),
    form(buttonText, done, fields),
    button({ class: "cancel", onclick: () => dialog.close() }, t("Cancel", "キャンセル")));
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector("input[type=text]")?.select();
}

function nameField(label, hint, offered, value = "") {
  const box = textBox("name", { required: "", pattern: ".*\\S.*", list: "offered", value });
  return [field(label, box, hint), html("datalist", { id: "offered" }, offered.map((name) => html("option", { value: name })))];
}

// Boxes to tick, under a filter. `chosen` holds the keys of the ticked rows.
function pairChoices(rows, chosen) {
  const texts = new Map(rows.map((row) => [row, folded([pairName(row), row.phrase, ...row.words].join("\n"))]));
  const [list, count] = [html("div", { class: "pair-choices" }), html("span", { role: "status" })];
  const matching = () => {
    const wanted = folded(filter.value);
    return rows.filter((row) => texts.get(row).includes(wanted));
  };
  const tick = (some, isOn) => {
    for (const row of some) chosen[isOn ? "add" : "delete"](row.key);
    count.textContent = t(`${number(chosen.size)} of ${number(rows.length)} chosen`, `${number(rows.length)}組中${number(chosen.size)}組を選択`);
  };
  const choice = (row) => html("label", {},
    html("input", { type: "checkbox", checked: chosen.has(row.key), onchange: ({ target }) => tick([row], target.checked) }),
    pairName(row), html("small", {}, row.phrase || row.words.slice(0, 2).join(", ")));
  const draw = () => refill(list, matching().slice(0, CHOICES_SHOWN).map(choice));
  const filter = html("input", { type: "search", oninput: draw });
  const all = (text, isOn) => button({ onclick: () => (tick(matching(), isOn), draw()) }, text);
  tick([], true);
  draw();
  return [
    field(t("Pairs with this name or word", "名前や語で絞り込む"), filter),
    html("div", {}, list, html("div", { class: "buttons" }, all(t("Choose all of these", "すべて選択"), true), all(t("None", "選択解除"), false), count)),
  ];
}

function networkOf(job, data) {
  const hooks = { openPage: job.openPage, mark: (row, review) => edits.mark(row, review), actions, relationActions, nameActions };
  const result = new Result(data, hooks);
  const edits = editsOf(job, result);
  const labelled = () => result.data.clusters.filter(({ labels }) => labels.length);
  const labels = () => labelled().map(({ id }) => result.labelOf(id));
  const orNew = t("Choose a relation, or type a name for a new one.", "関係を選ぶか、新しい関係の名前を入力します。");

  // A new analysis may arrive while a dialog is open, and with it new objects and ids.
  const rowsNow = (keys) => keys.map((key) => result.byKey.get(key)).filter((row) => row?.cluster !== undefined);

  function moveRows(keys, name) {
    for (const rows of grouped(rowsNow(keys), (row) => [row.cluster]).values()) edits.move(rows, name);
  }

  function rename() {
    const hint = t("Another relation's name merges the two.", "ほかの関係と同じ名前にすると、統合されます。");
    ask(t("Rename the relation", "関係の名前を変更"), t("Rename", "変更"), ({ name }) => edits.rename(result.relation, name),
      nameField(t("Its name", "名前"), hint, result.relation.labels, result.relation.labels[0]));
  }

  function merge() {
    const others = labelled().filter((cluster) => cluster !== result.relation);
    const option = ({ id, pairs }, place) => html("option", { value: place }, `${result.labelOf(id)} (${number(pairs.length)})`);
    const submit = ({ into }) => {
      const [row] = rowsNow(others[into].pairs.map((pair) => namesOf(pair).join("\t")));
      if (row && row.cluster !== result.relation.id) edits.merge(result.relation, result.clusters.get(row.cluster));
    };
    const label = result.labelOf(result.relation.id);
    ask(t(`Merge ${label}`, `「${label}」を統合`), t("Merge", "統合"), submit,
      field(t("Into this relation, whose name stays", "統合先（この名前が残ります）"), html("select", { name: "into" }, others.map(option))));
  }

  function split() {
    const [rows, chosen] = [result.rows.filter((row) => row.cluster === result.relation.id), new Set()];
    const submit = ({ name }) => {
      if (!chosen.size) throw new Error(t("Choose the pairs to split off.", "分けるペアを選んでください。"));
      moveRows([...chosen], name);
    };
    const label = result.labelOf(result.relation.id);
    ask(t(`Split ${label}`, `「${label}」を分割`), t("Split", "分割"), submit,
      pairChoices(rows, chosen), nameField(t("They go to", "移動先"), orNew, labels()));
  }

  function relationActions() {
    const { relation } = result;
    const action = (text, onclick, isPossible) => button({ "data-key": text, onclick, disabled: !isPossible }, text);
    return html("div", { class: "buttons relation-actions" },
      relation ? clusterTag(result, relation.id) : html("span", { class: "count" }, t("Choose a relation to change it.", "関係を選ぶと編集できます。")),
      action(t("Rename…", "名前を変更…"), rename, relation?.labels.length),
      action(t("Merge…", "統合…"), merge, relation?.labels.length && labelled().length > 1),
      action(t("Split…", "分割…"), split, relation?.pairs.length > 1));
  }

  function actions(row) {
    const mark = (text, review) => button({ onclick: () => edits.mark(row, review) }, text);
    if (row.cluster === undefined) return row.review === "wrong" && html("div", { class: "buttons" }, mark(t("Bring it back", "元に戻す"), ""));
    const move = () => ask(pairName(row), t("Move", "移動"), ({ name }) => moveRows([row.key], name), nameField(t("Its relation", "関係"), orNew, labels()));
    const label = result.labelOf(row.cluster);
    return html("div", { class: "buttons pair-actions" },
      button({ onclick: move }, t("Move to…", "移動…")),
      row.member && button({ onclick: () => edits.turnOut(row) }, t(`Related, but not as ${label}`, `関連はあるが「${label}」ではない`)),
      mark(t("Reject the pair", "ペアを除外"), "wrong"));
  }

  // Only names that were recognised in the text have aliases to decide on. Those of a list are the user's own.
  function nameActions({ name, aliases, pairs }) {
    if (!pairs[0].extra.e1_type) return null;
    const join = () => ask(t(`Another name for ${name}`, `「${name}」の別表記`), t("Join", "同一にする"), (values) => edits.setAlias(name, values.name, true),
      nameField(t("The other name", "もう一方の名前"), t("Its pairs will be this name's.", "そのペアはこの名前にまとめられます。"), namesIn(result.rows).map((other) => other.name).filter((other) => other !== name)));
    return html("div", { class: "buttons name-actions" },
      aliases.map((alias) => button({ onclick: () => edits.setAlias(name, alias, false) }, t(`${alias} is someone or something else`, `「${alias}」は別のもの`))),
      button({ onclick: join }, t("Join with another name…", "ほかの名前と同一にする…")));
  }

  return result;
}

export default function screen(job) {
  const element = html("div", { class: "network-screen" });
  let result;

  async function refresh() {
    const data = await job.read("networks/result");
    if (result?.rows.length && data.clusters.length) return follow(result, data);
    result = networkOf(job, data);
    refill(element, html("div", { class: "finder" }, searchBox(result)), notesList(result), resultSections(result));
  }

  return { element, refresh };
}

// A new analysis may number the relations anew, so the chosen one is followed by its label, or else its surest pair.
function follow(result, data) {
  const surest = result.relation && result.rows.find((row) => row.cluster === result.relation.id);
  const label = result.relation?.labels[0];
  result.update(data);
  const namesakes = data.clusters.filter(({ labels }) => labels[0] === label);
  const id = surest && (namesakes.length === 1 ? namesakes[0].id : result.byKey.get(surest.key)?.cluster);
  if (id && id !== result.relation?.id) result.narrow({ relation: id }, { slight: true });
}

// The single-file report: a masthead and a toolbar round the components.

function masthead({ data, rows, above, members, clusters, skipped }) {
  // From lists of names, --top also gives weak pairs.
  const isTop = data.top === members && members > data.above;
  const below = [data.below, t("below the cut", "カットより下")];
  const listed = [above > members && members, t("listed", "表示")];
  const figures = {
    set: () => [[above, t("members found", "見つかった名前")], listed, below],
    table: () => [[rows.length, t("rows", "行")], [data.columns.length, t("columns", "列")]],
    pairs: () => [[above, isTop ? t("top pairs", "上位のペア") : t("pairs found", "見つかったペア")], listed, below],
    clusters: () => [
      [[...clusters.values()].filter(statedIn).length, t("relations", "関係")], [members, t("pairs", "ペア")],
      [rows.length - members, t("merely related", "関連のみ")], [skipped.length, t("skipped", "対象外")],
    ],
  }[data.kind]().concat([[data.pages, t("pages", "ページ")]]).filter(([count], place) => count || !place);
  const kind = {
    set: t("Set expansion", "集合拡張"), table: t("Table", "表"), pairs: t("Related pairs", "関連するペア"), clusters: t("Relation clusters", "関係のクラスタ"),
  }[data.kind];
  return html("header", {},
    html("div", {},
      html("p", { class: "kicker" }, `Yukari · ${kind}`),
      html("h1", {}, data.about || data.title),
      data.seeds?.length > 0 && abridged(html("ul", { class: "seeds" }, html("li", { class: "caption" }, t("Seeds", "シード"))), data.seeds, (seed) => html("li", {}, seed), 20)),
    html("dl", { class: "figures" }, figures.map(([count, name]) => html("div", {}, html("dd", {}, number(count)), html("dt", {}, name)))));
}

function contents(result, main) {
  const link = (part) => {
    // Following the link itself would take the view out of the address.
    const onclick = (event) => {
      event.preventDefault();
      part.scrollIntoView();
      fill(part, { tabindex: -1 }).focus({ preventScroll: true });
    };
    return html("a", { href: `#${part.id}`, "data-key": part.id, onclick }, part.querySelector("h2").textContent);
  };
  return result.live(html("div", { class: "links" }), () => [...main.querySelectorAll("section:not([hidden])")].map(link));
}

{
  const result = new Result(JSON.parse(document.getElementById("data").textContent));
  const main = html("main", {}, notesList(result), changesSection(result), resultSections(result), settingsSection(result));
  if (language === "ja") document.documentElement.lang = "ja";
  document.body.append(masthead(result), html("nav", {}, contents(result, main), searchBox(result), languageButton()), main);
}

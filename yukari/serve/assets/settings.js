// The search service, the contact, and the models.

import { act, call, folder, say, sentence, whenChanged } from "/api.js";
import { activityList } from "/activity.js";
import { field, form, textBox, ways } from "/forms.js";

export const PROVIDERS = { wikipedia: "Wikipedia", searxng: "SearXNG", brave: "Brave", serper: "Serper", serpapi: "SerpApi", html: t("another search page", "その他の検索ページ") };
const modelWork = () => folder.activities.filter(({ kind }) => kind === "model").map(({ subject, state }) => [subject, state]);

function keyNote({ variable, is_set: isSet }) {
  const text = isSet
    ? t(`✓ The key is set in \`${variable}\`.`, `✓ キーは \`${variable}\` に設定されています。`)
    : t(`This needs a key. Set the environment variable \`${variable}\`, and start \`yukari serve\` again. Keys are never saved in the folder.`, `キーが必要です。環境変数 \`${variable}\` を設定して \`yukari serve\` を起動し直してください。キーはフォルダーには保存されません。`);
  return html("p", { class: "hint" }, sentence(text));
}

function searchForm({ crawl, keys }) {
  const chosen = crawl.provider || "wikipedia";
  const box = (provider, name, attributes) => textBox(name, { value: provider === chosen ? crawl[name] : "", ...attributes });
  const fields = {
    wikipedia: field(t("Another wiki (optional)", "別のウィキ（省略可）"), box("wikipedia", "endpoint", { placeholder: "https://wiki.example.org/w/api.php" }), t("Wikipedia itself needs no setting and no key.", "Wikipedia なら、設定もキーも要りません。")),
    searxng: field(t("The server's address", "サーバーのアドレス"), box("searxng", "endpoint", { required: "", placeholder: "http://127.0.0.1:8888" })),
    html: [
      field(t("The result page's address", "検索結果ページのアドレス"), box("html", "endpoint", { required: "", placeholder: "https://example.org/search?q={query}" })),
      field(t("Its result links, in CSS or XPath", "結果のリンク（CSS または XPath）"), box("html", "selector", { placeholder: ".result a" })),
    ],
  };
  // A server of the user's own may stand in for a service that needs a key.
  const withKey = (name) => [keyNote(keys[name]), box(name, "endpoint", { type: "hidden" })];
  const titled = (title) => title[0].toUpperCase() + title.slice(1);
  const save = async (values) => {
    await act("folder/save_settings", values);
    say(t(`Saved in ${folder.job_file}`, `${folder.job_file} に保存しました`));
  };
  return form(t("Save", "保存"), save,
    ways("provider", t("Search with", "検索サービス"), chosen, ...Object.entries(PROVIDERS).map(([name, title]) => [name, titled(title), fields[name] ?? withKey(name)])),
    field(t("Your contact", "連絡先"), textBox("contact", { value: crawl.contact, placeholder: "you@example.org" }),
      t("An e-mail or web address. It is sent to the sites that you crawl, so that their owners can reach you. Wikipedia asks for one.", "メールアドレスか URL。運営者が連絡できるよう、収集先のサイトに送られます。Wikipedia は記入を求めています。")));
}

function modelButton({ name, megabytes }) {
  const isComing = modelWork().some(([subject, state]) => subject === name && state === "running");
  const size = `${number(megabytes)} MB`;
  return html("button", { disabled: isComing ? "" : null, onclick: () => act("folder/get_model", { name }) }, t(`Download (${size})`, `ダウンロード（${size}）`));
}

const USES = {
  en: t("Reading English", "英語の読解"),
  ja: t("Reading Japanese and English", "日本語と英語の読解"),
  mixed: t("Joining Japanese and English relations", "日本語と英語の関係の対応づけ"),
  names: t("Recognising English names", "英語の名前の認識"),
};

function modelList(signal) {
  const list = html("ul", { class: "rows" });
  whenChanged(signal, modelWork, async () => {
    const { models } = await call("folder/default_models");
    list.replaceChildren(...models.map((model) =>
      html("li", {}, html("div", {}, html("strong", {}, USES[model.use]), html("small", {}, model.name)), model.installed ? t("✓ Installed", "✓ 導入済み") : modelButton(model))));
  });
  return list;
}

// Shown above a result whose analysis looked for a model and found none.
export function modelOffer(job) {
  const offer = html("div", { class: "panel model-offer", hidden: "" });
  whenChanged(job.signal, () => [job.state()?.wanted_model, modelWork()], async ([wanted]) => {
    const model = wanted && (await call("folder/default_models")).models.find(({ name, installed }) => name === wanted && !installed);
    offer.hidden = !model;
    if (!model) return;
    const text = t("A language model would make this result better. It is downloaded once, and runs on this computer.", "言語モデルを使うと、この結果はより良くなります。ダウンロードは一度だけで、このコンピューター上で動きます。");
    offer.replaceChildren(html("span", {}, text), modelButton(model));
  });
  return offer;
}

export async function settingsPage(signal) {
  return [
    html("h1", {}, t("Settings", "設定")),
    html("div", { class: "panel" }, searchForm(await call("folder/settings"))),
    html("section", {},
      html("h2", {}, t("Language models", "言語モデル")),
      html("p", { class: "hint" }, t("With one, Yukari reads names and relations in running text better. They come from Hugging Face, serve all your folders, and run on this computer.", "文章中の名前や関係を、より正確に読み取れます。Hugging Face から取得し、すべてのフォルダーで共用され、このコンピューター上で動きます。")),
      activityList(signal),
      html("div", { class: "panel" }, modelList(signal))),
  ];
}

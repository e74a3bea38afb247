// Taking in the user's files, by a drop or a chooser.

import { Refusal, act, call, say, upload } from "/api.js";

const places = new WeakMap(); // of the files in a dropped folder

// Returns the paths of those that are lists. Pages go into the corpus, unless only lists were asked for.
async function takeFiles(files, areLists) {
  const { upload_bytes: most } = await call("folder/contents");
  const [taken, refusals] = [[], []];
  for (const [index, file] of files.entries()) {
    say(t(`Copying ${file.name} (${index + 1} of ${files.length})`, `${file.name} をコピー中（${index + 1} / ${files.length}）`));
    const limit = `${most / 2 ** 20} MiB`;
    const tooLarge = t(`${file.name} is over the limit of ${limit} a file; \`yukari add\` takes larger ones.`, `${file.name} は上限の ${limit} を超えています。大きいファイルは \`yukari add\` で追加できます。`);
    if (file.size > most) refusals.push(tooLarge);
    else await upload(file, places.get(file)).then((stored) => taken.push(stored), (refusal) => refusals.push(refusal.message));
  }
  const paths = (holdingPages) => taken.filter((stored) => (stored.holds_pages && !areLists) === holdingPages).map(({ path }) => path);
  if (paths(true).length) await act("folder/add_pages", { paths: paths(true) });
  if (refusals.length) {
    const others = refusals.length - 1;
    throw new Refusal(refusals[0] + (others ? t(` (and ${others} more)`, `（ほか ${others} 件）`) : ""), 400);
  }
  say(t("Copied into the folder files/", "files/ フォルダーにコピーしました"));
  return paths(false);
}

// The files of a dropped folder, at any depth. Its pictures and styles are left behind.
async function filesBelow(entry) {
  if (entry.isFile) {
    if (!/\.(([xs]?html?|mht(ml)?|warc|wet|jsonl|ndjson)(\.gz)?|txt)$/i.test(entry.name)) return [];
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    places.set(file, entry.fullPath);
    return [file];
  }
  const [reader, files] = [entry.createReader(), []];
  for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) {
    for (const inner of batch) files.push(...(await filesBelow(inner)));
  }
  return files;
}

// Beside pages, a folder's text files are licences and the like, as they are to `yukari add`.
async function documentsIn(folder) {
  const files = await filesBelow(folder);
  const pages = files.filter(({ name }) => !/\.txt$/i.test(name));
  if (!files.length) throw new Refusal(t(`${folder.name} holds no pages or text files.`, `${folder.name} にはページもテキストファイルもありません。`), 400);
  return pages.length ? pages : files;
}

export function dropZone(attributes, onLists, ...content) {
  const take = async (files) => files.length && onLists(await takeFiles(files, Boolean(attributes.accept)));
  const onchange = () => {
    take([...chooser.files]);
    chooser.value = "";
  };
  const chooser = html("input", { type: "file", multiple: "", accept: attributes.accept, onchange });
  const over = (isOver) => () => zone.classList.toggle("over", isOver);
  const ondrop = async ({ dataTransfer }) => {
    over(false)();
    const items = [...dataTransfer.items].filter((item) => item.kind === "file");
    const dropped = items.map((item) => (item.webkitGetAsEntry()?.isDirectory ? documentsIn(item.webkitGetAsEntry()) : item.getAsFile()));
    await take((await Promise.all(dropped)).flat());
  };
  const zone = html("label", { class: `drop ${attributes.class ?? ""}`, ondragover: over(true), ondragleave: over(false), ondrop }, content, chooser);
  return zone;
}

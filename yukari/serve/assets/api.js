// Asking the server, and telling the user how it went.

// The token comes once, in the address. Unlike a cookie, local storage belongs to this port alone.
export function takeToken() {
  const token = location.hash.match(/^#token=([\w-]+)/)?.[1];
  if (!token) return;
  localStorage.setItem("token", token);
  history.replaceState(null, "", "#/");
}

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status; // 0 if the server is gone, and 409 if the user stopped the work
  }
}

async function post(path, body) {
  const headers = { Authorization: `Bearer ${localStorage.getItem("token")}`, "Yukari-Language": language };
  const reply = await fetch(`/api/${path}`, { method: "POST", headers, body }).catch(() => {
    throw new Refusal(t("Yukari has stopped. Start it again with `yukari serve`.", "Yukari は終了しています。`yukari serve` でもう一度起動してください。"), 0);
  });
  if (reply.status === 401) throw new Refusal(t("Open the address that `yukari serve` printed in the terminal.", "`yukari serve` がターミナルに表示したアドレスを開いてください。"), 401);
  if (!reply.ok) throw new Refusal((await reply.json().catch(() => ({}))).error ?? reply.statusText, reply.status);
  return reply;
}

export const call = async (action, asked = {}) => (await post(action, JSON.stringify(asked))).json();
export const upload = async (file, name = file.name) => (await post(`upload?name=${encodeURIComponent(name)}`, file)).json();

export async function download(action, asked, name = asked.name) {
  const href = URL.createObjectURL(await (await post(action, JSON.stringify(asked))).blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// A message of the server's, as a sentence whose `commands` are set as code.
export function sentence(message) {
  const text = message.replace(/^[a-z]+(?=[ ,])/, (word) => word[0].toUpperCase() + word.slice(1));
  return text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

export const toasts = html("div", { class: "toasts", role: "status" });

export function say(message, { bad = false } = {}) {
  const close = html("button", { "aria-label": t("Close", "閉じる"), onclick: () => toast.remove() }, "×");
  const toast = html("div", { class: bad ? "toast bad" : "toast" }, html("span", {}, sentence(message)), close);
  toasts.replaceChildren(toast);
  if (!bad) setTimeout(() => toast.remove(), 4000);
}

// So no caller needs a `catch` in order for a failure to be seen.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  say(event.reason.message, { bad: event.reason.status !== 409 });
});

// The folder as the server last described it. Other tabs and programs change it too, so it is asked for all the time.
export const folder = { jobs: [], activities: [], pages: [] };
export const folderEvents = new EventTarget();
let timer;
let lastAsked = 0;

export async function sync() {
  clearTimeout(timer);
  const asked = ++lastAsked;
  const state = await call("folder/state").catch((refusal) => ({ lost: refusal.message }));
  if (asked !== lastAsked) return new Promise((resolve) => folderEvents.addEventListener("change", resolve, { once: true }));
  Object.assign(folder, { lost: null, error: null }, state);
  const isBusy = folder.activities.some((activity) => activity.state === "running");
  timer = setTimeout(sync, document.hidden ? 5000 : isBusy ? 400 : 1000);
  folderEvents.dispatchEvent(new Event("change"));
}
document.addEventListener("visibilitychange", sync);

export async function act(action, asked) {
  const answer = await call(action, asked);
  await sync();
  return answer;
}

// Draw again when what `pick` takes from the folder has changed, for as long as the view is shown.
export function whenChanged(signal, pick, draw) {
  let last;
  const check = () => {
    const picked = pick();
    const text = JSON.stringify([picked]);
    if (text === last) return;
    last = text;
    draw(picked);
  };
  folderEvents.addEventListener("change", check, { signal });
  check();
}

export const jobRoute = (name, tab = "") => `#/job/${encodeURIComponent(name)}${tab && `/${tab}`}`;
export const isTyping = (event) =>
  event.isComposing || event.target.isContentEditable || event.target.matches?.("textarea, select, input:not([type=radio], [type=checkbox])");

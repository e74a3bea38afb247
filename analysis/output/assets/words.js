// Text: the reader's language, numbers, the width of a label, and the folding that search uses.

function storedLanguage() {
  try {
    return localStorage.getItem("yukari-language");
  } catch {
    return null; // a sandboxed frame has no storage
  }
}

const language = (storedLanguage() ?? navigator.language).startsWith("ja") ? "ja" : "en";
const t = (english, japanese) => (language === "ja" ? japanese : english);

function languageButton() {
  const onclick = () => {
    localStorage.setItem("yukari-language", t("ja", "en"));
    location.reload();
  };
  return button({ class: "language", lang: t("ja", "en"), onclick }, t("日本語", "English"));
}

const COUNTERS = { name: "件", pair: "組", row: "行", page: "ページ", link: "本", relation: "種類" };
const number = (value) => value.toLocaleString("en");
const counted = (count, noun) => number(count) + t(` ${noun}${count === 1 ? "" : "s"}`, COUNTERS[noun] ?? "件");
const decimal = (value) => (value === 0 || Math.abs(value) >= 0.001 ? value.toFixed(3) : value.toExponential(1));

function shortened(text, length) {
  const characters = [...text];
  return characters.length > length ? characters.slice(0, length - 1).join("") + "…" : text;
}

// An estimate, for laying out labels before they are drawn.
const textWidth = (text, size) => [...text].reduce((sum, c) => sum + (c > "\u2e7f" ? size : size * 0.6), 0);

function fitted(text, size, room) {
  return shortened(text, Math.max(4, Math.floor(([...text].length * room) / textWidth(text, size))));
}

const LOOK_ALIKE = new RegExp(`[${Object.keys(LOOK_ALIKES).join("")}]`, "gu");

// Search ignores width, case, accents, variant kanji, the joints between words, and the difference between the two kana.
function folded(text) {
  return text.toLowerCase().replace(LOOK_ALIKE, (character) => LOOK_ALIKES[character])
    .normalize("NFKD").replace(/[\u0300-\u036f\p{Default_Ignorable_Code_Point} '.・=-]/gu, "").normalize("NFC")
    .toLowerCase().replace(/ß/g, "ss")
    .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));
}

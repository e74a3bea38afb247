// Finding names in a shown page, and the one place that a snippet was taken from.

const AROUND = 80; // characters on each side of a name that are compared with the snippet
const MOST_PLACES = 500;
const RUN = 4; // characters in a row that count as agreement

// Letters and digits alone, so that spaces, markup and a snippet's separators make no difference.
const lettersOf = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

// The page's letters, and for each the text node and the offsets that it came from.
function lettersIn(body) {
  const walker = body.ownerDocument.createTreeWalker(body, NodeFilter.SHOW_TEXT);
  const [letters, nodes, starts, ends] = [[], [], [], []];
  const known = new Map();
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (/^(STYLE|RT|RP)$/.test(node.parentNode.nodeName)) continue;
    let offset = 0;
    for (const character of node.data) {
      if (!known.has(character)) known.set(character, lettersOf(character).split(""));
      for (const letter of known.get(character)) {
        letters.push(letter);
        nodes.push(node);
        starts.push(offset);
        ends.push(offset + character.length);
      }
      offset += character.length;
    }
  }
  return { text: letters.join(""), nodes, starts, ends };
}

// Kansas is not in Arkansas.
function isWhole({ nodes, starts, ends }, start, end) {
  const joins = (text, at) => /^[\p{sc=Latin}\d]{2}$/u.test(text.slice(at - 1, at + 1));
  return !joins(nodes[start].data, starts[start]) && !joins(nodes[end - 1].data, ends[end - 1]);
}

function placesOf(letters, spellings) {
  const found = [];
  for (const name of new Set(spellings.map(lettersOf).filter(Boolean))) {
    for (let at = letters.text.indexOf(name); at >= 0; at = letters.text.indexOf(name, at + 1)) {
      if (isWhole(letters, at, at + name.length)) found.push({ start: at, end: at + name.length });
    }
  }
  let taken = 0;
  return found.sort((a, b) => a.start - b.start || b.end - a.end).filter(({ start, end }) => start >= taken && (taken = end));
}

// Text near the name counts for more, since a list's other items are in the snippet wherever the list is repeated.
function likeness(text, { start, end }, quoted) {
  let sum = 0;
  for (let at = Math.max(0, start - AROUND); at < end + AROUND; at++) {
    const distance = Math.max(0, start - at, at + RUN - end);
    if (at + RUN <= text.length && quoted.includes(text.slice(at, at + RUN))) sum += 1 / (1 + distance / 10);
  }
  return sum;
}

// From the end, so that splitting a node leaves the offsets before it true.
function wrapped({ nodes, starts, ends }, { start, end }) {
  const marks = [];
  for (let last = end - 1, first = last; last >= start; last = --first) {
    while (first > start && nodes[first - 1] === nodes[last]) first--;
    const page = nodes[last].ownerDocument;
    const [range, mark] = [page.createRange(), page.createElement("mark")];
    range.setStart(nodes[first], Math.min(starts[first], nodes[first].length));
    range.setEnd(nodes[last], Math.min(ends[last], nodes[last].length));
    range.surroundContents(mark);
    mark.dataset.yukari = "";
    marks.unshift(mark);
  }
  return marks;
}

// With no script to open it, a tab or a menu would hide the place for good.
function reveal(mark) {
  for (let element = mark; element; element = element.parentElement) {
    const style = mark.ownerDocument.defaultView.getComputedStyle(element);
    element.hidden = false;
    if (style.display === "none") element.style.setProperty("display", "revert", "important");
    if (style.visibility !== "visible") element.style.setProperty("visibility", "visible", "important");
    if (style.opacity === "0") element.style.setProperty("opacity", "1", "important");
  }
}

export function highlight(body, spellings, snippet, scroll) {
  for (const mark of body.querySelectorAll("mark[data-yukari]")) mark.replaceWith(...mark.childNodes);
  body.normalize();
  const [letters, quoted] = [lettersIn(body), lettersOf(snippet)];
  const scored = placesOf(letters, spellings).map((place) => ({ ...place, score: likeness(letters.text, place, quoted) }));
  const places = scored.sort((a, b) => b.score - a.score).slice(0, MOST_PLACES);
  const best = places[0];
  for (const place of places.sort((a, b) => b.start - a.start)) place.marks = wrapped(letters, place);
  places.reverse();

  function moveTo(index) {
    for (const mark of body.querySelectorAll("mark[data-yukari=here]")) mark.dataset.yukari = "";
    const { marks } = places[index];
    for (const mark of marks) mark.dataset.yukari = "here";
    reveal(marks[0]);
    marks[0].scrollIntoView({ block: "center", inline: "nearest", container: "nearest" });
    const view = body.ownerDocument.defaultView;
    view.scrollBy(0, marks[0].getBoundingClientRect().top - view.innerHeight / 2);
    return index;
  }
  const current = best && scroll ? moveTo(places.indexOf(best)) : 0;
  return { count: places.length, current, moveTo };
}

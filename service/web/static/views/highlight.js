// Marking names in a sentence.

import { h } from "../dom.js";

const SHORTEST_PART = 4;
const CONTEXT_CHARACTERS = 45; // on each side of the name, in an excerpt

const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

const orPlural = (spelling) => `${escaped(spelling).replace(/y$/, "(?:y|ies)")}(?:e?s)?`;

/** Any of some spellings as a whole word, in the plural too. Scripts without case have no edges. */
const pattern = (spellings) =>
  new RegExp(`(?<!\\p{LC})(${spellings.map(orPlural).join("|")})(?!\\p{LC})`, "giu");

/** How a sentence spells a name: whole, without a qualifier such as "(film)", or by its words. */
function spellingsIn(text, name) {
  const whole = name.replaceAll("_", " ").trim() || name;
  const short = whole.replace(/ \(.*\)$|, .*/, "");
  const words = short.split(" ").filter((word) => word.length >= SHORTEST_PART);
  const ways = [[name], [whole], [short], words].filter((way) => way[0]);
  return ways.find((way) => pattern(way).test(text)) ?? [];
}

export function highlighted(text, names) {
  const spellings = names
    .flatMap((name) => spellingsIn(text, name))
    .sort((a, b) => b.length - a.length);
  if (!spellings.length) return text;
  return text.split(pattern(spellings)).map((part, index) => (index % 2 ? h("mark", part) : part));
}

/** The words of a sentence that are around a name, with any cut marked. */
export function excerpt(text, name) {
  const spellings = spellingsIn(text, name);
  const at = spellings.length ? text.search(pattern(spellings)) : 0;
  const start = at > CONTEXT_CHARACTERS ? text.indexOf(" ", at - CONTEXT_CHARACTERS) + 1 : 0;
  const end = text.indexOf(" ", at + name.length + CONTEXT_CHARACTERS);
  const from = start <= at ? start : 0;
  return (from ? "…" : "") + (end < 0 ? text.slice(from) : `${text.slice(from, end)}…`);
}

// Reading names from a list as people paste it. Punctuation can be part of a name, as in
// "Washington, D.C." and "1. FC Köln", so text that the graph knows is never taken apart.

const ROW_NUMBER = /^\s*\d+[.)]?\t/;
const MARKER = /^(?:\(?(?:\d+|[a-z])[.)]\s+|\d+[.)](?=\p{L})|[-*+–—]\s+|[•◦▪‣·]\s*)(?:\[.\]\s+)?/u;
const QUOTED = /^["'“‘„«`](.+)["'”’“»`]$/;
const BRACKETED = /^[[({](.*)[\])}]$/;
// A quoted name, which may hold commas, or the text up to the next comma or semicolon.
const ITEM = /\s*(?:"[^"]*"|“[^”]*”|'[^']*')\s*(?=[,;]|$)|[^,;，、]+/g;

const filled = (texts) => texts.map((text) => text.trim()).filter(Boolean);
const unquoted = (text) => text.replace(QUOTED, "$1").trim();

export const splitAtCommas = (text) => filled(filled(text.match(ITEM) ?? []).map(unquoted));

function undecorated(line) {
  const bare = line
    .replace(MARKER, "")
    .replace(/^[[\]]$|[,;]$/, "")
    .replace(BRACKETED, "$1");
  return filled([splitAtCommas(bare).length > 1 ? bare : unquoted(bare)]);
}

const splitAtAnd = (text) => filled(text.replace(/\.$/, "").split(/(?:^|\s)(?:and|or)\s/));

const lines = (text) =>
  filled(text.split(/[\r\n]+/).flatMap((line) => line.replace(ROW_NUMBER, "").split("\t")));

/** Whether the text may be more, or less, than one name as it stands. */
export const looksLikeList = (text) =>
  lines(text).flatMap(undecorated).flatMap(splitAtCommas).join("\n") !== text.trim();

/** The names in a text. `identify(names)` gives a Map from each to the graph's name or null. */
export async function namesIn(text, identify) {
  let names = lines(text);
  for (const takeApart of [undecorated, splitAtCommas, splitAtAnd]) {
    const parts = names.map(takeApart);
    const known = await identify([...names, ...parts.flat()]);
    // Bullets and quotes go in any case. A split needs a part that the graph knows.
    const helps = (own) => takeApart === undecorated || own.some((part) => known.get(part));
    names = names.flatMap((name, at) => (!known.get(name) && helps(parts[at]) ? parts[at] : name));
  }
  return names;
}

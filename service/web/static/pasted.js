// Reading names from a list as people paste it. Punctuation can be part of a name, as in
// "Washington, D.C." and "1. FC Köln", so text that the graph knows is never taken apart, and
// other text only where it shows itself to be a list.

const ROW_NUMBER = /^\s*\d+[.)]?\t/;
const MARKER = /^(?:\(?(?:\d+|[a-z])[.)]\s+|\d+[.)](?=\p{L})|[-*+–—]\s+|[•◦▪‣·]\s*)(?:\[.\]\s+)?/u;
const QUOTED = /^["'“‘„«`](.+)["'”’“»`]$/;
const BRACKETED = /^[[({](.*)[\])}]$/;
const FORMULA_GUARD = /^'(?=[=+\-@])/; // which "Copy names" adds for spreadsheets
// A quoted name, which may hold commas, or the text up to the next separator.
const ITEM = /\s*(?:"[^"]*"|“[^”]*”|'[^']*')\s*(?=[,;]|$)|[^,;，、]+/g;
const NEXT_NUMBER = /[,;]?\s+(?:(?:and|or)\s+)?(?=\(?\d+[.)]\s)/;
const CONJUNCTION = /(?:^|\s)(?:and|or)\s/;

const filled = (texts) => texts.map((text) => text.trim()).filter(Boolean);
const unquoted = (text) => text.replace(QUOTED, "$1").trim();
const items = (text) => filled(text.match(ITEM) ?? []);

export const splitAtCommas = (text) => filled(items(text).map(unquoted));

const lines = (text) =>
  filled(text.split(/[\r\n]+/).flatMap((line) => line.replace(ROW_NUMBER, "").split("\t")));

/** "1. France, 2. Spain" as two lines. Any other line stays whole. */
function numberedItems(line) {
  const parts = line.split(NEXT_NUMBER);
  const numbers = parts.map((part) => Number(part.match(/^\(?(\d+)[.)]\s/)?.[1]));
  return numbers.every((number, at) => number === numbers[0] + at) ? parts : [line];
}

/** A line without its bullet or number, its brackets, its quotes and a separator at its end. */
function undecorated(line) {
  const bare = line
    .replace(MARKER, "")
    .replace(/^[[\]]$|[,;]$/, "")
    .replace(BRACKETED, "$1");
  return filled([items(bare).length > 1 ? bare : unquoted(bare).replace(FORMULA_GUARD, "")]);
}

/** Whether the text may be more, or less, than one name as it stands. */
export function looksLikeList(text) {
  const parts = lines(text).flatMap(numberedItems).flatMap(undecorated).flatMap(splitAtCommas);
  return parts.length !== 1 || parts[0] !== text.trim();
}

/**
 * The `names` in a text. `guessed` is whether commas alone showed it to be a list.
 * `known(names)` gives the Set of those that the graph has, and `shareConcept(names)` whether
 * they are members of one concept.
 */
export async function namesIn(text, { known, shareConcept }) {
  let names = lines(text);
  const isAlone = names.flatMap(numberedItems).length === 1;
  for (const takeApart of [numberedItems, undecorated]) {
    const whole = await known(names);
    names = names.flatMap((name) => (whole.has(name) ? name : takeApart(name)));
  }

  const have = await known(names.flatMap((line) => [line, ...possibleNames(line)]));
  const found = { names: [], guessed: false };
  for (const line of names) {
    const parts = have.has(line) ? [line] : namesBetweenCommas(line, have);
    const knownParts = parts.filter((part) => have.has(part));
    const isMarked = /[;、]/.test(line) || items(line).some((item) => QUOTED.test(item));
    // Two parts are as likely one title, such as "Love, Simon", and a line among others even more.
    const isLikely =
      parts.length > 2
        ? knownParts.length > parts.length / 2
        : isAlone && knownParts.length === 2 && (await shareConcept(parts));
    found.names.push(...(isMarked || isLikely ? parts : [line]));
    found.guessed ||= isAlone && isLikely && !isMarked;
  }
  return found;
}

const lastItems = (part) => filled(part.replace(/\.$/, "").split(CONJUNCTION));
const withNext = (parts, at) => parts.slice(at, at + 2).join(", ");

/** The names that `namesBetweenCommas` may ask about. */
function possibleNames(line) {
  const parts = splitAtCommas(line);
  if (parts.length < 2) return [];
  return [...parts, ...parts.map((_, at) => withNext(parts, at)), ...lastItems(parts.at(-1))];
}

/** Split a line at its commas and its last "and", except within a name of the Set `known`. */
function namesBetweenCommas(line, known) {
  const parts = splitAtCommas(line);
  if (parts.length < 2) return [line];
  const names = [];
  for (let at = 0; at < parts.length; at++) {
    if (known.has(withNext(parts, at))) names.push(withNext(parts, at++));
    else names.push(parts[at]);
  }
  const last = lastItems(names.at(-1));
  const joinsTwo = !known.has(names.at(-1)) && last.some((name) => known.has(name));
  return joinsTwo ? [...names.slice(0, -1), ...last] : names;
}

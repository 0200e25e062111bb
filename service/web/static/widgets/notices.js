// Empty and error states.

import { h, joined } from "../dom.js";
import { counted } from "../format.js";
import { address } from "../route.js";
import { button } from "./controls.js";

const UNKNOWN_SHOWN = 8;

export function errorNotice(error, retry) {
  const lasting = ["invalid_request", "limit_exceeded", "unknown_name"].includes(error.code);
  return h(
    "div.notice.error",
    { role: "alert" },
    h("p", error.message),
    !lasting && button("Try again", retry),
  );
}

/**
 * Names that the graph cannot answer for, from an answer or an error.
 * `replace(name, others)` puts others in one's place: one only, unless `several`.
 */
export function unknownNotice({ unknown, near, message }, replace, several) {
  if (!unknown.length) return null;
  const row = (name) => {
    const parts = name
      .split(/[,;]/)
      .map((part) => part.trim())
      .filter(Boolean);
    const spellings = Object.hasOwn(near, name) ? near[name] : [];
    const offers = spellings.map((other) => button(other, () => replace(name, [other])));
    if (several && parts.length > 1)
      offers.push(button(`${parts.length} separate names`, () => replace(name, parts)));
    const offer = offers.length > 0 && [`In place of “${name}”, try `, joined(offers, " ")];
    if (message) return offer && h("p", offer);
    return h("p", h("b", name), " was left out: the graph cannot answer for it. ", offer);
  };
  // The buttons take the place of the message's own list of spellings.
  const cause = Object.values(near).reduce(
    (text, spellings) => text?.replace(` Did you mean ${spellings.join(" or ")}?`, ""),
    message,
  );
  const more = unknown.length - UNKNOWN_SHOWN;
  return h(
    "div.notice.unknown",
    { role: "status" },
    cause && h("p", cause),
    unknown.slice(0, UNKNOWN_SHOWN).map(row),
    !message && more > 0 && h("p", `Also left out: ${counted(more, "other name")}.`),
  );
}

/** A panel's way to explain errors, with near spellings to pick for unknown names. */
export const offeringSpellings = (replace, several) => (error, retry) =>
  error.code === "unknown_name"
    ? unknownNotice(error, replace, several)
    : errorNotice(error, retry);

export const emptyState = (title, ...content) => h("div.empty", h("h2", title), content);

/** A word of a POSIX shell command. */
const quoted = (word) => (/^[\w.-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function commands(graph, ...lines) {
  return h("pre", lines.map((line) => `suchlike ${line} --graph ${quoted(graph)}`).join("\n"));
}

export const noTaxonomy = (graph) =>
  emptyState(
    "This graph has no taxonomy",
    h(
      "p",
      "Sets are completed from isA edges: a table with the columns entity, concept and count. Load one, then reload this page.",
    ),
    commands(graph.name, "load isa taxonomy.csv"),
  );

export const noCorpus = (graph) =>
  emptyState(
    "This graph has no corpus",
    h(
      "p",
      "Related entities come from linked pages (a folder of Markdown, a MediaWiki dump or JSON Lines) or from weighted pairs. Load either, then reload this page.",
    ),
    commands(graph.name, "load corpus notes/", "load related pairs.csv"),
  );

export function noGraph(wanted, graphs) {
  if (!graphs.length) {
    return emptyState(
      "Nothing is loaded yet",
      h("p", "Load the sample or your own data, then reload this page."),
      h("pre", "suchlike demo\nsuchlike load isa taxonomy.csv\nsuchlike load corpus notes/"),
    );
  }
  const links = graphs.map(({ name }) => h("a", { href: address("sets", { graph: name }) }, name));
  return emptyState(
    `There is no graph “${wanted}”`,
    h("p", "The graphs are: ", joined(links, ", "), "."),
  );
}

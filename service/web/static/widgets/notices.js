// Empty and error states.

import { h, joined } from "../dom.js";
import { address } from "../route.js";
import { button } from "./controls.js";

// Asking again does not mend these.
const LASTING = ["forbidden", "invalid_request", "limit_exceeded", "unknown_name", "unknown_list"];

export function errorNotice(error, retry) {
  return h(
    "div.notice.error",
    { role: "alert" },
    h("p", error.message),
    retry &&
      !LASTING.includes(error.code) &&
      button(error.code === "unauthorized" ? "Enter the token" : "Try again", retry),
  );
}

export const emptyState = (title, ...content) => h("div.empty", h("h2", title), content);

/** A word of a POSIX shell command. */
const quoted = (word) => (/^[\w.-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function commands(graph, ...lines) {
  return h("pre", lines.map((line) => `suchlike ${line} --graph ${quoted(graph)}`).join("\n"));
}

export const noSets = (graph) =>
  emptyState(
    "This graph has nothing to complete a set from",
    h(
      "p",
      "Sets are completed from text, or from a taxonomy: a table with the columns entity, concept and count.",
    ),
    commands(graph.name, "load corpus articles/", "load isa taxonomy.csv"),
  );

export const noCorpus = (graph) =>
  emptyState(
    "This graph has no corpus",
    h(
      "p",
      "Related entities come from linked pages (a folder of Markdown, a MediaWiki dump or JSON Lines) or from weighted pairs.",
    ),
    commands(graph.name, "load corpus notes/", "load related pairs.csv"),
  );

export function noGraph(wanted, graphs) {
  if (!graphs.length) {
    return emptyState(
      "Nothing is loaded yet",
      h("p", "Load the sample or your own data."),
      h("pre", "suchlike demo\nsuchlike load isa taxonomy.csv\nsuchlike load corpus notes/"),
    );
  }
  const links = graphs.map(({ name }) => h("a", { href: address("sets", { graph: name }) }, name));
  return emptyState(
    `There is no graph “${wanted}”`,
    h("p", "The graphs are: ", joined(links, ", "), "."),
  );
}

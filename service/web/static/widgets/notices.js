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

export const staleNotice = ({ stale }) =>
  stale.length > 0 &&
  h(
    "p.notice.stale",
    `The files of “${stale.join("” and “")}” have changed since they were loaded, so this answer may be out of date.`,
  );

export const emptyState = (title, ...content) => h("div.empty", h("h2", title), content);

export const noSets = (graph) =>
  emptyState(
    "This graph has nothing to complete a set from",
    h(
      "p",
      "It holds only weighted pairs, and sets come from text, tables or a taxonomy. You can ",
      h("a", { href: graph.address("entity") }, "see what is related to a name"),
      ".",
    ),
  );

export const nothingRelated = (graph) =>
  emptyState(
    "This graph ranks nothing as related",
    h(
      "p",
      "It holds only a taxonomy, and related entities come from pages, tables or pairs. You can ",
      h("a", { href: graph.address("sets") }, "complete a set"),
      ", or type names above.",
    ),
  );

export function noGraph(wanted, graphs) {
  if (!graphs.length) {
    return emptyState(
      "Nothing is loaded yet",
      h("p", "This page will show the data as soon as whoever runs the service has loaded some."),
    );
  }
  const links = graphs.map(({ name }) => h("a", { href: address("sets", { graph: name }) }, name));
  return emptyState(
    `There is no graph “${wanted}”`,
    h("p", "The graphs are: ", joined(links, ", "), "."),
  );
}

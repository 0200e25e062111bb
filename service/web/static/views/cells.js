// The cells of a table's rows. A row's cells are an object of each column's values.

import { h, joined } from "../dom.js";
import { passageOf } from "./reasons.js";

const BRIEF_COLUMNS = 12; // more than a line has room for
const BRIEF_VALUES = 2;

export const hasCells = (cells) => Object.keys(cells ?? {}).length > 0;

/** A result's closest passage if it has one, or else its first cells, in a line or two. */
export function preview({ cells, evidence }) {
  const passage = passageOf(evidence);
  if (passage) return h("p.preview.passage", h("q", passage));
  if (!hasCells(cells)) return null;
  const brief = (values) =>
    values.slice(0, BRIEF_VALUES).join(", ") + (values.length > BRIEF_VALUES ? "…" : "");
  const cell = ([column, values]) => h("span", h("i", column), " ", brief(values), " ");
  return h("p.preview", Object.entries(cells).slice(0, BRIEF_COLUMNS).map(cell));
}

/** All the cells of a row, from a list of [column, values]. */
export function cellList(cells) {
  const cell = ([column, values]) => h("div", h("dt", column), h("dd", values.join(", ")));
  return cells.length > 0 && h("dl.cells", cells.map(cell));
}

/** Two rows side by side, under their two `headings`. A value that both have is marked. */
export function cellTable(headings, pairs) {
  const cell = (values, others) =>
    h(
      "td",
      joined(
        values.map((value) => (others.includes(value) ? h("mark", value) : value)),
        ", ",
      ),
    );
  const row = ({ column, a, b }) =>
    h("tr", h("th", { scope: "row" }, column), cell(a, b), cell(b, a));
  const head = h(
    "tr",
    h("td"),
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  return h("table.side-by-side", h("thead", head), h("tbody", pairs.map(row)));
}

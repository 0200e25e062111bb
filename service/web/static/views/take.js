// Taking a finished set away: as lines, as a CSV file, or as a search query.

import { h } from "../dom.js";
import { counted } from "../format.js";
import { button, card, copyButton } from "../widgets/controls.js";
import { Panel } from "../widgets/panel.js";

const BYTE_ORDER_MARK = "\ufeff"; // without it, Excel misreads UTF-8

const spaced = h("input", { type: "checkbox" });

/** One line that no spreadsheet reads as a formula, even one that parts cells at semicolons. */
const inert = (text) =>
  text.replace(/[\t\r\n]+/g, " ").replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
const quoted = (text) => `"${text.replaceAll('"', '""')}"`;

export function takeCard(graph, request, { names: examples, results }) {
  const names = [...examples, ...results.map(({ name }) => name)];
  const underscored = names.some((name) => name.includes("_"));
  const written = (name) => inert(underscored && spaced.checked ? name.replaceAll("_", " ") : name);

  function csv() {
    const rows = [
      "name,role,score,concepts",
      ...examples.map((name) => [quoted(written(name)), "example", "", ""].join()),
      ...results.map(({ name, score, concepts }) =>
        [
          quoted(written(name)),
          "suggestion",
          score,
          quoted(concepts.map((concept) => written(concept.name)).join("; ")),
        ].join(),
      ),
    ];
    return BYTE_ORDER_MARK + rows.map((row) => `${row}\r\n`).join("");
  }

  return card(
    "Take it with you",
    h(
      "p.quiet",
      `${counted(examples.length, "example")} and ${counted(results.length, "suggestion")}.`,
    ),
    h(
      "div.buttons",
      copyButton("Copy names", () => names.map(written).join("\n")),
      button("Download CSV", () => download("suchlike.csv", csv())),
    ),
    underscored && h("label.check", spaced, "Write underscores as spaces"),
    orQuery(graph, request),
  );
}

function download(filename, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  h("a", { href, download: filename }).click();
  URL.revokeObjectURL(href);
}

function orQuery(graph, request) {
  const panel = new Panel();
  const expand = async (signal) => {
    const { query } = await graph.ask("expand", request, signal);
    return [h("pre.query", { tabindex: 0 }, query), copyButton("Copy query", () => query)];
  };
  const ontoggle = (event) => event.target.open && panel.load(expand);
  return h("details", { ontoggle }, h("summary", "As an OR query"), panel.element);
}

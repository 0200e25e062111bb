// Taking a set away: as lines, as a CSV file, as spaCy's patterns or as a search query.

import { fill, h } from "../dom.js";
import { counted } from "../format.js";
import { button, card, checkbox, copyButton } from "../widgets/controls.js";
import { errorNotice } from "../widgets/notices.js";
import { Panel } from "../widgets/panel.js";

const BYTE_ORDER_MARK = "\ufeff"; // without it, Excel misreads UTF-8

/**
 * `request()` gives the question as it stands, so a file never holds an earlier answer.
 * `entered()` ends when every name that was typed is in it.
 */
export function takeCard(graph, request, entered) {
  const count = h("p.quiet");
  const failure = h("div");
  const unchecked = checkbox("Add the unchecked suggestions");
  const spaces = checkbox("Write their underscores as spaces");
  const label = h("input", { value: "TERM", size: 10, spellcheck: "false" });
  const query = new Panel();
  const queryPart = h(
    "details",
    { ontoggle: showQuery },
    h("summary", "As an OR query, with the suggestions"),
    query.element,
  );

  async function written(format) {
    fill(failure);
    await entered();
    const { content } = await graph.ask("gazetteer", {
      ...request(),
      format,
      accepted: !unchecked.input.checked,
      spaces: spaces.input.checked,
      label: label.value.trim() || null,
    });
    return content;
  }

  const report = (error) => fill(failure, errorNotice(error));

  function downloadButton(title, format, filename, start = "") {
    const save = (text) => download(filename, start + text);
    return button(title, () => written(format).then(save, report));
  }

  function showQuery() {
    query.show();
    queryPart.hidden = Boolean(request().text); // a query is made of names alone
    if (queryPart.hidden || !queryPart.open) return;
    query.load(async (signal) => {
      const { query: text } = await graph.ask("expand", request(), signal);
      return [h("pre.query", { tabindex: 0 }, text), copyButton("Copy query", () => text)];
    });
  }

  function update() {
    count.textContent = `${counted(request().example.length, "accepted name")}, as typed.`;
    showQuery();
  }

  spaces.element.hidden = true;
  unchecked.input.onchange = () => (spaces.element.hidden = !unchecked.input.checked);
  const element = card(
    "Take it with you",
    count,
    h(
      "div.buttons",
      copyButton("Copy names", () => written("cells"), report),
      downloadButton("Download CSV", "csv", "suchlike.csv", BYTE_ORDER_MARK),
      downloadButton("spaCy patterns", "spacy", "patterns.jsonl"),
      h("label.picker", "Label", label),
    ),
    unchecked.element,
    spaces.element,
    failure,
    queryPart,
  );
  return { element, update };
}

function download(filename, text) {
  const href = URL.createObjectURL(new Blob([text]));
  h("a", { href, download: filename }).click();
  URL.revokeObjectURL(href);
}

// The corrections that have been made to a graph, each of which can be undone.

import { inWords, undoButton } from "../corrections.js";
import { h } from "../dom.js";
import { emptyState } from "../widgets/notices.js";
import { Panel } from "../widgets/panel.js";

const TITLE = "Edits";

export function editsView(graph) {
  const panel = new Panel();

  const row = (edit) =>
    h(
      "li",
      h(
        "div.what",
        h("span", inWords(edit)),
        edit.saved_list && h("small.tag", `from the list “${edit.saved_list}”`),
        edit.idle && h("small.tag", "idle: a name has left the graph"),
      ),
      h("small", new Date(edit.made).toLocaleString()),
      undoButton(graph, edit),
    );

  async function listEdits(signal) {
    const { results } = await graph.ask("edits", {}, signal);
    if (results.length) return h("ol.edits.card", results.toReversed().map(row));
    const where = "Open a suggestion's reasons, or press Correct on a name's page.";
    return emptyState("Nothing has been corrected", h("p", where));
  }

  function update() {
    panel.load(listEdits);
    return TITLE;
  }

  const lead = "Every answer obeys these corrections, and they outlast the reload of any source.";
  return { element: [h("h1", TITLE), h("p.lead", lead), panel.element], update };
}

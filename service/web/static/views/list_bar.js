// What can be done with a list as a whole: save, rename, delete, copy a link, start another.

import { applyList } from "../corrections.js";
import { h } from "../dom.js";
import { forgetDraft } from "../memory.js";
import { change } from "../route.js";
import { button, copyButton } from "../widgets/controls.js";
import { openDialog } from "../widgets/dialog.js";

/** `entered()` ends when every name that was typed is in the list. */
export function listButtons(graph, list, entered) {
  const own = list.name
    ? [
        h("small.save-state", !list.saving ? "Saved" : list.failure ? "Not saved" : "Saving…"),
        list.canUndo && undoButton(list),
        button("Rename", () => rename(graph, list)),
        button("Put into a concept…", () => applyList(graph, list)),
        button("Delete", () => remove(graph, list)),
      ]
    : graph.takesEdits && button("Save list", () => entered().then(() => save(graph, list)));
  const link = () => entered().then(() => location.href);
  const startAnother = () => entered().then(() => (location.hash = graph.address("sets")));
  return [own, copyButton("Copy link", link), button("New list", startAnother)];
}

function undoButton(list) {
  const label = "Undo your last change to this list";
  return h("button", { title: label, "aria-label": label, onclick: () => list.undo() }, "Undo");
}

/** Says that verdicts are not saved, and offers ways to keep them. */
export function saveFailure(list) {
  return h(
    "div.notice.error",
    { role: "alert" },
    h("p", "Your latest changes are not saved. ", list.failure.message),
    h(
      "div.buttons",
      button("Try again", () => list.synchronise()),
      button("Go on with an unsaved copy", () => becomeDraft(list)),
    ),
  );
}

function becomeDraft(list) {
  const { accepted, rejected, concept } = list.names;
  list.discardUnsent();
  change({ list: null, example: accepted, not: rejected, concept }, { replace: true });
}

function askForListName(graph, { title, value, action, act }) {
  const input = h("input", { required: true, value, autocomplete: "off" });
  async function submit() {
    const name = input.value.trim();
    const { results } = await graph.ask("lists", {});
    const same = (other) => other.name !== value && other.name.toLowerCase() === name.toLowerCase();
    if (results.some(same)) throw new Error(`There is already a list “${name}”.`);
    await act(name);
    change({ list: name, example: null, not: null, concept: null }, { replace: true });
  }
  openDialog({ title, content: h("label", "Name", input), action, submit });
}

function save(graph, list) {
  async function act(name) {
    const { accepted, rejected, concept } = list.names;
    await graph.ask("lists/save", { name, accept: accepted, reject: rejected, concept });
    forgetDraft(graph.name, location.hash);
  }
  askForListName(graph, { title: "Save this list in the graph", action: "Save", act });
}

function rename(graph, list) {
  const { name } = list;
  async function act(to) {
    await list.synchronise(); // a verdict that is still waiting would go to the old name
    if (list.failure) throw list.failure;
    await graph.ask("lists/rename", { name, to });
  }
  askForListName(graph, { title: "Rename this list", value: name, action: "Rename", act });
}

function remove(graph, list) {
  openDialog({
    title: `Delete “${list.name}”?`,
    content: h("p", "It goes for everyone. Its names stay on this page, as an unsaved list."),
    action: "Delete",
    submit: () => graph.ask("lists/delete", { name: list.name }).then(() => becomeDraft(list)),
  });
}

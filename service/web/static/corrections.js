// Correcting the graph where a mistake is seen. Each correction is an edit, which can be undone.

import { h } from "./dom.js";
import { counted, fullName } from "./format.js";
import { refresh } from "./route.js";
import { combobox } from "./widgets/combobox.js";
import { button } from "./widgets/controls.js";
import { openDialog } from "./widgets/dialog.js";
import { showReceipt } from "./widgets/receipt.js";

const WORDINGS = {
  add: ([entity, concept]) => `Added “${entity}” to the concept “${concept}”`,
  remove: ([a, b], predicate) =>
    predicate
      ? `Removed “${predicate}” between “${a}” and “${b}”`
      : `Removed what joins “${a}” and “${b}”`,
  hide: ([name]) => `Hid “${name}”`,
  merge: ([name, into]) => `Merged “${name}” into “${into}”`,
};

export function inWords({ action, names, hints, predicate }) {
  const full = names.map((name, at) => fullName({ name, hint: hints?.[at] }));
  return WORDINGS[action](full, predicate);
}

const report = (error) => showReceipt(h("span.bad", error.message));

function showChanges(graph) {
  graph.forgetAnswers();
  refresh();
}

async function write(graph, action, parameters) {
  const edit = await graph.ask(`edit/${action}`, parameters);
  showChanges(graph);
  return edit;
}

async function correct(graph, action, parameters) {
  const edit = await write(graph, action, parameters);
  showReceipt(`${inWords(edit)}.`, undoButton(graph, edit));
}

export function undoButton(graph, edit) {
  const undone = () => showReceipt(`Undone: ${inWords(edit)}.`);
  return once(button("Undo"), () => write(graph, "undo", { id: edit.id }).then(undone));
}

/** Make a button do its work once, however often it is pressed meanwhile. */
function once(element, work) {
  element.onclick = async (event) => {
    if (event.detail > 1) return; // the second click of two may land on the next row's button
    element.disabled = true;
    await work().catch(report);
    element.disabled = false;
  };
  return element;
}

/**
 * A button that removes the edge, mention, facts and relatedness between two entities, or with a
 * `predicate` only that fact.
 */
export function removeButton(graph, a, b, { text = "Wrong", predicate } = {}) {
  if (!graph.takesEdits) return null;
  const label = `Remove ${predicate ? `“${predicate}” between` : "what joins"} ${a.name} and ${b.name}`;
  const element = h("button.correction", { title: label, "aria-label": label }, text);
  return once(element, () => correct(graph, "remove", { a: a.ref, b: b.ref, predicate }));
}

/** The corrections of one entity. `onGone(into)` is told when it is hidden or merged. */
export function nameCorrections(graph, entity, onGone) {
  if (!graph.takesEdits) return null;
  const [name, { ref }] = [fullName(entity), entity];
  const hide = () => correct(graph, "hide", { name: ref }).then(() => onGone?.(null));
  const merge = (into) => correct(graph, "merge", { name: ref, into }).then(() => onGone?.(into));
  const add = (concept) => correct(graph, "add", { entity: ref, concept });
  const asking = (text, question) =>
    h("button.correction", { onclick: () => askForName(graph, question) }, text);
  return h(
    "div.buttons",
    once(h("button.correction", "Hide this name"), hide),
    asking("Merge into…", {
      title: `Merge “${name}” into`,
      label: "The name to keep",
      action: "Merge",
      act: merge,
    }),
    asking("Add a concept…", {
      title: `“${name}” is a`,
      label: "Concept",
      having: "members",
      action: "Add",
      act: add,
    }),
  );
}

/** Ask for a concept, and correct the graph by the verdicts of a saved list. */
export function applyList(graph, list) {
  async function act(concept) {
    await list.synchronise();
    if (list.failure) throw list.failure;
    const { results: edits } = await graph.ask("lists/apply", { name: list.name, concept });
    showChanges(graph);
    async function undo() {
      for (const { id } of edits) await graph.ask("edit/undo", { id });
      showChanges(graph);
      showReceipt(`Undone: ${counted(edits.length, "edit")}.`);
    }
    const done = `Made ${counted(edits.length, "edit")} to “${graph.shown(concept).name}”.`;
    showReceipt(done, edits.length > 0 && once(button("Undo"), undo));
  }
  askForName(graph, {
    title: "Put this list into a concept",
    warning:
      "This changes everyone's answers. The accepted names become members of the concept, and the rejected ones leave it.",
    label: "Concept",
    having: "members",
    first: list.names.concept ?? list.name,
    action: "Put them in",
    act,
  });
}

function askForName(graph, { title, warning, label, having, first, action, act }) {
  const onPick = () => form.querySelector(".primary").focus();
  const field = combobox(graph, { label, placeholder: label, having, onPick });
  field.set(first);
  field.input.required = true;
  const content = [warning && h("p", warning), h("div.field", field.element)];
  const form = openDialog({ title, content, action, submit: () => act(field.value()) });
}

// Correcting the graph where a mistake is seen. Each correction is an edit, which can be undone.

import { h } from "./dom.js";
import { refresh } from "./route.js";
import { combobox } from "./widgets/combobox.js";
import { button } from "./widgets/controls.js";
import { openDialog } from "./widgets/dialog.js";
import { showReceipt } from "./widgets/receipt.js";

const WORDINGS = {
  add: (entity, concept) => `Added “${entity}” to the concept “${concept}”`,
  remove: (a, b) => `Removed what joins “${a}” and “${b}”`,
  hide: (name) => `Hid “${name}”`,
  merge: (name, into) => `Merged “${name}” into “${into}”`,
};

export const inWords = ({ action, names }) => WORDINGS[action](...names);

const report = (error) => showReceipt(h("span.bad", error.message));

async function write(graph, action, parameters) {
  const edit = await graph.ask(`edit/${action}`, parameters);
  graph.forgetAnswers();
  refresh();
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

/** A button that removes the edge, mention, fact or relatedness between two names. */
export function removeButton(graph, a, b, text = "Wrong") {
  if (!graph.takesEdits) return null;
  const label = `Remove what joins ${a} and ${b}`;
  const element = h("button.correction", { title: label, "aria-label": label }, text);
  return once(element, () => correct(graph, "remove", { a, b }));
}

/** The corrections of one name. `onGone(into)` is told when it is hidden or merged. */
export function nameCorrections(graph, name, onGone) {
  if (!graph.takesEdits) return null;
  const hide = () => correct(graph, "hide", { name }).then(() => onGone?.(null));
  const merge = (into) => correct(graph, "merge", { name, into }).then(() => onGone?.(into));
  const add = (concept) => correct(graph, "add", { entity: name, concept });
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

function askForName(graph, { title, label, having, action, act }) {
  const onPick = () => form.querySelector(".primary").focus();
  const { element, input } = combobox(graph, { label, placeholder: label, having, onPick });
  input.required = true;
  const submit = () => act(input.value.trim());
  const form = openDialog({ title, content: h("div.field", element), action, submit });
}

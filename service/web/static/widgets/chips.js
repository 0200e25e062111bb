// A list of names as removable chips, with a field to add more.

import { fill, h } from "../dom.js";
import { combobox } from "./combobox.js";
import { symbolButton } from "./controls.js";

export function chipField(graph, { label, placeholder, having, onAdd, onRemove }) {
  const chips = h("ul.chips", { "aria-label": label });
  const { element, input } = combobox(graph, {
    label,
    placeholder,
    having,
    onPick: (name) => add([name]),
  });
  let names = [];

  function add(added) {
    input.value = "";
    onAdd(added);
  }

  function chip(name) {
    const remove = () => {
      onRemove(name);
      input.focus();
    };
    return h("li.chip", h("span", name), symbolButton("×", `Remove ${name}`, remove));
  }

  // Lines and tabs part names, as in cells from a spreadsheet. Commas can be part of a name.
  input.addEventListener("paste", (event) => {
    const pasted = event.clipboardData.getData("text").split(/[\r\n\t]+/);
    if (pasted.length < 2) return;
    event.preventDefault();
    add(pasted.map((name) => name.trim()).filter(Boolean));
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Backspace" && !event.repeat && !input.value && names.length)
      onRemove(names.at(-1));
  });

  return {
    element: h("div.chip-field", chips, element),
    input,
    set(shown) {
      fill(chips, (names = shown).map(chip));
      input.placeholder = names.length ? "Add another" : placeholder;
    },
    markUnknown(unknown) {
      names.forEach((name, index) =>
        chips.children[index].classList.toggle("unknown", unknown.includes(name)),
      );
    },
  };
}

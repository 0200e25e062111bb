// A list of names as chips that can be edited and removed, with a field to add more.

import { afterPress, h, refill } from "../dom.js";
import { distinction, fullName, number } from "../format.js";
import { looksLikeList, namesIn } from "../pasted.js";
import { combobox } from "./combobox.js";
import { button, symbolButton } from "./controls.js";

/**
 * `onChange(added, removed)` gets two lists, of refs and of names as they were typed.
 * `onGuess(text, added)` is then told if a text was split at its commas on a guess.
 * While `isShared()`, one key alone removes no name. A list of more than `unfolded` names is folded
 * to its latest few, so that what follows it stays in sight.
 */
export function chipField(graph, options) {
  const { label, placeholder, having, unfolded, isShared, onChange, onGuess } = options;
  const chips = h("ul.chips", { "aria-label": label, onkeydown: onChipKey });
  const fold = h("button.fold", { type: "button", onclick: toggleFold });
  const field = combobox(graph, { label, placeholder, having, onPick: enter, onLeave: enter });
  const { input } = field;
  const latestShown = Math.ceil(unfolded / 2);
  let names = [];
  let unknown = [];
  let folded = true;
  let edited = null; // the name that is in the field, to be mended
  let entering = Promise.resolve(); // ends when all that was typed or pasted is in the list

  // If the service fails, the names go in as they stand and the question reports the failure.
  const lookup = {
    known: (names) => graph.known(names).catch(() => new Set()),
    shareConcept: (names) => graph.shareConcept(names).catch(() => false),
  };

  function hold(name) {
    edited = name;
    field.set(name);
  }

  function enter(text) {
    const removed = edited ? [edited] : [];
    hold(null);
    if (removed.includes(text)) afterPress(show);
    else if (!graph.knows(text) && looksLikeList(text)) addList(text, removed);
    else onChange([text], removed);
  }

  function addList(text, removed = []) {
    entering = entering.then(async () => {
      const { names: added, guessed } = await namesIn(text, lookup);
      if (!input.isConnected) return;
      onChange(
        added,
        removed.filter((name) => !added.includes(name)),
      );
      if (guessed) onGuess(text.trim(), added);
    });
  }

  function edit(name) {
    input.focus();
    hold(name);
    input.dispatchEvent(new Event("input"));
    show();
  }

  function stopEditing() {
    if (!edited) return;
    hold(null);
    afterPress(show);
  }

  function remove(name) {
    onChange([], [name]);
    input.focus({ preventScroll: true });
  }

  function chip(name, among) {
    const entity = graph.shown(name);
    const [note, label] = [distinction(entity, among), fullName(entity, among)];
    const buttons = [
      button([h("span", entity.name), note && h("small", note)], () => edit(name)),
      symbolButton("×", `Remove ${label}`, ({ detail: clicks }) => {
        if (clicks < 2) remove(name); // a second click would land on the next name
      }),
    ];
    buttons[0].title = buttons[0].ariaLabel = `Edit ${label}`;
    for (const each of buttons) each.tabIndex = -1; // the arrow keys reach them
    const element = h("li.chip", { "data-name": name }, buttons);
    element.classList.toggle("edited", name === edited);
    element.classList.toggle("unknown", unknown.includes(name));
    return element;
  }

  function show() {
    fold.hidden = names.length <= unfolded;
    const shown = folded && !fold.hidden ? names.slice(-latestShown) : names;
    fold.textContent = folded ? `${number(names.length - shown.length)} more` : "Show fewer";
    fold.ariaExpanded = String(!folded);
    chips.classList.toggle("folded", shown !== names);
    const entities = names.map((name) => graph.shown(name));
    refill(
      chips,
      shown.map((name) => chip(name, entities)),
    );
    input.placeholder = names.length ? "Add another" : placeholder;
  }

  function markUnknown(given) {
    unknown = given;
    afterPress(show);
  }

  function toggleFold() {
    folded = !folded;
    show();
  }

  function onChipKey(event) {
    const chip = event.target.closest(".chip");
    if (event.key === "ArrowLeft") chip.previousSibling?.firstChild.focus();
    else if (event.key === "ArrowRight") (chip.nextSibling?.firstChild ?? input).focus();
    else if (!["Backspace", "Delete"].includes(event.key)) return typeOn(event);
    else if (!event.repeat) remove(chip.dataset.name);
    event.preventDefault();
  }

  /** A letter that is typed while a chip has the keyboard goes to the field. */
  function typeOn({ key }) {
    if (/^\S$/u.test(key)) input.focus();
  }

  input.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (!looksLikeList(text)) return;
    event.preventDefault();
    addList(text);
  });
  input.addEventListener("keydown", ({ key, repeat }) => {
    if (key === "Escape") return stopEditing();
    if (input.value || edited || !names.length) return;
    const erases = key === "Backspace" && !repeat;
    if (erases && !isShared()) onChange([], [names.at(-1)]);
    else if (erases || key === "ArrowLeft") chips.lastChild.firstChild.focus();
  });
  input.addEventListener("blur", () => input.value.trim() || stopEditing());

  return {
    element: h("div.chip-field", fold, chips, field.element),
    input,
    edit,
    markUnknown,
    entered: () => entering,
    set(shown) {
      names = shown;
      show();
    },
  };
}

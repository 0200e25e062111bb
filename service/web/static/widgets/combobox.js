// A field that completes the graph's names, after the WAI-ARIA combobox pattern.

import { fill, h } from "../dom.js";
import { distinction } from "../format.js";

const PAUSE_MILLISECONDS = 80;
const OPTIONS = 8;
let made = 0;

/**
 * The field shows a name, but its `value()` is the ref of the entity that was chosen or `set`, until
 * the reader types something else. `onPick(value)` is called on a choice or on Enter, and
 * `onLeave(value)` when the reader goes on to something else without either.
 */
export function combobox(graph, { label, placeholder, having, onPick, onLeave }) {
  const id = `options-${made++}`;
  const list = h("ul.options", {
    id,
    role: "listbox",
    "aria-label": "Matching names",
    hidden: true,
  });
  const input = h("input", {
    role: "combobox",
    "aria-label": label,
    "aria-autocomplete": "list",
    "aria-controls": id,
    "aria-expanded": "false",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    placeholder,
    oninput: search,
    onblur,
    onkeydown,
  });
  let matches = [];
  let active = -1;
  let timer, controller;
  let held = null; // the ref or name that was last set, and the `text` that shows it

  const value = () => (input.value.trim() === held?.text ? held.given : input.value.trim());

  function set(given) {
    input.value = given ? graph.shown(given).name : "";
    held = given ? { given, text: input.value.trim() } : null;
  }

  function cancel() {
    clearTimeout(timer);
    controller?.abort();
  }

  function search() {
    const q = input.value.trim();
    if (!q) return close();
    cancel();
    activate(-1);
    const { signal } = (controller = new AbortController());
    timer = setTimeout(async () => {
      // Completion is only an aid: if the service is failing, the question itself will say so.
      const found = await graph
        .ask("search", { q, having, limit: OPTIONS }, signal)
        .catch(() => null);
      if (!signal.aborted) offer(found?.results ?? []);
    }, PAUSE_MILLISECONDS);
  }

  function offer(found) {
    matches = found;
    fill(list, matches.map(option));
    list.hidden = !matches.length;
    input.ariaExpanded = String(!list.hidden);
    activate(-1);
  }

  function option(entity, index) {
    const { name, alias, match } = entity;
    const key = [entity.id, entity.path].find(
      (it) => it && it !== name && it === input.value.trim(),
    );
    const note =
      distinction(entity, matches) ?? key ?? alias ?? (match === "near" && "similar spelling");
    return h(
      "li",
      { id: `${id}-${index}`, role: "option", onclick: () => pick(entity) },
      h("span", name),
      note && h("small", note),
    );
  }

  function activate(index) {
    active = index;
    [...list.children].forEach((item, at) => (item.ariaSelected = String(at === index)));
    if (index < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", `${id}-${index}`);
  }

  function close() {
    cancel();
    offer([]);
  }

  function onblur() {
    close();
    // A reader who has only gone to another window has not finished typing.
    if (document.activeElement === input || !input.value.trim()) return;
    onLeave?.(value());
  }

  function pick(entity) {
    close();
    if (entity) set(graph.learn(entity));
    if (value()) onPick(value());
  }

  function onkeydown(event) {
    if (event.isComposing) return;
    if (event.key === "Enter") pick(matches[active]);
    else if (event.key === "Escape") close();
    else if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    else if (!matches.length) search();
    else if (event.key === "ArrowDown") activate((active + 1) % matches.length);
    else activate((active > 0 ? active : matches.length) - 1);
    event.preventDefault();
  }

  // Pressing an option must not take the focus, which would close the list before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  return { element: h("div.combobox", input, list), input, value, set };
}

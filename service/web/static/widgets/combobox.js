// A field that completes the graph's names, after the WAI-ARIA combobox pattern.

import { fill, h } from "../dom.js";

const PAUSE_MILLISECONDS = 80;
const OPTIONS = 8;
let made = 0;

/**
 * `onPick(name)` gets the chosen option or, on Enter with none chosen, the text as typed.
 * `onLeave(text)` gets what was typed without Enter, when the reader goes on to something else.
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

  function option({ name, alias, match }, index) {
    const note = alias ?? (match === "near" && "similar spelling");
    return h(
      "li",
      { id: `${id}-${index}`, role: "option", onclick: () => pick(name) },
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
    onLeave?.(input.value.trim());
  }

  function pick(name) {
    close();
    input.value = name;
    if (name) onPick(name);
  }

  function onkeydown(event) {
    if (event.isComposing) return;
    if (event.key === "Enter") pick(matches[active]?.name ?? input.value.trim());
    else if (event.key === "Escape") close();
    else if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    else if (!matches.length) search();
    else if (event.key === "ArrowDown") activate((active + 1) % matches.length);
    else activate((active > 0 ? active : matches.length) - 1);
    event.preventDefault();
  }

  // Pressing an option must not take the focus, which would close the list before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  return { element: h("div.combobox", input, list), input };
}

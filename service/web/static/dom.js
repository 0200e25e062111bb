// Building elements. Strings only ever become text nodes, so no name can be read as markup.

const present = (value) => value !== undefined && value !== null && value !== false;

/** An element from "tag.class.class", optional attributes and listeners, and children. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (present(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replace an element's children. Lists are flattened; null, undefined and false are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(present));
  return element;
}

const CONTROLS = "a, button, summary";

/** What tells a control from the others, also after it has been made anew. */
const signature = (control) =>
  control.ariaLabel ?? (control.title || control.getAttribute("href") || control.textContent);

/** As `fill`, but what the reader had opened stays open, and the keyboard keeps its place. */
export function refill(element, ...children) {
  const all = (selector) => [...element.querySelectorAll(selector)];
  const opened = new Set(all("details[open] > summary").map(signature));
  const focused = all(CONTROLS).find((control) => control === document.activeElement);
  const isFocused = (control) => signature(control) === signature(focused);
  const place = focused && all(CONTROLS).filter(isFocused).indexOf(focused);
  fill(element, children);
  for (const summary of all("summary"))
    summary.parentElement.open ||= opened.has(signature(summary));
  if (focused) all(CONTROLS).filter(isFocused)[place]?.focus({ preventScroll: true });
}

export function joined(items, separator) {
  return items.map((item, index) => (index ? [separator, item] : item));
}

export function showTitle(title) {
  document.title = `${title} · suchlike`;
}

/** Say something to a screen reader. */
export function announce(text) {
  document.getElementById("announcer").textContent = text;
}

let pressed = false;
const waiting = new Set();

function release() {
  pressed = false;
  setTimeout(() => waiting.forEach((act) => waiting.delete(act) && act()));
}

// A menu, a dragged link and a context menu swallow the mouseup that would end a press.
addEventListener("mousedown", ({ target }) => (pressed = !target.closest("select")), true);
for (const event of ["mouseup", "dragend", "contextmenu"]) addEventListener(event, release, true);
addEventListener("mousemove", ({ buttons }) => pressed && !buttons && release(), true);

/** Act now or, during a click, after it: what is being clicked must not move away. */
export function afterPress(act) {
  if (pressed) waiting.add(act);
  else act();
}

// A field for a text that was never loaded. The text is in the address, as `text`.

import { h } from "../dom.js";
import { change } from "../route.js";
import { button } from "./controls.js";

export function textField(graph, title, alongWith = {}) {
  let shown = null; // the text of the address, as the field last got it
  const ask = () => {
    const text = input.value.trim() || null;
    if (text !== shown) change({ text, ...alongWith });
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    ask();
  };
  const placeholder = "A question, a description or a whole document";
  const input = h("textarea", { "aria-label": title, rows: 2, placeholder, onkeydown, onblur });
  const summary = h("summary", title);
  const element = h("details.own-text", summary, h("div.field", input, button("Ask", ask)));

  function onblur() {
    if (document.activeElement !== input) ask(); // else the reader is only in another window
  }

  function set(text) {
    element.hidden = !graph.readsText && !text;
    if (text === shown) return;
    [input.value, shown] = [text ?? "", text];
    element.open ||= Boolean(text);
  }

  return { element, set };
}

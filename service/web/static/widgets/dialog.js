// A question to the reader, in front of the page.

import { fill, h } from "../dom.js";
import { button } from "./controls.js";

/** `submit()` does the work. If it fails, the dialog stays open and says why. */
export function openDialog({ title, content, action, submit }) {
  const failure = h("p.bad", { role: "alert" });
  const confirm = h("button.primary", action);
  const close = () => dialog.close();

  async function onsubmit(event) {
    event.preventDefault();
    confirm.disabled = true;
    try {
      await submit();
      close();
    } catch (error) {
      fill(failure, error.message);
    }
    confirm.disabled = false;
  }

  const buttons = h("div.buttons", confirm, button("Cancel", close));
  const form = h("form", { onsubmit }, h("h2", title), content, failure, buttons);
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
  return form;
}

// A part of the page that shows one answer. A newer question cancels the one before it.

import { fill, h, refill } from "../dom.js";
import { errorNotice } from "./notices.js";

export class Panel {
  #controller = new AbortController();

  /** `explain` turns an error into what is shown, given a function that tries again. */
  constructor(element = h("div"), explain = errorNotice) {
    this.element = element;
    this.explain = explain;
    element.classList.add("panel");
  }

  show(...content) {
    this.#controller.abort();
    this.element.ariaBusy = null;
    fill(this.element, content);
  }

  /** Show what `produce(signal)` gives, then call `after`. The old content stays until then. */
  async load(produce, after) {
    this.#controller.abort();
    const { signal } = (this.#controller = new AbortController());
    this.element.ariaBusy = "true";
    const content = await produce(signal).catch((error) => {
      if (signal.aborted) return null;
      if (!error.code) reportError(error); // not the API's, so a fault of this page
      return this.explain(error, () => this.load(produce, after));
    });
    if (signal.aborted) return;
    this.element.ariaBusy = null;
    refill(this.element, content);
    after?.();
  }
}

/** A panel beside another that asks about the same names, and so reports any error for both. */
export const sidePanel = () => new Panel(h("div"), () => null);

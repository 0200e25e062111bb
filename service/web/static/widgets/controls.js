// Small controls and figures.

import { announce, fill, h } from "../dom.js";

const COPIED_MILLISECONDS = 1500;

export const button = (label, onclick) => h("button", { type: "button", onclick }, label);

/** A button that shows only a symbol. */
export const symbolButton = (symbol, label, onclick) =>
  h("button.symbol", { type: "button", title: label, "aria-label": label, onclick }, symbol);

/** A labelled menu, which hides while it has one option. The option "" reads as "none". */
export function picker(label, onPick) {
  const select = h("select", { "aria-label": label, onchange: () => onPick(select.value || null) });
  const element = h("label.picker", { hidden: true }, h("span", label), select);
  return {
    element,
    set(value, options) {
      const all = [...new Set([...options, value ?? ""].map(String))];
      element.hidden = all.length < 2;
      // Making the same options anew would close the menu under the reader's hand.
      if (JSON.stringify(all) !== JSON.stringify([...select.options].map(({ value }) => value))) {
        fill(
          select,
          all.map((option) => h("option", { value: option }, option || "none")),
        );
      }
      select.value = value ?? "";
    },
  };
}

/** A bar that is filled to a fraction. The number beside it says the same to a screen reader. */
export function bar(fraction) {
  const element = h("span.bar", { "aria-hidden": "true" });
  element.style.setProperty("--filled", Math.min(Math.max(fraction || 0, 0), 1));
  return element;
}

export const card = (title, ...content) => h("section.card", h("h2", title), content);

/** A link to where something came from. Any URL but a web page's stays text. */
export function sourceLink(url) {
  if (!url) return null;
  if (!/^https?:\/\//i.test(url)) return h("span.source", url);
  return h(
    "a.source",
    { href: url, rel: "noreferrer", target: "_blank" },
    url.replace(/^https?:\/\//i, ""),
  );
}

/** `text()` may give a promise. `onError` is told if that fails. */
export function copyButton(label, text, onError) {
  const element = button(label, async () => {
    const promised = Promise.resolve(text());
    const copied = await copy(promised).catch(() => false);
    try {
      await promised;
    } catch (error) {
      return onError(error);
    }
    announce((element.textContent = copied ? "Copied" : "The browser refused"));
    setTimeout(() => (element.textContent = label), COPIED_MILLISECONDS);
  });
  return element;
}

async function copy(promised) {
  if (navigator.clipboard) {
    // Safari allows a write only during the click, so the clipboard is given the promise.
    const blob = promised.then((text) => new Blob([text], { type: "text/plain" }));
    await Promise.all([
      blob,
      navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]),
    ]);
    return true;
  }
  // Browsers offer no Clipboard API to a page served by plain HTTP from another machine.
  const text = await promised;
  const supply = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply, { once: true });
  return document.execCommand("copy");
}

export function checkbox(label) {
  const input = h("input", { type: "checkbox" });
  return { element: h("label.check", input, label), input };
}

// A view's whole state is in the URL's fragment, as in #/sets?graph=demo&example=China.
// Unlike a query string, a fragment may hold a thousand names: it is never sent to the server.

import { afterPress, h } from "./dom.js";
import { rememberAddress } from "./memory.js";

export function currentRoute() {
  const [, view, query] = location.hash.match(/^#\/(\w+)\??(.*)/) ?? [];
  return { view, parameters: new URLSearchParams(query) };
}

/** The address of a view. A list repeats its parameter, and null removes it. */
export function address(view, changes, parameters = new URLSearchParams()) {
  for (const [name, value] of Object.entries(changes)) {
    parameters.delete(name);
    for (const item of [value ?? []].flat()) parameters.append(name, item);
  }
  return `#/${view}?${parameters}`;
}

/** The present address, with some parameters changed. */
export function changed(changes) {
  const { view, parameters } = currentRoute();
  return address(view, changes, parameters);
}

/** Change some parameters and show the result. With `replace`, Back skips the present address. */
export function change(changes, { replace } = {}) {
  const next = changed(changes);
  // Setting location.hash would update the view later, over whatever was typed meanwhile.
  if (replace) history.replaceState(history.state, "", next);
  else if (next !== location.hash) history.pushState(null, "", next);
  rememberAddress(currentRoute());
  refresh();
}

const showRoute = () => dispatchEvent(new HashChangeEvent("hashchange"));

/** Ask the present view's questions again. */
export const refresh = () => afterPress(showRoute);

/** A link that changes some parameters of the address as it is when the link is followed. */
export function changeLink(selector, changes, ...content) {
  const onclick = (event) => (event.currentTarget.href = changed(changes));
  return h(selector, { href: changed(changes), onclick }, content);
}

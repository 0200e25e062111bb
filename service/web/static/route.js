// A view's whole state is in the URL's fragment, as in #/sets?graph=demo&example=China.
// Unlike a query string, a fragment may hold a thousand names: it is never sent to the server.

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

export function change(changes) {
  const next = changed(changes);
  if (next === location.hash) return;
  // Setting location.hash would update the view later, over whatever was typed meanwhile.
  history.pushState(null, "", next);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

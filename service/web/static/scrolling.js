// Where the page is scrolled to. The browser cannot keep the reader's place by itself, since
// a view is empty until its answers arrive.

const places = new Map(); // for each entry of the history, how far it was scrolled
let entry = null;

history.scrollRestoration = "manual";

/** Note the place of the entry that is left, and give that of the new one if it was seen before. */
export function changeEntry() {
  const left = entry;
  if (!history.state) history.replaceState({ entry: Math.random() }, "");
  entry = history.state.entry;
  if (entry === left) return undefined;
  places.set(left, scrollY);
  return places.get(entry);
}

/** Scroll to a place once every answer is shown, unless the reader has gone elsewhere by then. */
export async function scrollWhenShown(place) {
  const wanted = entry;
  while (document.querySelector("[aria-busy]")) await new Promise(requestAnimationFrame);
  if (entry === wanted) scrollTo(0, place);
}

/** Gives a function that scrolls the element that `find` finds back to where it is now. */
export function holdInPlace(find) {
  const top = () => find()?.getBoundingClientRect().top;
  const before = top();
  return () => scrollBy(0, top() - before || 0);
}

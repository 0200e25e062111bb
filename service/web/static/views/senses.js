// Keeping a set to one sense of its examples.

import { h } from "../dom.js";
import { percent } from "../format.js";
import { changed } from "../route.js";
import { emptyState } from "../widgets/notices.js";

/** A link that calls `keepTo(concept)`. The concept null stands for any. */
export function senseLink(selector, concept, keepTo, ...content) {
  const onclick = (event) => {
    event.preventDefault();
    keepTo(concept);
  };
  return h(selector, { href: changed({ concept }), onclick }, content);
}

export function senseChoice({ senses, concept: held, outside }, keepTo) {
  const pills = senses
    .filter(({ name }) => name !== held)
    .map(({ name, share }) =>
      senseLink("a.pill", name, keepTo, name, " ", h("small", percent(share))),
    );
  if (held) {
    const release = senseLink("a.pill", null, keepTo, "Allow any concept");
    const misfits = outside.length > 0 && `, which does not fit ${outside.slice(0, 3).join(", ")}`;
    return h("p.senses", h("span", "Only members of ", h("b", held), misfits, "."), pills, release);
  }
  return (
    pills.length > 0 && h("p.senses", h("span", "These have several senses. Pick one:"), pills)
  );
}

export const nothingInSense = (concept) =>
  emptyState(
    `No other member of “${concept}” is like these`,
    h("p", "The list is kept to that concept. Allow any concept to see other names."),
  );

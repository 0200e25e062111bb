// The list that is being built: its accepted and its rejected names.

import { forgetDraft, keepDraft } from "./memory.js";
import { change, currentRoute } from "./route.js";

/** The names after some are accepted, rejected or forgotten. No name is ever in both lists. */
export function withVerdicts({ accepted, rejected }, { accept = [], reject = [], forget = [] }) {
  const updated = (names, added, removed) => {
    // A mended name takes the place of the forgotten one.
    const placed = names.flatMap((name) => (forget.includes(name) ? added : name));
    return [...new Set([...placed, ...added])].filter((name) => !removed.includes(name));
  };
  return {
    accepted: updated(accepted, accept, reject),
    rejected: updated(rejected, reject, accept),
  };
}

/**
 * The spellings to forget, where several stand for one entity. Of two in one list the first stays.
 * Of an accepted and a rejected one, that among `latest` stays, or else the accepted.
 */
export function repeatedSpellings({ accepted, rejected }, entities, latest) {
  const sides = latest.some((name) => rejected.includes(name))
    ? [rejected, accepted]
    : [accepted, rejected];
  const seen = new Set();
  return sides.flat().filter((name) => {
    const entity = entities.get(name);
    const repeated = entity && seen.has(entity);
    seen.add(entity);
    return repeated;
  });
}

/** A list that is not saved. Its names are in the address, so Back undoes a verdict. */
export class Draft {
  constructor(graph) {
    this.graph = graph;
  }

  get names() {
    const { parameters } = currentRoute();
    const given = (list) => [...new Set(parameters.getAll(list))].filter((name) => name.trim());
    return { accepted: given("example"), rejected: given("not") };
  }

  /** With `replace`, the change is no step of its own for Back. */
  apply(verdicts, { replace } = {}) {
    const was = location.hash;
    const { accepted, rejected } = withVerdicts(this.names, verdicts);
    const sense = accepted.length ? {} : { concept: null };
    change({ example: accepted, not: rejected, ...sense }, { replace });
    if (!accepted.length) return forgetDraft(this.graph.name, was);
    keepDraft(this.graph.name, { examples: accepted, address: location.hash }, was);
  }
}

// The list that is being built: its accepted and its rejected names.

import { forgetDraft, keepDraft } from "./memory.js";
import { change, currentRoute, refresh } from "./route.js";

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
  name = null;
  ready = true;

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

/**
 * A list that is kept in the graph. A verdict shows at once, and is sent as a change of that name
 * alone, so two people who work on one list lose nothing.
 */
export class SavedList {
  #stored = null;
  #unsent = [];
  #sending = false;
  failure = null; // why the last verdicts are not saved

  /** `onStatus()` is told when `saving` or `failure` changes. */
  constructor(graph, name, onStatus) {
    Object.assign(this, { graph, name, onStatus });
  }

  get ready() {
    return this.#stored !== null;
  }

  get saving() {
    return this.#unsent.length > 0;
  }

  get names() {
    return this.#unsent.reduce(withVerdicts, this.#stored ?? { accepted: [], rejected: [] });
  }

  async read(signal) {
    [this.#stored] = (await this.graph.ask("lists", { name: this.name }, signal)).results;
  }

  apply(verdicts) {
    this.#unsent.push(verdicts);
    refresh();
    this.synchronise();
  }

  /** Send the verdicts that are waiting, and take in those of other people. */
  async synchronise() {
    if (this.#sending) return;
    [this.#sending, this.failure] = [true, null];
    try {
      // Saving would make the list anew if someone has renamed or deleted it, so read it first.
      // One that was emptied here is gone too, and is meant to be made anew.
      const { accepted, rejected } = this.#stored;
      if (accepted.length || rejected.length) await this.#takeIn(() => this.read());
      while (this.saving) await this.#takeIn(() => this.#sendOldest());
    } catch (error) {
      if (!error.code) throw error;
      this.failure = error;
    } finally {
      this.#sending = false;
      this.onStatus();
    }
  }

  async #sendOldest() {
    this.#stored = await this.graph.ask("lists/save", { name: this.name, ...this.#unsent[0] });
    this.#unsent.shift();
  }

  /** Ask the view's questions again if an exchange with the service brings other names. */
  async #takeIn(exchange) {
    const [stored, unsent] = [this.#stored, [...this.#unsent]];
    await exchange();
    const meanwhile = this.#unsent.filter((verdicts) => !unsent.includes(verdicts));
    const shown = [...unsent, ...meanwhile].reduce(withVerdicts, stored);
    if (!sameNames(shown, this.names)) refresh();
  }
}

function sameNames(one, other) {
  const sorted = ({ accepted, rejected }) => [accepted.toSorted(), rejected.toSorted()];
  return JSON.stringify(sorted(one)) === JSON.stringify(sorted(other));
}

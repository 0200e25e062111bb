// The list that is being built: its accepted and its rejected names.

import { forgetDraft, keepDraft, keepUnsentVerdicts, unsentVerdicts } from "./memory.js";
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
 * alone, so two people who work on one list lose nothing. Until the service has taken a verdict,
 * the browser keeps it, also when the page is left or closed.
 */
export class SavedList {
  static #opened = new Map();
  #stored = null;
  #unsent;
  #undoing = []; // for each change made here, the verdicts that take it back
  #exchange = null;
  failure = null; // why the list could not be read, or the last verdicts are not saved

  /** `onStatus()` is told when `saving` or `failure` changes. */
  static open(graph, name, onStatus) {
    const key = JSON.stringify([graph.name, name]);
    if (!this.#opened.get(key)?.saving) this.#opened.set(key, new SavedList(graph, name));
    return Object.assign(this.#opened.get(key), { onStatus });
  }

  static get anyUnsent() {
    return [...this.#opened.values()].some((list) => list.saving);
  }

  constructor(graph, name) {
    Object.assign(this, { graph, name });
    this.#unsent = unsentVerdicts(graph.name, name);
  }

  get ready() {
    return this.#stored !== null;
  }

  get saving() {
    return this.#unsent.length > 0;
  }

  get canUndo() {
    return this.#undoing.length > 0;
  }

  get names() {
    return this.#unsent.reduce(withVerdicts, this.#stored ?? { accepted: [], rejected: [] });
  }

  /** With `replace`, the change is no step of its own for `undo`. */
  apply(verdicts, { replace } = {}) {
    const back = verdictsBetween(withVerdicts(this.names, verdicts), this.names);
    if (!replace) this.#undoing.push([back]);
    else this.#undoing.at(-1)?.unshift(back);
    this.#send([verdicts]);
  }

  undo() {
    this.#send(this.#undoing.pop());
  }

  discardUnsent() {
    this.#setUnsent([]);
  }

  #send(verdicts) {
    this.#setUnsent([...this.#unsent, ...verdicts]);
    refresh();
    this.synchronise();
  }

  #setUnsent(verdicts) {
    this.#unsent = verdicts;
    keepUnsentVerdicts(this.graph.name, this.name, verdicts);
  }

  /** Send the verdicts that are waiting, and take in those of other people. */
  synchronise() {
    this.#exchange ??= this.#readAndSend().finally(() => {
      this.#exchange = null;
      this.onStatus();
    });
    return this.#exchange;
  }

  async #readAndSend() {
    this.failure = null;
    try {
      // Saving would make the list anew if someone has renamed or deleted it, so read it first.
      // One that was emptied here is gone too, and is meant to be made anew.
      const isEmptied =
        this.ready && !this.#stored.accepted.length && !this.#stored.rejected.length;
      if (!isEmptied) {
        this.#takeIn((await this.graph.ask("lists", { name: this.name })).results[0]);
      }
      while (this.saving) {
        const [oldest] = this.#unsent;
        this.#takeIn(await this.graph.ask("lists/save", { name: this.name, ...oldest }), oldest);
      }
    } catch (error) {
      if (!error.code) throw error;
      this.failure = error;
    }
  }

  /** Take the list as the service has it, after the verdicts `sent` if any, and show any news. */
  #takeIn(stored, sent) {
    const shown = this.ready && this.names;
    this.#stored = stored;
    if (sent) this.#setUnsent(this.#unsent.filter((verdicts) => verdicts !== sent));
    if (!shown || !sameNames(shown, this.names)) refresh();
  }
}

/** The verdicts that turn the list `from` into the list `to`. */
function verdictsBetween(from, to) {
  const without = (names, others) => names.filter((name) => !others.includes(name));
  return {
    accept: without(to.accepted, from.accepted),
    reject: without(to.rejected, from.rejected),
    forget: without([...from.accepted, ...from.rejected], [...to.accepted, ...to.rejected]),
  };
}

function sameNames(one, other) {
  return Object.values(verdictsBetween(one, other)).every((names) => !names.length);
}

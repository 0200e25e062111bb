// The list that is being built: its accepted and its rejected names, and the concept that is its
// sense. A name here is an entity's ref, or a text as it was typed.

import { forgetDraft, keepDraft, keepUnsentVerdicts, unsentVerdicts } from "./memory.js";
import { change, changed, currentRoute, refresh } from "./route.js";

const NAMES_IN_TITLE = 3;
const REFUSALS = ["invalid_request", "limit_exceeded"];

export const everyName = ({ accepted, rejected }) => [...accepted, ...rejected];

export const titleOf = (graph, names) =>
  names
    .slice(0, NAMES_IN_TITLE)
    .map((name) => graph.shown(name).name)
    .join(", ");

/** The list after some names are accepted, rejected or forgotten. No name is on both sides. */
function withVerdicts(list, { accept = [], reject = [], forget = [], concept = list.concept }) {
  const updated = (names, added, removed) => {
    // A mended name takes the place of the forgotten one.
    const placed = names.flatMap((name) => (forget.includes(name) ? added : name));
    return [...new Set([...placed, ...added])].filter((name) => !removed.includes(name));
  };
  return {
    accepted: updated(list.accepted, accept, reject),
    rejected: updated(list.rejected, reject, accept),
    concept,
  };
}

/**
 * The spellings to forget, where several stand for one entity. Of two in one list the first stays.
 * Of an accepted and a rejected one, that among `latest` stays, or else the accepted.
 */
function repeatedSpellings({ accepted, rejected }, entities, latest) {
  const sides = latest.some((name) => rejected.includes(name))
    ? [rejected, accepted]
    : [accepted, rejected];
  const seen = new Set();
  return sides.flat().filter((name) => {
    const ref = entities.get(name)?.ref;
    const repeated = ref && seen.has(ref);
    seen.add(ref);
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
    return {
      accepted: given("example"),
      rejected: given("not"),
      concept: parameters.get("concept"),
    };
  }

  apply(verdicts) {
    this.#become(withVerdicts(this.names, verdicts));
  }

  /**
   * Keep one spelling of each of the `entities`, and hold rows and pages by their refs, which
   * outlast a new name or a namesake. This is no step of its own for Back.
   */
  tidy(entities, latest) {
    const forget = repeatedSpellings(this.names, entities, latest);
    const held = (name) => {
      const entity = entities.get(name);
      const isKeyed = entity?.name === name && (entity.id || entity.path) && !entity.isAmbiguous;
      return isKeyed ? this.graph.learn(entity) : name;
    };
    const { accepted, rejected, concept } = withVerdicts(this.names, { forget });
    const next = { accepted: accepted.map(held), rejected: rejected.map(held), concept };
    if (!sameNames(next, this.names)) this.#become(next, { replace: true });
  }

  #become({ accepted, rejected, concept }, { replace } = {}) {
    const changes = { example: accepted, not: rejected, concept: accepted.length ? concept : null };
    const draft = {
      examples: accepted,
      title: titleOf(this.graph, accepted),
      address: changed(changes),
    };
    if (accepted.length) keepDraft(this.graph.name, draft, location.hash);
    else forgetDraft(this.graph.name, location.hash);
    change(changes, { replace });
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
  #history = []; // the changes that were made here, each with the names before it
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
    return this.#history.length > 0;
  }

  get names() {
    return this.#unsent.reduce(
      withVerdicts,
      this.#stored ?? { accepted: [], rejected: [], concept: null },
    );
  }

  apply(verdicts) {
    this.#history.push({ verdicts, before: this.names });
    this.#send(verdicts);
  }

  /** Give the entities of the last change the verdicts that they had before it. */
  undo() {
    const { verdicts, before } = this.#history.pop();
    if (REFUSALS.includes(this.failure?.code) && this.#unsent.includes(verdicts)) {
      this.#unsent = this.#unsent.filter((others) => others !== verdicts); // they would never go
    }
    const { accept = [], reject = [], forget = [], concept } = verdicts;
    const refOf = (name) => this.graph.shown(name).ref;
    const changedRefs = new Set([...accept, ...reject, ...forget].map(refOf));
    const wasChanged = (name) => changedRefs.has(refOf(name));
    const listed = new Set(everyName(before));
    this.#send({
      accept: before.accepted.filter(wasChanged),
      reject: before.rejected.filter(wasChanged),
      forget: everyName(this.names).filter((name) => wasChanged(name) && !listed.has(name)),
      concept: concept === undefined ? undefined : before.concept,
    });
  }

  /** The service keeps one verdict for each entity, so repeats go when it has taken them. */
  async tidy(entities) {
    if (repeatedSpellings(this.names, entities, []).length) await this.synchronise();
  }

  discardUnsent() {
    this.#setUnsent([]);
  }

  #send(verdicts) {
    this.#setUnsent([...this.#unsent, verdicts]);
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
      const isEmptied = this.ready && !everyName(this.#stored).length;
      if (!isEmptied) {
        this.#takeIn((await this.graph.ask("lists", { name: this.name })).results[0]);
      }
      while (this.saving) {
        const [oldest] = this.#unsent;
        const request = { name: this.name, ...oldest, any_sense: oldest.concept === null };
        this.#takeIn(await this.graph.ask("lists/save", request), oldest);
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
    this.graph.learnFrom(stored);
    if (sent) this.#setUnsent(this.#unsent.filter((verdicts) => verdicts !== sent));
    if (!shown || !sameNames(shown, this.names)) refresh();
  }
}

function sameNames(one, other) {
  const sorted = ({ accepted, rejected, concept }) => [
    accepted.toSorted(),
    rejected.toSorted(),
    concept,
  ];
  return JSON.stringify(sorted(one)) === JSON.stringify(sorted(other));
}

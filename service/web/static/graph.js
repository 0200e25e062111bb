// One graph: its questions, the addresses of its views, and what it can answer.

import { ask } from "./api.js";
import { h } from "./dom.js";
import { address } from "./route.js";

const NAMES_AT_ONCE = 1000;
const LONGEST_NAME = 1000;

export class Graph {
  #sources = [];
  #entities = new Map(); // for each name as typed, the graph's own name or null

  static async open(name, signal) {
    const graph = new Graph(name);
    await graph.readSources(signal);
    return graph;
  }

  constructor(name) {
    this.name = name;
    this.revision = 0; // rises whenever earlier answers may no longer hold
  }

  /** Gives whether anything was loaded or dropped since they were last read. */
  async readSources(signal) {
    const { results } = await this.ask("sources", {}, signal);
    if (JSON.stringify(results) === JSON.stringify(this.#sources)) return false;
    this.#sources = results;
    this.forgetAnswers();
    return true;
  }

  forgetAnswers() {
    this.#entities.clear();
    this.revision++;
  }

  /** A public service neither takes nor shows edits and saved lists. */
  get takesEdits() {
    return document.body.dataset.anonymous !== "true";
  }

  get completesSets() {
    return this.#sources.some(({ kind }) => kind !== "related");
  }

  get relates() {
    return this.#sources.some(({ kind }) => kind !== "isa");
  }

  ask(question, parameters, signal) {
    return ask(question, { graph: this.name, ...parameters }, signal);
  }

  /** For each of some names, the graph's own name for it, or null. */
  async identify(names, signal) {
    const entities = new Map(names.map((name) => [name, this.#entities.get(name) ?? null]));
    const fresh = [...entities.keys()].filter(
      (name) => !this.#entities.has(name) && name.trim() && name.length <= LONGEST_NAME,
    );
    while (fresh.length) {
      const example = fresh.splice(0, NAMES_AT_ONCE);
      const { results } = await this.ask("gazetteer", { example, accepted: true }, signal);
      for (const { name, entity } of results) {
        entities.set(name, entity);
        this.#entities.set(name, entity);
      }
    }
    return entities;
  }

  /** The Set of those `names` that the graph has. */
  async known(names) {
    const entities = await this.identify(names);
    return new Set(names.filter((name) => entities.get(name)));
  }

  async shareConcept(names) {
    const { results } = await this.ask("concepts", { example: names });
    return results.some((it) => it.kind === "concept" && it.examples.length === names.length);
  }

  address(view, parameters = {}) {
    return address(view, { graph: this.name, ...parameters });
  }

  /** A name, as a link to its page. */
  link(name) {
    return h("a.name", { href: this.address("entity", { name }) }, name);
  }
}

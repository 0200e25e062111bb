// One graph: its questions, the addresses of its views, and what it can answer.

import { ask } from "./api.js";
import { h } from "./dom.js";
import { address } from "./route.js";

const NAMES_AT_ONCE = 1000;
const LONGEST_NAME = 1000;
const EXAMPLES_TRIED = 5;

export class Graph {
  #sources = [];
  #entities = new Map(); // for each name as typed, the graph's own name or null
  #answers = new Map(); // to the small questions that views ask again and again

  static async open(name, signal) {
    const graph = new Graph(name);
    await graph.readAgain(signal);
    return graph;
  }

  constructor(name) {
    this.name = name;
    this.revision = 0; // rises whenever earlier answers may no longer hold
  }

  async readAgain(signal) {
    this.#sources = (await this.ask("sources", {}, signal)).results;
    this.forgetAnswers();
  }

  forgetAnswers() {
    this.#entities.clear();
    this.#answers.clear();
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

  /** An answer that is kept until the graph changes, or null if there is none. */
  #recall(question, parameters) {
    const key = JSON.stringify([question, parameters]);
    const forget = () => (this.#answers.delete(key), null);
    if (!this.#answers.has(key))
      this.#answers.set(key, this.ask(question, parameters).catch(forget));
    return this.#answers.get(key);
  }

  /** The `models` that can answer for these examples. All but the first read only concepts. */
  async usableModels(models, examples) {
    const known = [...(await this.known(examples))].slice(0, EXAMPLES_TRIED);
    const entities = await Promise.all(
      known.map((name) => this.#recall("entity", { name, limit: 1 })),
    );
    return entities.some((entity) => entity?.concepts.length) ? models : models.slice(0, 1);
  }

  /** The `measures` that find anything for this entity. All but the first read only mentions. */
  async usableMeasures([usual, ...others], entity) {
    if (!this.#sources.some(({ counts }) => counts.mentions)) return [usual];
    const answers = await Promise.all(
      others.map((measure) => this.#recall("related", { entity: [entity], measure, limit: 1 })),
    );
    return [usual, ...others.filter((_, at) => answers[at]?.results.length)];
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

  /** An entity's name, as a link to its page. */
  link({ name, ref = name }) {
    return h("a.name", { href: this.address("entity", { name: ref }) }, name);
  }
}

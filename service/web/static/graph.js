// One graph: its questions, the addresses of its views, and what it can answer.

import { ask } from "./api.js";
import { h } from "./dom.js";
import { address } from "./route.js";

const NAMES_AT_ONCE = 1000;
const LONGEST_NAME = 1000;
const EXAMPLES_TRIED = 5;
const TEXT_ASPECTS = ["words", "meaning"];

export class Graph {
  #sources = [];
  #entities = new Map(); // for each name, id or ref, its entity or null
  #lastSeen = new Map(); // the same, kept through loads, so that a chip never shows a bare ref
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

  get readsText() {
    return this.#sources.some(({ aspects }) => TEXT_ASPECTS.some((it) => aspects.includes(it)));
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
    if (!entity || !this.#sources.some(({ counts }) => counts.mentions)) return [usual];
    const answers = await Promise.all(
      others.map((measure) => this.#recall("related", { entity: [entity], measure, limit: 1 })),
    );
    return [usual, ...others.filter((_, at) => answers[at]?.results.length)];
  }

  /** A Map from each name, id or ref to the entity that the graph takes it for, or to null. */
  async identify(names, signal) {
    const fresh = [...new Set(names)].filter(
      (name) => !this.#entities.has(name) && name.trim() && name.length <= LONGEST_NAME,
    );
    const entities = new Map(names.map((name) => [name, this.#entities.get(name) ?? null]));
    while (fresh.length) {
      const example = fresh.splice(0, NAMES_AT_ONCE);
      const answer = await this.ask("gazetteer", { example, accepted: true }, signal);
      for (const name of answer.unknown) this.#entities.set(name, null);
      this.learnFrom(answer);
      for (const name of example) entities.set(name, this.#entities.get(name) ?? null);
    }
    return entities;
  }

  /** Note what an answer took each of its given names for. */
  learnFrom({ understood, namesakes }) {
    for (const [given, entity] of Object.entries(understood)) {
      const isAmbiguous = Object.hasOwn(namesakes, given);
      this.learn(isAmbiguous ? { ...namesakes[given][0], isAmbiguous } : entity, given);
    }
  }

  /** Note an entity that the service gave, and give the text that stands for it. */
  learn({ name, ref, id, path, hint, isAmbiguous }, given = ref) {
    const entity = { name, ref, id, path, hint, isAmbiguous };
    this.#entities.set(given, entity);
    this.#lastSeen.set(given, entity);
    return given;
  }

  knows(given) {
    return Boolean(this.#entities.get(given));
  }

  /** How to show a given text: a name stays as it was typed, and a key gives way to its name. */
  shown(given) {
    const entity = this.#lastSeen.get(given) ?? { name: given, ref: given };
    return [entity.ref, entity.id, entity.path].includes(given)
      ? entity
      : { ...entity, name: given };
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
  link({ name, ref }) {
    return h("a.name", { href: this.address("entity", { name: ref || name }) }, name);
  }
}

// One graph: its questions, the addresses of its views, and what it can answer.

import { ask } from "./api.js";
import { h } from "./dom.js";
import { address } from "./route.js";

export class Graph {
  static async open(name, signal) {
    return new Graph(name, (await ask("sources", { graph: name }, signal)).results);
  }

  constructor(name, sources) {
    this.name = name;
    this.sources = sources;
  }

  has(count) {
    return this.sources.some((source) => source.counts[count] > 0);
  }

  ask(question, parameters, signal) {
    return ask(question, { graph: this.name, ...parameters }, signal);
  }

  address(view, parameters = {}) {
    return address(view, { graph: this.name, ...parameters });
  }

  /** A name, as a link to its page. */
  link(name) {
    return h("a.name", { href: this.address("entity", { name }) }, name);
  }
}

/** A concept's most frequent members, less its own kinds, as "major city" is of "city". */
export function typicalMembers({ name, members }) {
  return members
    .filter((member) => !member.name.toLowerCase().endsWith(name.toLowerCase()))
    .slice(0, 3);
}

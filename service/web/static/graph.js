// One graph: its questions, the addresses of its views, and what it can answer.

import { ask } from "./api.js";
import { h } from "./dom.js";
import { address } from "./route.js";

// `search` needs some text, so starting points are the best connected name under each letter.
const INITIALS = ["cfap", "sbmd", "tlrgeh", "inojkuvwyzxq"];
const STARTERS = 4;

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

  /** A few well connected names that have "members" or "related" entities. */
  async starters(having, signal) {
    const names = new Set();
    for (const letters of INITIALS) {
      const searches = [...letters].map((q) => this.ask("search", { q, having, limit: 1 }, signal));
      for (const match of (await Promise.all(searches)).flatMap((found) => found.results)) {
        names.add(match.name);
      }
      if (names.size >= STARTERS) break;
    }
    return [...names].slice(0, STARTERS);
  }
}

// Links to begin with in an empty view, made of names that the graph holds.

import { h } from "../dom.js";
import { typicalMembers } from "../graph.js";
import { noCorpus } from "../widgets/notices.js";

const STARTERS = 4;
// `search` needs some text, so starting points are the best connected names under some letters.
const INITIALS = ["acelm", "bdfps", "ghinort", "jkquvwxyz"];

/** Members of large concepts. Those that were seen most often are the least noisy. */
export async function setStarters(graph, signal) {
  const names = await wellConnected(graph, "members", 5 * STARTERS, signal);
  const concepts = await Promise.all(
    names.map((name) => graph.ask("entity", { name, limit: 20 }, signal)),
  );
  const sets = concepts
    .map((concept) => ({ name: concept.name, members: typicalMembers(concept) }))
    .filter(({ members }) => members.length > 1)
    .sort((one, other) => other.members.at(-1).count - one.members.at(-1).count);
  const starter = ({ name, members }) => {
    const example = members.map((member) => member.name);
    return [graph.address("sets", { example }), example.join(", "), name];
  };
  return starterList(sets.slice(0, STARTERS).map(starter));
}

export async function entityStarters(graph, signal) {
  const relatable = graph.has("related edges");
  const names = await wellConnected(graph, relatable ? "related" : "members", STARTERS, signal);
  return [
    starterList(names.map((name) => [graph.address("entity", { name }), name])),
    !relatable && noCorpus(graph),
  ];
}

/** Related pairs: those of the name given so far, or else of well connected names. */
export async function pairStarters(graph, given, signal) {
  if (!graph.has("related edges")) return noCorpus(graph);
  const names = given ? [given] : await wellConnected(graph, "related", STARTERS, signal);
  const best = (name) =>
    graph.ask("related", { entity: [name], limit: given ? STARTERS : 1 }, signal);
  const answers = (await Promise.allSettled(names.map(best))).flatMap(({ value }) => value ?? []);
  const pairs = answers.flatMap(({ names: [a], results }) =>
    results.map(({ name: b }) => ({ a, b })),
  );
  return starterList(pairs.map(({ a, b }) => [graph.address("why", { a, b }), `${a} and ${b}`]));
}

function starterList(starters) {
  const item = ([href, title, detail]) =>
    h("li", h("a", { href }, h("b", title), detail && h("span.quiet", detail)));
  return (
    starters.length > 0 &&
    h("section.starters", h("h2", "Or start from one of these"), h("ul", starters.map(item)))
  );
}

/** Some well connected names that have "members" or "related" entities, the best first. */
async function wellConnected(graph, having, most, signal) {
  const names = new Set();
  for (const letters of INITIALS) {
    const limit = Math.ceil(most / letters.length) + 1;
    const answers = await Promise.all(
      [...letters].map((q) => graph.ask("search", { q, having, limit }, signal)),
    );
    const lists = answers.map(({ results }) => results.filter(({ match }) => match === "prefix"));
    for (let rank = 0; rank < limit; rank++) {
      for (const list of lists) if (list[rank]) names.add(list[rank].name);
    }
    if (names.size >= most) break;
  }
  return [...names].slice(0, most);
}

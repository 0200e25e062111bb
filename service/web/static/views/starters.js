// Links to begin with in an empty view, made of names that the graph holds.

import { h } from "../dom.js";
import { counted } from "../format.js";
import { titleOf } from "../lists.js";
import { drafts, unsentVerdicts } from "../memory.js";
import { samplePairs, sampleSets, wellConnected } from "../samples.js";
import { nothingRelated } from "../widgets/notices.js";

const STARTERS = 4;
const OFFER = "Or start from one of these";

export async function setStarters(graph, signal) {
  const unsaved = drafts(graph.name).map(({ examples, title, address }) => [
    address,
    title ?? titleOf(graph, examples),
    counted(examples.length, "name"),
  ]);
  const [lists, sets] = await Promise.all([
    graph.takesEdits ? graph.ask("lists", {}, signal) : { results: [] },
    sampleSets(graph, STARTERS, signal),
  ]);
  const saved = lists.results.map(({ name, accepted }) => [
    graph.address("sets", { list: name }),
    name,
    unsentVerdicts(graph.name, name).length
      ? "Your latest changes are not saved"
      : counted(accepted.length, "name"),
  ]);
  const samples = sets.map(({ example, concept }) => [
    graph.address("sets", { example }),
    example.join(", "),
    concept,
  ]);
  return [
    starterList("Saved lists", saved),
    starterList("Recent work in this browser", unsaved),
    starterList(OFFER, samples),
  ];
}

export async function entityStarters(graph, signal) {
  const names = graph.relates
    ? (await samplePairs(graph, STARTERS, signal)).map(([name]) => name)
    : await wellConnected(graph, "members", STARTERS, signal);
  const starters = names.map((name) => [graph.address("entity", { name }), name]);
  return [starterList(OFFER, starters), !graph.relates && nothingRelated(graph)];
}

/** Related pairs: those of the name given so far, or else of well connected names. */
export async function pairStarters(graph, given, signal) {
  if (!graph.relates) return nothingRelated(graph);
  const pairs = await (given
    ? pairsOf(graph, given, signal)
    : samplePairs(graph, STARTERS, signal));
  const starters = pairs.map(([a, b]) => [graph.address("why", { a, b }), `${a} and ${b}`]);
  return starterList(OFFER, starters);
}

async function pairsOf(graph, given, signal) {
  const asked = graph.ask("related", { entity: [given], limit: STARTERS }, signal);
  const answer = await asked.catch(() => null); // the name may be half typed
  return answer?.results.map(({ name }) => [answer.names[0], name]) ?? [];
}

function starterList(heading, starters) {
  const item = ([href, title, detail]) =>
    h("li", h("a", { href }, h("b", title), detail && h("span.quiet", detail)));
  return (
    starters.length > 0 && h("section.starters", h("h2", heading), h("ul", starters.map(item)))
  );
}

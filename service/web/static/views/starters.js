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
  await graph.identify(
    sets.flatMap(({ example }) => example),
    signal,
  );
  const samples = await Promise.all(
    sets.map(async ({ example, concept }) => [
      graph.address("sets", { example }),
      titleOf(graph, example),
      concept ?? (await typeOf(graph, example[0], signal)),
    ]),
  );
  return [
    starterList("Saved lists", saved),
    starterList("Recent work in this browser", unsaved),
    starterList(OFFER, samples),
  ];
}

export async function entityStarters(graph, signal) {
  const refs = graph.relates
    ? (await samplePairs(graph, STARTERS, signal)).map(([ref]) => ref)
    : (await wellConnected(graph, "members", STARTERS, signal)).slice(0, STARTERS);
  await graph.identify(refs, signal);
  const starter = async (ref) => [
    graph.address("entity", { name: ref }),
    titleOf(graph, [ref]),
    await typeOf(graph, ref, signal),
  ];
  const starters = await Promise.all(refs.map(starter));
  return [starterList(OFFER, starters), !graph.relates && nothingRelated(graph)];
}

/** Related pairs: those of the name given so far, or else of rows and well connected names. */
export async function pairStarters(graph, given, signal) {
  if (!graph.relates) return nothingRelated(graph);
  const pairs = await (given
    ? pairsOf(graph, given, signal)
    : samplePairs(graph, STARTERS, signal));
  await graph.identify(pairs.flat(), signal);
  const starter = ([a, b]) => [
    graph.address("why", { a, b }),
    `${titleOf(graph, [a])} and ${titleOf(graph, [b])}`,
  ];
  return starterList(OFFER, pairs.map(starter));
}

async function pairsOf(graph, given, signal) {
  const asked = graph.ask("related", { entity: [given], limit: STARTERS }, signal);
  const answer = await asked.catch(() => null); // the name may be half typed
  return answer?.results.map(({ ref }) => [answer.understood[given].ref, ref]) ?? [];
}

/** A row's name may be only a number, which its type makes sense of. */
async function typeOf(graph, name, signal) {
  return (await graph.ask("entity", { name, limit: 1 }, signal)).types[0];
}

function starterList(heading, starters) {
  const item = ([href, title, detail]) =>
    h("li", h("a", { href }, h("b", title), detail && h("span.quiet", detail)));
  return (
    starters.length > 0 && h("section.starters", h("h2", heading), h("ul", starters.map(item)))
  );
}

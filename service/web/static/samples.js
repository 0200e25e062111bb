// Entities of a graph for which its questions have answers. `graph` needs only the method `ask`.

// `search` needs some text, so the names are the best connected ones under some letters.
const INITIALS = ["acelm", "bdfps", "ghinort", "jkquvwxyz"];
const TRIED_FOR_EACH = 5;

/** Sets, as { example, concept }: rows and their like, members of large concepts, or any names. */
export async function sampleSets(graph, most, signal) {
  const like = (ref) => graph.ask("suggest", { example: [ref], limit: 2 }, signal);
  const asSets = (groups) => groups.map((example) => ({ example }));
  const ofNames = async () => {
    const sets = await conceptSets(graph, most, signal);
    if (sets.length) return sets;
    return asSets(await answered(await wellConnected(graph, "concepts", most, signal), like, most));
  };
  const { rows, hasNames } = await sampleRows(graph, signal);
  return inTurn([hasNames ? await ofNames() : [], asSets(await answered(rows, like, most))], most);
}

/** Pairs of a row, or a well connected name, and the entity that is most related to it. */
export async function samplePairs(graph, most, signal) {
  const best = (ref) => graph.ask("related", { entity: [ref], limit: 1 }, signal);
  const { rows, hasNames } = await sampleRows(graph, signal);
  const names = hasNames ? await wellConnected(graph, "related", most, signal) : [];
  return inTurn([await answered(names, best, most), await answered(rows, best, most)], most);
}

/** The refs of a few `rows` of the graph's tables, and whether it `hasNames` from other sources. */
async function sampleRows(graph, signal) {
  const { results } = await graph.ask("sources", {}, signal);
  const samples = results.map(({ sample }) => sample);
  return { rows: inTurn(samples), hasNames: samples.some((sample) => !sample.length) };
}

async function conceptSets(graph, most, signal) {
  const refs = await wellConnected(graph, "members", most, signal);
  const concepts = await Promise.all(
    refs.map((name) => graph.ask("entity", { name, limit: 20 }, signal)),
  );
  // Members that were seen most often are the least noisy.
  return concepts
    .map((concept) => ({ concept: concept.name, members: typicalMembers(concept) }))
    .filter(({ members }) => members.length > 1)
    .sort((one, other) => other.members.at(-1).count - one.members.at(-1).count)
    .sort((one, other) => other.members.length - one.members.length) // `odd` needs three
    .map(({ concept, members }) => ({ concept, example: members.map(refOf) }));
}

/** A concept's most frequent members, less its own kinds, as "major city" is of "city". */
export function typicalMembers({ name, members }) {
  return members
    .filter((member) => !member.name.toLowerCase().endsWith(name.toLowerCase()))
    .slice(0, 3);
}

/** Lists of a ref and those of the results that `ask` gives for it, for `most` that get any. */
async function answered(refs, ask, most) {
  const [untried, lists] = [[...refs], []];
  while (untried.length && lists.length < most) {
    const tried = untried.splice(0, most - lists.length);
    (await Promise.allSettled(tried.map(ask))).forEach(({ value }, at) => {
      if (value?.results.length) lists.push([tried[at], ...value.results.map(refOf)]);
    });
  }
  return lists;
}

const refOf = ({ ref }) => ref;

/** The first item of each list, then the second of each, and so on, up to `most`. */
function inTurn(lists, most) {
  const ranked = lists.flatMap((list) => list.map((item, rank) => ({ item, rank })));
  return ranked
    .sort((one, other) => one.rank - other.rank)
    .map(({ item }) => item)
    .slice(0, most);
}

/** Several times `wanted` well connected refs that have "concepts", "members" or "related" ones. */
export async function wellConnected(graph, having, wanted, signal) {
  const [refs, most] = [new Set(), TRIED_FOR_EACH * wanted];
  for (const letters of INITIALS) {
    const limit = Math.ceil(most / letters.length) + 1;
    const answers = await Promise.all(
      [...letters].map((q) => graph.ask("search", { q, having, limit }, signal)),
    );
    const lists = answers.map(({ results }) => results.filter(({ match }) => match === "prefix"));
    for (const match of inTurn(lists)) refs.add(match.ref);
    if (refs.size >= most) break;
  }
  return [...refs].slice(0, most);
}

// Names of a graph for which its questions have answers. `graph` needs only the method `ask`.

// `search` needs some text, so the names are the best connected ones under some letters.
const INITIALS = ["acelm", "bdfps", "ghinort", "jkquvwxyz"];
const TRIED_FOR_EACH = 5;

/** Sets, as { example, concept }: members of large concepts, or else names and their like. */
export async function sampleSets(graph, most, signal) {
  const names = await wellConnected(graph, "members", TRIED_FOR_EACH * most, signal);
  const concepts = await Promise.all(
    names.map((name) => graph.ask("entity", { name, limit: 20 }, signal)),
  );
  // Members that were seen most often are the least noisy.
  const sets = concepts
    .map((concept) => ({ concept: concept.name, members: typicalMembers(concept) }))
    .filter(({ members }) => members.length > 1)
    .sort((one, other) => other.members.at(-1).count - one.members.at(-1).count)
    .sort((one, other) => other.members.length - one.members.length) // `odd` needs three
    .map(({ concept, members }) => ({ concept, example: members.map(({ name }) => name) }));
  if (sets.length) return sets.slice(0, most);
  const like = (name) => graph.ask("suggest", { example: [name], limit: 2 }, signal);
  const groups = await answered(graph, "concepts", like, most, signal);
  return groups.map((example) => ({ example }));
}

/** Pairs of a well connected name and the entity that is most related to it. */
export function samplePairs(graph, most, signal) {
  const best = (name) => graph.ask("related", { entity: [name], limit: 1 }, signal);
  return answered(graph, "related", best, most, signal);
}

/** A concept's most frequent members, less its own kinds, as "major city" is of "city". */
export function typicalMembers({ name, members }) {
  return members
    .filter((member) => !member.name.toLowerCase().endsWith(name.toLowerCase()))
    .slice(0, 3);
}

/** Lists of a name and the results that `ask` gives for it, for names that get any. */
async function answered(graph, having, ask, most, signal) {
  const names = await wellConnected(graph, having, TRIED_FOR_EACH * most, signal);
  const lists = [];
  while (names.length && lists.length < most) {
    const tried = names.splice(0, most - lists.length);
    for (const { value } of await Promise.allSettled(tried.map(ask))) {
      if (value?.results.length) lists.push([value.names[0], ...value.results.map(nameOf)]);
    }
  }
  return lists;
}

const nameOf = ({ name }) => name;

/** Some well connected names that have "concepts", "members" or "related" entities. */
export async function wellConnected(graph, having, most, signal) {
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

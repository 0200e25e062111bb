// What this browser remembers after its window is closed: where the reader was in each view, and
// lists and verdicts that are not saved yet.

const DRAFTS = 8;

// A browser may refuse to store anything. The explorer then works without a memory.
function read(...key) {
  try {
    return JSON.parse(localStorage.getItem(JSON.stringify(["suchlike", ...key])));
  } catch {
    return null;
  }
}

function write(value, ...key) {
  try {
    localStorage.setItem(JSON.stringify(["suchlike", ...key]), JSON.stringify(value));
  } catch {}
}

export function rememberAddress({ view, parameters }) {
  const graph = parameters.get("graph");
  write(location.hash, "address", graph, view);
  write(view, "view", graph);
}

export const lastAddress = (graph, view = read("view", graph)) => read("address", graph, view);

/** The lists that were worked on and not saved, as { examples, title, address }, the latest first. */
export const drafts = (graph) => read("drafts", graph) ?? [];

/** Keep a list in place of its earlier state: the draft that it holds whole, or that `was`. */
export function keepDraft(graph, draft, was) {
  const outgrown = ({ examples }) => examples.every((name) => draft.examples.includes(name));
  const others = drafts(graph).filter((other) => other.address !== was && !outgrown(other));
  write([draft, ...others].slice(0, DRAFTS), "drafts", graph);
}

export function forgetDraft(graph, address) {
  write(
    drafts(graph).filter((draft) => draft.address !== address),
    "drafts",
    graph,
  );
}

/** The verdicts on a saved list that the service has not taken yet, the oldest first. */
export const unsentVerdicts = (graph, list) => read("unsent", graph, list) ?? [];

export const keepUnsentVerdicts = (graph, list, verdicts) => write(verdicts, "unsent", graph, list);

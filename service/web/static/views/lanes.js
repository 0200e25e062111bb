// Where the entities of some paths go: the two ends at the sides, the rest in lanes between them.

import { stepEnds } from "./evidence.js";

/** Nodes with `along` from 0 to 1 and `lane` from 0 to `lanes` - 1, and the edges between them. */
export function arranged({ a, b, paths }) {
  const nodes = new Map();
  const place = (name, where) => nodes.set(name, { name, ...where });
  const taken = new Set();
  const halves = (lane, along) =>
    [along <= 0.5 && `${lane} left`, along >= 0.5 && `${lane} right`].filter(Boolean);

  for (const { names } of innermostFirst(paths)) {
    const fresh = names.slice(1, -1).filter((name) => !nodes.has(name));
    const along = (name) => names.indexOf(name) / (names.length - 1);
    // A direct edge has no entity of its own, and fills a lane all the same.
    const wanted = (lane) =>
      (names.length === 2 ? [0.5] : fresh.map(along)).flatMap((at) => halves(lane, at));
    const near = names.map((name) => nodes.get(name)).find(Boolean)?.lane ?? 0;
    let lane = near;
    for (let away = 0; wanted(lane).some((half) => taken.has(half)); lane = near + away) {
      away = away < 0 ? -away : -away - 1;
    }
    for (const half of wanted(lane)) taken.add(half);
    for (const name of fresh) place(name, { along: along(name), lane });
  }
  place(a, { along: 0, lane: 0, end: "start" });
  place(b, { along: 1, lane: 0, end: "finish" });

  const lanes = [...nodes.values()].map(({ lane }) => lane);
  const top = Math.min(...lanes);
  return {
    nodes: [...nodes.values()].map((node) => ({ ...node, lane: node.lane - top })),
    edges: edges(paths),
    lanes: Math.max(...lanes) - top + 1,
  };
}

/** Edges cross least with short paths inside, then those that share an entity with another. */
function innermostFirst(paths) {
  const middles = paths.flatMap(({ names }) => names.slice(1, -1));
  const shares = ({ names }) =>
    names.some((name) => middles.indexOf(name) !== middles.lastIndexOf(name));
  return paths.toSorted(
    (one, other) => one.names.length - other.names.length || shares(other) - shares(one),
  );
}

function edges(paths) {
  const distinct = new Map();
  for (const path of paths) {
    path.steps.forEach(({ label, kind }, index) => {
      const [source, target] = stepEnds(path, index);
      distinct.set(JSON.stringify([source, target, label]), { source, target, label, kind });
    });
  }
  return [...distinct.values()];
}

// The paths between two entities, as a picture. Each path has a lane of its own, so no arrow
// crosses another or passes behind a name. The style sheet lays the lanes across or down the page.

import { h } from "../dom.js";

export function drawing(graph, paths) {
  const box = (entity) => graph.link({ ...entity, name: entity.name.replaceAll("_", " ") });
  const arrow = (path, { kind, label, forward }, index) => {
    const [from, to] = stepEnds(path, index);
    return h(
      forward ? "span.arrow" : "span.arrow.backward",
      { "data-kind": kind, title: `${from.name} ${label} ${to.name}` },
      h("small", label),
    );
  };
  const lane = (path) => {
    const boxes = stops(path).map(box);
    const steps = path.steps.map((step, index) => [arrow(path, step, index), boxes[index + 1]]);
    return h("li", boxes[0], steps);
  };
  const [first, last] = [0, -1].map((at) => h("div.end", box(stops(paths[0]).at(at))));
  return h("div.drawing-frame", h("div.drawing", first, h("ol", paths.map(lane)), last));
}

/** The entities along a path. */
export const stops = ({ names, refs }) => names.map((name, index) => ({ name, ref: refs[index] }));

/** The ends of a path's step, in the direction of its relationship. */
export function stepEnds(path, index) {
  const ends = stops(path).slice(index, index + 2);
  return path.steps[index].forward ? ends : ends.reverse();
}

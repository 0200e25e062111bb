// The choice of a measure of relatedness, among those that can answer.

import { change } from "../route.js";
import { picker } from "./controls.js";

export function measurePicker(graph, measures) {
  const { element, set } = picker("Measure", (measure) => change({ measure }));
  let usable = measures.slice(0, 1);
  let latest = null;

  async function update(chosen, entity) {
    const own = (latest = entity ? graph.usableMeasures(measures, entity) : usable);
    set(chosen ?? measures[0], usable);
    const found = await own;
    if (own === latest) set(chosen ?? measures[0], (usable = found));
  }

  return { element, update };
}

// The choice of a model, or of a measure of relatedness, among those that can answer.

import { change } from "../route.js";
import { picker } from "./controls.js";

/** `show(usable)` is called at once with what was usable before, and again when `finding` ends. */
function offering(usual) {
  let usable = [usual];
  let latest = null;
  return async (finding, show) => {
    latest = finding;
    show(usable);
    const found = await finding.catch(() => usable); // the question itself reports a failure
    if (finding === latest) show((usable = found));
  };
}

export function modelPickers(graph, models) {
  const model = picker("Model", (model) => change({ model }));
  const rival = picker("Compare with", (compare) => change({ compare }));
  const offer = offering(models[0]);

  /** `examples` are none where only the first model takes the question. */
  const update = (chosen, compared, examples) =>
    offer(graph.usableModels(models, examples), (usable) => {
      model.set(chosen, usable);
      rival.set(compared, ["", ...usable.filter((other) => other !== chosen)]);
    });

  return { elements: [model.element, rival.element], update };
}

export function measurePicker(graph, measures) {
  const { element, set } = picker("Measure", (measure) => change({ measure }));
  const offer = offering(measures[0]);
  const update = (chosen, entity) =>
    offer(graph.usableMeasures(measures, entity), (usable) => set(chosen ?? measures[0], usable));
  return { element, update };
}

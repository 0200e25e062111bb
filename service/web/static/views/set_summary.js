// What the examples say of themselves: the set's name, and the one that fits least.

import { h, joined } from "../dom.js";
import { inBrief, score } from "../format.js";
import { changeLink } from "../route.js";
import { bar, card } from "../widgets/controls.js";

const SHOWN = 5;

export async function nameCard(graph, { example, concept: held }, saved, signal) {
  const { results: all, names } = await graph.ask(
    "concepts",
    { example, limit: SHOWN + 1 },
    signal,
  );
  // A saved list is a concept too, which has no members but the examples.
  const results = all.filter(({ name }) => name !== saved).slice(0, SHOWN);
  const row = ({ name, score: value, examples, ...feature }) =>
    h(
      "li",
      Object.assign(changeLink("a.name", { concept: name }, inBrief({ name, ...feature })), {
        ariaCurrent: name === held ? "true" : null,
      }),
      h("small", { title: examples.join(", ") }, `${examples.length} of ${names.length}`),
      bar(value / results[0].score),
    );
  return (
    results.length > 0 &&
    card(
      "Names for this set",
      h("ol.measured", results.map(row)),
      h("p.hint", "Pick one to get only its members."),
    )
  );
}

export async function oddCard(graph, example, signal) {
  if (example.length < 3) return null;
  const { results, outliers } = await graph.ask("odd", { example }, signal);
  const row = (oddity) =>
    h("li", graph.link(oddity), h("small", score(oddity.score)), bar(oddity.score));
  return card(
    "Odd one out",
    outliers.length
      ? results.slice(0, Math.min(outliers.length, SHOWN)).map(whyOdd)
      : h("p", "No one example stands out."),
    h("ol.measured.odd", results.slice(0, SHOWN).map(row)),
  );
}

function whyOdd({ name, evidence }) {
  const lacks = evidence.slice(0, 3).map((lack) => h("i", inBrief(lack)));
  const reason = lacks.length > 0 && [". It lacks what the others share: ", joined(lacks, ", ")];
  return h("p", h("b", name), " stands out", reason, ".");
}

// What the examples say of themselves: the set's name, and the one that fits least.

import { h, joined } from "../dom.js";
import { distinction, fullName, inBrief, score } from "../format.js";
import { bar, card } from "../widgets/controls.js";
import { senseLink } from "./senses.js";

const SHOWN = 5;

export async function nameCard(graph, { example, concept: held, by, ignore }, keepTo, signal) {
  if (!example.length) return null;
  const request = { example, by, ignore, limit: SHOWN };
  const { results, names } = await graph.ask("concepts", request, signal);
  const row = ({ name, score: value, examples, ...feature }) =>
    h(
      "li",
      Object.assign(senseLink("a.name", name, keepTo, inBrief({ name, ...feature })), {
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

export async function oddCard(graph, { example, by, ignore }, signal) {
  if (example.length < 3) return null;
  const { results, outliers } = await graph.ask("odd", { example, by, ignore }, signal);
  const row = (oddity) =>
    h(
      "li",
      h("span", graph.link(oddity), " ", h("small", distinction(oddity, results))),
      h("small", score(oddity.score)),
      bar(oddity.score),
    );
  return card(
    "Odd one out",
    outliers.length
      ? results.slice(0, Math.min(outliers.length, SHOWN)).map(whyOdd)
      : h("p", "No one example stands out."),
    h("ol.measured.odd", results.slice(0, SHOWN).map(row)),
  );
}

function whyOdd(oddity) {
  const lacks = oddity.evidence.slice(0, 3).map((lack) => h("i", inBrief(lack)));
  const reason = lacks.length > 0 && [". It lacks what the others share: ", joined(lacks, ", ")];
  return h("p", h("b", fullName(oddity)), " stands out", reason, ".");
}

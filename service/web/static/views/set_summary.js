// What the examples say of themselves: the set's name, and the one that fits least.

import { h, joined } from "../dom.js";
import { score } from "../format.js";
import { changeLink } from "../route.js";
import { bar, card } from "../widgets/controls.js";

const SHOWN = 5;

export async function nameCard(graph, { example, concept: held }, signal) {
  const { results, names } = await graph.ask("concepts", { example, limit: SHOWN }, signal);
  const row = ({ name, score: value, examples }) =>
    h(
      "li",
      Object.assign(changeLink("a.name", { concept: name }, name), {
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
  const { results } = await graph.ask("odd", { example }, signal);
  const [{ name, lacks, score: highest }, second] = results;
  const missing = joined(
    lacks.slice(0, 3).map((concept) => h("i", concept)),
    " or ",
  );
  const verdict =
    highest === second.score
      ? "No one example stands out."
      : [
          h("b", name),
          " fits least",
          lacks.length > 0 && [": unlike the others, it is not known as ", missing],
          ".",
        ];
  const row = (oddity) =>
    h("li", graph.link(oddity.name), h("small", score(oddity.score)), bar(oddity.score));
  return card(
    "Odd one out",
    h("p", verdict),
    h("ol.measured.odd", results.slice(0, SHOWN).map(row)),
  );
}

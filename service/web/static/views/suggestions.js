// The ranked suggestions of one model, or of two side by side.

import { h } from "../dom.js";
import { counted, percent, score } from "../format.js";
import { bar, symbolButton } from "../widgets/controls.js";

/** `judge(list, name, button)` is told when a name is accepted ("example") or rejected ("not"). */
export function suggestionLists(graph, answers, judge) {
  if (answers.length === 1) return list(graph, answers[0], judge);
  const ranks = answers.map(
    ({ results }) => new Map(results.map(({ name }, index) => [name, index + 1])),
  );
  const shared = [...ranks[0].keys()].filter((name) => ranks[1].has(name)).length;
  const column = (answer, side) =>
    h("section", h("h2", answer.model), list(graph, answer, judge, ranks[1 - side]));
  return [
    h("p.quiet", `The two lists have ${counted(shared, "name")} in common.`),
    h("div.comparison", answers.map(column)),
  ];
}

function list(graph, { results, model }, judge, rivalRanks) {
  const row = ({ name, score: value, concepts, rest }) => {
    const verdict = (symbol, verb, list) =>
      symbolButton(symbol, `${verb} ${name}`, (event) => judge(list, name, event.currentTarget));
    const rivalRank = rivalRanks?.get(name);
    return h(
      "li",
      h(
        "div.what",
        graph.link(name),
        rivalRanks &&
          (rivalRank
            ? h("small.tag", `#${rivalRank} in the other`)
            : h("small.tag.only", "only here")),
      ),
      reasons(concepts, rest),
      // Some models score in logarithms, which a bar's length cannot stand for.
      h("div.score", score(value), results.at(-1).score >= 0 && bar(value / results[0].score)),
      h("div.verdict", verdict("✓", "Accept", "example"), verdict("✕", "Reject", "not")),
    );
  };
  return h(
    "ol.suggestions.card",
    { "aria-label": `Suggestions of the ${model} model` },
    results.map(row),
  );
}

function reasons(concepts, rest) {
  const reason = (name, share) => h("span", name, " ", h("small", percent(share)));
  return h(
    "div.reasons",
    concepts.map(({ name, share }) => reason(name, share)),
    concepts.length > 0 && rest >= 0.005 && reason("others", rest),
  );
}

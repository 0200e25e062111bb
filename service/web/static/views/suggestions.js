// The ranked suggestions of one model, or of two side by side.

import { nameCorrections, removeButton } from "../corrections.js";
import { h } from "../dom.js";
import { counted, fullName, percent, score } from "../format.js";
import { chosenAspects } from "../widgets/aspects.js";
import { bar, symbolButton } from "../widgets/controls.js";
import { identityTags } from "../widgets/namesakes.js";
import { cellList, hasCells, preview } from "./cells.js";
import { highlighted } from "./highlight.js";
import { briefReasons, sentencesOf, share } from "./reasons.js";

const DOUBTFUL = Number(document.body.dataset.doubtful); // under it, the set has probably ended
const DOUBLE_PRESS_MILLISECONDS = 400;

let lastPress = { place: null, time: 0 };

/** `judge(verdict, suggestion, button)` is told of a verdict: "accept" or "reject". */
export function suggestionLists(graph, answers, judge) {
  if (answers.length === 1) return list(graph, answers[0], judge);
  const ranks = answers.map(
    ({ results }) => new Map(results.map(({ ref }, index) => [ref, index + 1])),
  );
  const shared = [...ranks[0].keys()].filter((ref) => ranks[1].has(ref)).length;
  const column = (answer, side) =>
    h("section", h("h2", answer.model), list(graph, answer, judge, ranks[1 - side]));
  return [
    h("p.quiet", `The two lists have ${counted(shared, "name")} in common.`),
    h("div.comparison", answers.map(column)),
  ];
}

function list(graph, { results, model, understood }, judge, rivalRanks) {
  const given = Object.values(understood);
  const everyone = [...results, ...given];
  const end = results.findLastIndex(({ confidence }) => confidence >= DOUBTFUL) + 1;
  const row = (suggestion, place) => {
    const { ref, confidence } = suggestion;
    const label = fullName(suggestion, everyone);
    const rivalRank = rivalRanks?.get(ref);
    return h(
      confidence < DOUBTFUL ? "li.doubtful" : "li",
      place === end && h("p.set-end", "The set probably ends here. What follows is doubtful."),
      h(
        "div.what",
        graph.link(suggestion),
        identityTags(suggestion, everyone),
        rivalRanks &&
          (rivalRank
            ? h("small.tag", `#${rivalRank} in the other`)
            : h("small.tag.only", "only here")),
      ),
      h(
        "div.score",
        {
          title: "The confidence that it belongs, which falls if it fits only some of the examples",
        },
        percent(confidence),
        bar(confidence),
      ),
      verdictButtons(label, place, (verdict, button) => judge(verdict, suggestion, button)),
      preview(suggestion),
      reasons(graph, suggestion, label, given[0]),
    );
  };
  return h(
    "ol.suggestions.card",
    { "aria-label": `Suggestions of the ${model} model` },
    results.map(row),
  );
}

function verdictButtons(label, place, judge) {
  const button = (symbol, verb, verdict) =>
    symbolButton(symbol, `${verb} ${label}`, (event) => {
      if (pressedTwice(event, `${verdict} ${place}`)) return;
      event.currentTarget.closest("li").dataset.verdict = verdict;
      judge(verdict, event.currentTarget);
    });
  const ignoreHeldEnter = (event) =>
    event.repeat && event.key === "Enter" && event.preventDefault();
  return h(
    "div.verdict",
    { onkeydown: ignoreHeldEnter },
    button("✓", "Accept", "accept"),
    button("✕", "Reject", "reject"),
  );
}

/** Whether this is the second half of a double click or tap, which would judge a name unseen. */
function pressedTwice({ detail: clicks, timeStamp: time }, place) {
  const byPointer = clicks > 0;
  const soon = place === lastPress.place && time - lastPress.time < DOUBLE_PRESS_MILLISECONDS;
  if (clicks > 1 || (byPointer && soon)) return true;
  lastPress = { place, time };
  return false;
}

/** The best reasons in a line, which opens to all of them with their sentences and corrections. */
function reasons(graph, suggestion, label, example) {
  const { name, ref, score: value, evidence, rest, cells } = suggestion;
  const full = ({ wording, share: part, subject, subject_ref, predicate }) => {
    const other = { name: subject, ref: subject_ref };
    return h(
      "li",
      wording,
      " ",
      share(part),
      subject && removeButton(graph, suggestion, other, { predicate }),
    );
  };
  const comparison = () => graph.address("why", { a: example.ref, b: ref, ...chosenAspects() });
  return h(
    "details.reasons",
    h(
      "summary",
      { title: `Why ${label}` },
      briefReasons(suggestion),
      !evidence.length && h("span", `score ${score(value)}`),
    ),
    h("ul", evidence.map(full), rest >= 0.005 && h("li", "other reasons ", share(rest))),
    sentencesOf(evidence).map((sentence) => h("blockquote", highlighted(sentence, [name]))),
    cellList(Object.entries(cells ?? {})),
    h(
      "p",
      `Its score is ${score(value)}. `,
      hasCells(cells) && example && h("a", { href: comparison() }, `Set it beside ${example.name}`),
    ),
    nameCorrections(graph, suggestion),
  );
}

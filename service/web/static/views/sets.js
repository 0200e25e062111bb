// Completing a set: the examples, the refused names, and the suggestions they lead to.

import { announce, fill, h } from "../dom.js";
import { counted, number, percent } from "../format.js";
import { change, changed, currentRoute } from "../route.js";
import { chipField } from "../widgets/chips.js";
import { picker } from "../widgets/controls.js";
import { emptyState, noTaxonomy, offeringSpellings, unknownNotice } from "../widgets/notices.js";
import { Panel, sidePanel } from "../widgets/panel.js";
import { setStarters } from "./starters.js";
import { nameCard, oddCard } from "./set_summary.js";
import { suggestionLists } from "./suggestions.js";
import { takeCard } from "./take.js";

const LIMITS = [10, 25, 50, 100, 250, 1000];

const listed = (list) =>
  currentRoute()
    .parameters.getAll(list)
    .filter((name) => name.trim());
const folded = (name) => name.replaceAll("_", " ").toLowerCase();
const without = (names, others) => {
  const keys = new Set(others.map(folded));
  return names.filter((name) => !keys.has(folded(name)));
};

/** Put names in the list "example" or "not", and take them out of the other. */
function put(list, names) {
  const other = list === "not" ? "example" : "not";
  const added = new Set(without(names, listed(list)));
  change({ [list]: [...listed(list), ...added], [other]: without(listed(other), names) });
}

function replace(name, others) {
  const swap = (list) => [...new Set(listed(list).flatMap((own) => (own === name ? others : own)))];
  const example = swap("example");
  const forgotten = !example.length || name === currentRoute().parameters.get("concept");
  change({ example, not: swap("not"), ...(forgotten && { concept: null }) });
}

export function setsView(graph, { models }) {
  const title = "Complete a set";
  if (!graph.has("isa edges"))
    return { element: [h("h1", title), noTaxonomy(graph)], update: () => title };

  const field = (list, label, placeholder) =>
    chipField(graph, {
      label,
      placeholder,
      having: "concepts",
      onAdd: (names) => put(list, names),
      onRemove: (name) => replace(name, []),
    });
  const examples = field("example", "Examples", "Type a name, or paste a list");
  const refused = field("not", "Names that do not belong", "Names that do not belong");
  const refusedRow = h("div.refused", h("span.quiet", "But not"), refused.element);
  const limit = picker("How many", (limit) => change({ limit }));
  const model = picker("Model", (model) => change({ model }));
  const rival = picker("Compare with", (compare) => change({ compare }));
  const toolbar = h("div.toolbar", limit.element, model.element, rival.element);
  const explain = offeringSpellings(replace, true);
  const results = new Panel(h("div"), (error, retry) => {
    accompany(error.unknown ?? []);
    return explain(error, retry);
  });
  const [name, odd, take] = [sidePanel(), sidePanel(), h("div")];
  const aside = h("aside", name.element, odd.element, take);
  let focused = null; // the place of the button last pressed in the list

  /** Bring what lies outside the list up to date with its answer. */
  function accompany(unknown, takeaway) {
    examples.markUnknown(unknown);
    refused.markUnknown(unknown);
    fill(take, takeaway);
  }

  function judge(list, suggestion, button) {
    focused = [...results.element.querySelectorAll(".verdict button")].indexOf(button);
    put(list, [suggestion]);
  }

  /** The list is made anew, so the keyboard goes to the button that took the pressed one's place. */
  function restoreFocus() {
    if (focused !== null && document.activeElement === document.body) {
      (results.element.querySelectorAll(".verdict button")[focused] ?? examples.input).focus({
        preventScroll: true,
      });
    }
    focused = null;
  }

  async function suggest(request, compare, signal) {
    const asked = [request.model, ...(compare ? [compare] : [])];
    const answers = await Promise.all(
      asked.map((model) =>
        graph.ask("suggest", { ...request, model, reasons: compare ? 2 : 4 }, signal),
      ),
    );
    signal.throwIfAborted();
    const [answer] = answers;
    const more = LIMITS.find((limit) => limit > request.limit);
    accompany(answer.unknown, takeCard(graph, request, answer));
    announce(counted(answer.results.length, "suggestion"));
    return [
      unknownNotice(answer, replace, true),
      senseChoice(answer.senses, request.concept),
      answers.some(({ results }) => results.length)
        ? suggestionLists(graph, answers, judge)
        : emptyState(
            "Nothing else is like these",
            h("p", "No other name shares a concept with them. Try other examples, or fewer."),
          ),
      answer.results.length >= request.limit &&
        more &&
        h("a.more", { href: changed({ limit: more }) }, `Show ${number(more)}`),
    ];
  }

  function update(parameters) {
    const request = {
      example: listed("example"),
      not: listed("not"),
      concept: parameters.get("concept"),
      limit: parameters.get("limit") ?? LIMITS[0],
      model: parameters.get("model") ?? models[0],
    };
    const { example } = request;
    examples.set(example);
    refused.set(request.not);
    limit.set(request.limit, LIMITS);
    model.set(request.model, models);
    rival.set(parameters.get("compare"), ["", ...models]);
    refusedRow.hidden = !example.length && !request.not.length;
    examples.input.classList.toggle("awaited", !example.length);
    toolbar.hidden = aside.hidden = !example.length;
    if (!example.length) {
      results.load((signal) => setStarters(graph, signal));
      return title;
    }
    results.load((signal) => suggest(request, parameters.get("compare"), signal), restoreFocus);
    name.load((signal) => nameCard(graph, request, signal));
    odd.load((signal) => oddCard(graph, example, signal));
    return `Like ${example.slice(0, 3).join(", ")}`;
  }

  const element = [
    h("h1", title),
    h("p.lead", "Give a few examples and get more of their kind, with the concepts that say why."),
    examples.element,
    refusedRow,
    h("div.split", h("div", toolbar, results.element), aside),
  ];
  return { element, update };
}

function senseChoice(senses, held) {
  const pill = (concept, ...label) => h("a.pill", { href: changed({ concept }) }, label);
  if (held)
    return h(
      "p.senses",
      h("span", "Only members of ", h("b", held), "."),
      pill(null, "Allow any concept"),
    );
  const pills = senses.map(({ name, share }) => pill(name, name, " ", h("small", percent(share))));
  return (
    pills.length > 0 && h("p.senses", h("span", "These have several senses. Pick one:"), pills)
  );
}

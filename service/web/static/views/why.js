// Why two entities are related: their score, the paths between them and the evidence.

import { removeButton } from "../corrections.js";
import { announce, h } from "../dom.js";
import { score } from "../format.js";
import { change, currentRoute } from "../route.js";
import { combobox } from "../widgets/combobox.js";
import { card, picker } from "../widgets/controls.js";
import { measurePicker } from "../widgets/measure.js";
import { Panel } from "../widgets/panel.js";
import { offeringSpellings } from "../widgets/unknown.js";
import { drawing } from "./drawing.js";
import { evidenceList, pathList } from "./evidence.js";
import { pairStarters } from "./starters.js";

const PATH_COUNTS = [5, 10, 20];

export function whyView(graph, { measures }) {
  const title = "Why are they related?";
  const typed = () => ({
    a: first.input.value.trim() || null,
    b: second.input.value.trim() || null,
  });
  const onPick = () => {
    change(typed());
    [first, second].find(({ input }) => !input.value.trim())?.input.focus();
  };
  const onLeave = () => {
    if (Object.entries(typed()).some(([side, name]) => name !== shown[side])) change(typed());
  };
  const field = (label, placeholder) => combobox(graph, { label, placeholder, onPick, onLeave });
  const [first, second] = [field("One entity", "One name"), field("The other entity", "Another")];
  const shown = {}; // the names of the address, as the fields last got them
  const measure = measurePicker(graph, measures);
  const pathCount = picker("Paths", (paths) => change({ paths }));
  const toolbar = h("div.toolbar", measure.element, pathCount.element);
  const replace = (name, [other]) =>
    change({ [currentRoute().parameters.get("a") === name ? "a" : "b"]: other });
  const result = new Panel(h("div"), offeringSpellings({ replace }));

  async function explain(request, signal) {
    const why = await graph.ask("why", request, signal);
    const picture = why.paths.length > 0 && drawing(graph, why.paths);
    const summary = verdict(graph, why);
    announce(summary.textContent);
    return [
      summary,
      why.score > 0 && !picture && h("p.quiet", whyNoPath(why)),
      picture && card("Paths", picture, pathList(graph, why.paths)),
      why.evidence.length > 0 &&
        card("Evidence", h("p.hint", "These parts add up to the score."), evidenceList(graph, why)),
      why.score > 0 && removeButton(graph, why.a, why.b, "These two are not related"),
    ];
  }

  function update(parameters) {
    const [a, b] = [parameters.get("a"), parameters.get("b")];
    const request = {
      a,
      b,
      limit: parameters.get("limit"),
      measure: parameters.get("measure") ?? measures[0],
      paths: parameters.get("paths") ?? PATH_COUNTS[0],
    };
    for (const [side, { input }] of Object.entries({ a: first, b: second })) {
      const name = parameters.get(side);
      if (name !== shown[side]) input.value = name ?? "";
      shown[side] = name;
      input.classList.toggle("awaited", !name);
    }
    measure.update(request.measure, b && a);
    pathCount.set(request.paths, PATH_COUNTS);
    toolbar.hidden = !(a && b);
    result.load((signal) =>
      a && b ? explain(request, signal) : pairStarters(graph, a ?? b, signal),
    );
    return a && b ? `${a} and ${b}` : title;
  }

  const element = [
    h("h1", title),
    h(
      "p.lead",
      "Give two names to see the paths between them, and the sentences behind their score.",
    ),
    h(
      "div.pair",
      h("div.field", first.element),
      h("span.quiet", "and"),
      h("div.field", second.element),
      toolbar,
    ),
    result.element,
  ];
  return { element, update };
}

function whyNoPath({ cut_short: timedOut, partial }) {
  if (timedOut) return "The search for paths ran out of time.";
  if (partial) return "The paths between them are not listed, as they lead through hubs.";
  return "No short path joins them.";
}

function verdict(graph, why) {
  const both = [graph.link({ name: why.a }), " and ", graph.link({ name: why.b })];
  if (why.score) {
    return h(
      "p.verdict-line",
      both,
      " have a relatedness of ",
      h("b", score(why.score)),
      h("span.quiet", ` in the source “${why.source}”`),
      ".",
    );
  }
  return h("p.verdict-line", both, " are both known, and ", h("b", why.verdict), ".");
}

// Why two entities are related: their score, the paths between them and the evidence.

import { removeButton } from "../corrections.js";
import { announce, h, showTitle } from "../dom.js";
import { fullName, score } from "../format.js";
import { change, currentRoute } from "../route.js";
import { aspectSwitches, chosenAspects } from "../widgets/aspects.js";
import { combobox } from "../widgets/combobox.js";
import { card, picker } from "../widgets/controls.js";
import { measurePicker } from "../widgets/models.js";
import { namesakeNotice } from "../widgets/namesakes.js";
import { staleNotice } from "../widgets/notices.js";
import { Panel } from "../widgets/panel.js";
import { offeringSpellings } from "../widgets/unknown.js";
import { cellTable } from "./cells.js";
import { drawing } from "./drawing.js";
import { evidenceList, pathList } from "./evidence.js";
import { pairStarters } from "./starters.js";

const TITLE = "Why are they related?";
const PATH_COUNTS = [5, 10, 20];

export function whyView(graph, { measures }) {
  const typed = () => ({ a: fields.a.value() || null, b: fields.b.value() || null });
  const onPick = () => {
    change(typed());
    [fields.a, fields.b].find(({ value }) => !value())?.input.focus();
  };
  const onLeave = () => {
    if (Object.entries(typed()).some(([side, name]) => name !== shown[side])) change(typed());
  };
  const field = (label, placeholder) => combobox(graph, { label, placeholder, onPick, onLeave });
  const fields = { a: field("One entity", "One name"), b: field("The other entity", "Another") };
  const shown = {}; // the names of the address, as the fields last got them
  const [measure, aspects] = [measurePicker(graph, measures), aspectSwitches()];
  const pathCount = picker("Paths", (paths) => change({ paths }));
  const toolbar = h("div.toolbar", measure.element, pathCount.element);
  const replace = (name, [other]) =>
    change({ [currentRoute().parameters.get("b") === name ? "b" : "a"]: other });
  const result = new Panel(h("div"), offeringSpellings({ replace }));

  /** Put names in the place of refs, in each field that the reader has not changed. */
  function showNames() {
    for (const [side, { value, set, input }] of Object.entries(fields)) {
      const given = shown[side];
      if (given && value() === given && input.value !== graph.shown(given).name) set(given);
    }
  }

  async function explain(request, signal) {
    await graph.identify([request.a, request.b], signal);
    showNames();
    const why = await graph.ask("why", request, signal);
    signal.throwIfAborted();
    graph.learnFrom(why);
    aspects.set(request.measure === measures[0] ? why.aspects : []);
    showTitle(`${why.a} and ${why.b}`);
    const ends = [
      { ...graph.shown(request.a), name: why.a },
      { ...graph.shown(request.b), name: why.b },
    ];
    const links = () => ends.map((end) => graph.link({ ...end, name: fullName(end, ends) }));
    const summary = verdict(links(), why);
    announce(summary.textContent);
    return [
      staleNotice(why),
      namesakeNotice(why, (name, entity) => replace(name, [graph.learn(entity)])),
      summary,
      why.cells.length > 0 && card("Side by side", cellTable(links(), why.cells)),
      why.paths.length > 0
        ? card("Paths", drawing(graph, why.paths), pathList(graph, why.paths))
        : why.score > 0 && !why.cells.length && h("p.quiet", whyNoPath(why)),
      why.evidence.length > 0 &&
        card("Evidence", h("p.hint", "These parts add up to the score."), evidenceList(graph, why)),
      why.score > 0 && removeButton(graph, ...ends, { text: "These two are not related" }),
    ];
  }

  async function offerPairs(given, signal) {
    await graph.identify(given ? [given] : [], signal);
    showNames();
    aspects.set([]);
    return pairStarters(graph, given, signal);
  }

  function update(parameters) {
    const [a, b] = [parameters.get("a"), parameters.get("b")];
    const request = {
      a,
      b,
      limit: parameters.get("limit"),
      measure: parameters.get("measure") ?? measures[0],
      paths: parameters.get("paths") ?? PATH_COUNTS[0],
      ...chosenAspects(),
    };
    for (const [side, { input, set }] of Object.entries(fields)) {
      const name = parameters.get(side);
      if (name !== shown[side]) set(name);
      shown[side] = name;
      input.classList.toggle("awaited", !name);
    }
    measure.update(request.measure, b && a);
    pathCount.set(request.paths, PATH_COUNTS);
    aspects.set();
    toolbar.hidden = !(a && b);
    result.load((signal) => (a && b ? explain(request, signal) : offerPairs(a ?? b, signal)));
    return TITLE;
  }

  const element = [
    h("h1", TITLE),
    h(
      "p.lead",
      "Give two names to see the paths between them, and the evidence behind their score.",
    ),
    h(
      "div.pair",
      h("div.field", fields.a.element),
      h("span.quiet", "and"),
      h("div.field", fields.b.element),
      toolbar,
    ),
    aspects.element,
    result.element,
  ];
  return { element, update };
}

function whyNoPath({ cut_short: timedOut, partial }) {
  if (timedOut) return "The search for paths ran out of time.";
  if (partial) return "The paths between them are not listed, as they lead through hubs.";
  return "No short path joins them.";
}

function verdict([a, b], why) {
  const both = [a, " and ", b];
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

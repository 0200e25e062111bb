// Completing a set: the examples, the rejected names, and the suggestions they lead to.

import { afterPress, announce, fill, h, refill, showTitle } from "../dom.js";
import { counted, number } from "../format.js";
import { Draft, SavedList, titleOf } from "../lists.js";
import { change, changeLink, currentRoute } from "../route.js";
import { holdInPlace } from "../scrolling.js";
import { aspectSwitches, chosenAspects } from "../widgets/aspects.js";
import { picker } from "../widgets/controls.js";
import { modelPickers } from "../widgets/models.js";
import { namesakeNotice } from "../widgets/namesakes.js";
import { emptyState, noSets, staleNotice } from "../widgets/notices.js";
import { Panel, sidePanel } from "../widgets/panel.js";
import { textField } from "../widgets/text.js";
import { offeringSpellings, unknownNotice } from "../widgets/unknown.js";
import { exampleFields } from "./examples.js";
import { listButtons, saveFailure } from "./list_bar.js";
import { nothingInSense, senseChoice } from "./senses.js";
import { nameCard, oddCard } from "./set_summary.js";
import { setStarters } from "./starters.js";
import { suggestionLists } from "./suggestions.js";
import { takeCard } from "./take.js";

const TITLE = "Complete a set";
const LIMITS = [10, 25, 50, 100, 250, 1000];

export function setsView(graph, { models }) {
  let list = new Draft(graph);
  let pressed = null; // the place of the button last pressed among the suggestions

  const examples = exampleFields(graph, () => list);
  const ownText = textField(graph, "Add a text of your own as an example");
  const [heading, buttons, failure] = [h("h1"), h("div.buttons"), h("div")];
  const lead = h("p.lead", "Give a few examples and get more of their kind, with the reasons.");
  const limit = picker("How many", (limit) => change({ limit }));
  const [modelChoice, aspects] = [modelPickers(graph, models), aspectSwitches()];
  const options = h("div", h("div.toolbar", limit.element, modelChoice.elements), aspects.element);
  const results = new Panel(h("div"), (error, retry) => {
    examples.showReading(error);
    return offeringSpellings(examples.mending)(error, retry);
  });
  const [name, odd, take] = [sidePanel(), sidePanel(), takeCard(graph, request, examples.entered)];
  const aside = h("aside", take.element, name.element, odd.element);
  const suggestions = () => results.element.querySelector(".suggestions");
  const verdictButtons = () => [...results.element.querySelectorAll(".verdict button")];
  const keepTo = (concept) => list.apply({ concept });

  function request() {
    const { parameters } = currentRoute();
    const { accepted, rejected, concept } = list.names;
    return {
      example: accepted,
      not: rejected,
      concept,
      text: parameters.get("text"),
      limit: parameters.get("limit") ?? LIMITS[0],
      model: parameters.get("model") ?? models[0],
      ...chosenAspects(),
    };
  }

  function judgeSuggestion(verdict, suggestion, button) {
    pressed = verdictButtons().indexOf(button);
    const restore = holdInPlace(suggestions); // the chips above may take another line
    examples.judge(verdict, [graph.learn(suggestion)]);
    restore();
  }

  /** The list is made anew, so the keyboard goes to the button that took the pressed one's place. */
  function restoreFocus() {
    if (pressed !== null && document.activeElement === document.body) {
      (verdictButtons()[pressed] ?? examples.input).focus({ preventScroll: true });
    }
    pressed = null;
  }

  async function suggest(asked, compare, signal) {
    await examples.identify(signal);
    const ask = (model) => graph.ask("suggest", { ...asked, model, cells: true }, signal);
    const isPlain = !asked.text && !asked.by.length && !asked.ignore.length;
    const [answer, other] = await Promise.all([
      ask(asked.model),
      compare && ask(compare).catch((error) => ({ error })),
      modelChoice.update(asked.model, compare, isPlain ? asked.example : []),
    ]);
    signal.throwIfAborted();
    return [answer, other];
  }

  function answerParts(asked, answer, other) {
    const more = LIMITS.find((limit) => limit > asked.limit);
    const lists = other?.results ? [answer, other] : [answer];
    const pick = (name, entity) => examples.mending.replace(name, [graph.learn(entity)]);
    return [
      staleNotice(answer),
      unknownNotice(answer, examples.mending),
      namesakeNotice(answer, pick),
      senseChoice(answer, keepTo),
      other?.error &&
        h("p.notice", "The other model has no answer to compare. ", other.error.message),
      lists.some(({ results }) => results.length)
        ? suggestionLists(graph, lists, judgeSuggestion)
        : nothingFound(answer.concept),
      answer.results.length >= asked.limit &&
        more &&
        changeLink("a.more", { limit: more }, `Show ${number(more)}`),
    ];
  }

  function showSuggestions(asked, compare) {
    let restore = null;
    const produce = async (signal) => {
      const [answer, other] = await suggest(asked, compare, signal);
      if (pressed !== null) restore = holdInPlace(suggestions); // a notice may come or go
      graph.learnFrom(answer);
      examples.showReading(answer);
      aspects.set(asked.model === models[0] ? answer.aspects : []);
      showTitle(title());
      announce(counted(answer.results.length, "suggestion"));
      return answerParts(asked, answer, other);
    };
    results.load(produce, () => {
      restore?.();
      restoreFocus();
    });
  }

  function title() {
    const { accepted } = list.names;
    return list.name ?? (accepted.length ? `Like ${titleOf(graph, accepted)}` : TITLE);
  }

  function showList() {
    const isStarted = list.ready && (list.name || list.names.accepted.length > 0);
    fill(heading, list.name ?? TITLE);
    refill(buttons, isStarted && listButtons(graph, list, examples.entered));
    fill(failure, list.failure && list.saving && saveFailure(list));
  }

  async function openList() {
    await list.synchronise();
    if (list.failure && !list.saving) throw list.failure;
  }

  function update(parameters) {
    const saved = parameters.get("list");
    if (saved !== list.name) {
      list = saved ? SavedList.open(graph, saved, () => afterPress(showList)) : new Draft(graph);
      if (saved) list.synchronise();
    }
    const asked = request();
    const isAsked = list.ready && Boolean(asked.example.length || asked.text);
    showList();
    examples.update();
    ownText.set(asked.text);
    limit.set(asked.limit, LIMITS);
    aspects.set();
    options.hidden = aside.hidden = !isAsked;
    lead.hidden = isAsked;
    if (isAsked) {
      take.update();
      name.load((signal) => nameCard(graph, asked, keepTo, signal));
      odd.load((signal) => oddCard(graph, asked, signal));
      showSuggestions(asked, parameters.get("compare"));
    } else if (!list.ready) results.load(openList);
    else if (graph.completesSets) results.load((signal) => setStarters(graph, signal));
    else results.show(noSets(graph));
    return title();
  }

  const element = [
    h("div.title-row", heading, buttons),
    lead,
    failure,
    examples.elements,
    ownText.element,
    h("div.split", h("div", options, results.element), aside),
  ];
  const wake = () => list.ready && list.synchronise?.();
  return { element, update, wake };
}

function nothingFound(concept) {
  const advice = "No other name has anything in common with them. Try other examples, or fewer.";
  return concept
    ? nothingInSense(concept)
    : emptyState("Nothing else is like these", h("p", advice));
}

// Completing a set: the examples, the rejected names, and the suggestions they lead to.

import { afterPress, announce, fill, h, refill } from "../dom.js";
import { counted, number, percent } from "../format.js";
import { Draft, repeatedSpellings, SavedList } from "../lists.js";
import { change, changeLink, currentRoute } from "../route.js";
import { holdInPlace } from "../scrolling.js";
import { chipField } from "../widgets/chips.js";
import { button, picker } from "../widgets/controls.js";
import { emptyState, noSets } from "../widgets/notices.js";
import { Panel, sidePanel } from "../widgets/panel.js";
import { offeringSpellings, unknownNotice } from "../widgets/unknown.js";
import { listButtons, saveFailure } from "./list_bar.js";
import { nameCard, oddCard } from "./set_summary.js";
import { setStarters } from "./starters.js";
import { suggestionLists } from "./suggestions.js";
import { takeCard } from "./take.js";

const TITLE = "Complete a set";
const LIMITS = [10, 25, 50, 100, 250, 1000];

export function setsView(graph, { models }) {
  let list = new Draft(graph);
  let latest = []; // the names that were last accepted or rejected
  let earlier = list.names; // the list before that
  let usableModels = models.slice(0, 1);
  let pressed = null; // the place of the button last pressed among the suggestions

  const field = (verdict, label, placeholder, unfolded) =>
    chipField(graph, {
      label,
      placeholder,
      having: "concepts",
      unfolded,
      isShared: () => list.name !== null,
      onChange: (added, forget) => judge(verdict, added, forget),
      onGuess: (text, added) => offerWhole(verdict, text, added),
    });
  const examples = field("accept", "Examples", "Type a name, or paste a list", 6);
  const refused = field("reject", "Names that do not belong", "Names that do not belong", 2);
  const refusedRow = h("div.refused", h("span.quiet", "But not"), refused.element);
  const [heading, buttons, failure] = [h("h1"), h("div.buttons"), h("div")];
  const guess = h("div.guess", { "aria-live": "polite" });
  const lead = h("p.lead", "Give a few examples and get more of their kind, with the reasons.");
  const limit = picker("How many", (limit) => change({ limit }));
  const model = picker("Model", (model) => change({ model }));
  const rival = picker("Compare with", (compare) => change({ compare }));
  const toolbar = h("div.toolbar", limit.element, model.element, rival.element);
  const mending = { replace, edit, spellings };
  const results = new Panel(h("div"), (error, retry) => {
    markUnknown(error.unknown ?? []);
    return offeringSpellings(mending)(error, retry);
  });
  const [name, odd, take] = [sidePanel(), sidePanel(), takeCard(graph, request, entered)];
  const aside = h("aside", take.element, name.element, odd.element);
  const suggestions = () => results.element.querySelector(".suggestions");
  const verdictButtons = () => [...results.element.querySelectorAll(".verdict button")];

  function request() {
    const { parameters } = currentRoute();
    return {
      example: list.names.accepted,
      not: list.names.rejected,
      concept: parameters.get("concept"),
      limit: parameters.get("limit") ?? LIMITS[0],
      model: parameters.get("model") ?? models[0],
    };
  }

  function entered() {
    return Promise.all([examples.entered(), refused.entered()]);
  }

  function judge(verdict, names, forget = []) {
    fill(guess);
    [latest, earlier] = [names, list.names];
    list.apply({ [verdict]: names, forget });
  }

  /** Say that a text was split into `parts`, and offer to keep it as one name. */
  function offerWhole(verdict, text, parts) {
    const fresh = parts.filter((name) => !Object.values(earlier).flat().includes(name));
    const keep = button("Keep as one name", () => judge(verdict, [text], fresh));
    fill(guess, h("p.notice", `“${text}” was read as ${parts.length} names. `, keep));
  }

  function judgeSuggestion(verdict, suggestion, pressedButton) {
    pressed = verdictButtons().indexOf(pressedButton);
    const restore = holdInPlace(suggestions); // the chips above may take another line
    judge(verdict, [suggestion]);
    restore();
  }

  function replace(name, others) {
    if (name === request().concept) change({ concept: others[0] });
    else judge(list.names.rejected.includes(name) ? "reject" : "accept", others, [name]);
  }

  function edit(name) {
    if (name === request().concept) change({ concept: null });
    else (list.names.rejected.includes(name) ? refused : examples).edit(name);
  }

  async function spellings(q) {
    const found = await graph.ask("search", { q, having: "concepts", limit: 3 }).catch(() => null);
    return found?.results.map(({ name }) => name) ?? [];
  }

  function markUnknown(unknown) {
    examples.markUnknown(unknown);
    refused.markUnknown(unknown);
  }

  /** The list is made anew, so the keyboard goes to the button that took the pressed one's place. */
  function restoreFocus() {
    if (pressed !== null && document.activeElement === document.body) {
      (verdictButtons()[pressed] ?? examples.input).focus({ preventScroll: true });
    }
    pressed = null;
  }

  /** Only the graph can tell whether "horse" and "Horse", or "USA" and "America", are one. */
  async function forgetRepeats(signal) {
    const { accepted, rejected } = list.names;
    const entities = await graph.identify([...accepted, ...rejected], signal);
    signal.throwIfAborted();
    const forget = repeatedSpellings(list.names, entities, latest);
    if (forget.length) list.apply({ forget }, { replace: true });
    signal.throwIfAborted();
  }

  async function suggest(asked, compare, signal) {
    await forgetRepeats(signal);
    const ask = (model) => graph.ask("suggest", { ...asked, model }, signal);
    const compared = compare && ask(compare).catch((error) => ({ error }));
    const offering = graph.usableModels(models, asked.example).then((usable) => {
      usableModels = usable;
      if (!signal.aborted) offerModels(asked.model, compare);
    });
    const [answer, other] = await Promise.all([ask(asked.model), compared, offering]);
    signal.throwIfAborted();
    const more = LIMITS.find((limit) => limit > asked.limit);
    markUnknown(answer.unknown);
    announce(counted(answer.results.length, "suggestion"));
    return [
      unknownNotice(answer, mending),
      senseChoice(answer),
      other?.error &&
        h("p.notice", `The model ${compare} has no answer to compare. `, other.error.message),
      answer.results.length || other?.results?.length
        ? suggestionLists(graph, other?.results ? [answer, other] : [answer], judgeSuggestion)
        : nothingFound(answer.concept),
      answer.results.length >= asked.limit &&
        more &&
        changeLink("a.more", { limit: more }, `Show ${number(more)}`),
    ];
  }

  function showSuggestions(asked, compare) {
    let restore = null;
    const produce = async (signal) => {
      const content = await suggest(asked, compare, signal);
      if (pressed !== null) restore = holdInPlace(suggestions); // a notice may come or go
      return content;
    };
    results.load(produce, () => {
      restore?.();
      restoreFocus();
    });
  }

  function offerModels(chosen, compared) {
    model.set(chosen, usableModels);
    rival.set(compared, ["", ...usableModels.filter((other) => other !== chosen)]);
  }

  function showList() {
    const { accepted } = list.names;
    fill(heading, list.name ?? TITLE);
    const isStarted = list.ready && (list.name || accepted.length > 0);
    refill(buttons, isStarted && listButtons(graph, list, entered));
    fill(failure, list.failure && list.saving && saveFailure(list));
  }

  function update(parameters) {
    const saved = parameters.get("list");
    if (saved !== list.name) {
      list = saved ? SavedList.open(graph, saved, () => afterPress(showList)) : new Draft(graph);
      if (saved) list.synchronise();
    }
    if (!latest.every((name) => Object.values(list.names).flat().includes(name))) fill(guess);
    showList();
    examples.element.hidden = !list.ready;
    const asked = request();
    const { example } = asked;
    examples.set(example);
    refused.set(asked.not);
    limit.set(asked.limit, LIMITS);
    offerModels(asked.model, parameters.get("compare"));
    refusedRow.hidden = !example.length && !asked.not.length;
    examples.input.classList.toggle("awaited", !example.length);
    toolbar.hidden = aside.hidden = !example.length;
    lead.hidden = example.length > 0;
    if (!list.ready) {
      results.load(async () => {
        await list.synchronise();
        if (list.failure && !list.saving) throw list.failure;
      });
      return saved;
    }
    if (!example.length) {
      results.load(async (signal) =>
        graph.completesSets ? setStarters(graph, signal) : noSets(graph),
      );
      return saved ?? TITLE;
    }
    take.update();
    name.load((signal) => nameCard(graph, asked, saved, signal));
    odd.load((signal) => oddCard(graph, example, signal));
    showSuggestions(asked, parameters.get("compare"));
    return saved ?? `Like ${example.slice(0, 3).join(", ")}`;
  }

  const element = [
    h("div.title-row", heading, buttons),
    lead,
    failure,
    examples.element,
    refusedRow,
    guess,
    h("div.split", h("div", toolbar, results.element), aside),
  ];
  const wake = () => list.ready && list.synchronise?.();
  return { element, update, wake };
}

function nothingFound(concept) {
  if (!concept) {
    const advice = "No other name has anything in common with them. Try other examples, or fewer.";
    return emptyState("Nothing else is like these", h("p", advice));
  }
  return emptyState(
    `No other member of “${concept}” is like these`,
    h("p", "The list is kept to that concept. Allow any concept to see other names."),
  );
}

function senseChoice({ senses, concept: held, outside }) {
  const pills = senses
    .filter(({ name }) => name !== held)
    .map(({ name, share }) =>
      changeLink("a.pill", { concept: name }, name, " ", h("small", percent(share))),
    );
  if (held) {
    const release = changeLink("a.pill", { concept: null }, "Allow any concept");
    const misfits = outside.length > 0 && `, which does not fit ${outside.slice(0, 3).join(", ")}`;
    return h("p.senses", h("span", "Only members of ", h("b", held), misfits, "."), pills, release);
  }
  return (
    pills.length > 0 && h("p.senses", h("span", "These have several senses. Pick one:"), pills)
  );
}

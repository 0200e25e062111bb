// An entity's page: what is related to it, and its concepts, members and facts.

import { nameCorrections, removeButton } from "../corrections.js";
import { h, joined } from "../dom.js";
import { number } from "../format.js";
import { change, changed, currentRoute } from "../route.js";
import { typicalMembers } from "../samples.js";
import { combobox } from "../widgets/combobox.js";
import { button, card, sourceLink } from "../widgets/controls.js";
import { measurePicker } from "../widgets/measure.js";
import { Panel } from "../widgets/panel.js";
import { offeringSpellings } from "../widgets/unknown.js";
import { relatedColumns } from "./related.js";
import { entityStarters } from "./starters.js";

const TYPES = 3; // the later ones are too general to tell anything
const NAMESAKES = 5;
const LISTED = 20;
const LISTED_IN_FULL = 1000;

export function entityView(graph, { measures }) {
  const title = "Find related entities";
  const open = (name) => {
    finder.input.value = "";
    if (name) change({ name, type: null, all: null });
  };
  const finder = combobox(graph, { label: "Entity", placeholder: "Type a name", onPick: open });
  const introduction = h(
    "div",
    h("h1", title),
    h("p.lead", "See what goes with a name, ranked and sorted by type."),
  );
  const measure = measurePicker(graph, measures);
  const page = new Panel(h("div"), offeringSpellings({ replace: (_, [name]) => open(name) }));
  const related = new Panel(
    h("div"),
    offeringSpellings({ replace: (_, [type]) => change({ type }) }),
  );
  const details = new Panel();
  const correcting = button("Correct", () => {
    correcting.ariaPressed = String(page.element.classList.toggle("correcting"));
  });
  correcting.classList.add("pill");
  page.element.classList.add("entity-page");
  let entity = null;
  let shownName = null;
  let last = {}; // what the page showed before

  function showRelated(parameters) {
    if (!entity.relatable) return;
    const request = {
      entity: [entity.name],
      type: parameters.get("type"),
      measure: parameters.get("measure"),
    };
    related.load((signal) => relatedColumns(graph, request, signal));
  }

  async function describe(name, signal) {
    const [found, namesakes, usable] = await Promise.all([
      graph.ask("entity", { name, limit: LISTED + 1 }, signal),
      graph.ask("search", { q: name, limit: NAMESAKES + 1 }, signal),
      graph.ask("search", { q: name, having: "concepts", limit: 1 }, signal),
    ]);
    signal.throwIfAborted();
    if (found.name !== shownName) related.show(); // else the reader keeps their place
    [entity, shownName] = [found, found.name];
    showParts(currentRoute().parameters);
    const relatedPart = entity.relatable
      ? [h("div.section-head", h("h2", "Related"), measure.element), related.element]
      : graph.relates &&
        h(
          "p.notice",
          "No page or related edge covers this name, so nothing is ranked as related to it.",
        );
    return [
      heading(graph, entity, usable.results[0]?.name === entity.name, correcting),
      nameCorrections(graph, entity.name, (into) => change({ name: into })),
      namesakeOffer(graph, entity.name, namesakes.results),
      relatedPart,
      details.element,
    ];
  }

  function showParts(parameters) {
    showRelated(parameters);
    if (!parameters.has("all")) return details.show(detailCards(graph, entity, LISTED));
    const request = { name: entity.name, limit: LISTED_IN_FULL + 1 };
    details.load(async (signal) =>
      detailCards(graph, await graph.ask("entity", request, signal), LISTED_IN_FULL),
    );
  }

  function update(parameters) {
    const name = parameters.get("name");
    measure.update(parameters.get("measure"), name);
    introduction.hidden = Boolean(name);
    finder.input.classList.toggle("awaited", !name);
    finder.input.placeholder = name ? "Go to another name" : "Type a name";
    const now = { name, type: parameters.get("type"), revision: graph.revision };
    if (entity && name === last.name && now.revision === last.revision) {
      showParts(parameters);
    } else {
      entity = null;
      page.load((signal) => (name ? describe(name, signal) : entityStarters(graph, signal)));
    }
    if (name !== last.name || now.type !== last.type) scrollTo(0, 0);
    last = now;
    return name ?? title;
  }

  const go = button("Go", () => open(finder.input.value.trim()));
  return {
    element: [introduction, h("div.field.finder", finder.element, go), page.element],
    update,
  };
}

/** Longer names that hold this one: "Mozart" may be a stub beside "Wolfgang Amadeus Mozart". */
function namesakeOffer(graph, own, matches) {
  const others = matches.filter(({ name, match }) => name !== own && match !== "near");
  const links = others.map((match) => graph.link(match));
  return links.length > 0 && h("p.namesakes.quiet", "Or did you mean ", joined(links, ", "), "?");
}

function heading(graph, { name, url, types, members }, completesSets, correcting) {
  const like =
    completesSets &&
    h("a.pill", { href: graph.address("sets", { example: name }) }, "More of its kind");
  const example = typicalMembers({ name, members }).map((member) => member.name);
  const extend =
    example.length > 0 &&
    h("a.pill", { href: graph.address("sets", { example }) }, "More like its members");
  return h(
    "header.entity",
    h(
      "div",
      h("h1", name),
      types.length > 0 && h("p.quiet", types.slice(0, TYPES).join(" · ")),
      sourceLink(url),
    ),
    h(
      "div.buttons",
      like,
      extend,
      h("a.pill", { href: graph.address("why", { a: name }) }, "Connect it to…"),
      graph.takesEdits && correcting,
    ),
  );
}

function detailCards(graph, { name: own, concepts, members, facts }, most) {
  const part = (title, selector, items, row) => {
    const more =
      most === LISTED
        ? h("a.more", { href: changed({ all: 1 }) }, "Show more")
        : h("p.hint", `The first ${number(most)}.`);
    return (
      items.length > 0 &&
      card(title, h(selector, items.slice(0, most).map(row)), items.length > most && more)
    );
  };
  const count = ({ name, count }) =>
    h(
      "li",
      graph.link({ name }),
      " ",
      h("small", { title: "How often it was seen" }, number(count)),
      removeButton(graph, own, name, "×"),
    );
  const end = (name) => (name === own ? name : graph.link({ name }));
  const fact = ({ subject, predicate, object }) =>
    h(
      "li",
      joined([end(subject), h("i", predicate), end(object)], " "),
      removeButton(graph, subject, object, "×"),
    );
  return h(
    "div.details",
    part("Concepts", "ul.cloud", concepts, count),
    part("Members", "ul.cloud", members, count),
    part("Facts", "ul.facts", facts, fact),
  );
}

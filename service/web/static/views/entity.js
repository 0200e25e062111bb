// An entity's page: what is related to it, and its concepts, members and facts.

import { nameCorrections, removeButton } from "../corrections.js";
import { h, joined, showTitle } from "../dom.js";
import { fullName, number } from "../format.js";
import { change, changed, currentRoute } from "../route.js";
import { typicalMembers } from "../samples.js";
import { ALL_ASPECTS, aspectSwitches, chosenAspects } from "../widgets/aspects.js";
import { combobox } from "../widgets/combobox.js";
import { button, card, sourceLink } from "../widgets/controls.js";
import { measurePicker } from "../widgets/models.js";
import { identityTags, namesakeNotice } from "../widgets/namesakes.js";
import { Panel } from "../widgets/panel.js";
import { textField } from "../widgets/text.js";
import { offeringSpellings } from "../widgets/unknown.js";
import { cellList } from "./cells.js";
import { factEnds, relatedColumns } from "./related.js";
import { entityStarters } from "./starters.js";

const TITLE = "Find related entities";
const TYPES = 3; // the later ones are too general to tell anything
const LONGER_NAMES = 5;
const RANKED = 60;
const LISTED = 20;
const LISTED_IN_FULL = 1000;
const ANOTHER = { type: null, all: null, measure: null, ...ALL_ASPECTS }; // choices that may not fit it

export function entityView(graph, { measures }) {
  const open = (name) => {
    finder.set(null);
    if (name) change({ ...ANOTHER, name, text: null });
  };
  const finder = combobox(graph, { label: "Entity", placeholder: "Type a name", onPick: open });
  const ownText = textField(graph, "Or ask with a text of your own", { ...ANOTHER, name: null });
  const introduction = h(
    "div",
    h("h1", TITLE),
    h("p.lead", "See what goes with a name, ranked and sorted by type."),
  );
  const [measure, aspects] = [measurePicker(graph, measures), aspectSwitches()];
  const about = new Panel(h("div"), (error, retry) => {
    relatedPart.hidden = true;
    details.show();
    return offeringSpellings({ replace: (_, [name]) => open(name) })(error, retry);
  });
  const related = new Panel(
    h("div"),
    offeringSpellings({ replace: (_, [type]) => change({ type }) }),
  );
  const details = new Panel();
  const relatedPart = h(
    "div",
    { hidden: true },
    h("div.section-head", h("h2", "Related"), measure.element),
    aspects.element,
    related.element,
  );
  const page = h("div.entity-page", about.element, relatedPart, details.element);
  let entity = null;
  let last = {}; // what the page showed before

  function correctButton() {
    const onclick = ({ target }) =>
      (target.ariaPressed = String(page.classList.toggle("correcting")));
    const pressed = String(page.classList.contains("correcting"));
    return graph.takesEdits && h("button.pill", { "aria-pressed": pressed, onclick }, "Correct");
  }

  /** `asked` is the entity's ref, or a text. */
  function showRelated(parameters, asked) {
    const request = {
      ...asked,
      type: parameters.get("type"),
      measure: parameters.get("measure"),
      ...chosenAspects(),
    };
    relatedPart.hidden = false;
    measure.update(request.measure, asked.entity?.[0]);
    aspects.set();
    related.load(async (signal) => {
      const answer = await graph.ask("related", { ...request, limit: RANKED, cells: true }, signal);
      signal.throwIfAborted();
      aspects.set([measures[0], null].includes(request.measure) ? answer.aspects : []);
      return relatedColumns(graph, request, answer);
    });
  }

  async function describe(name, signal) {
    const found = await graph.ask("entity", { name, limit: LISTED + 1 }, signal);
    const [longer, usable] = await Promise.all([
      graph.ask("search", { q: found.name, limit: LONGER_NAMES + 1 }, signal),
      graph.ask("search", { q: found.ref, having: "concepts", limit: 1 }, signal),
    ]);
    signal.throwIfAborted();
    entity = found;
    showTitle(entity.name);
    showParts(currentRoute().parameters);
    const cells = cellList(entity.cells.map(({ aspect, values }) => [aspect, values]));
    return [
      heading(graph, entity, usable.results[0]?.ref === entity.ref, correctButton()),
      nameCorrections(graph, entity, (into) => change({ name: into })),
      namesakeNotice(entity, (_, { ref }) => open(ref)),
      otherNames(graph, entity, longer.results),
      cells && h("section.card", { "aria-label": "Cells" }, cells),
      graph.relates &&
        !entity.relatable &&
        h(
          "p.notice",
          "No page, row or pair covers this name, so nothing is ranked as related to it.",
        ),
    ];
  }

  function showParts(parameters) {
    if (entity.relatable) showRelated(parameters, { entity: [entity.ref] });
    else relatedPart.hidden = true;
    if (!parameters.has("all")) return details.load(async () => detailCards(graph, entity, LISTED));
    const request = { name: entity.ref, limit: LISTED_IN_FULL + 1 };
    details.load(async (signal) =>
      detailCards(graph, await graph.ask("entity", request, signal), LISTED_IN_FULL),
    );
  }

  function update(parameters) {
    const name = parameters.get("name");
    const text = name ? null : parameters.get("text");
    const now = { name, type: parameters.get("type"), revision: graph.revision };
    introduction.hidden = Boolean(name);
    finder.input.classList.toggle("awaited", !name && !text);
    finder.input.placeholder = name ? "Go to another name" : "Type a name";
    ownText.set(text);
    ownText.element.hidden ||= Boolean(name);
    if (name !== last.name || !(name || text)) {
      relatedPart.hidden = true;
      for (const panel of [related, details]) panel.show();
      aspects.set([]);
    }
    if (entity && name === last.name && now.revision === last.revision) showParts(parameters);
    else {
      entity = null;
      if (name) about.load((signal) => describe(name, signal));
      else if (!text) about.load((signal) => entityStarters(graph, signal));
      else {
        about.show();
        showRelated(parameters, { text });
      }
    }
    if (name !== last.name || now.type !== last.type) scrollTo(0, 0);
    last = now;
    return entity?.name ?? name ?? TITLE;
  }

  const go = button("Go", () => open(finder.value()));
  const finding = h("div.field.finder", finder.element, go);
  return { element: [introduction, finding, ownText.element, page], update };
}

/** Twins, and longer names: "Mozart" may be a stub beside "Wolfgang Amadeus Mozart". */
function otherNames(graph, entity, matches) {
  const offered = [entity, ...Object.values(entity.namesakes).flat()].map(({ ref }) => ref);
  const others = matches.filter(({ ref, match }) => !offered.includes(ref) && match !== "near");
  const links = others.map((other) => graph.link({ ...other, name: fullName(other, matches) }));
  return links.length > 0 && h("p.namesakes.quiet", "Or did you mean ", joined(links, ", "), "?");
}

function heading(graph, entity, completesSets, correcting) {
  const { name, ref, url, types, path } = entity;
  const pill = (view, parameters, text) =>
    h("a.pill", { href: graph.address(view, parameters) }, text);
  const example = typicalMembers(entity).map((member) => member.ref);
  return h(
    "header.entity",
    h(
      "div",
      h("h1", name),
      h(
        "p.quiet",
        [...types.slice(0, TYPES), path].filter(Boolean).join(" · "),
        " ",
        identityTags(entity),
      ),
      sourceLink(url),
    ),
    h(
      "div.buttons",
      completesSets && pill("sets", { example: ref }, "More of its kind"),
      example.length > 0 && pill("sets", { example }, "More like its members"),
      pill("why", { a: ref }, "Connect it to…"),
      correcting,
    ),
  );
}

function detailCards(graph, entity, most) {
  const { concepts, members, facts } = entity;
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
  const count = (other) =>
    h(
      "li",
      graph.link(other),
      " ",
      h("small", { title: "How often it was seen" }, number(other.count)),
      removeButton(graph, entity, other, { text: "×" }),
    );
  const end = (other) => (other.ref === entity.ref ? other.name : graph.link(other));
  const fact = (stated) => {
    const [[subject, object], { predicate }] = [factEnds(stated), stated];
    return h(
      "li",
      joined([end(subject), h("i", predicate), end(object)], " "),
      removeButton(graph, subject, object, { text: "×", predicate }),
    );
  };
  return h(
    "div.details",
    part("Concepts", "ul.cloud", concepts, count),
    part("Members", "ul.cloud", members, count),
    part("Facts", "ul.facts", facts, fact),
  );
}

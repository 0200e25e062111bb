// Related entities in ranked columns, one for each type.

import { removeButton } from "../corrections.js";
import { announce, h } from "../dom.js";
import { counted, fullName, score } from "../format.js";
import { changed } from "../route.js";
import { bar } from "../widgets/controls.js";
import { identityTags } from "../widgets/namesakes.js";
import { emptyState, staleNotice } from "../widgets/notices.js";
import { preview } from "./cells.js";
import { briefReasons } from "./reasons.js";

const COLUMNS = 8; // smaller groups share one list
const ROWS = 10;

export function relatedColumns(graph, request, answer) {
  announce(counted(answer.results.length, "related entity", "related entities"));
  return [staleNotice(answer), columns(graph, request, answer)];
}

function columns(graph, request, { results, understood }) {
  const [own] = Object.values(understood); // none, if a text was asked about
  const everyone = [...results, ...Object.values(understood)];
  const { measure, by, ignore } = request;
  const whyLink = (entity) =>
    h(
      "a.why",
      {
        href: graph.address("why", { a: own.ref, b: entity.ref, measure, by, ignore }),
        "aria-label": `Why ${fullName(entity, everyone)}`,
      },
      "why",
    );
  const row = (entity, withType) =>
    h(
      "li",
      h(
        "div.what",
        graph.link(entity),
        identityTags(entity, everyone),
        withType && entity.group && typeLink(entity.group),
        entity.facts.map((fact) => relation(fact, own)),
        preview(entity),
        entity.evidence.length > 0 && h("div.reasons", briefReasons(entity)),
      ),
      // What an entity only leads to, such as a director's film, is listed without a score.
      entity.score > 0 && h("div.score", score(entity.score), bar(entity.score / results[0].score)),
      own && [whyLink(entity), removeButton(graph, own, entity, { text: "×" })],
    );
  const column = (title, entities, { withTypes, more }) =>
    h(
      "section.card.column",
      h("h3", title),
      h(
        "ol",
        entities.map((entity) => row(entity, withTypes)),
      ),
      more,
    );

  if (request.type) {
    const back = h("p", h("a.pill", { href: changed({ type: null }) }, "← All types"));
    return [
      back,
      results.length
        ? h("div.opened", column(request.type, results, {}))
        : emptyState(`Nothing of the type “${request.type}” is related to it`),
    ];
  }
  if (!results.length) return emptyState("Nothing is related to it");

  const groups = largestGroups(results);
  const others = results.filter(({ group }) => !groups.has(group));
  const more = (type) =>
    h(
      "a.more",
      { href: changed({ type }), "aria-label": `More of the type ${type}` },
      "More of this type",
    );
  return [
    groups.size > 0 &&
      h(
        "div.columns",
        [...groups].map(([type, entities]) =>
          column(type, entities.slice(0, ROWS), { more: more(type) }),
        ),
      ),
    others.length > 0 &&
      h(
        "div.opened",
        column(groups.size ? "Other types" : "Most related", others, { withTypes: true }),
      ),
  ];
}

/** The groups of several entities that hold the most score, by type. */
function largestGroups(results) {
  const total = (entities) => entities.reduce((sum, entity) => sum + entity.score, 0);
  const groups = [...Map.groupBy(results, ({ group }) => group)].filter(
    ([type, entities]) => type !== null && entities.length > 1,
  );
  return new Map(groups.sort(([, one], [, other]) => total(other) - total(one)).slice(0, COLUMNS));
}

const typeLink = (type) => h("a.type", { href: changed({ type }) }, type);

export const factEnds = (fact) => [
  { name: fact.subject, ref: fact.subject_ref },
  { name: fact.object, ref: fact.object_ref },
];

function relation({ subject, subject_ref, predicate, object }, own) {
  return h(
    "small.tag",
    { title: `${subject} ${predicate} ${object}` },
    subject_ref === own.ref ? predicate : `${predicate}: ${own.name}`,
  );
}

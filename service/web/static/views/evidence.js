// The terms of a score as bars, and paths as text, each with the sentences behind it.

import { h } from "../dom.js";
import { counted, percent } from "../format.js";
import { changed } from "../route.js";
import { bar, sourceLink } from "../widgets/controls.js";
import { highlighted } from "./highlight.js";

const MEANINGS = {
  document: "mentions both",
  mention: "both mention it",
  category: "a category of both",
  edge: "a loaded weight",
};

const quotation = (page, text, mentioned) =>
  h("blockquote", highlighted(text, mentioned), " ", h("cite", page));

export function evidenceList(graph, why) {
  const largest = Math.max(...why.evidence.map((piece) => piece.score));
  const row = ({ name, kind, score, url, sentences }) => {
    const quotations = [...Map.groupBy(sentences, ({ text }) => text)].map(([text, same]) =>
      quotation(
        same[0].page,
        text,
        same.map(({ mentions }) => mentions),
      ),
    );
    const title =
      kind === "rest"
        ? h("a", { href: changed({ limit: 5 * (why.evidence.length - 1) }) }, name)
        : kind === "edge"
          ? h("b", name)
          : graph.link(name);
    return h(
      "li",
      { "data-kind": kind },
      h("div.score", percent(score / why.score), bar(score / largest)),
      h(
        "div.what",
        title,
        kind in MEANINGS && h("small.tag", MEANINGS[kind]),
        quotations,
        sourceLink(url),
      ),
    );
  };
  return h("ol.evidence", why.evidence.map(row));
}

/** The ends of a path's step, in the direction of its relationship. */
export function stepEnds({ names, steps }, index) {
  const ends = names.slice(index, index + 2);
  return steps[index].forward ? ends : ends.reverse();
}

export function pathList(graph, paths) {
  const row = (path) => {
    const hops = path.steps.map(({ label, forward }, index) => [
      h("span.step", forward ? ` ${label} → ` : ` ← ${label} `),
      graph.link(path.names[index + 1]),
    ]);
    const quotations = path.steps.map(({ sentence }, index) => {
      const [page, mentioned] = stepEnds(path, index);
      return sentence ? quotation(page, sentence, [mentioned]) : null;
    });
    return h("li", graph.link(path.names[0]), hops, quotations);
  };
  return h(
    "details",
    h("summary", `Read the ${counted(paths.length, "path")} as text`),
    h("ol.paths", paths.map(row)),
  );
}

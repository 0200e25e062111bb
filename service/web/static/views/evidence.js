// The terms of a score as bars, and paths as text, each with the sentences behind it.

import { removeButton } from "../corrections.js";
import { h } from "../dom.js";
import { counted, percent } from "../format.js";
import { changeLink } from "../route.js";
import { bar, sourceLink } from "../widgets/controls.js";
import { stepEnds, stops } from "./drawing.js";
import { highlighted } from "./highlight.js";

const quotation = (page, text, mentioned) =>
  h("blockquote", highlighted(text, mentioned), " ", h("cite", page));

export function evidenceList(graph, why) {
  const largest = Math.max(...why.evidence.map((piece) => Math.abs(piece.score)));
  const row = ({ name, ref, kind, score, url, sentences, summary, no_sentence: unquoted }) => {
    const quotations = [...Map.groupBy(sentences, ({ text }) => text)].map(([text, same]) =>
      quotation(
        same[0].page,
        text,
        same.map(({ mentions }) => mentions),
      ),
    );
    const title =
      kind === "rest"
        ? changeLink("a", { limit: 5 * (why.evidence.length - 1) }, summary)
        : ref
          ? withLink(summary, graph.link({ name, ref }))
          : h("b", summary);
    return h(
      score < 0 ? "li.against" : "li",
      { "data-kind": kind },
      h("div.score", percent(score / why.score), bar(Math.abs(score) / largest)),
      h("div.what", title, quotations, unquoted && h("p.hint", unquoted), sourceLink(url)),
    );
  };
  return h("ol.evidence", why.evidence.map(row));
}

/** The text, with the link in place of the words that it shows. */
function withLink(text, link) {
  const at = text.startsWith(link.textContent) ? 0 : text.lastIndexOf(link.textContent);
  if (at < 0) return h("span", text);
  return h("span", text.slice(0, at), link, text.slice(at + link.textContent.length));
}

export function pathList(graph, paths) {
  const row = (path) => {
    const hops = path.steps.map(({ label, forward }, index) => [
      h("span.step", forward ? ` ${label} → ` : ` ← ${label} `),
      graph.link(stops(path)[index + 1]),
    ]);
    const quotations = path.steps.map(({ sentence }, index) => {
      const [page, mentioned] = stepEnds(path, index);
      return sentence ? quotation(page.name, sentence, [mentioned.name]) : null;
    });
    const removals = path.steps.map(({ kind, label }, index) => {
      const [from, to] = stepEnds(path, index);
      const text = `Wrong: ${from.name} ${label} ${to.name}`;
      return removeButton(graph, from, to, { text, predicate: kind === "FACT" ? label : null });
    });
    return h("li", graph.link(stops(path)[0]), hops, quotations, h("div.buttons", removals));
  };
  return h(
    "details",
    h("summary", `Read the ${counted(paths.length, "path")} as text`),
    h("ol.paths", paths.map(row)),
  );
}

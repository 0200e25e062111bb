// The reasons for one result, in brief.

import { h } from "../dom.js";
import { inBrief, percent } from "../format.js";
import { excerpt, highlighted } from "./highlight.js";

const REASONS_IN_BRIEF = 3;

export const share = (part) => h("small", percent(part));

export const sentencesOf = (evidence) => [
  ...new Set(evidence.flatMap(({ sentence }) => sentence ?? [])),
];

/** The best reasons with their shares, and the first sentence or passage that is quoted. */
export function briefReasons({ name, evidence }) {
  const [sentence] = sentencesOf(evidence);
  return [
    evidence
      .slice(0, REASONS_IN_BRIEF)
      .map((reason) => h("span", inBrief(reason), " ", share(reason.share))),
    sentence && h("q", highlighted(excerpt(sentence, name), [name])),
  ];
}

// The reasons for one result, in brief.

import { h } from "../dom.js";
import { inBrief, percent } from "../format.js";
import { excerpt, highlighted } from "./highlight.js";

const REASONS_IN_BRIEF = 3;
const OWN_PASSAGE = /^“.*?” is (?=close in meaning)/s; // which is quoted above the reasons

export const share = (part) => h("small", percent(part));

export const sentencesOf = (evidence) => [
  ...new Set(evidence.flatMap(({ sentence }) => sentence ?? [])),
];

/** The passage of a text that is closest in meaning to what was asked, if one is quoted. */
export const passageOf = (evidence) =>
  evidence.find(({ aspect }) => aspect === "meaning")?.sentence;

/** The best reasons with their shares, and the first sentence that uses the name. */
export function briefReasons({ name, evidence }) {
  const sentence = sentencesOf(evidence).find((it) => it !== passageOf(evidence));
  return [
    evidence
      .slice(0, REASONS_IN_BRIEF)
      .map((reason) =>
        h("span", inBrief(reason).replace(OWN_PASSAGE, ""), " ", share(reason.share)),
      ),
    sentence && h("q", highlighted(excerpt(sentence, name), [name])),
  ];
}

// The fields that hold a list's accepted and rejected names, and the ways to mend them.

import { fill, h } from "../dom.js";
import { everyName } from "../lists.js";
import { chipField } from "../widgets/chips.js";
import { button } from "../widgets/controls.js";

const NEAR_SPELLINGS = 3;

/** `list()` gives the list that is being built. */
export function exampleFields(graph, list) {
  let latest = []; // the names that were last accepted or rejected
  let earlier = []; // all the names before that

  const field = (verdict, label, placeholder, unfolded) =>
    chipField(graph, {
      label,
      placeholder,
      having: "concepts",
      unfolded,
      isShared: () => list().name !== null,
      onChange: (added, forget) => judge(verdict, added, forget),
      onGuess: (text, added) => offerWhole(verdict, text, added),
    });
  const accepted = field("accept", "Examples", "Type a name, or paste a list", 6);
  const rejected = field("reject", "Names that do not belong", "Names that do not belong", 2);
  const fields = [accepted, rejected];
  const rejectedRow = h("div.refused", h("span.quiet", "But not"), rejected.element);
  const guess = h("div.guess", { "aria-live": "polite" });

  const isRejected = (name) => list().names.rejected.includes(name);
  const refsOf = (names) => names.map((name) => graph.shown(name).ref);

  function judge(verdict, names, forget = []) {
    fill(guess);
    [latest, earlier] = [names, everyName(list().names)];
    list().apply({ [verdict]: names, forget });
  }

  /** Say that a text was split into `parts`, and offer to keep it as one name. */
  function offerWhole(verdict, text, parts) {
    const fresh = refsOf(parts).filter((ref) => !refsOf(earlier).includes(ref));
    const isFresh = (name) => fresh.includes(graph.shown(name).ref);
    const keep = () => judge(verdict, [text], everyName(list().names).filter(isFresh));
    const told = `“${text}” was read as ${parts.length} names. `;
    fill(guess, h("p.notice", told, button("Keep as one name", keep)));
  }

  /** Only the graph can tell whether "horse" and "Horse", or "USA" and "America", are one. */
  async function identify(signal) {
    const entities = await graph.identify(everyName(list().names), signal);
    signal.throwIfAborted();
    await list().tidy(entities, latest);
    signal.throwIfAborted();
  }

  /** Show on the chips what an answer, or an error, made of their names. */
  function showReading({ unknown = [] }) {
    for (const each of fields) each.markUnknown(unknown);
  }

  function update() {
    const { names, ready } = list();
    const present = refsOf(everyName(names));
    if (!refsOf(latest).every((ref) => present.includes(ref))) fill(guess);
    accepted.element.hidden = !ready;
    accepted.set(names.accepted);
    rejected.set(names.rejected);
    rejectedRow.hidden = !present.length;
    accepted.input.classList.toggle("awaited", !names.accepted.length);
  }

  function replace(name, others) {
    if (name === list().names.concept) list().apply({ concept: others[0] });
    else judge(isRejected(name) ? "reject" : "accept", others, [name]);
  }

  function edit(name) {
    if (name === list().names.concept) list().apply({ concept: null });
    else (isRejected(name) ? rejected : accepted).edit(name);
  }

  async function spellings(q) {
    const request = { q, having: "concepts", limit: NEAR_SPELLINGS };
    const found = await graph.ask("search", request).catch(() => null);
    return [...new Set(found?.results.map(({ name }) => name))];
  }

  return {
    elements: [accepted.element, rejectedRow, guess],
    input: accepted.input,
    mending: { replace, edit, spellings, label: (name) => graph.shown(name).name },
    entered: () => Promise.all(fields.map((each) => each.entered())),
    identify,
    judge,
    showReading,
    update,
  };
}

// Entities that share a name, and how the reader tells them apart.

import { h } from "../dom.js";
import { distinction, fullName } from "../format.js";

const SHOWN = 3; // the rest show as these are settled

/** The tags after an entity's name: its id, and what tells it from its namesakes. */
export function identityTags(entity, among) {
  const isInName = (tag) => ` ${entity.name}`.endsWith(` ${tag}`); // as in "customer 17"
  return [...new Set([entity.id, distinction(entity, among)])]
    .filter((tag) => tag && !isInName(tag))
    .map((tag) => h("small.tag.key", { title: tag }, tag));
}

/** Says which bearer each ambiguous name was taken for. `pick(name, entity)` settles one. */
export function namesakeNotice({ namesakes }, pick) {
  const row = ([name, bearers]) => {
    const label = (entity) => fullName({ ...entity, isAmbiguous: true });
    const choice = (entity, text) =>
      h("button", { type: "button", onclick: () => pick(name, entity) }, text);
    const [taken, ...others] = bearers;
    return [
      h("p", `Several are called “${name}”. It was taken for `, h("b", label(taken)), "."),
      h(
        "div.buttons",
        choice(taken, "Keep that one"),
        others.map((other) => choice(other, label(other))),
      ),
    ];
  };
  const rows = Object.entries(namesakes).slice(0, SHOWN).map(row);
  return rows.length > 0 && h("div.notice.bearers", rows);
}

// Names that the graph cannot answer for, and ways to mend them.

import { fill, h, joined } from "../dom.js";
import { counted } from "../format.js";
import { splitAtCommas } from "../pasted.js";
import { button } from "./controls.js";
import { errorNotice } from "./notices.js";

const SHOWN = 3; // the rest open on demand

/**
 * The notice for the unknown names of an answer or an error. `replace(name, others)` puts others
 * in one's place. A list of names also gives `label(name)`, `edit(name)`, and `spellings(name)`, which looks for
 * near spellings: the service gives those only for the first few names.
 */
export function unknownNotice({ unknown, near, message }, { replace, edit, spellings, label }) {
  if (!unknown.length) return null;
  const offers = (name, others) => {
    const parts = splitAtCommas(name);
    const buttons = [...new Set(others)].map((other) =>
      button(other, () => replace(name, [other])),
    );
    if (edit && parts.length > 1)
      buttons.push(button(`${parts.length} separate names`, () => replace(name, parts)));
    return buttons.length > 0 && ["Try ", joined(buttons, " "), " "];
  };
  const offered = new Map(
    unknown.map((name) => [
      name,
      h("span", offers(name, Object.hasOwn(near, name) ? near[name] : [])),
    ]),
  );
  const row = (name) =>
    h(
      "p",
      h("b", label(name)),
      message ? ": " : " is in your list, but the graph cannot answer for it. ",
      offered.get(name),
      edit && h("button", { "aria-label": `Mend ${name}`, onclick: () => edit(name) }, "Edit"),
    );

  async function findSpellings({ target: details }) {
    for (const name of unknown.filter((name) => !Object.hasOwn(near, name))) {
      if (!details.open || !details.isConnected) return;
      fill(offered.get(name), offers(name, await spellings(name)));
    }
  }

  // The buttons take the place of the message's own list of spellings.
  const cause = Object.values(near).reduce(
    (text, others) => text?.replace(` Did you mean ${others.join(" or ")}?`, ""),
    message,
  );
  const rest = unknown.slice(SHOWN);
  return h(
    "div.notice.unknown",
    { role: "status" },
    cause && h("p", cause),
    edit ? unknown.slice(0, SHOWN).map(row) : [...offered.values()].map((it) => h("p", it)),
    edit &&
      rest.length > 0 &&
      h(
        "details",
        { ontoggle: findSpellings },
        h("summary", counted(rest.length, "more unknown name")),
        rest.map(row),
      ),
  );
}

/** A panel's way to explain errors, with near spellings to pick for unknown names. */
export const offeringSpellings = (mending) => (error, retry) =>
  error.code === "unknown_name" ? unknownNotice(error, mending) : errorNotice(error, retry);

// The reader says what alike means, by switching aspects such as a table's columns.
// The choice is in the address, as `by` (only these) or as `ignore` (all but these).

import { h, refill } from "../dom.js";
import { counted } from "../format.js";
import { change, currentRoute } from "../route.js";

const NAMED = 3; // in the summary

/** The aspects of the address, as the parameters of a question or of another address. */
export function chosenAspects() {
  const { parameters } = currentRoute();
  return { by: parameters.getAll("by"), ignore: parameters.getAll("ignore") };
}

export const ALL_ASPECTS = { by: null, ignore: null };

/** `set(aspects)` gets those that an answer says can be switched. Without them, it keeps the last. */
export function aspectSwitches() {
  const [summary, switches] = [h("summary"), h("div.switches")];
  const element = h("details.aspects", { hidden: true }, summary, switches);
  let offered = [];

  function set(aspects = offered) {
    offered = aspects;
    const { by, ignore } = chosenAspects();
    const isAll = !by.length && !ignore.length;
    const isOn = (aspect) =>
      !ignore.some(naming(aspect)) && (!by.length || by.some(naming(aspect)));
    const on = aspects.filter(isOn);

    function toggle(aspect) {
      const without = (given) => given.filter((it) => !naming(aspect)(it));
      if (by.length)
        change({ by: isOn(aspect) ? without(by) : [...by, aspect], ignore: without(ignore) });
      else change({ ignore: isOn(aspect) ? [...ignore, aspect] : without(ignore) });
    }
    const control = (aspect) =>
      h(
        "span.switch",
        h(
          "button",
          {
            "aria-pressed": String(isOn(aspect)),
            "aria-label": `Alike by ${aspect}`,
            disabled: isOn(aspect) && on.length === 1,
            onclick: () => toggle(aspect),
          },
          aspect,
        ),
        h(
          "button.only",
          { "aria-label": `Only ${aspect}`, onclick: () => change({ by: aspect, ignore: null }) },
          "only",
        ),
      );
    element.hidden = isAll && aspects.length < 2;
    summary.textContent = `Alike by ${inWords(by, ignore, aspects)}`;
    const reset = h("button.pill", { onclick: () => change(ALL_ASPECTS) }, "Use all");
    refill(switches, aspects.map(control), !isAll && reset);
  }

  return { element, set };
}

/** A test of whether a parameter, such as "Cast=2", names the aspect. */
const naming = (aspect) => (given) =>
  [given, given.replace(/=[\d.]+$/, "")].some((it) => it.toLowerCase() === aspect.toLowerCase());

function inWords(by, ignore, aspects) {
  const listed = (names) =>
    names.length > NAMED ? counted(names.length, "aspect") : names.join(", ");
  if (by.length) return `${listed(by)} alone`;
  if (ignore.length) return `all but ${listed(ignore)}`;
  return aspects.length > NAMED ? `all ${listed(aspects)}` : listed(aspects);
}

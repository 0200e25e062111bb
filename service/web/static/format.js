// Numbers and features as text.

const formatter = (options) => new Intl.NumberFormat("en", options).format;

export const number = formatter({});

const whole = formatter({ style: "percent" });
export const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : whole(share));

const digits = { minimumSignificantDigits: 3, maximumSignificantDigits: 3 };
const plain = formatter(digits);
const scientific = formatter({ ...digits, notation: "scientific" });

export const score = (value) => (value && Math.abs(value) < 1e-4 ? scientific : plain)(value);

export const counted = (count, one, many = `${one}s`) =>
  `${number(count)} ${count === 1 ? one : many}`;

/** A concept by its name, and any other feature in words. */
export const inBrief = ({ kind, name, wording }) => (kind === "concept" ? name : wording);

/** What tells an entity from its namesakes: a cell or two, or its key if a twin is `among` these. */
export function distinction({ name, ref, id, path, hint, isAmbiguous }, among = []) {
  const hasTwin = isAmbiguous || among.some((other) => other.name === name && other.ref !== ref);
  return hint ?? (hasTwin ? (id ?? path ?? ref) : null);
}

/** An entity's name, with its distinction if it needs one. */
export function fullName(entity, among) {
  const note = distinction(entity, among);
  return note ? `${entity.name} (${note})` : entity.name;
}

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

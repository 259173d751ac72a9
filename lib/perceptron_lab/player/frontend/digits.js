// Chooses how many digits to print, so that a reader who redoes a line from them gets its result.

const FEWEST = 4;
const SHORT = 6; // a number with no more digits than this is printed whole
const MOST = 14;

/** @typedef {{value: number, decimals: number, exact: boolean}} Shown */

/** @param {number} value @param {number} decimals @returns {Shown} */
function toDecimals(value, decimals) {
  const rounded = Math.abs(value) < 1e21 ? +value.toFixed(Math.min(100, Math.max(0, decimals))) : value;
  return { value: rounded, decimals, exact: Math.abs(rounded - value) <= 1e-12 * Math.abs(value) };
}

/** @param {number} value @returns {Shown} */
export function shown(value, digits = FEWEST) {
  const whole = value ? Math.floor(Math.log10(Math.abs(value))) + 1 : 0;
  const short = toDecimals(value, Math.max(0, Math.max(SHORT, digits) - whole));
  return short.exact ? short : toDecimals(value, Math.max(0, digits - whole));
}

/** @param {Shown | number} number */
export function text(number) {
  const { value } = typeof number === "number" ? shown(number) : number;
  return `${value}`.replaceAll("-", "−");
}

/** Whether redoing a line gives what is printed, and not by a rounding tie.
 * @param {number} redone @param {Shown} printed */
const agrees = (redone, printed) => Math.abs(redone - printed.value) < 0.49 * 10 ** -printed.decimals;

/** A visit's numbers by name, each with the digits that its equations need.
 * The sums here only test the rounding. Every value printed is Python's.
 * @param {Visit} visit @param {Working} working */
export function printable({ values, updated }, { sum, rule, update, constants }) {
  const equations = [sum, ...rule, ...(updated ? [update] : [])].flatMap((line) => line.equations);
  /** @type {Record<string, number>} */
  const digits = {};
  /** @param {string} name @returns {Shown} */
  const printed = (name) =>
    name in constants
      ? { value: constants[name], decimals: 15, exact: true }
      : shown(values[name], digits[name]);
  const whole = (/** @type {string} */ name) => constants[name] ?? values[name];

  /** Its left side, from these values. @param {Equation} equation @param {(name: string) => number} of */
  const redo = ({ terms, slope, result }, of) =>
    terms
      ? terms.reduce((total, [sign, names]) => total + names.reduce((all, name) => all * of(name), sign), 0)
      : values[result] + (slope ? values[slope] : 0) * (of("z") - values.z);
  const redone = (/** @type {Equation} */ equation) => redo(equation, (name) => printed(name).value);

  /** The number that needs one more digit, if any does. @param {Equation} equation */
  function tooShort(equation) {
    const { result, terms } = equation;
    const canGrow = (/** @type {string} */ name) => !printed(name).exact && (digits[name] ?? FEWEST) < MOST;
    if (!agrees(values[result], printed(result))) return [result].find(canGrow);
    if (agrees(redone(equation), printed(result))) return undefined;
    const harm = (/** @type {string} */ one) =>
      Math.abs(redo(equation, (name) => (name === one ? printed(name).value : whole(name))) - values[result]);
    const operands = terms ? terms.flatMap(([, names]) => names) : ["z"];
    return operands.filter(canGrow).sort((a, b) => harm(b) - harm(a))[0];
  }

  // From the last line back, because a result's digits decide those of its operands.
  for (let at = equations.length - 1; at >= 0; at--) {
    const name = tooShort(equations[at]);
    if (!name) continue;
    digits[name] = (digits[name] ?? FEWEST) + 1;
    at = equations.length;
  }

  /** "=" if a line holds as printed, "≈" if its result is rounded. @param {Equation} equation */
  function relation(equation) {
    const result = printed(equation.result);
    const off = equation.terms ? Math.abs(redone(equation) - result.value) : 0;
    return result.exact && off <= 1e-7 * 10 ** -result.decimals ? "=" : "≈";
  }
  const number = (/** @type {string} */ name) => text(printed(name));
  const about = (/** @type {string} */ name) => (printed(name).exact ? "" : "about ") + number(name);
  return { number, about, relation };
}

// What callers give is checked here, so that a misspelt or senseless option is an error that names it.
// Each check needs files.wasm to be loaded.
import { didYouMean } from '../generated/files.js';
import { refusal } from '../runtime/arguments.ts';

/** Throws unless `value` will do. `name` is its path from the argument, as `options.layers.Jacket`. */
export type Check = (value: unknown, name: string) => void;

/** Leaves out what is undefined. */
const typed =
  (wanted: string, fits: (value: unknown) => boolean): Check =>
  (value, name) => {
    if (value !== undefined && !fits(value)) throw new TypeError(refusal(value, name, wanted));
  };

export const required =
  (check: Check): Check =>
  (value, name) => {
    if (value === undefined) throw new TypeError(`${name} is missing.`);
    check(value, name);
  };

export const boolean = typed('true or false', (value) => typeof value === 'boolean');
export const string = typed('a string', (value) => typeof value === 'string');
export const callback = typed('a function', (value) => typeof value === 'function');
export const file = typed('a File', (value) => value instanceof File);
export const input = typed(
  "a URL, a path or a File, such as new File([bytes], 'hero.glb')",
  (value) => typeof value === 'string' || value instanceof URL || value instanceof File,
);
const object = typed('an object', (value) => typeof value === 'object' && value !== null && !Array.isArray(value));

export const number =
  (wanted: string, fits: (value: number) => boolean): Check =>
  (value, name) => {
    if (value === undefined || (Number.isFinite(value) && fits(value as number))) return;
    throw new (typeof value === 'number' ? RangeError : TypeError)(refusal(value, name, wanted));
  };

export const finite = number('a number', () => true);
export const positive = number('a number over 0', (value) => value > 0);
export const notNegative = number('a number from 0 up', (value) => value >= 0);
/** With infinity, for no limit. */
export const limit: Check = (value, name) => value === Number.POSITIVE_INFINITY || notNegative(value, name);
export const between = (min: number, max: number): Check =>
  number(`a number from ${min} to ${max}`, (value) => value >= min && value <= max);
export const whole = (min = 0, max = 2 ** 32 - 1): Check =>
  number(`a whole number from ${min} to ${max}`, (value) => Number.isInteger(value) && value >= min && value <= max);

export const oneOf = (...choices: (string | number)[]): Check =>
  typed(`one of ${choices.join(', ')}`, (value) => choices.includes(value as string));

const isList = (value: unknown): boolean => Array.isArray(value) || ArrayBuffer.isView(value);

export function listOf(check: Check, min = 0, max = Number.POSITIVE_INFINITY): Check {
  const length = max === Number.POSITIVE_INFINITY ? '' : ` of ${min === max ? min : `${min} to ${max}`}`;
  const list = typed(`a list${length}`, (value) => {
    return isList(value) && (value as unknown[]).length >= min && (value as unknown[]).length <= max;
  });
  const entry = required(check);
  return (value, name) => {
    list(value, name);
    for (const [index, each] of ((value ?? []) as unknown[]).entries()) entry(each, `${name}[${index}]`);
  };
}

/** For a list of numbers in which none is below the one before. */
export const ascending =
  (list: Check): Check =>
  (value, name) => {
    list(value, name);
    if ((value as number[] | undefined)?.some((each, index, all) => each < all[index - 1]))
      throw new RangeError(`${name} must run from the lowest to the highest.`);
  };

export const recordOf =
  (check: Check): Check =>
  (value, name) => {
    object(value, name);
    for (const [key, each] of Object.entries(value ?? {})) required(check)(each, `${name}.${key}`);
  };

const lettersOf = (word: string): string => [...word.toLowerCase()].sort().join('');

/** With `allowsOthers`, the object is the caller's own, and a key is refused only if it has the letters of a missing one. */
export function fields(checks: Record<string, Check>, { allowsOthers = false } = {}): Check {
  const known = Object.keys(checks);
  return (value, name) => {
    object(value, name);
    if (value === undefined) return;
    const given = value as Record<string, unknown>;
    for (const key of Object.keys(given).filter((key) => !known.includes(key))) {
      if (allowsOthers && !known.some((each) => !(each in given) && lettersOf(each) === lettersOf(key))) continue;
      const suggestion = didYouMean(key, known);
      throw new TypeError(`There is no ${name}.${key}.${suggestion || ` Use ${known.join(', ')}.`}`);
    }
    for (const key of known) checks[key](given[key], `${name}.${key}`);
  };
}

/** For a value with the keys of `example`, whose leaves are numbers. A leaf that is null stands for “never”. */
export function shapedLike(example: unknown): Check {
  if (Array.isArray(example)) return listOf(shapedLike(example[0]), example.length, example.length);
  if (typeof example !== 'object' || example === null) return (value, name) => finite(value ?? undefined, name);
  return fields(Object.fromEntries(Object.entries(example).map(([key, each]) => [key, shapedLike(each)])));
}

const coordinate = required(finite);
const coordinates = listOf(finite, 3, 3);

export const point: Check = required((value, name) => {
  if (isList(value) || typeof value !== 'object' || value === null) return coordinates(value, name);
  for (const axis of ['x', 'y', 'z'] as const) coordinate(Reflect.get(value, axis), `${name}.${axis}`);
});

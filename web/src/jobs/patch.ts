// The difference between two JSON values, so that a link carries the edits to a sample and not all of it.

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
type Fields = Record<string, Json>;

/** A patch is an object with one of these keys. Any other value replaces what was there. */
const FIELDS = '~fields';
const SPLICE = '~splice';
/** Beside one of those: how long the list was that it is for. */
const LENGTH = '~length';

const isObject = (value: Json | undefined): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isEqual = (a: Json | undefined, b: Json | undefined): boolean => JSON.stringify(a) === JSON.stringify(b);

export function makePatch(before: Json | undefined, after: Json): Json {
  if (Array.isArray(before) && Array.isArray(after)) return { ...patchList(before, after), [LENGTH]: before.length };
  const keepsKeys = isObject(before) && isObject(after) && Object.keys(before).every((key) => key in after);
  return keepsKeys ? patchFields(before, after) : after;
}

function patchFields(before: Fields, after: Fields): Fields {
  const changed = Object.entries(after).filter(([key, value]) => !isEqual(before[key], value));
  return { [FIELDS]: Object.fromEntries(changed.map(([key, value]) => [key, makePatch(before[key], value)])) };
}

function patchList(before: Json[], after: Json[]): Fields {
  if (before.length === after.length)
    return patchFields({ ...before } as object as Fields, { ...after } as object as Fields);
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && isEqual(before[start], after[start])) start++;
  let tail = 0;
  while (start + tail < shorter && isEqual(before.at(-1 - tail), after.at(-1 - tail))) tail++;
  return { [SPLICE]: [start, before.length - tail, after.slice(start, after.length - tail)] };
}

/** Throws if a list has another length than the one that the patch was made for. */
export function applyPatch(before: Json | undefined, patch: Json): Json {
  if (!isObject(patch)) return patch;
  if (LENGTH in patch && patch[LENGTH] !== (before as Json[]).length) throw new RangeError('The patch does not fit.');
  if (SPLICE in patch) {
    const [start, end, items] = patch[SPLICE] as [number, number, Json[]];
    return (before as Json[]).slice(0, start).concat(items, (before as Json[]).slice(end));
  }
  if (!(FIELDS in patch)) return patch;
  const fields = patch[FIELDS] as Fields;
  if (Array.isArray(before))
    return before.map((item, index) => (index in fields ? applyPatch(item, fields[index]) : item));
  const changed = Object.entries(fields).map(([key, each]) => [key, applyPatch((before as Fields)[key], each)]);
  return { ...(before as Fields), ...Object.fromEntries(changed) };
}

// Corrections to the guess at an outfit, by the names of its meshes.
import type { Description, Fit, Item, ItemState } from '../../generated/body-jobs.js';

export type Layer = [name: string, layer: number];

export interface OutfitOptions {
  body?: string[];
  layer?: Layer[];
  fit?: [name: string, fit: Fit][];
}

/** Those whose names include this one, in any letter case unless one has it exactly. */
export function named<Entry>(
  entries: Entry[],
  namesOf: (entry: Entry) => string[],
  name: string,
  kind: string,
): Entry[] {
  const exact = entries.filter((entry) => namesOf(entry).includes(name));
  const loose = entries.filter((entry) => namesOf(entry).some((own) => own.toLowerCase() === name.toLowerCase()));
  if (loose.length > 0) return exact.length > 0 ? exact : loose;
  throw new Error(
    `No ${kind} is called “${name}”. The names are: ${[...new Set(entries.flatMap(namesOf))].join(', ') || 'none'}.`,
  );
}

/** The items with a mesh of this name. That of a mesh which is split names all its parts. */
export function itemsNamed({ items }: Description, name: string): ItemState[] {
  return named(items, ({ meshes, source }) => (source === undefined ? meshes : [...meshes, source]), name, 'mesh');
}

/** The items as the options would have them. Later entries win. */
export function corrections(description: Description, { body = [], layer = [], fit = [] }: OutfitOptions): Item[] {
  const { items, ignoredSlots } = description;
  const find = (name: string, role?: Item['role']): Item[] => {
    const found = itemsNamed(description, name);
    // Of a mesh that holds both skin and clothes, only the parts that already play the role are meant.
    const isNamed = ({ meshes }: ItemState): boolean => meshes.some((own) => own.toLowerCase() === name.toLowerCase());
    const playing = found.filter((each) => isNamed(each) || each.item.role === role);
    return (playing.length > 0 ? playing : found).map(({ item }) => item);
  };
  const bodies = body.flatMap((name) => find(name, 'body'));
  const both = layer.find(([name]) => find(name, 'garment').some((item) => bodies.includes(item)));
  if (both) throw new Error(`${both[0]} cannot be both the body and a garment.`);

  const guessed = bodies.length > 0 ? items.map(({ item }) => item).filter(({ role }) => role === 'body') : [];
  // If the guess missed the body, what it took for skin is clothing. If not, that is skin to leave alone.
  const role = bodies.some((item) => item.role === 'body') ? 'other' : 'garment';
  const dress = (item: Item, layer: number): Item => {
    const slot = ignoredSlots.includes(item.slot) ? 'accessory' : item.slot;
    return { ...item, role: 'garment', layer, slot };
  };
  const corrected = [
    ...guessed.map((item): Item => ({ ...item, role, layer: 1 })),
    ...layer.flatMap(([name, layer]) => find(name, 'garment').map((item) => dress(item, layer))),
    ...bodies.map((item): Item => ({ ...item, role: 'body', layer: 0 })),
  ];
  for (const [name, wanted] of fit) {
    for (const guess of find(name, 'garment')) {
      const item = corrected.findLast(({ node }) => node === guess.node) ?? guess;
      if (item.role !== 'garment') throw new Error(`${name} is not a garment, and so has no fit.`);
      corrected.push({ ...item, fit: wanted });
    }
  }
  return corrected;
}

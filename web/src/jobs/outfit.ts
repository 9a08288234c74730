// Corrections to the guess at an outfit, by the names of its meshes.
import type { BodyState, Item, ItemState } from '../generated/engine.js';

export type Layer = [name: string, layer: number];

export interface OutfitOptions {
  body?: string[];
  layer?: Layer[];
}

/** Those whose names include this one, in any letter case unless one has it exactly. */
export function named<Thing>(
  things: Thing[],
  namesOf: (thing: Thing) => string[],
  name: string,
  kind: string,
): Thing[] {
  const exact = things.filter((thing) => namesOf(thing).includes(name));
  const loose = things.filter((thing) => namesOf(thing).some((own) => own.toLowerCase() === name.toLowerCase()));
  if (loose.length > 0) return exact.length > 0 ? exact : loose;
  throw new Error(`No ${kind} is called “${name}”. The names are: ${things.flatMap(namesOf).join(', ') || 'none'}.`);
}

/** The items as the options would have them. Later entries win. */
export function corrections({ items, ignoredSlots }: BodyState, { body = [], layer = [] }: OutfitOptions): Item[] {
  const find = (name: string): Item[] =>
    named(items, ({ meshes }: ItemState) => meshes, name, 'mesh').map(({ item }) => item);
  const bodies = body.flatMap(find);
  const both = layer.find(([name]) => find(name).some((item) => bodies.includes(item)));
  if (both) throw new Error(`${both[0]} cannot be both the body and a garment.`);

  const guessed = bodies.length > 0 ? items.map(({ item }) => item).filter(({ role }) => role === 'body') : [];
  // If the guess missed the body, what it took for skin is clothing. If not, that is skin to leave alone.
  const role = bodies.some((item) => item.role === 'body') ? 'other' : 'garment';
  const dress = (item: Item, layer: number): Item => {
    const slot = ignoredSlots.includes(item.slot) ? 'accessory' : item.slot;
    return { ...item, role: 'garment', layer, slot };
  };
  return [
    ...guessed.map((item): Item => ({ ...item, role, layer: 1 })),
    ...layer.flatMap(([name, layer]) => find(name).map((item) => dress(item, layer))),
    ...bodies.map((item): Item => ({ ...item, role: 'body', layer: 0 })),
  ];
}

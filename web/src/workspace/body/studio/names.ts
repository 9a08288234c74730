import type { Mode, Slot } from '../../../generated/body.js';

export const SLOTS: Record<Slot, string> = {
  hair: 'Hair',
  face: 'Face',
  head: 'Head',
  neck: 'Neck',
  torso: 'Torso',
  arms: 'Arms',
  hands: 'Hands',
  waist: 'Waist',
  legs: 'Legs',
  feet: 'Feet',
  back: 'Back',
  outfit: 'Outfit',
  accessory: 'Accessory',
};

export const MODES: Record<Mode, string> = { none: 'No Culling', manual: 'Manual', auto: 'Auto' };

/** A table of names as the options of a picker. */
export const optionsOf = <Key extends string>(names: Record<Key, string>): [Key, string][] =>
  Object.entries(names) as [Key, string][];

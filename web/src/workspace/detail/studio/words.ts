import { html, type TemplateResult } from 'lit/html.js';
import { Armchair, DoorOpen, type IconNode, Layers, Shirt, Trees } from 'lucide';
import type { Condition, Conflict, DetailRole, Fate, LodState, Rank, System } from '../../../generated/detail.js';
import { options } from '../../../studio/words.ts';
import { SYSTEM_NAMES } from '../why.ts';

export const RANKS = options<Rank>(['individual', 'party', 'army']);
export const CONFLICTS = options<Conflict>(['peace', 'battle', 'siege', 'war']);
export const ROLES = options<DetailRole>([
  'scenery',
  'tunnel',
  'piece',
  'furniture',
  'item',
  'ornament',
  'container',
  'effect',
  'unit',
]);
export const FATES: [Fate, string][] = [
  ['leave', 'Vanishes'],
  ['deadArea', 'Dead area'],
  ['respawn', 'Respawns'],
];
export const DAMAGE_LABELS = ['Damage 1', 'Damage 2', 'Damage 3', 'Destroyed'];

export const LOD_STATE_LABELS: Record<LodState, string> = {
  full: 'LOD 0',
  lod1: 'LOD 1',
  lod2: 'LOD 2',
  lod3: 'LOD 3',
  block: 'Block',
  merged: 'Merged',
  dropped: 'Dropped',
};

export const SYSTEMS: Record<System, { label: string; icon: IconNode }> = {
  masks: { label: SYSTEM_NAMES.masks, icon: Shirt },
  rooms: { label: SYSTEM_NAMES.rooms, icon: DoorOpen },
  furniture: { label: SYSTEM_NAMES.furniture, icon: Armchair },
  vegetation: { label: SYSTEM_NAMES.vegetation, icon: Trees },
  detail: { label: SYSTEM_NAMES.detail, icon: Layers },
};

export const CONDITIONS: Record<Condition, string> = {
  whole: 'Undamaged',
  damage1: DAMAGE_LABELS[0],
  damage2: DAMAGE_LABELS[1],
  damage3: DAMAGE_LABELS[2],
  destroyed: DAMAGE_LABELS[3],
  invisible: 'Invisible, with no bounds',
  left: 'Has left the world',
  inDeadArea: 'In the dead area',
  respawning: 'Waits to respawn',
};

export const swatch = (kind: LodState | System): TemplateResult => html`<i class="reason is-${kind}"></i>`;

/** “1.2M”, “48K”, “312”. */
export const compactNumber = (value: number): string =>
  Math.round(value).toLocaleString('en', { notation: 'compact', maximumSignificantDigits: 3 });

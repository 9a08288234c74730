// What sets an object's level, in words.
import type { Steps, System } from '../../generated/detail.js';

const MIN_SHOWN_STEPS = 0.005;

export const SYSTEM_NAMES: Record<System, string> = {
  masks: 'Body masks',
  rooms: 'Rooms',
  furniture: 'Furniture rays',
  vegetation: 'Vegetation',
  detail: 'Adaptive detail',
};

export const INPUTS: Record<keyof Steps, string> = {
  size: 'Size on screen',
  height: 'Camera height',
  client: 'Client settings',
  rank: "The player's unit",
  ownRank: 'Its own unit',
  mode: 'RTS mode',
  conflict: 'Fighting',
  crowd: 'Crowd',
  frameRate: 'Frame rate',
  lag: 'Lag',
};

/** The inputs that cost anything. */
export const contributingInputs = (steps: Steps): (keyof Steps)[] =>
  (Object.keys(INPUTS) as (keyof Steps)[]).filter((input) => Math.abs(steps[input]) >= MIN_SHOWN_STEPS);

export const signed = (value: number): string => `${value < 0 ? '−' : '+'}${Math.abs(value).toFixed(2)}`;

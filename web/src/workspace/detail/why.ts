// What sets an object's LOD, in words.
import type { BiasTerms, System } from '../../generated/detail.js';

const MIN_SHOWN_BIAS = 0.005;

export const SYSTEM_NAMES: Record<System, string> = {
  masks: 'Body masks',
  rooms: 'Rooms',
  furniture: 'Furniture rays',
  vegetation: 'Vegetation',
  detail: 'Adaptive detail',
};

export const INPUTS: Record<keyof BiasTerms, string> = {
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
export const contributingInputs = (bias: BiasTerms): (keyof BiasTerms)[] =>
  (Object.keys(INPUTS) as (keyof BiasTerms)[]).filter((input) => Math.abs(bias[input]) >= MIN_SHOWN_BIAS);

export const signed = (value: number): string => `${value < 0 ? '−' : '+'}${Math.abs(value).toFixed(2)}`;

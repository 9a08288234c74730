import { MathUtils } from 'three';

/** The same choices for the same seed. */
export function seeded(seed) {
  let state = seed * 1e6;
  const below = (count) => Math.floor(MathUtils.seededRandom(state++) * count);
  return { below, among: (choices) => choices[below(choices.length)] };
}

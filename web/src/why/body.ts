// Why a triangle is hidden or not, in words.
import type { Cover } from '../generated/engine.js';

/** Each follows a garment's name. */
export const COVERS: Record<Cover, string> = {
  painted: 'hides it, since it was painted.',
  pokes: 'hides it, since Auto saw it poke through.',
  covered: 'hides it, since Auto found it covered.',
  kept: 'leaves it, since it has a keep mark.',
  notWorn: 'is not worn.',
  noCulling: 'is set to No Culling.',
  manualOnly: 'is in Manual mode, and it is not painted.',
  notAllowed: 'may not hide it, by their layers or slots.',
  notFound: 'leaves it, since Auto found that it can be seen.',
  notRun: 'has no mask here. Auto has not run.',
};

/** `gap` is in metres, from the skin out to the cloth. */
export function evidence(gap: number | undefined): string {
  if (gap === undefined) return '';
  const millimetres = `${Math.abs(gap * 1000).toFixed(1)} mm`;
  return gap < 0 ? `It stood ${millimetres} outside the cloth.` : `The cloth was ${millimetres} above it.`;
}

// Why a triangle is hidden or not, and what the check found, in words.
import type { Cover, Decision, Finding, FindingsState, Verdict } from '../../generated/body.js';
import { counted } from '../../jobs/words.ts';

/** A change to less than this share of a figure is a speck or two at its hems. */
const UNNOTICED = 0.0001;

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
  showsAtRest: 'leaves it, since it can be seen in the rest pose.',
  notFound: 'leaves it, since Auto found that it can be seen.',
  notRun: 'has no mask here. Auto has not run.',
};

/** `gap` is in metres, from the skin out to the cloth. */
function distance(gap: number): string {
  const millimetres = `${Math.abs(gap * 1000).toFixed(1)} mm`;
  return gap < 0 ? `It stood ${millimetres} outside the cloth.` : `The cloth was ${millimetres} above it.`;
}

export function decided(garment: string, { clips, overruled }: Decision): string {
  const who = overruled ? `You marked ${garment} as` : `Auto took ${garment} to be`;
  return clips
    ? `${who} clipping, so what pokes through it at rest is hidden.`
    : `${who} finished, so nothing that shows at rest is hidden.`;
}

export function evidence({ garment, gap, decision }: Verdict): string {
  return [gap !== undefined && distance(gap), decision && decided(garment, decision)].filter(Boolean).join(' ');
}

export const area = (squareMetres: number): string =>
  `${(squareMetres * 1e4).toFixed(squareMetres < 1e-3 ? 1 : 0)} cm²`;

/** A share of the figure's pixels, which may be very small. */
export const percent = (share: number): string => `${Number((share * 100).toPrecision(2))}%`;

export function describeFinding({ kind, mesh, garment }: Finding): string {
  return { changed: `${mesh} is cut away`, hole: `a hole in ${mesh}`, poke: `${mesh} pokes through ${garment}` }[kind];
}

export function atRest({ compared, changed, fixed }: FindingsState): string {
  if (compared === 0) return 'Nothing could be compared at rest, since no body or garment is worn and opaque.';
  const covered = fixed >= UNNOTICED ? ` Clipping was covered in ${percent(fixed)}.` : '';
  if (changed >= UNNOTICED) return `At rest, ${percent(changed)} of the figure looks different.${covered}`;
  const specks = changed > 0 ? `, but for under ${percent(UNNOTICED)} of its pixels` : '';
  return `At rest, ${covered ? 'nothing was cut away' : 'the figure looks the same'}${specks}.${covered}`;
}

export const coverage = ({ compared, views }: FindingsState): string =>
  `Checked ${counted(compared, 'pixel')} at rest, and ${counted(views, 'view')} for holes and poke-through.`;

/** The garment that is poked through most at rest, if that is over more than a coin's worth. */
export function pokedAtRest({ list }: FindingsState): string | undefined {
  return list.find(
    ({ kind, clip, area, isTradeOff }) => kind === 'poke' && clip === undefined && isTradeOff && area > 1e-3,
  )?.garment;
}

// Why a species does not grow at a place, in words.
import type { NamedFactor, WhyHere } from '../generated/engine.js';
import { measure } from '../jobs/words.ts';

export const refusal = ({ label, value }: NamedFactor): string =>
  label === 'Patches' ? 'Between its patches' : value === undefined ? label : `Needs: ${label}`;

export const whereabouts = ({ at, submerged }: WhyHere): string =>
  `${submerged ? 'Under water, at' : 'At'} x ${measure(at[0])}, z ${measure(at[2])}, ${measure(at[1], 'm')} high`;

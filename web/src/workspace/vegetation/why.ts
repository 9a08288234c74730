// The place that was asked about, in words.
import type { WhyHere } from '../../generated/vegetation.js';
import { measure } from '../../jobs/words.ts';

export const describePosition = ({ at, submerged }: WhyHere): string =>
  `${submerged ? 'Under water, at' : 'At'} x ${measure(at[0])}, z ${measure(at[2])}, ${measure(at[1], 'm')} high`;

// What the studio and the command both say of worlds and of advice.
import { share } from '../../jobs/words.ts';

/** The blocks along a side of a region. */
export const REGION_BLOCKS = 512;

/** What a change gains and costs. `moreSent` is the mean over the places that were looked from. */
export function describeEffect(misCullsBefore: number, misCulls: number, moreSent: number): string {
  const gain = misCulls === 0 ? 'No mis-cull' : `${share(misCullsBefore - misCulls, misCullsBefore)} fewer mis-culls`;
  const amount = Math.abs(moreSent);
  const pieces = amount < 0.05 ? 'under 0.1' : amount.toLocaleString('en', { maximumFractionDigits: 1 });
  return `${gain}, for ${pieces} ${moreSent < 0 ? 'fewer' : 'more'} ${pieces === '1' ? 'piece' : 'pieces'} sent to a player.`;
}

// What generated rooms gain, in words.
import type { DrawCost } from '../../generated/rooms.js';
import { counted } from '../../jobs/words.ts';

export const describeCost = ({ triangles, drawCalls }: DrawCost): string =>
  `${counted(Math.round(triangles), 'triangle')} in ${counted(Math.round(drawCalls), 'draw call')}`;

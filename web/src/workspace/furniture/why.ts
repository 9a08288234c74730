// Why a piece is shown or hidden, in words.
import type { ClientVerdict, Coverage, FurnitureState, PieceDetails, Reason } from '../../generated/furniture.js';
import { count, counted, tidy } from '../../jobs/words.ts';

/** Each reason's label, and the step of Nexo's check that gives it, from 1. A check that is switched off takes no step. */
export const REASONS: Record<Reason, { label: string; step: number }> = {
  invalid: { label: 'No such item', step: 1 },
  'other-world': { label: 'Other world', step: 1 },
  untracked: { label: 'Untracked', step: 1 },
  disabled: { label: 'Culling is off', step: 0 },
  'not-cullable': { label: 'Not cullable', step: 2 },
  'no-size': { label: 'No size', step: 4 },
  'too-small': { label: 'Too small', step: 5 },
  'too-near': { label: 'Too near', step: 6 },
  'too-far': { label: 'Too far', step: 6 },
  'ray-clear': { label: 'A ray is clear', step: 8 },
  occluded: { label: 'Hidden', step: 8 },
};

/** The step at which an earlier verdict is reused. */
const CACHE_STEP = 7;

const formatSize = (width: number, height: number): string => `${tidy(width)} × ${tidy(height)}`;

/** How many of the steps led to its verdict. */
export function stepsTaken({ reason, reused }: PieceDetails): number {
  if (!reason) return 0;
  return reused === undefined ? REASONS[reason].step : CACHE_STEP;
}

/** What follows the verdict itself, if anything. */
export function remark({ settings }: FurnitureState, { reason, shown }: PieceDetails): string {
  if (!reason) return "No run of Nexo's culling has met it yet.";
  if (reason !== 'disabled') return shown ? '' : 'Its hitbox is still there.';
  return `Nexo's culling does not run: ${settings.enabled ? 'its interval is under a tick' : 'it is not enabled'}.`;
}

function describeSizeSource([hasWidth, hasHeight]: [boolean, boolean]): string {
  if (hasWidth && hasHeight) return 'its display size';
  if (!hasWidth && !hasHeight) return 'its hitbox';
  return `display_${hasWidth ? 'width' : 'height'} and its hitbox`;
}

function describeRays({ rays, reason }: PieceDetails): string {
  const clear = rays.filter(({ isClear }) => isClear).length;
  if (clear > 0) return `Yes, ${count(clear)} of the seven.`;
  return reason === 'occluded' ? 'No, all seven are blocked.' : 'One was, before the blocks changed.';
}

/** The eight steps of Nexo's check, each with its answer for a piece. */
export function steps(
  { settings, distance }: FurnitureState,
  piece: PieceDetails,
): [question: string, answer: string][] {
  const { reason, cullable, size, isGiven, reused } = piece;
  const skips: Partial<Record<string, string>> = {
    invalid: `No item file has ${piece.item}. Skipped.`,
    'other-world': `It is in ${piece.world}. Skipped.`,
    untracked: `It is over ${tidy(settings.trackingRange)} blocks away. Skipped.`,
  };
  const padded = formatSize(size[0] + settings.paddingWidth, size[1] + settings.paddingHeight);
  const limit = formatSize(settings.ignoreWidth, settings.ignoreHeight);
  return [
    ['Valid, and in this world?', skips[reason ?? ''] ?? 'Yes.'],
    [
      'Cullable?',
      `${reason === 'not-cullable' ? 'No' : 'Yes'}, by ${cullable === undefined ? 'force_culling' : 'its cullable property'}.`,
    ],
    [
      'How large?',
      `${formatSize(...size)} by ${describeSizeSource(isGiven)}${padded === formatSize(...size) ? '' : `, and ${padded} padded`}.`,
    ],
    ['Any size at all?', reason === 'no-size' ? 'None, so it is never culled.' : 'Yes.'],
    ['Large enough?', reason === 'too-small' ? `No, it is under ${limit}.` : `Yes, the limit is ${limit}.`],
    [
      'Within the distance?',
      `${reason === 'too-near' || reason === 'too-far' ? 'No' : 'Yes'}, ${tidy(piece.distance)} blocks against ${distance}.`,
    ],
    [
      'Does the last verdict hold?',
      reused === undefined
        ? 'No. One holds for a second, or 0.35 blocks.'
        : `Yes, its rays are ${counted(reused, 'tick')} old.`,
    ],
    ['Is a ray clear?', describeRays(piece)],
  ];
}

export function clientLine(verdict: ClientVerdict, reach: number): string {
  return {
    drawn: 'The client draws it too.',
    'out-of-range': `The client leaves it out: its view range ends at ${tidy(reach)} blocks.`,
    'off-screen': 'The client leaves it out: its display box is off screen.',
  }[verdict];
}

/** What a check looked at, and what it skipped. */
export function describeCoverage(coverage: Coverage, overWalk = false): string {
  const { places, pieces, unknownItem, otherWorld, outOfRange } = coverage;
  const from = overWalk ? `${counted(places, 'point')} of the walk` : counted(places, 'standing place');
  const reasons: [number, string][] = [
    [unknownItem, 'of unknown items'],
    [otherWorld, 'in other worlds'],
    [outOfRange, 'beyond the culling distance'],
  ];
  const skipped = reasons.filter(([amount]) => amount > 0).map(([amount, why]) => `${count(amount)} ${why}`);
  return `Checked ${counted(pieces, 'piece')} from ${from}${skipped.length > 0 ? `, and skipped ${skipped.join(', ')}` : ''}.`;
}

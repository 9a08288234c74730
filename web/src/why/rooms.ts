// Why something is drawn or culled, in words.
import type { Cause, Details, Passage, Tie } from '../generated/engine.js';

/** Each follows a portal's name. */
export const PASSAGES: Record<Passage, string> = {
  seenThrough: 'is seen through',
  outOfView: 'is closed: it is out of view',
  facesAway: 'is closed: the camera is behind it',
  oneWay: 'is closed: it leads only the other way',
  unlinked: 'is closed: it does not join two rooms',
  idle: 'is idle: its rooms are linked, and so drawn as one',
  notReached: 'is not reached: neither of its rooms is drawn',
};

export const TIES: Record<Tie, string> = {
  pivot: 'which holds its pivot',
  overlap: 'by its parent and by what it overlaps',
  assigned: 'to which the file assigns it',
};

export function reason(cause: Cause, place: string, hasPath: boolean): string {
  return {
    drawn: hasPath ? `The camera sees into ${place} through these portals:` : 'It takes no portal to see it.',
    unculled: 'Room culling is off, and it is in the frustum.',
    offScreen: "It is outside the camera's frustum.",
    outsideFrusta: `The camera sees into ${place}, but the portals leave too narrow a frustum:`,
    blocked: `The shortest way to ${place} is closed:`,
    noRoute: `No chain of portals leads to ${place}.`,
  }[cause];
}

export const isDrawn = (cause: Cause): boolean => cause === 'drawn' || cause === 'unculled';

/** Where the camera must see into, for it to be drawn. */
export function placeOf(details: Details): string {
  if (details.kind !== 'object') return details.name;
  return details.rooms.length > 1 ? 'those rooms' : (details.rooms[0] ?? 'the outside');
}

// Why something is drawn or culled, in words.
import type { Assignment, Cause, Details, Passage } from '../../generated/rooms.js';

/** What is said of a portal, after its name. */
export const PASSAGES: Record<Passage, string> = {
  seenThrough: 'is seen through',
  outOfView: 'is out of view',
  facesAway: 'is not seen through: the camera is behind it',
  oneWay: 'is not seen through: it leads only the other way',
  unlinked: 'is not seen through: it does not join two rooms',
  idle: 'has no effect: its rooms are linked, and so drawn as one',
  notReached: 'is not reached: neither of its rooms is drawn',
};

/** Why an object belongs to its rooms, after their names. */
export const ASSIGNMENTS: Record<Assignment, string> = {
  pivot: 'which holds its pivot',
  overlap: 'by its parent and by what it overlaps',
  assigned: 'to which the file assigns it',
};

export function reason(cause: Cause, target: string, hasPath: boolean): string {
  return {
    drawn: hasPath ? `The camera sees into ${target} through these portals:` : 'It takes no portal to see it.',
    unculled: 'Room culling is off, and it is in the frustum.',
    offScreen: "It is outside the camera's frustum.",
    outsideFrusta: `The camera sees into ${target}, but the portals leave too narrow a frustum:`,
    blocked: `A portal on the shortest way to ${target} is not seen through:`,
    noRoute: `No chain of portals leads to ${target}.`,
  }[cause];
}

export const isDrawn = (cause: Cause): boolean => cause === 'drawn' || cause === 'unculled';

/** What the camera must see into for a room or an object to be drawn, in words. */
export function roomsInWords(details: Details): string {
  if (details.kind !== 'object') return details.name;
  return details.rooms.length > 1 ? 'those rooms' : (details.rooms[0] ?? 'the outside');
}

// The builds that rays are timed in. Each gives 0 for air, 1 for stone and 2 for glass.
export const WORLD_SIZE = [96, 24, 96];

const hash = (x, y, z) =>
  (Math.imul(Math.imul(x, 73856093) ^ Math.imul(y, 19349663) ^ Math.imul(z, 83492791), 2654435761) >>> 8) % 1000;

export const WORLDS = {
  /** Storeys of rooms with doorways and windows, where most rays end within a few blocks. */
  town(x, y, z) {
    if (y % 6 === 0) return 1;
    if (x % 12 > 0 && z % 12 > 0) return 0;
    const along = (x % 12) + (z % 12);
    return along === 3 && y % 6 < 3 ? 0 : along > 5 && along < 10 && y % 6 > 1 && y % 6 < 5 ? 2 : 1;
  },
  /** One cell in a hundred is stone and one is glass, so that rays are long. */
  field: (x, y, z) => (hash(x, y, z) < 20 ? 1 + (hash(x, y, z) % 2) : 0),
};

export const EYE = [42.3, 8.62, 42.7];

/** On the floors of the town, and all within the 64 blocks where rays are cast. */
export const PIECES = Array.from({ length: 10_000 }, (_, index) => [
  2.5 + (hash(index, 1, 2) % 80),
  1 + 6 * (index % 4),
  2.5 + (hash(3, 4, index) % 80),
]);

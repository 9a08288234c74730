export const WARM_UP = 3;
export const ROUNDS = 9;

export function timed(work) {
  const start = performance.now();
  const result = work();
  return [performance.now() - start, result];
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

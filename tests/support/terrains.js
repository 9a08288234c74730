/** The heights of a valley, by x and z from its middle. A river runs down it into a lake. */
export const valleyHeight = (x, z) =>
  0.03 * (z + 100) +
  0.12 * Math.hypot(x, 5) -
  0.6 +
  0.1 * Math.sin(0.31 * x) * Math.sin(0.27 * z) -
  0.8 * Math.exp(-(x * x + (z - 40) ** 2) / 30);

/** An ESRI grid with cells of a metre. */
export function asc(columns, rows, height = valleyHeight) {
  const row = (z) => Array.from({ length: columns }, (_, x) => height(x - (columns - 1) / 2, z).toFixed(4)).join(' ');
  const lines = Array.from({ length: rows }, (_, z) => row(z - (rows - 1) / 2));
  return [`ncols ${columns}`, `nrows ${rows}`, 'xllcorner 0', 'yllcorner 0', 'cellsize 1', ...lines, ''].join('\n');
}

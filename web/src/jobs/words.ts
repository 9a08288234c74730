export const count = (value: number): string => value.toLocaleString('en');

/** “1 triangle”, “1,204 triangles”. */
export const counted = (value: number, noun: string, plural = `${noun}s`): string =>
  `${count(value)} ${value === 1 ? noun : plural}`;

/** Never 0% for a few, nor 100% for nearly all. */
export function share(part: number, whole: number): string {
  const percent = part === 0 || part === whole ? (100 * part) / (whole || 1) : Math.min((100 * part) / whole, 99);
  return percent > 0 && percent < 1 ? '<1%' : `${Math.round(percent)}%`;
}

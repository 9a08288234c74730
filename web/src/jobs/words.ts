export const count = (value: number): string => value.toLocaleString('en', { signDisplay: 'negative' });

/** “1 triangle”, “1,204 triangles”. */
export const counted = (value: number, noun: string, plural = `${noun}s`): string =>
  `${count(value)} ${value === 1 ? noun : plural}`;

/** Never 0% for a few, nor 100% for nearly all. */
export function share(part: number, whole: number): string {
  const percent = part === 0 || part === whole ? (100 * part) / (whole || 1) : Math.min((100 * part) / whole, 99);
  return percent > 0 && percent < 1 ? '<1%' : `${Math.round(percent)}%`;
}

export const capital = (word: string): string => word[0].toUpperCase() + word.slice(1);

/** Without the noise that a 32-bit float has as a decimal. */
export const tidy = (value: number): number => Number(value.toPrecision(6));

/** To three figures, or to the whole number, with its unit. */
export function measure(value: number, unit = ''): string {
  const digits = Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  const number = (Math.abs(value) < 1e-4 ? 0 : value).toLocaleString('en', digits).replace('-', '−');
  return unit === '' || unit === '°' ? number + unit : `${number} ${unit}`;
}

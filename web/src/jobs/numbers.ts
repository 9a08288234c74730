// Numbers as people type them.

const GROUPED = {
  byCommas: /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/,
  byDots: /^[-+]?[1-9]\d{0,2}((\.\d{3})+,\d*|(\.\d{3}){2,})$/,
};
const PLAIN = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** Whether it is a thousand or more in English, and has three decimals in German: “1,250”. */
export const hasAmbiguousComma = (text: string): boolean => /^\s*[-+−]?[1-9]\d{0,2},\d{3}(?![\d.,])/.test(text);

/**
 * Reads “2,000.5”, “2 000,5”, “2.000,5” and “0,25”, with or without their `unit`. An ambiguous comma parts thousands,
 * as it does in what Cullery writes. Gives undefined for what is no number.
 */
export function parseNumber(text: string, unit = ''): number | undefined {
  const trimmed = text.trim();
  const digits = (unit && trimmed.endsWith(unit) ? trimmed.slice(0, -unit.length).trimEnd() : trimmed)
    .replace('−', '-')
    .replace(/(?<=\d)[\s'’](?=\d{3}(?!\d))/g, '');
  let plain = digits.replace(',', '.');
  if (GROUPED.byCommas.test(digits)) plain = digits.replaceAll(',', '');
  if (GROUPED.byDots.test(digits)) plain = digits.replaceAll('.', '').replace(',', '.');
  return PLAIN.test(plain) && Number.isFinite(Number(plain)) ? Number(plain) : undefined;
}

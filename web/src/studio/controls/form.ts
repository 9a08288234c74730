import type { TemplateResult } from 'lit/html.js';
import type { Field } from '../../generated/files.js';
import forms from '../../generated/forms.json';
import { tidy } from '../../jobs/words.ts';
import { slider, toggle } from './fields.ts';

/** With where its slider ends, if that is short of its most. */
export type FittedField = Field & { end?: number };

/** The fields of a group of settings, or `only` some. */
export function fieldsOf(group: keyof typeof forms, only?: string[]): Field[] {
  return (forms[group] as Field[]).filter(({ key }) => only?.includes(key) ?? true);
}

/** The controls for some of a group of settings, as Rust declares them. With `isWide`, a slider over many magnitudes is finest around its default. */
export function form<Settings extends object>(
  fields: FittedField[],
  settings: Settings,
  change: (settings: Settings, done: boolean) => void,
  { isWide = false, resets = true } = {},
): TemplateResult[] {
  return fields.map(({ key, label, help, control, end }) => {
    const value = settings[key as keyof Settings];
    const set = (to: number | boolean, done = true): void => change({ ...settings, [key]: to }, done);
    const changed = tidy(Number(value)) !== tidy(Number(control.default));
    const field = { label, help, changed, change: set, reset: resets ? (): void => set(control.default) : undefined };
    return control.kind === 'toggle'
      ? toggle({ ...field, value: value as boolean })
      : slider({ ...field, ...control, end, value: value as number, power: isWide ? powerFor(control) : 1 });
  });
}

/** The power that puts the default, or else ten steps, a third of the way along. */
function powerFor({ default: usual, min, max, step }: Extract<Field['control'], { kind: 'number' }>): number {
  const share = Math.max(usual - min, step * 10) / (max - min);
  return share < 0.1 ? Math.log(share) / Math.log(1 / 3) : 1;
}

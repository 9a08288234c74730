import type { TemplateResult } from 'lit/html.js';
import type { Field } from '../../generated/engine.js';
import { slider, tidy, toggle } from './fields.ts';

/** The controls for some of a group of settings, as Rust declares them. */
export function form<Settings extends object>(
  fields: Field[],
  settings: Settings,
  change: (settings: Settings, done: boolean) => void,
): TemplateResult[] {
  return fields.map(({ key, label, help, control }) => {
    const value = settings[key as keyof Settings];
    const set = (to: number | boolean, done = true): void => change({ ...settings, [key]: to }, done);
    const reset = tidy(Number(value)) !== tidy(Number(control.default)) && ((): void => set(control.default));
    return control.kind === 'toggle'
      ? toggle({ label, help, reset, value: value as boolean, change: set })
      : slider({ ...control, label, help, reset, value: value as number, change: set });
  });
}

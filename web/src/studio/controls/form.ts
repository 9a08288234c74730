import type { TemplateResult } from 'lit/html.js';
import { type Field, type Forms, forms } from '../../generated/engine.js';
import { slider, tidy, toggle } from './fields.ts';

let declared: Forms | undefined;

/** The fields of a group of settings. They never change, so wasm is asked once. */
export function fieldsOf(group: keyof Forms): Field[] {
  declared ??= forms();
  return declared[group];
}

/** The controls for some of a group of settings, as Rust declares them. */
export function form<Settings extends object>(
  fields: Field[],
  settings: Settings,
  change: (settings: Settings, done: boolean) => void,
): TemplateResult[] {
  return fields.map(({ key, label, help, control }) => {
    const value = settings[key as keyof Settings];
    const set = (to: number | boolean, done = true): void => change({ ...settings, [key]: to }, done);
    const changed = tidy(Number(value)) !== tidy(Number(control.default));
    const field = { label, help, changed, change: set, reset: (): void => set(control.default) };
    return control.kind === 'toggle'
      ? toggle({ ...field, value: value as boolean })
      : slider({ ...field, ...control, value: value as number });
  });
}

// The fields of mechanics.yml's culling section.
import { html, type TemplateResult } from 'lit/html.js';
import type { CullingSettings, Field, FurnitureState } from '../../generated/engine.js';
import { textField } from '../controls/fields.ts';
import { type FittedField, fieldsOf, form } from '../controls/form.ts';
import type { Studio } from '../studio.ts';
import { edit } from './act.ts';

type Key = keyof CullingSettings;

/** Where a slider ends. A larger value can still be typed. */
const SLIDER_ENDS: Partial<Record<string, number>> = { trackingRange: 256 };
const USUAL_END = 4;

/** A reset goes back to what Nexo's files say. */
export function settingFields(studio: Studio, { settings, filed }: FurnitureState, ...keys: Key[]): TemplateResult[] {
  const fitted = ({ control, ...field }: Field): FittedField => {
    const value = filed[field.key as Key];
    return control.kind === 'toggle'
      ? { ...field, control: { ...control, default: Boolean(value) } }
      : { ...field, control: { ...control, default: Number(value) }, end: SLIDER_ENDS[field.key] ?? USUAL_END };
  };
  const fields = fieldsOf('culling', keys);
  return form(fields.map(fitted), settings, (settings, done) => edit(studio, { type: 'settings', settings }, done));
}

export function cullingFields(studio: Studio, state: FurnitureState): TemplateResult {
  const { settings, filed } = state;
  const written = (label: string, help: string, type: 'interval' | 'distance', ...keys: Key[]): TemplateResult => {
    const asFiled = { ...settings, ...Object.fromEntries(keys.map((key) => [key, filed[key]])) };
    return textField(label, help, state[type], (text) => edit(studio, { type, text }), {
      changed: keys.some((key) => settings[key] !== filed[key]),
      reset: () => edit(studio, { type: 'settings', settings: asFiled }),
    });
  };
  return html`${settingFields(studio, state, 'enabled', 'forceCulling')}
    ${written('Interval', "From one run of Nexo's culling to the next, as 1t, 5s or 1m. Under a tick, it does not run.", 'interval', 'interval')}
    ${written('Distance', 'Between which distances from the eye a piece may be hidden, in blocks, as 0..64.', 'distance', 'nearest', 'farthest')}
    ${settingFields(studio, state, 'paddingWidth', 'paddingHeight', 'ignoreWidth', 'ignoreHeight')}`;
}

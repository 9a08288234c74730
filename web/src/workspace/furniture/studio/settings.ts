// The fields of mechanics.yml's culling section.
import { html, type TemplateResult } from 'lit/html.js';
import type { Field } from '../../../generated/files.js';
import type { CullingSettings, FurnitureState } from '../../../generated/furniture.js';
import { textField } from '../../../studio/controls/fields.ts';
import { type FittedField, fieldsOf, form } from '../../../studio/controls/form.ts';
import type { Studio } from '../../../studio/studio.ts';
import { edit } from './act.ts';

type Key = keyof CullingSettings;

/** Where a slider ends. A larger value can still be typed. */
const SLIDER_ENDS: Partial<Record<string, number>> = { trackingRange: 256 };
const USUAL_END = 4;

/** A reset goes back to what Nexo's files say. */
export function settingFields(
  studio: Studio,
  { settings, fileSettings }: FurnitureState,
  ...keys: Key[]
): TemplateResult[] {
  const fitted = ({ control, ...field }: Field): FittedField => {
    const value = fileSettings[field.key as Key];
    return control.kind === 'toggle'
      ? { ...field, control: { ...control, default: Boolean(value) } }
      : { ...field, control: { ...control, default: Number(value) }, end: SLIDER_ENDS[field.key] ?? USUAL_END };
  };
  const fields = fieldsOf('culling', keys);
  return form(fields.map(fitted), settings, (settings, done) => edit(studio, { type: 'settings', settings }, done));
}

export function cullingFields(studio: Studio, state: FurnitureState): TemplateResult {
  const { settings, fileSettings } = state;
  const notationField = (
    label: string,
    help: string,
    type: 'interval' | 'distance',
    ...keys: Key[]
  ): TemplateResult => {
    const resetSettings = { ...settings, ...Object.fromEntries(keys.map((key) => [key, fileSettings[key]])) };
    return textField(label, help, state[type], (text) => edit(studio, { type, text }), {
      changed: keys.some((key) => settings[key] !== fileSettings[key]),
      reset: () => edit(studio, { type: 'settings', settings: resetSettings }),
    });
  };
  return html`${settingFields(studio, state, 'enabled', 'forceCulling')}
    ${notationField('Interval', "From one run of Nexo's culling to the next, as 1t, 5s or 1m. Under a tick, it does not run.", 'interval', 'interval')}
    ${notationField('Distance', 'Between which distances from the eye a piece may be hidden, in blocks, as 0..64.', 'distance', 'nearest', 'farthest')}
    ${settingFields(studio, state, 'paddingWidth', 'paddingHeight', 'ignoreWidth', 'ignoreHeight')}`;
}

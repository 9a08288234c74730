// One labelled row of the inspector each.
import { live } from 'lit/directives/live.js';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import { RotateCcw } from 'lucide';
import { iconButton } from './button.ts';

interface Labelled {
  label: string;
  help: string;
  /** Whether the value differs from its default. */
  changed: boolean;
  reset(): void;
}

export interface Slider extends Labelled {
  value: number;
  min: number;
  max: number;
  step: number;
  unit: string;
  /** `done` is false while the slider is still held. */
  change(value: number, done: boolean): void;
}

export interface Toggle extends Labelled {
  value: boolean;
  change(value: boolean): void;
}

export interface Picker<Value> extends Labelled {
  value: Value;
  options: [value: Value, label: string][];
  change(value: Value): void;
}

/** Without the noise that a 32-bit float picks up as a JavaScript number. */
export const tidy = (value: number): number => Number(value.toPrecision(6));

const inputOf = (event: Event): HTMLInputElement => event.target as HTMLInputElement;

function row(
  { label, help, changed, reset }: Labelled,
  control: TemplateResult,
  below: unknown = nothing,
): TemplateResult {
  return html`<div class="field" title=${help}>
    <label><span class="name">${label}</span>${control}</label>
    ${iconButton(RotateCcw, `Reset ${label}`, reset, !changed)}${below}
  </div>`;
}

export function slider(field: Slider): TemplateResult {
  const { label, min, max, step, unit, change } = field;
  const shown = String(Number(field.value.toPrecision(4)));
  const type = (event: Event): void => {
    const typed = Number(inputOf(event).value.trim().replace(',', '.') || Number.NaN);
    // If the value is refused, or is the same, nothing else would put the text back.
    inputOf(event).value = shown;
    const whole = Math.round(Math.max(min, Math.min(typed, max)));
    if (Number.isFinite(typed)) change(Number.isInteger(step) ? whole : typed, true);
  };
  const leave = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') inputOf(event).value = shown;
    if (event.key === 'Escape' || event.key === 'Enter') inputOf(event).blur();
  };
  const box = html`<span class="number">
    <input inputmode=${min < 0 ? 'text' : 'decimal'} aria-label=${label} .value=${shown} @change=${type} @keydown=${leave} />${unit}
  </span>`;
  const range = html`<input
    type="range" aria-label=${label} min=${min} max=${max} step=${step} .value=${live(shown)}
    @input=${(event: Event) => change(inputOf(event).valueAsNumber, false)}
    @change=${(event: Event) => change(inputOf(event).valueAsNumber, true)}
    @pointerup=${(event: Event) => change(inputOf(event).valueAsNumber, true)}
  />`;
  return row(field, box, range);
}

export function toggle(field: Toggle): TemplateResult {
  const change = (event: Event): void => field.change(inputOf(event).checked);
  return row(field, html`<input type="checkbox" .checked=${live(field.value)} @change=${change} />`);
}

export function select<Value>(field: Omit<Picker<Value>, 'changed' | 'reset'>): TemplateResult {
  const { label, help, value, options, change } = field;
  const choose = (event: Event): void => change(options[(event.target as HTMLSelectElement).selectedIndex][0]);
  return html`<select aria-label=${label} title=${help} ?disabled=${options.length < 2} @change=${choose}>
    ${options.map(([option, text]) => html`<option .selected=${live(option === value)}>${text}</option>`)}
  </select>`;
}

export function picker<Value>(field: Picker<Value>): TemplateResult {
  return row(field, select(field));
}

// One labelled row of the inspector each.

import { live } from 'lit/directives/live.js';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import { RotateCcw } from 'lucide';
import { hasAmbiguousComma, parseNumber } from '../../jobs/numbers.ts';
import { tidy } from '../../jobs/words.ts';
import { iconButton } from './icon.ts';

interface Labelled {
  label: string;
  help: string;
  /** Whether the value differs from its default. */
  changed: boolean;
  reset?(): void;
}

interface Slider extends Labelled {
  value: number;
  min: number;
  max: number;
  /** Where the track ends, if a larger value can be typed. */
  end?: number;
  step: number;
  unit: string;
  /** Above 1, the low end of a wide range gets more of the track. */
  power?: number;
  /** `done` is false while the slider is still held. */
  change(value: number, done: boolean): void;
}

interface Toggle extends Labelled {
  value: boolean;
  change(value: boolean): void;
}

interface Picker<Value> extends Labelled {
  value: Value;
  options: [value: Value, label: string][];
  change(value: Value): void;
}

const inputOf = (event: Event): HTMLInputElement => event.target as HTMLInputElement;

function row(
  { label, help, changed, reset }: Pick<Labelled, 'label' | 'help'> & Partial<Labelled>,
  control: TemplateResult,
  below: unknown = nothing,
): TemplateResult {
  return html`<div class="field" title=${help}>
    <label><span class="name">${label}</span>${control}</label>
    ${reset && iconButton(RotateCcw, `Reset ${label}`, reset, !changed)}${below}
  </div>`;
}

/** Escape takes back what was typed, and both it and Enter leave the field. */
const leaving =
  (shown: string) =>
  (event: KeyboardEvent): void => {
    if (event.key === 'Escape') inputOf(event).value = shown;
    if (event.key === 'Escape' || event.key === 'Enter') inputOf(event).blur();
  };

/** If what is typed is refused, or is the same, nothing else would put the text back, so this does at once. */
const entering =
  (shown: string, change: (typed: string) => void) =>
  (event: Event): void => {
    const typed = inputOf(event).value;
    inputOf(event).value = shown;
    change(typed);
  };

/** What is wrong with a typed number, if anything is. */
function problemWith(text: string, unit: string): string | undefined {
  if (parseNumber(text, unit) === undefined) return `“${text}” is not a number${unit ? ` in ${unit}` : ''}.`;
  const usesDecimalComma = (0.5).toLocaleString().includes(',');
  if (!usesDecimalComma || !hasAmbiguousComma(text)) return undefined;
  return `“${text}” could mean ${text.replace(',', '')} or ${text.replace(',', '.')}. Type one of those.`;
}

/** With `blank`, it may be left empty. */
export function numberBox(
  label: string,
  shown: string,
  unit: string,
  signed: boolean,
  change: (value: number) => void,
  blank?: { means: string; change(): void },
): TemplateResult {
  const enter = entering(shown, (text) => {
    const typed = parseNumber(text, unit);
    if (text === '') blank?.change();
    else if (typed !== undefined) change(typed);
  });
  const type = (event: Event): void => {
    const input = inputOf(event);
    input.value = input.value.trim();
    const problem = input.value === '' ? undefined : problemWith(input.value, unit);
    if (!problem) {
      enter(event);
    } else if (input.form) {
      // The text stays, and keeps the dialog from going on with the number before.
      input.setCustomValidity(problem);
      input.reportValidity();
    } else {
      input.value = shown;
      input.dispatchEvent(new ErrorEvent('refusal', { bubbles: true, message: problem }));
    }
  };
  const retype = (event: Event): void => inputOf(event).setCustomValidity('');
  return html`<span class="number">
    <input inputmode=${signed ? 'text' : 'decimal'} aria-label=${label} placeholder=${blank?.means ?? nothing} .style=${`width: ${shown.length + 0.5}ch`} .value=${shown} @input=${retype} @change=${type} @keydown=${leaving(shown)} />${unit}
  </span>`;
}

/** Two or three numbers in a row, as X, Y and Z. */
export function vector(
  label: string,
  unit: string,
  values: number[],
  change: (axis: number, value: number) => void,
): TemplateResult {
  const box = (value: number, axis: number): TemplateResult =>
    numberBox(`${label} ${'XYZ'[axis]}`, String(Number(value.toFixed(unit === 'm' ? 3 : 2))), '', true, (typed) =>
      change(axis, typed),
    );
  return html`<div class="vector" role="group" aria-label=${label} title="${label} along X, Y and Z">
    <span class="name">${label} <small>${unit}</small></span>${values.map(box)}
  </div>`;
}

export function numberField(
  label: string,
  help: string,
  value: number,
  unit: string,
  change: (value: number) => void,
): TemplateResult {
  return row({ label, help }, numberBox(label, String(Number(value.toFixed(2))), unit, true, change));
}

export function textField(
  label: string,
  help: string,
  value: string,
  change: (typed: string) => void,
  { placeholder = '', ...resetting }: Partial<Pick<Labelled, 'changed' | 'reset'>> & { placeholder?: string } = {},
): TemplateResult {
  const input = html`<input type="text" placeholder=${placeholder} .value=${value} @change=${entering(value, change)} @keydown=${leaving(value)} />`;
  return row({ label, help, ...resetting }, input);
}

export function slider(field: Slider): TemplateResult {
  const { label, min, max, end = max, step, unit, power = 1, change } = field;
  const shown = String(Number(field.value.toPrecision(Math.abs(field.value) >= 100 ? 6 : 4)));
  const box = numberBox(label, shown, unit, min < 0, (typed) =>
    change(Number.isInteger(step) ? Math.round(Math.max(min, Math.min(typed, max))) : typed, true),
  );
  const stretched = (value: number, by: number): number =>
    min + (end - min) * (Math.max(value - min, 0) / (end - min)) ** by;
  const move =
    (done: boolean) =>
    (event: Event): void => {
      const at = inputOf(event).valueAsNumber;
      change(
        power === 1 ? at : Math.max(min, tidy(Math.round(Number(stretched(at, power).toPrecision(2)) / step) * step)),
        done,
      );
    };
  const range = html`<input
    type="range" aria-label=${label} aria-valuetext="${shown} ${unit}" min=${min} max=${end} step=${power === 1 ? step : 'any'}
    .value=${live(power === 1 ? shown : String(stretched(field.value, 1 / power)))}
    @input=${move(false)} @change=${move(true)} @pointerup=${move(true)}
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

export function picker<Value>(field: Picker<Value> | Omit<Picker<Value>, 'changed' | 'reset'>): TemplateResult {
  return row(field, select(field));
}

type Triple = [number, number, number];

/** What a `vector` becomes when one of its numbers is typed. */
export const withAxis = (triple: Triple, axis: number, value: number): Triple =>
  triple.map((old, index) => (index === axis ? value : old)) as Triple;

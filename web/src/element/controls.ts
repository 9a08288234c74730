// A viewer's strip of controls, and its “Why?” panel.
import { live } from 'lit/directives/live.js';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import { capital, measure, tidy } from '../jobs/words.ts';
import type { CulleryWhy } from './api.d.ts';
import type { Value } from './definition.ts';
import type { Project } from './project.ts';
import { currentValue } from './view.ts';

/** The controls that are not settings. */
export const EXTRAS = ['why', 'counts', 'undo'];

/** What the controls show, and can do. */
export interface Panel {
  readonly why: CulleryWhy | undefined;
  readonly canUndo: boolean;
  adjust(name: string, value: Value, done?: boolean): void;
  undo(): void;
  deselect(): void;
}

export function controls(names: string[], project: Project, panel: Panel): TemplateResult {
  const inBar = names.filter((name) => name !== 'why');
  const control = (name: string): TemplateResult => {
    if (name === 'counts')
      return html`<span class="counts" part="counts">${project.definition.counts(project.state)}</span>`;
    if (name !== 'undo') return field(name, project, panel);
    return html`<button part="control" ?disabled=${!panel.canUndo} @click=${() => panel.undo()}>Undo</button>`;
  };
  const keys = project.definition.legend?.(project.state) ?? [];
  const key = ([colour, label]: [string, string]): TemplateResult =>
    html`<span><i .style=${`background: ${colour}`}></i>${label}</span>`;
  return html`<span class="spoken" aria-live="polite">${panel.why?.verdict}</span>
    ${names.includes('why') && panel.why ? whyPanel(panel.why, panel) : nothing}
    ${inBar.length > 0 ? html`<div class="bar" part="bar" role="group" aria-label="Controls">${inBar.map(control)}</div>` : nothing}
    ${inBar.length > 0 && keys.length > 0 ? html`<p class="legend">${keys.map(key)}</p>` : nothing}`;
}

function whyPanel({ verdict, reasons }: CulleryWhy, panel: Panel): TemplateResult {
  return html`<div class="why" part="why" role="group" aria-label="Why?" tabindex="0">
    <button aria-label="Select nothing" title="Select nothing" @click=${() => panel.deselect()}>×</button>
    <p>${verdict}</p>
    ${reasons.length > 0 ? html`<ul>${reasons.map((reason) => html`<li>${reason}</li>`)}</ul>` : nothing}
  </div>`;
}

function field(name: string, project: Project, panel: Panel): TemplateResult {
  const { definition, state } = project;
  const { label, help, control } = definition.settings[name];
  const value = currentValue(definition.settings[name], project);
  const input = (event: Event): HTMLInputElement => event.target as HTMLInputElement;
  const labelled = (content: TemplateResult): TemplateResult =>
    html`<label part="control" title=${help}>${content}</label>`;
  const pick = (event: Event): void => panel.adjust(name, input(event).value);

  if (control.kind === 'toggle') {
    const flip = (event: Event): void => panel.adjust(name, input(event).checked);
    return labelled(html`<input type="checkbox" .checked=${live(value)} @change=${flip} />${label}`);
  }
  if (control.kind === 'choice') {
    const option = (word: string): TemplateResult =>
      html`<option value=${word} .selected=${live(word === value)}>${capital(word)}</option>`;
    return labelled(
      html`${label}<select aria-label=${label} @change=${pick}>${control.choices(state).map(option)}</select>`,
    );
  }
  if (control.kind === 'text') return labelled(html`${value}`);
  // A brush runs from centimetres to kilometres, so a range of very many steps is finest at its low end.
  const [min, max, step] = [control.min, control.max, control.step].map(tidy);
  const power = (max - min) / step > 1000 ? 3 : 1;
  const stops = Math.min(Math.round((max - min) / step), 200);
  const slide = (event: Event): void => {
    const along = (input(event).valueAsNumber / stops) ** power * (max - min);
    panel.adjust(name, tidy(min + Math.round(along / step) * step), event.type === 'change');
  };
  const stop = (((value as number) - min) / (max - min)) ** (1 / power) * stops;
  const reading = measure(value as number, control.unit);
  return labelled(
    html`${label}<input type="range" max=${stops} .value=${String(Math.round(stop))} aria-label=${label} aria-valuetext=${reading}
      @input=${slide} @change=${slide} /><span class="reading" aria-hidden="true">${reading}</span>`,
  );
}

import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { State } from '../element/editor.ts';
import { type Command, keyName } from './command.ts';
import { icon } from './controls/icon.ts';
import type { Studio } from './studio.ts';

/** `icon` leaves the label to the tooltip and to screen readers. */
export type Look = 'icon' | 'plain' | 'outlined' | 'primary';

export function commandButton(studio: Studio, command: Command, look: Look = 'icon'): TemplateResult {
  const { state } = studio;
  const { label, help = label, keys } = command;
  const tip = typeof help === 'string' ? help : state ? help(state) : label;
  const refusal = state && command.refusal?.(state, studio);
  const click = (event: MouseEvent): void => {
    // After a click, Space should play the clip and not press this button again.
    if (event.detail > 0) (event.currentTarget as HTMLElement).blur();
    studio.run(command);
  };
  return html`<button
    class="button ${look}-look"
    title=${refusal ?? (keys ? `${tip} (${keyName(keys[0])})` : tip)}
    aria-label=${label}
    aria-pressed=${(state && command.active?.(state, studio)) ?? nothing}
    ?disabled=${!state || refusal !== undefined}
    @click=${click}
  >${command.icon && icon(command.icon)}${look === 'icon' ? nothing : html`<span>${label}</span>`}</button>`;
}

export function commandButtons(studio: Studio, look: Look, ...commands: Command[]): TemplateResult[] {
  return commands.map((command) => commandButton(studio, command, look));
}

/** Commands side by side, as one control. */
export function segments<Own extends State>(studio: Studio, ...commands: Command<Own>[]): TemplateResult {
  return html`<div class="segments">${commands.map((command) => commandButton(studio, command, 'plain'))}</div>`;
}

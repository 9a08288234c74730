import { live } from 'lit/directives/live.js';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import { commandButton, commandButtons } from '../../../studio/button.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithFurniture } from '../state.ts';
import { act } from './act.ts';
import { commands } from './commands.ts';

export function toolbar(studio: Studio, { furniture: { slice, slices, hasWalk } }: WithFurniture): TemplateResult {
  const cut = (event: Event): void =>
    act(studio, { type: 'setSlice', slice: (event.target as HTMLInputElement).valueAsNumber });
  return html`<div class="float">${commandButtons(studio, 'plain', commands.walk, commands.overview)}${commandButton(studio, commands.fly)}</div>
    <div class="float slice">${commandButton(studio, commands.slice)}
      <input type="range" aria-label="Height of the slice" title="Height of the slice, in blocks ([ and ])" min=${slices[0]} max=${slices[1]}
        .value=${live(String(slice ?? slices[1]))} @input=${cut} /><small>${slice ?? 'all'}</small>
    </div>
    <div class="float">${commandButtons(studio, 'icon', commands.play, commands.step)}</div>
    <div class="float">${commandButton(studio, commands.check, 'plain')}${commandButton(studio, commands.record)}
      ${hasWalk ? commandButtons(studio, 'icon', commands.checkWalk, commands.forgetWalk) : nothing}
    </div>`;
}

import { html, type TemplateResult } from 'lit/html.js';
import { Layers } from 'lucide';
import type { Overlay } from '../../../generated/vegetation.js';
import { commandButton, commandButtons } from '../../../studio/button.ts';
import { select } from '../../../studio/controls/fields.ts';
import { icon } from '../../../studio/controls/icon.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithVegetation } from '../state.ts';
import { act } from './act.ts';
import { commands } from './commands.ts';

export function toolbar(studio: Studio, { vegetation: { overlay, charts } }: WithVegetation): TemplateResult {
  const overlays: [Overlay, string][] = [
    [{ kind: 'none' }, 'No overlay'],
    [{ kind: 'suitability' }, 'Suitability'],
    [{ kind: 'mask' }, 'Density mask'],
    ...charts.map(({ key, label }): [Overlay, string] => [{ kind: 'map', key }, label]),
  ];
  const chosen = overlays.find(([each]) => JSON.stringify(each) === JSON.stringify(overlay)) ?? overlays[0];
  const change = (overlay: Overlay): void => act(studio, { type: 'setOverlay', overlay });
  return html`<div class="float overlays">${icon(Layers)}
      ${select({ label: 'Overlay', help: 'Show a map on the ground', value: chosen[0], options: overlays, change })}
      ${commandButton(studio, commands.plants)}
    </div>
    <div class="float">${commandButtons(studio, 'icon', commands.verdicts, commands.freeze)}</div>
    <div class="float">${commandButtons(studio, 'icon', commands.play, commands.step)}</div>
    <div class="float">${commandButton(studio, commands.trace, 'plain')}${commandButton(studio, commands.split)}
    </div>`;
}

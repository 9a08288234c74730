import { html, nothing } from 'lit/html.js';
import { Castle } from 'lucide';
import { count, counted } from '../../jobs/words.ts';
import { commandButton, commandButtons } from '../controls/button.ts';
import type { Workspace } from '../workspace.ts';
import { act, type WithDetail } from './act.ts';
import { cardRow } from './cards.ts';
import { commands } from './commands.ts';
import { labels } from './gallery.ts';
import { inspector } from './inspector.ts';
import { drawLoad } from './load.ts';
import { outliner } from './outliner.ts';
import { watchTheKit } from './reducing.ts';
import { GUISES, SYSTEMS, swatch } from './words.ts';

const { masks, rooms, furniture, vegetation, detail, colours, marks, freeze } = commands;

export const detailWorkspace: Workspace<WithDetail> = {
  id: 'detail',
  label: 'Detail',
  icon: Castle,
  commands: Object.values(commands),
  gestures: [['Repair, with Damage', 'Shift click']],
  exporter: commands.export,
  exports: [commands.exportChains, commands.exportPolicy, commands.exportProxies],
  imports: [commands.addModels, commands.addPolicy],
  tools: [commands.ask, commands.hit, commands.place, commands.repair, commands.cards],
  dropHint: 'Drop a settlement, a folder of models, or a policy',
  outliner,
  inspector,

  start(studio) {
    watchTheKit(studio);
    studio.viewport.listeners.add({ pulsed: () => drawLoad(studio) });
  },

  toolbar(studio) {
    return html`<div class="float">${commandButton(studio, commands.siege, 'plain')}${commandButton(studio, commands.play)}</div>
      <div class="float" role="group" aria-label="Systems">${commandButtons(studio, 'icon', masks, rooms, furniture, vegetation, detail)}</div>
      <div class="float">${commandButtons(studio, 'icon', colours, marks, freeze)}</div>
      <div class="float">${commandButton(studio, commands.compare, 'plain')}</div>`;
  },

  live: (studio, { detail }) => (detail.gallery ? labels(detail.gallery) : cardRow(studio, detail)),

  hint(_, { detail: { hint, guises, hidden, colours, marks, gallery } }) {
    const levels = guises.filter(([guise]) => colours || guise === 'dropped');
    const entries = [
      ...levels.map(([guise, objects]) => [guise, GUISES[guise], objects] as const),
      ...hidden.map(
        ([system, objects]) => [system, `Hidden by ${SYSTEMS[system].label.toLowerCase()}`, objects] as const,
      ),
    ].filter(([, , objects]) => objects > 0 && (colours || marks) && !gallery);
    return html`<p class="hint">${hint}</p>
      <ul class="legend" aria-label="Legend">${entries.map(([kind, label, objects]) => html`<li>${swatch(kind)}${label} <b>${count(objects)}</b></li>`)}</ul>`;
  },

  counts(_, { detail: { objects, drawn, damaged } }) {
    return html`<span>${counted(objects, 'object')}</span><span>${counted(Math.round(drawn.triangles), 'triangle')}</span>
      <span>${counted(drawn.draws, 'draw')}</span>${damaged > 0 ? html`<span>${count(damaged)} damaged</span>` : nothing}`;
  },

  unshared: ({ detail }) => [detail.simulated && 'the simulated load'],

  lead(studio, _, { subjects }, problem) {
    const show = (): void => {
      act(studio, { type: 'showProblem', problem });
      studio.reveal('inspector');
    };
    return { show: subjects.length > 0 ? show : undefined };
  },
};

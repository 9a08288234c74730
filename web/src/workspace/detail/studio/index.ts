import { html, nothing } from 'lit/html.js';
import { Castle } from 'lucide';
import { count, counted } from '../../../jobs/words.ts';
import { godotAddOn, unityPackage } from '../../../studio/add-ons.ts';
import { commandButton, commandButtons } from '../../../studio/button.ts';
import type { StudioDefinition } from '../../../studio/definition.ts';
import type { WithDetail } from '../state.ts';
import { act } from './act.ts';
import { cardRow } from './cards.ts';
import { commands } from './commands.ts';
import { interceptDrop } from './files.ts';
import { inspector } from './inspector.ts';
import { drawLabels, labels } from './labels.ts';
import { outliner } from './outliner.ts';
import { LOD_STATE_LABELS, SYSTEMS, swatch } from './words.ts';

const { masks, rooms, furniture, vegetation, detail, colours, marks, freeze } = commands;

export const definition: StudioDefinition<WithDetail> = {
  id: 'detail',
  label: 'Detail',
  about: 'Generate LODs and HLOD proxies, and tune when they switch',
  icon: Castle,
  commands: Object.values(commands),
  gestures: [['Repair, with Damage', 'Shift click']],
  exporter: commands.export,
  exports: [commands.exportChains, commands.exportPolicy, commands.exportProxies, godotAddOn, unityPackage],
  imports: [commands.addModels, commands.addPolicy],
  tools: [commands.select, commands.hit, commands.place, commands.repair, commands.cards],
  dropHint: 'Drop a scene, a folder of models, or a policy',
  background: { activity: 'compute', label: 'Making the LODs' },
  interceptDrop,
  outliner,
  inspector,

  toolbar(studio) {
    return html`<div class="float">${commandButton(studio, commands.siege, 'plain')}${commandButton(studio, commands.play)}</div>
      <div class="float" role="group" aria-label="Systems">${commandButtons(studio, 'icon', masks, rooms, furniture, vegetation, detail)}</div>
      <div class="float">${commandButtons(studio, 'icon', colours, marks, freeze)}</div>
      <div class="float">${commandButton(studio, commands.compare, 'plain')}</div>`;
  },

  live: (studio, { detail }) => (detail.gallery ? labels(detail.gallery) : cardRow(studio, detail)),

  annotateScreenshot: (picture, { detail }) => detail.gallery && drawLabels(picture, detail.gallery),

  hint(_, { detail: { hint, lodStates, hidden, colours, marks, gallery } }) {
    const levels = lodStates.filter(([lodState]) => colours || lodState === 'dropped');
    const entries = [
      ...levels.map(([lodState, objects]) => [lodState, LOD_STATE_LABELS[lodState], objects] as const),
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

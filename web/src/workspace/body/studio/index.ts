import { html, nothing } from 'lit/html.js';
import { Shirt } from 'lucide';
import { count, counted, share } from '../../../jobs/words.ts';
import { godotAddOn } from '../../../studio/add-ons.ts';
import { commandButton } from '../../../studio/button.ts';
import type { Command } from '../../../studio/command.ts';
import type { StudioDefinition } from '../../../studio/definition.ts';
import { totals, type WithBody } from '../state.ts';
import { change } from './act.ts';
import { commands } from './commands.ts';
import { logDiagnostics } from './computing.ts';
import { addTextures, interceptDrop, takeFiles } from './importing.ts';
import { inspector } from './inspector.ts';
import { outliner } from './outliner.ts';
import { painterPanel } from './painter.ts';
import { timeline } from './timeline.ts';

const { auto, check, original, mask, result, xray } = commands;

/** The remedy for a problem, by its code. */
const FIXES: Record<string, Command> = {
  'auto-stale': { ...auto, label: 'Run Auto', icon: undefined },
  'imported-stale': { ...check, label: 'Check', icon: undefined },
  'brushwork-unused': {
    label: 'Turn it on',
    run: (studio) => change(studio, { type: 'useManualMasks', used: true }),
  },
};

export const definition: StudioDefinition<WithBody> = {
  id: 'body',
  label: 'Body',
  about: 'Hide the skin under clothes, so that it does not clip',
  icon: Shirt,
  commands: Object.values(commands),
  gestures: [
    ['Erase while painting', 'Shift drag'],
    ['Orbit while painting', 'Alt or middle drag'],
  ],
  exporter: commands.export,
  exports: [
    commands.exportCulled,
    commands.exportSwappable,
    commands.exportTextures,
    commands.exportMaskJson,
    godotAddOn,
  ],
  imports: [commands.importMasks, commands.addClips],
  tools: [commands.select, commands.paint, commands.erase, commands.keep, commands.fill],
  dropHint: 'Drop a model, its folder, a project, clips or masks',
  background: { activity: 'compute', label: 'Masking', finished: (_, state) => logDiagnostics(state) },
  interceptDrop,
  takeFiles,
  addTextures,
  outliner,
  inspector,
  floating: painterPanel,
  footer: timeline,

  toolbar: (
    studio,
  ) => html`<div class="float">${commandButton(studio, auto, 'primary')}${commandButton(studio, check, 'plain')}</div>
    <div class="float">${[original, mask, result].map((view) => commandButton(studio, view, 'plain'))}</div>
    <div class="float">${commandButton(studio, xray, 'plain')}</div>`,

  hint: (_, { body: { hint, view, xray, painter } }) => html`<p class="hint" ?hidden=${painter.open}>${hint}</p>
    <ul class="legend" aria-label="Legend" ?hidden=${view !== 'mask' || !painter.settings.drawMaskOverlay}>
      <li><i class="swatch hidden-here"></i>Hidden</li>
      <li ?hidden=${xray && painter.scope.garment === undefined && painter.scope.target === undefined}>
        <i class="swatch hidden-by-others"></i>In another mask
      </li>
      <li ?hidden=${painter.kept === 0}><i class="swatch kept"></i>Kept</li>
    </ul>`,

  counts(_, { body }) {
    const { triangles, hidden, takenOff, removed } = totals(body);
    return html`<span>${counted(triangles, 'triangle')}</span>
      <span class="removed">${count(hidden)} hidden (${share(hidden, triangles)})</span>
      ${takenOff > 0 ? html`<span>${count(takenOff)} taken off</span>` : nothing}
      <span>${count(triangles - removed)} left</span>`;
  },

  lead(studio, { body }, { code, subjects }) {
    const node = body.items.find(({ meshes }) => meshes.some((name) => subjects.includes(name)))?.item.node;
    const show = (): void => {
      studio.act({ type: 'select', node });
      studio.act({ type: 'frame' });
    };
    return { show: node === undefined ? undefined : show, fix: FIXES[code] };
  },
};

import { html, nothing, type TemplateResult } from 'lit/html.js';
import { DoorOpen } from 'lucide';
import { count, counted } from '../../../jobs/words.ts';
import { godotAddOn } from '../../../studio/add-ons.ts';
import { commandButtons } from '../../../studio/button.ts';
import { requires } from '../../../studio/command.ts';
import type { StudioDefinition } from '../../../studio/definition.ts';
import type { WithRooms } from '../state.ts';
import { act, edit } from './act.ts';
import { cardRow } from './cards.ts';
import { claimFile, filterOpenable } from './cells.ts';
import { commands } from './commands.ts';
import { consolePanel } from './console.ts';
import { inspector } from './inspector.ts';
import { outliner } from './outliner.ts';

export const definition: StudioDefinition<WithRooms> = {
  id: 'rooms',
  label: 'Rooms',
  about: 'Occlusion culling for indoor levels, with rooms and portals',
  icon: DoorOpen,
  commands: Object.values(commands),
  gestures: [
    ['Add to the selection', 'Shift click'],
    ['Drag without snapping', 'Hold Shift'],
    ['Walk on a tablet', 'Two fingers'],
  ],
  exporter: commands.export,
  exports: [
    commands.exportLevel,
    commands.exportSidecar,
    commands.exportVisibility,
    commands.exportChanges,
    godotAddOn,
  ],
  imports: [commands.otherCell],
  tools: [
    commands.select,
    commands.move,
    commands.rotate,
    commands.resize,
    commands.room,
    commands.portal,
    commands.player,
    commands.cards,
  ],
  dropHint: 'Drop a level, a plugin with its masters, or a project',
  background: { activity: 'analyse', label: 'Finding problems' },
  filterOpenable,
  claimFile,
  outliner,
  inspector,
  live: (studio, state) => [cardRow(studio, state), consolePanel(studio, state)],

  toolbar(studio, { rooms }) {
    const variants = rooms.variants.map(([label, active], variant) => ({
      label,
      help: `The ${label.toLowerCase()} version of the sample. Undo brings your edits back`,
      active: () => active,
      run: () => edit(studio, { type: 'variant', variant }),
    }));
    return html`<div class="float">${commandButtons(studio, 'plain', commands.walk, commands.freeze)}</div>
      <div class="float">${commandButtons(studio, 'plain', commands.mbc, commands.tcl)}${commandButtons(studio, 'icon', commands.thirdPerson, commands.drop, commands.console)}</div>
      ${rooms.hasSurfaces && rooms.counts.rooms[1] === 0 ? html`<div class="float">${commandButtons(studio, 'primary', commands.generate)}</div>` : nothing}
      <div class="float">${commandButtons(studio, 'plain', commands.check)}${commandButtons(studio, 'icon', commands.heat)}</div>
      ${variants.length > 0 ? html`<div class="float" role="group" aria-label="Version of the sample">${commandButtons(studio, 'plain', ...variants)}</div>` : nothing}`;
  },

  hint(_, { rooms: { hint, frozen, display, maxFrustOps } }) {
    const marks = frozen || display.whileWalking;
    const entry = (shown: boolean, kind: string, label: string): unknown =>
      shown ? html`<li><i class="key ${kind}"></i>${label}</li>` : nothing;
    return html`<p class="hint ${frozen ? '' : 'walking'}">${hint}</p>
      <ul class="legend" aria-label="Legend">
        ${entry(marks && display.portals, 'open', 'Seen through')}${entry(marks && display.portals, 'closed', 'Out of view')}
        ${entry(marks && display.portals, 'unreached', 'Not reached')}${entry(frozen && display.frusta && !display.heatMap, 'frustum', 'Frustum')}
        ${entry(frozen && display.ghosts, 'ghost', 'Culled')}${entry(maxFrustOps !== undefined, 'heat', `0 to ${maxFrustOps} frustum tests (FrustOps)`)}
        ${frozen && display.cutaway ? html`<li title="Display → Cutaway switches this off">Upper storeys are cut away</li>` : nothing}
      </ul>`;
  },

  counts(_, { rooms: { counts, hasSurfaces } }) {
    const of = ([drawn, all]: [number, number], noun: string): TemplateResult =>
      html`<span>${count(drawn)} of ${counted(all, noun)}</span>`;
    return html`${of(counts.rooms, 'room')}${of(counts.portals, 'portal')}${of(counts.objects, 'object')}
      ${hasSurfaces ? of(counts.triangles, 'triangle') : nothing}<span title="How many frustum tests this view takes. The Creation Kit calls them FrustOps">${counted(counts.frustOps, 'frustum test')} (FrustOps)</span>`;
  },

  unshared: ({ rooms }) => [rooms.display.heatMap && 'the heat map'],

  lead(studio, { rooms }, _, problem) {
    const { hasLocation, fix } = rooms.leads[problem] ?? {};
    return {
      show: hasLocation ? (): void => act(studio, { type: 'showProblem', problem }) : undefined,
      fix: fix
        ? {
            label: fix,
            refusal: requires(() => rooms.analysed, 'The problems are being listed again'),
            run: () => edit(studio, { type: 'fix', problem }),
          }
        : undefined,
    };
  },

  aboutProblems({ rooms: { analysed, counts }, problems }) {
    if (!analysed) return problems.length > 0 ? 'This list is from before the last change.' : 'Not listed yet.';
    if (problems.length > 0) return undefined;
    return counts.rooms[1] > 0 ? 'None found.' : 'There are no rooms to check yet.';
  },
};

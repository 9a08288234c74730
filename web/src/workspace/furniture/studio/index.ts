import { html, nothing } from 'lit/html.js';
import { Armchair } from 'lucide';
import { count, counted, share } from '../../../jobs/words.ts';
import type { StudioDefinition } from '../../../studio/definition.ts';
import type { WithFurniture } from '../state.ts';
import { REASONS } from '../why.ts';
import { act, edit } from './act.ts';
import { cardRow } from './cards.ts';
import { commands } from './commands.ts';
import { takeFiles } from './files.ts';
import { check } from './findings.ts';
import { inspector } from './inspector.ts';
import { outliner } from './outliner.ts';
import { claimFile, filterOpenable, hasYaml } from './routing.ts';
import { swatch } from './swatch.ts';
import { toolbar } from './toolbar.ts';
import { interceptDrop } from './worlds.ts';

const { select, move, turn, place, scatter, build, player, cards } = commands;

export const definition: StudioDefinition<WithFurniture> = {
  id: 'furniture',
  label: 'Furniture',
  game: 'Minecraft',
  about: 'Tune how a Minecraft server with the Nexo plugin hides furniture behind walls',
  icon: Armchair,
  commands: Object.values(commands),
  gestures: [
    ['Add to the selection', 'Shift click'],
    ['Place or drag without snapping', 'Hold Shift'],
    ["Take a block's kind, with Build", 'Shift click'],
    ['Walk on a tablet', 'Two fingers'],
  ],
  exporter: commands.export,
  exports: [commands.exportFiles, commands.exportSettings, commands.exportPlacements],
  imports: [],
  tools: [select, move, turn, place, scatter, build, commands.break, player, cards],
  dropHint: "Drop a world or a build, Nexo's folder, or a CSV of placements",
  filterOpenable,
  interceptDrop,
  wantsLooseFiles: hasYaml,
  claimFile,
  takeFiles,
  toolbar,
  outliner,
  inspector,
  live: cardRow,

  hint(_, { furniture: { hint, reasons, leftOut, walking } }) {
    return html`<p class="hint ${walking ? 'walking' : ''}">${hint}</p>
      <ul class="legend" aria-label="Legend">
        ${reasons.map(([reason, pieces]) => html`<li>${swatch(reason)}${REASONS[reason].label} <small>${count(pieces)}</small></li>`)}
        ${leftOut > 0 ? html`<li>${swatch('left-out')}Left out by the client <small>${count(leftOut)}</small></li>` : nothing}
      </ul>`;
  },

  counts(_, { furniture: { pieces, items, players, player } }) {
    const { hidden } = players[player];
    return html`<span>${count(hidden)} of ${counted(pieces, 'piece')} hidden (${share(hidden, pieces)})</span>
      <span>${counted(items, 'item')}</span><span>${counted(players.length, 'player')}</span>`;
  },

  unshared: ({ furniture }) => [furniture.players.length > 1 && 'the other players'],

  disclosure: ({ furniture }) =>
    `Nexo's files hold the names, the shapes and the textures of all ${counted(furniture.items, 'furniture item')}, placed or not, and none of your server's keys.`,

  lead(studio, { furniture }, _, problem) {
    const { hasLocation, fix } = furniture.leads[problem] ?? {};
    // Any change outdates what the check found, so the check runs again.
    const applyFix = (): void => {
      edit(studio, { type: 'fix', problem });
      if (furniture.check?.stale === false) void check(studio, furniture.check.overWalk);
    };
    return {
      show: hasLocation ? (): void => act(studio, { type: 'showProblem', problem }) : undefined,
      fix: fix ? { label: fix, run: applyFix } : undefined,
    };
  },
};

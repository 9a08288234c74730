import { html, nothing } from 'lit/html.js';
import { Trees } from 'lucide';
import { count, counted } from '../../jobs/words.ts';
import { insetCard } from '../panels/inset-card.ts';
import type { Workspace } from '../workspace.ts';
import { act, type WithVegetation } from './act.ts';
import { watchTheGround } from './baking.ts';
import { commands } from './commands.ts';
import { inspector } from './inspector.ts';
import { hint } from './legend.ts';
import { outliner } from './outliner.ts';
import { toolbar } from './toolbar.ts';

export const vegetationWorkspace: Workspace<WithVegetation> = {
  id: 'vegetation',
  label: 'Vegetation',
  icon: Trees,
  commands: Object.values(commands),
  gestures: [
    ['Restore with Clear, or clear with Restore', 'Hold Shift'],
    ['Orbit with a brush in hand', 'Alt drag'],
  ],
  exporter: commands.export,
  exports: [
    commands.exportPlants,
    commands.exportGround,
    commands.exportModels,
    commands.exportBiome,
    commands.exportMask,
  ],
  imports: [commands.generate, commands.addModels, commands.addBiome, commands.addMask, commands.addMap],
  tools: [commands.ask, commands.clear, commands.restore, commands.river, commands.goClose, commands.walk],
  dropHint: 'Drop a heightmap, plant models, a biome, a mask or a map',
  start: watchTheGround,
  toolbar,
  hint,
  outliner,
  inspector,

  live(studio, { vegetation: { frozen } }) {
    const thaw = (): void => act(studio, { type: 'setFrozen', frozen: false });
    return frozen
      ? html`<div class="overlay cards">${insetCard(studio, "Player's view", 'Click to go back to it', thaw)}</div>`
      : nothing;
  },

  counts(_, { vegetation: { species, counts, growing } }) {
    const sum = (numbers: number[]): number => numbers.reduce((sum, number) => sum + number, 0);
    return html`<span>${count(sum(counts.drawn))} of ${counted(sum(species.map(({ plants }) => plants)), 'plant')} drawn</span>
      <span>${counted(counts.triangles, 'triangle')}</span>${counts.blades > 0 ? html`<span>${counted(counts.blades, 'blade')}</span>` : nothing}
      ${growing === undefined ? nothing : html`<span role="status">Placing… ${Math.floor(growing * 100)}%</span>`}`;
  },

  unshared: ({ vegetation }) => [(vegetation.walking || vegetation.strollers > 0) && 'the walkers'],

  lead(studio, { vegetation }, { subjects }) {
    const place = vegetation.species.findIndex(({ species }) => species.name === subjects[0]);
    const show = (): void => {
      act(studio, { type: 'select', topic: place < 0 ? { kind: 'terrain' } : { kind: 'species', place } });
      studio.reveal('inspector');
    };
    return { show };
  },
};

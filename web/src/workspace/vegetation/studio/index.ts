import { html, nothing } from 'lit/html.js';
import { Trees } from 'lucide';
import { count, counted } from '../../../jobs/words.ts';
import { godotAddOn, unityPackage, unrealScript } from '../../../studio/add-ons.ts';
import type { StudioDefinition } from '../../../studio/definition.ts';
import { insetCard } from '../../../studio/panels/inset-card.ts';
import type { WithVegetation } from '../state.ts';
import { act } from './act.ts';
import { commands } from './commands.ts';
import { interceptDrop } from './files.ts';
import { inspector } from './inspector.ts';
import { hint } from './legend.ts';
import { outliner } from './outliner.ts';
import { toolbar } from './toolbar.ts';

export const definition: StudioDefinition<WithVegetation> = {
  id: 'vegetation',
  label: 'Vegetation',
  about: 'Scatter trees and grass over a heightmap',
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
    godotAddOn,
    unityPackage,
    unrealScript,
  ],
  imports: [
    commands.generate,
    commands.addModels,
    commands.addBiome,
    commands.addMask,
    commands.addMap,
    commands.addClearings,
    commands.addRivers,
  ],
  tools: [
    commands.ask,
    commands.clear,
    commands.restore,
    commands.river,
    commands.road,
    commands.goClose,
    commands.walk,
  ],
  dropHint: 'Drop a heightmap, plant models, a biome, a mask or a map',
  sampleParameters: ['valley'],
  background: { activity: 'compute', label: 'Baking the maps' },
  interceptDrop,
  toolbar,
  hint,
  outliner,
  inspector,

  live(studio, { vegetation: { frozen } }) {
    const unfreeze = (): void => act(studio, { type: 'setFrozen', frozen: false });
    return frozen
      ? html`<div class="overlay cards">${insetCard(studio, "Player's view", 'Click to go back to it', unfreeze)}</div>`
      : nothing;
  },

  counts(_, { vegetation: { species, counts, growing, rendering, lacksFloatTargets, samplesTaken, renderSettings } }) {
    const sum = (numbers: number[]): number => numbers.reduce((sum, number) => sum + number, 0);
    return html`<span>${count(sum(counts.drawn))} of ${counted(sum(species.map(({ plants }) => plants)), 'plant')} drawn</span>
      <span>${counted(counts.triangles, 'triangle')}</span>${counts.blades > 0 ? html`<span>${counted(counts.blades, 'blade')}</span>` : nothing}
      ${rendering === 'raster' || lacksFloatTargets ? nothing : html`<span class="samples">${samplesTaken} of ${renderSettings.samples} samples a pixel</span>`}
      ${growing === undefined ? nothing : html`<span role="status">Placing… ${Math.floor(growing * 100)}%</span>`}`;
  },

  unshared: ({ vegetation }) => [(vegetation.walking || vegetation.npcs > 0) && 'the player and the NPCs'],

  lead(studio, { vegetation }, { subjects }) {
    const index = vegetation.species.findIndex(({ species }) => species.name === subjects[0]);
    const show = (): void => {
      act(studio, { type: 'select', topic: index < 0 ? { kind: 'terrain' } : { kind: 'species', index } });
      studio.reveal('inspector');
    };
    return { show };
  },
};

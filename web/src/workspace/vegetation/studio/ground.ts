// The terrain, its water and its mask.
import { html, nothing, type TemplateResult } from 'lit/html.js';
import { Trash2 } from 'lucide';
import type { Area, ClearingLayerState, River, UserMap, VegetationState } from '../../../generated/vegetation.js';
import { count, counted, measure, tidy } from '../../../jobs/words.ts';
import { commandButton, commandButtons } from '../../../studio/button.ts';
import { numberField, picker, slider, textField, toggle } from '../../../studio/controls/fields.ts';
import { fieldsOf, form } from '../../../studio/controls/form.ts';
import { iconButton } from '../../../studio/controls/icon.ts';
import { section } from '../../../studio/controls/section.ts';
import type { Studio } from '../../../studio/studio.ts';
import { act, acting, edit } from './act.ts';
import { commands } from './commands.ts';
import { CHANNELS } from './words.ts';

export function terrainSections(
  studio: Studio,
  { ground, samples, relief, charts, biome, seed }: VegetationState,
): TemplateResult {
  const {
    extent: [width, length],
    heights: [low, high],
    ownMaps,
  } = ground;
  const rescale = (width: number, ...heights: [number, number]): void =>
    edit(studio, { type: 'rescale', width, heights });
  const userMap = ({ name, range: [black, white] }: UserMap, index: number): TemplateResult => {
    const { label = name, unit = '' } = charts.find(({ key }) => key === name) ?? {};
    const set = (...range: [number, number]): void => edit(studio, { type: 'mapRange', index, range });
    return html`<p class="spread"><b class="name">${label}</b>${iconButton(Trash2, `Remove the map ${label}`, () => edit(studio, { type: 'removeMap', index }))}</p>
      ${numberField('Black', 'What black stands for', black, unit, (black) => set(black, white))}${numberField('White', 'What white stands for', white, unit, (white) => set(black, white))}`;
  };
  return html`${section(
    'Terrain',
    html`<p class="note">${count(samples[0])} × ${count(samples[1])} samples over ${measure(width)} × ${measure(length, 'm')}, from ${measure(relief[0])} to ${measure(relief[1], 'm')} high.</p>
      ${numberField('Size', 'From its west edge to its east edge', width, 'm', (width) => rescale(width, low, high))}
      ${numberField('Min height', "What the heightmap's lowest value stands for", low, 'm', (to) => rescale(width, to, to > high ? to + high - low : high))}
      ${numberField('Max height', "What the heightmap's highest value stands for", high, 'm', (high) => rescale(width, low, high))}`,
  )}
    ${section(
      'Biome',
      html`${textField('Name', 'It is saved with the biome', biome, (name) => edit(studio, { type: 'nameBiome', name }))}
      ${numberField('Seed', 'The same seed gives the same plants', seed, '', (seed) => edit(studio, { type: 'seed', seed: Math.min(Math.abs(Math.round(seed)), 2 ** 32 - 1) }))}`,
    )}
    ${section(
      'Climate',
      form(fieldsOf('climate'), ground.climate, (settings, done) => edit(studio, { type: 'climate', settings }, done), {
        isWide: true,
      }),
    )}
    ${section(
      'Geology',
      form(fieldsOf('geology'), ground.geology, (settings, done) => edit(studio, { type: 'geology', settings }, done), {
        isWide: true,
      }),
    )}
    ${section('Your own maps', html`${ownMaps.map(userMap)}${commandButton(studio, commands.addMap, 'outlined')}`)}`;
}

export function waterSections(
  studio: Studio,
  {
    ground: {
      water: { level, rivers },
    },
    relief: [low, high],
  }: VegetationState,
): TemplateResult {
  const flood = (level: number | undefined, done = true): void => edit(studio, { type: 'waterLevel', level }, done);
  const usual = Number((low + (high - low) / 10).toFixed(1));
  const step = high - low > 300 ? 0.5 : 0.05;
  const river = ({ width, depth }: River, index: number): TemplateResult => {
    const set = (width: number, depth: number): void => edit(studio, { type: 'river', index, width, depth });
    return html`<p class="spread"><b>River ${index + 1}</b>${iconButton(Trash2, `Remove river ${index + 1}`, () => edit(studio, { type: 'removeRiver', index }))}</p>
      ${numberField('Width', 'From bank to bank', width, 'm', (width) => set(width, depth))}
      ${numberField('Depth', 'Of the bed that it digs. At 0 the ground stays as it is', depth, 'm', (depth) => set(width, depth))}`;
  };
  return html`${section(
    'Lake or sea',
    html`${toggle({ label: 'Standing water', help: 'All ground below a level is under water', value: level !== undefined, changed: level !== undefined, change: (on) => flood(on ? usual : undefined), reset: () => flood(undefined) })}
      ${level === undefined ? nothing : slider({ label: 'Water level', help: 'The height of its surface', value: level, min: Math.floor(low), max: Math.ceil(high), step, unit: 'm', changed: tidy(level) !== usual, change: flood, reset: () => flood(usual) })}`,
  )}
    ${section('Rivers', html`${rivers.map(river)}${commandButton(studio, { ...commands.river, label: 'Lay a river', keys: undefined }, 'outlined')}${commandButton(studio, commands.addRivers, 'outlined')}`)}`;
}

export function maskSections(
  studio: Studio,
  { brush, channel, species, turf, maskArea, maskSize, clearings }: VegetationState,
): TemplateResult {
  const growers = [...species.map(({ species }) => species), { name: 'grass', habitat: turf }];
  const followers = growers
    .filter(({ habitat }) => habitat.maskChannel === channel)
    .map(({ name, habitat }) => (habitat.maskInvert ? `${name} (inverted)` : name));
  const fill = (label: string, value: number): TemplateResult =>
    commandButton(
      studio,
      acting(() => ({ type: 'edit', edit: { type: 'fillMask', value } }), { label }),
      'outlined',
    );
  const edge = (label: string, corner: keyof Area, axis: number): TemplateResult =>
    numberField(
      label,
      `Its ${'xz'[axis]}. Outside the rectangle, every channel is full`,
      maskArea[corner][axis],
      'm',
      (value) => {
        const moved = maskArea[corner].map((part, at) => (at === axis ? value : part));
        edit(studio, { type: 'maskArea', area: { ...maskArea, [corner]: moved } });
      },
    );
  const layer = ({ name, count: shapes, softEdge, width }: ClearingLayerState, index: number): TemplateResult =>
    html`<p class="spread"><b class="name" title=${counted(shapes, 'shape')}>${name}</b>${iconButton(Trash2, `Remove ${name}`, () => edit(studio, { type: 'removeClearings', index }))}</p>
      ${width === undefined ? nothing : numberField('Width', 'Of each of its lines', width, 'm', (metres) => edit(studio, { type: 'lineWidth', index, metres }))}
      ${numberField('Soft edge', 'Plants come back over this distance', softEdge, 'm', (metres) => edit(studio, { type: 'softEdge', index, metres }))}`;
  return html`${section(
    'Brush',
    html`${picker({ label: 'Channel', help: 'The channel of the mask that is painted', value: channel, options: CHANNELS, change: (channel) => act(studio, { type: 'setChannel', channel }) })}
      <p class="note">${followers.length === growers.length ? 'Every species and the grass follow it.' : followers.length > 0 ? `Followed by ${followers.join(', ')}.` : 'Nothing follows it yet. Pick a species, and set its mask channel.'}</p>
      ${form(fieldsOf('brush'), brush, (settings) => act(studio, { type: 'setBrush', settings }), { isWide: true })}
      <div class="pair">${commandButtons(studio, 'outlined', commands.clear, commands.restore)}${fill('Clear all', 0)}${fill('Restore all', 255)}</div>`,
  )}
    ${section(
      'Mask bounds',
      html`<p class="note">${count(maskSize[0])} × ${count(maskSize[1])} texels, each ${measure((maskArea.max[0] - maskArea.min[0]) / maskSize[0], 'm')} wide.</p>
      ${numberField('Resolution', 'The texels along its longer side', Math.max(...maskSize), '', (texels) => edit(studio, { type: 'maskResolution', texels: Math.min(Math.max(Math.round(texels), 0), 1e6) }))}
      ${[edge('West', 'min', 0), edge('East', 'max', 0), edge('North', 'min', 1), edge('South', 'max', 1)]}`,
    )}
    ${section('Roads and plots', html`${clearings.map(layer)}${commandButton(studio, { ...commands.road, label: 'Draw a road', keys: undefined }, 'outlined')}${commandButton(studio, commands.addClearings, 'outlined')}`)}
    ${section('File', commandButtons(studio, 'outlined', commands.addMask, { ...commands.exportMask, label: 'Save it as a PNG' }))}`;
}

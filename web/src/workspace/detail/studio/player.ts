// The settings of one player's client.
import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { ClientOptions, DetailState, LoadSettings, PlayMode, Quality, Viewer } from '../../../generated/detail.js';
import { commandButtons } from '../../../studio/button.ts';
import { picker, slider, textField } from '../../../studio/controls/fields.ts';
import { fieldsOf, form } from '../../../studio/controls/form.ts';
import { section } from '../../../studio/controls/section.ts';
import type { Studio } from '../../../studio/studio.ts';
import { options } from '../../../studio/words.ts';
import { act, edit } from './act.ts';
import { commands } from './commands.ts';
import { biasList } from './why.ts';
import { RANKS } from './words.ts';

const PRESETS = options<Quality>(['low', 'medium', 'high', 'ultra']);
const MODES: [PlayMode, string][] = [
  ['adventure', 'Adventure'],
  ['rts', 'RTS'],
];
const SOURCES: [boolean, string][] = [
  [false, 'Measured here'],
  [true, 'Simulated'],
];
const DEFAULT_FIELD_OF_VIEW = 50;

type Change = (change: Partial<Viewer>, done?: boolean) => void;

export function playerSections(studio: Studio, state: DetailState): TemplateResult {
  const player = state.players[state.player];
  const { name, client, rank, mode, bystanders } = player;
  const set: Change = (change, done) => edit(studio, { type: 'player', player: { ...player, ...change } }, done);
  const own = (...keys: (keyof ClientOptions)[]): TemplateResult[] =>
    form(fieldsOf('options', keys), client, (client, done) => set({ client }, done));
  const preset = picker<Quality | undefined>({
    label: 'Preset',
    help: 'Sets the three sliders under Custom settings',
    value: state.quality,
    options: state.quality ? PRESETS : [[undefined, 'Custom'], ...PRESETS],
    change: (quality) => quality && edit(studio, { type: 'preset', quality }),
  });
  const crowd = slider({
    label: 'Others nearby',
    help: 'Players and monsters in the area that the player looks at, besides its forces',
    value: bystanders,
    ...{ min: 0, max: 2000, step: 1, unit: '', power: 3 },
    changed: bystanders > 0,
    change: (bystanders, done) => set({ bystanders }, done),
    reset: () => set({ bystanders: 0 }),
  });
  return html`${section(
    name,
    html`${preset}
      ${picker({ label: 'Play mode', help: 'RTS mode shows less', value: mode, options: MODES, change: (mode) => set({ mode }) })}
      ${picker({ label: 'Plays as', help: 'A party sees less than an individual, and an army less again', value: rank, options: RANKS, change: (rank) => set({ rank }) })}
      ${crowd}${own('abstraction')}
      ${section('Custom settings', own('geometry', 'textures', 'effects'), 'folded')}
      ${state.systems.detail ? biasList(state.bias) : nothing}`,
  )}
    ${section('Camera', cameraFields(studio, state, set))}
    ${section('Frame rate and lag', html`${own('automatic', 'sensitivity')}${loadFields(studio, state)}${own('frameRate', 'toleratedLag')}`)}
    ${section(
      'Name',
      html`${textField('Name', 'What the list calls this player', name, (name) => set({ name }))}
        <div class="pair">${commandButtons(studio, 'outlined', commands.keepView, commands.remove)}</div>`,
    )}`;
}

function cameraFields(
  studio: Studio,
  { viewpoint, radius, players, player }: DetailState,
  set: Change,
): TemplateResult[] {
  const [distance, height] = viewpoint;
  const { fieldOfView } = players[player];
  const length = { min: 0, max: Number((radius * 8).toPrecision(1)), step: 0.1, unit: 'm', power: 3, changed: false };
  const move = (distance: number, height: number): void => act(studio, { type: 'setViewpoint', distance, height });
  return [
    slider({
      label: 'Distance',
      help: 'Along the ground, from the point that it looks at',
      value: distance,
      ...length,
      change: (to) => move(to, height),
    }),
    slider({ label: 'Height', help: 'Over the ground', value: height, ...length, change: (to) => move(distance, to) }),
    slider({
      label: 'Field of view',
      help: 'From top to bottom. A wider one makes everything smaller',
      value: fieldOfView,
      ...{ min: 10, max: 120, step: 1, unit: '°' },
      changed: fieldOfView !== DEFAULT_FIELD_OF_VIEW,
      change: (fieldOfView, done) => set({ fieldOfView }, done),
      reset: () => set({ fieldOfView: DEFAULT_FIELD_OF_VIEW }),
    }),
  ];
}

function loadFields(studio: Studio, { load, simulated }: DetailState): TemplateResult {
  const set = (settings: LoadSettings, simulated: boolean): void =>
    act(studio, { type: 'setLoad', settings, simulated });
  return html`${picker({ label: 'Frame times', help: 'What automatic adjustment measures', value: simulated, options: SOURCES, change: (simulated) => set(load, simulated) })}
    ${form(fieldsOf('load', simulated ? undefined : ['lag']), load, (settings) => set(settings, simulated))}`;
}

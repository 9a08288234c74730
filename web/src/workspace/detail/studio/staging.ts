// Areas and forces.
import { html, type TemplateResult } from 'lit/html.js';
import type { DetailState, District, Force, Side } from '../../../generated/detail.js';
import { counted } from '../../../jobs/words.ts';
import { commandButtons } from '../../../studio/button.ts';
import { numberField, picker, slider, textField, toggle } from '../../../studio/controls/fields.ts';
import { fieldsOf, form } from '../../../studio/controls/form.ts';
import { section } from '../../../studio/controls/section.ts';
import type { Studio } from '../../../studio/studio.ts';
import { options } from '../../../studio/words.ts';
import { edit } from './act.ts';
import { commands } from './commands.ts';
import { modelPicker } from './policy.ts';
import { CONFLICTS, RANKS } from './words.ts';

const SIDES = options<Side>(['players', 'monsters']);

export function areaSection(studio: Studio, { areas }: DetailState, index: number): TemplateResult {
  const [area, now, crowd] = areas[index];
  const set = (change: Partial<District>): void => edit(studio, { type: 'area', index, area: { ...area, ...change } });
  return section(
    'Area',
    html`${textField('Name', 'Its name in the outliner and in Why?', area.name, (name) => set({ name }))}
      ${picker({ label: 'Conflict', help: 'It counts for all that stands here, whether or not the player takes part', value: area.conflict, options: CONFLICTS, change: (conflict) => set({ conflict }) })}
      <p class="note">${now === area.conflict ? 'It has' : html`Attacks make it <b class="removed">${now}</b>. It has`} ${counted(crowd, 'unit')}.
        Two parties that attack are a battle, an army is a siege, and two armies are war.</p>
      ${numberField('Radius', 'Where two areas overlap, the smaller counts', area.radius, 'm', (radius) => set({ radius }))}
      ${positionFields(studio, area.at, (at) => set({ at }))}`,
  );
}

export function forceSection(studio: Studio, { forces, stage }: DetailState, index: number): TemplateResult {
  const force = forces[index];
  const set = (change: Partial<Force>, done = true): void =>
    edit(studio, { type: 'force', index, force: { ...force, ...change } }, done);
  const units = { value: force.count, min: 1, max: 2000, step: 1, unit: '', power: 3, changed: false };
  return html`${section(
    'Force',
    html`${textField('Name', 'Its units are numbered after it', force.name, (name) => set({ name }))}
      ${toggle({ label: 'Attacking', help: 'Raises the conflict level of its area. While the clock runs, it damages what is before it', value: force.attacking, changed: false, change: (attacking) => set({ attacking }) })}
      ${picker({ label: 'Kind', help: 'Parties show less detail than individuals, and armies less again', value: force.rank, options: RANKS, change: (rank) => set({ rank }) })}
      ${picker({ label: 'Side', help: 'The Siege button makes all the monsters attack', value: force.side, options: SIDES, change: (side) => set({ side }) })}
      ${slider({ label: 'Units', help: 'They count toward the crowd in their area', ...units, change: (count, done) => set({ count }, done) })}
      ${modelPicker(studio, 'Model', 'Of each unit', 'A plain figure', force.model, (model) => set({ model }))}
      ${positionFields(studio, force.at, (at) => set({ at }))}`,
  )}
    ${section(
      'All forces',
      form(fieldsOf('stage'), stage, (settings, done) => edit(studio, { type: 'stage', settings }, done)),
    )}`;
}

function positionFields(
  studio: Studio,
  [x, z]: [number, number],
  change: (at: [number, number]) => void,
): TemplateResult {
  return html`${numberField('X', 'Of its middle', x, 'm', (x) => change([x, z]))}${numberField('Z', 'Of its middle', z, 'm', (z) => change([x, z]))}
    <div class="pair">${commandButtons(studio, 'outlined', commands.place, commands.remove)}</div>`;
}

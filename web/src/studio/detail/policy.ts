// The rules for everything, and what is settled for one model.
import { html, nothing, type TemplateResult } from 'lit/html.js';
import { RotateCcw } from 'lucide';
import type { Assignment, DetailRole, DetailState, Ladder, Ladders, Policy } from '../../generated/engine.js';
import { commandButton, commandButtons, iconButton } from '../controls/button.ts';
import { numberBox, picker, toggle } from '../controls/fields.ts';
import { fieldsOf, form } from '../controls/form.ts';
import { section } from '../controls/section.ts';
import type { Studio } from '../studio.ts';
import { edit } from './act.ts';
import { commands } from './commands.ts';
import { FATES, ROLES, WEAR } from './words.ts';

/** A policy that is read may leave parts out, and one that is shown has them all. */
type Whole = Required<Omit<Policy, 'ladders'>> & { ladders: Required<Ladders> };

const RUNGS = ['LOD 1', 'LOD 2', 'LOD 3', 'Block', 'Drop'];

export function policySections(studio: Studio, state: DetailState): TemplateResult {
  const { damage, stage } = state;
  const policy = state.policy as Whole;
  const set = (change: Partial<Policy>, done = true): void =>
    edit(studio, { type: 'policy', policy: { ...policy, ...change } }, done);
  return html`${section(
    'Ladders',
    html`<p class="note">Each input costs steps. These say at how many steps an object changes. Empty is never.</p>
      ${ladders(policy.ladders, state.defaultPolicy.ladders, (ladders) => set({ ladders }))}`,
  )}
    ${section(
      'What each input costs',
      form(fieldsOf('weights'), policy.weights, (weights, done) => set({ weights }, done)),
    )}
    ${section(
      'Groups and textures',
      form(fieldsOf('thresholds'), policy.thresholds, (thresholds, done) => set({ thresholds }, done), {
        isWide: true,
      }),
    )}
    ${section(
      'Damage',
      html`${form(fieldsOf('damage'), damage, (settings, done) => edit(studio, { type: 'damage', settings }, done), { isWide: true })}
        ${form(fieldsOf('stage', ['hit']), stage, (settings, done) => edit(studio, { type: 'stage', settings }, done))}`,
    )}
    ${chainSection(studio, state)}
    ${section('File', commandButtons(studio, 'outlined', { ...commands.exportPolicy, label: 'Export the policy' }, commands.addPolicy))}`;
}

function ladders(
  own: Whole['ladders'],
  usual: Ladders | undefined,
  change: (ladders?: Ladders) => void,
): TemplateResult {
  const row = ([role, name]: [DetailRole, string]): TemplateResult => {
    const rungsOf = ({ lods, block, dropped }: Ladder): (number | undefined)[] => [...lods, block, dropped];
    const rungs = rungsOf(own[role]);
    const set = (place: number, steps?: number): void => {
      const [first, second, third, block, dropped] = rungs.map((rung, each) => (each === place ? steps : rung));
      change({ ...own, [role]: { lods: [first, second, third], block, dropped } });
    };
    const box = (steps: number | undefined, place: number): TemplateResult =>
      html`<td>${numberBox(`${name}: ${RUNGS[place]}`, String(steps === undefined ? '' : Number(steps.toFixed(2))), '', false, (steps) => set(place, steps), { means: '–', change: () => set(place) })}</td>`;
    return html`<tr><th scope="row">${name}</th>${rungs.map(box)}</tr>`;
  };
  const isUsual = JSON.stringify(own) === JSON.stringify(usual);
  return html`<table class="figures ladders" aria-label="Ladders">
    <thead><tr><td>${iconButton(RotateCcw, 'Reset the ladders', () => change(usual), isUsual)}</td>${RUNGS.map((rung) => html`<th scope="col">${rung}</th>`)}</tr></thead>
    <tbody>${ROLES.map(row)}</tbody>
  </table>`;
}

function chainSection(studio: Studio, { chain }: DetailState): TemplateResult {
  const fields = form(fieldsOf('chain'), chain, (settings, done) => edit(studio, { type: 'chain', settings }, done));
  return section('Levels of all models', fields);
}

/** `stated` is what the model's name and its extras say, which a reset goes back to. */
export function modelSections(
  studio: Studio,
  state: DetailState,
  [own, stated]: [Assignment, Assignment],
): TemplateResult {
  const set = (change: Partial<Assignment>, done = true): void =>
    edit(studio, { type: 'assign', assignment: { ...own, ...change } }, done);
  const field = <Key extends 'role' | 'fate'>(
    key: Key,
    label: string,
    help: string,
    options: [Assignment[Key], string][],
  ): TemplateResult => {
    const change = (value: Assignment[Key]): void => set({ [key]: value });
    return picker({
      label,
      help,
      value: own[key],
      options,
      change,
      changed: own[key] !== stated[key],
      reset: () => change(stated[key]),
    });
  };
  const wear = (label: string, slot: number): TemplateResult => {
    const change = (name?: string): void =>
      set({
        damageModels: own.damageModels?.map((each, place) =>
          place === slot ? name : each,
        ) as Assignment['damageModels'],
      });
    const [name, filed] = [own, stated].map(({ damageModels }) => damageModels?.[slot]);
    return modelPicker(studio, label, 'Without one, it keeps the model before', 'None', name, change, {
      changed: name !== filed,
      reset: () => change(filed),
    });
  };
  const thresholds = toggle({
    label: 'Its own thresholds',
    help: "In place of the policy's",
    value: own.damage !== undefined,
    changed: false,
    change: (isOwn) => set({ damage: isOwn ? state.damage : undefined }),
  });
  return html`${section(
    `Model: ${own.name}`,
    html`${field('role', 'Role', 'Which ladder it goes by, and what it merges into', ROLES)}
      ${WEAR.map(wear)}${field('fate', 'Fate', 'What becomes of it once it is destroyed', FATES)}
      ${thresholds}${own.damage && form(fieldsOf('damage'), own.damage, (damage, done) => set({ damage }, done), { isWide: true })}
      ${state.gallery ? nothing : commandButton(studio, { ...commands.compare, label: 'Compare its levels' }, 'outlined')}`,
  )}${chainSection(studio, state)}`;
}

/** A model that is named but not here stays in the list. */
export function modelPicker(
  { viewport }: Studio,
  label: string,
  help: string,
  none: string,
  value: string | undefined,
  change: (name?: string) => void,
  resetting?: { changed: boolean; reset(): void },
): TemplateResult {
  const names = new Set([undefined, ...(viewport.project?.editor.modelNames() ?? []), value]);
  const options = [...names].map((name): [string | undefined, string] => [name, name ?? none]);
  return picker({ label, help, value, options, change, ...resetting });
}

// The rules for everything, and the assignment of one model.
import { html, nothing, type TemplateResult } from 'lit/html.js';
import { RotateCcw } from 'lucide';
import type {
  DetailRole,
  DetailState,
  LodThresholds,
  ModelAssignment,
  Policy,
  RoleThresholds,
} from '../../../generated/detail.js';
import { counted } from '../../../jobs/words.ts';
import { commandButton, commandButtons } from '../../../studio/button.ts';
import { numberBox, picker, toggle } from '../../../studio/controls/fields.ts';
import { fieldsOf, form } from '../../../studio/controls/form.ts';
import { iconButton } from '../../../studio/controls/icon.ts';
import { section } from '../../../studio/controls/section.ts';
import type { Studio } from '../../../studio/studio.ts';
import { detailEditor } from '../state.ts';
import { edit } from './act.ts';
import { commands } from './commands.ts';
import { DAMAGE_LABELS, FATES, ROLES } from './words.ts';

/** A policy that is read may leave parts out, and one that is shown has them all. */
type Whole = Required<Omit<Policy, 'ladders'>> & { ladders: Required<RoleThresholds> };

const THRESHOLD_LABELS = ['LOD 1', 'LOD 2', 'LOD 3', 'Block', 'Drop'];

export function policySections(studio: Studio, state: DetailState): TemplateResult {
  const { damage, stage } = state;
  const policy = state.policy as Whole;
  const set = (change: Partial<Policy>, done = true): void =>
    edit(studio, { type: 'policy', policy: { ...policy, ...change } }, done);
  return html`${section(
    'LOD thresholds',
    html`<p class="note">Distance, crowds and the rest add up to a LOD bias. An object switches when that reaches its threshold. An empty one is never reached.</p>
      ${thresholdTable(policy.ladders, state.defaultPolicy.ladders, (ladders) => set({ ladders }))}`,
  )}
    ${section(
      'What adds LOD bias',
      form(fieldsOf('weights'), policy.weights, (weights, done) => set({ weights }, done)),
    )}
    ${section(
      'Thresholds of groups and textures',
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

function thresholdTable(
  own: Whole['ladders'],
  defaults: RoleThresholds | undefined,
  change: (ladders?: RoleThresholds) => void,
): TemplateResult {
  const row = ([role, name]: [DetailRole, string]): TemplateResult => {
    const thresholdsOf = ({ lods, block, dropped }: LodThresholds): (number | undefined)[] => [...lods, block, dropped];
    const thresholds = thresholdsOf(own[role]);
    const set = (index: number, bias?: number): void => {
      const [first, second, third, block, dropped] = thresholds.map((threshold, each) =>
        each === index ? bias : threshold,
      );
      change({ ...own, [role]: { lods: [first, second, third], block, dropped } });
    };
    const box = (bias: number | undefined, index: number): TemplateResult =>
      html`<td>${numberBox(`${name}: ${THRESHOLD_LABELS[index]}`, String(bias === undefined ? '' : Number(bias.toFixed(2))), '', false, (bias) => set(index, bias), { means: '–', change: () => set(index) })}</td>`;
    return html`<tr><th scope="row">${name}</th>${thresholds.map(box)}</tr>`;
  };
  const isDefault = JSON.stringify(own) === JSON.stringify(defaults);
  return html`<table class="figures thresholds" aria-label="LOD thresholds">
    <thead><tr><td>${iconButton(RotateCcw, 'Reset the thresholds', () => change(defaults), isDefault)}</td>${THRESHOLD_LABELS.map((threshold) => html`<th scope="col">${threshold}</th>`)}</tr></thead>
    <tbody>${ROLES.map(row)}</tbody>
  </table>`;
}

function chainSection(studio: Studio, { chain, authoredChains, replacesLods }: DetailState): TemplateResult {
  const fields = form(fieldsOf('chain'), chain, (settings, done) => edit(studio, { type: 'chain', settings }, done));
  const replacing = toggle({
    label: "Replace the file's LODs",
    help: 'Generate LODs even for the models that came with their own',
    value: replacesLods,
    changed: false,
    change: (replaces) => edit(studio, { type: 'replaceLods', replaces }),
  });
  const kept = html`<p class="note">These settings leave the LODs that came with ${counted(authoredChains, 'model')} as they are.</p>`;
  return section(
    'LODs of all models',
    html`${fields}${authoredChains > 0 ? [replacesLods ? nothing : kept, replacing] : nothing}`,
  );
}

/** `authored` is what the model's name and its extras say, which a reset goes back to. */
export function modelSections(
  studio: Studio,
  state: DetailState,
  [own, authored]: [ModelAssignment, ModelAssignment],
): TemplateResult {
  const set = (change: Partial<ModelAssignment>, done = true): void =>
    edit(studio, { type: 'assign', assignment: { ...own, ...change } }, done);
  const field = <Key extends 'role' | 'fate'>(
    key: Key,
    label: string,
    help: string,
    options: [ModelAssignment[Key], string][],
  ): TemplateResult => {
    const change = (value: ModelAssignment[Key]): void => set({ [key]: value });
    return picker({
      label,
      help,
      value: own[key],
      options,
      change,
      changed: own[key] !== authored[key],
      reset: () => change(authored[key]),
    });
  };
  const damageModelPicker = (label: string, slot: number): TemplateResult => {
    const change = (name?: string): void =>
      set({
        damageModels: own.damageModels?.map((each, index) =>
          index === slot ? name : each,
        ) as ModelAssignment['damageModels'],
      });
    const [name, authoredName] = [own, authored].map(({ damageModels }) => damageModels?.[slot]);
    return modelPicker(
      studio,
      label,
      'The model that is shown at this stage of damage. None keeps that of the stage before',
      'None',
      name,
      change,
      {
        changed: name !== authoredName,
        reset: () => change(authoredName),
      },
    );
  };
  const thresholds = toggle({
    label: 'Own damage thresholds',
    help: "In place of the policy's",
    value: own.damage !== undefined,
    changed: false,
    change: (isOwn) => set({ damage: isOwn ? state.damage : undefined }),
  });
  return html`${section(
    `Model: ${own.name}`,
    html`${field('role', 'Role', 'Which LOD thresholds it uses, and what it merges into', ROLES)}
      ${DAMAGE_LABELS.map(damageModelPicker)}${field('fate', 'When destroyed', 'What becomes of it once it is destroyed', FATES)}
      ${thresholds}${own.damage && form(fieldsOf('damage'), own.damage, (damage, done) => set({ damage }, done), { isWide: true })}
      ${state.gallery ? nothing : commandButton(studio, { ...commands.compare, label: 'Compare its LODs' }, 'outlined')}`,
  )}${chainSection(studio, state)}`;
}

/** Picks one of the models. A `value` that the scene lacks stays in the list. */
export function modelPicker(
  { viewport }: Studio,
  label: string,
  help: string,
  none: string,
  value: string | undefined,
  change: (name?: string) => void,
  resetting?: { changed: boolean; reset(): void },
): TemplateResult {
  const known = viewport.project ? detailEditor(viewport.project.editor).modelNames() : [];
  const names = new Set([undefined, ...known, value]);
  const options = [...names].map((name): [string | undefined, string] => [name, name ?? none]);
  return picker({ label, help, value, options, change, ...resetting });
}

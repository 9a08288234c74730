// The selected item in the inspector.
import { html, nothing, type TemplateResult } from 'lit/html.js';
import { Brush } from 'lucide';
import type { BoneMatch, FileState, Fit, Item, ItemState, Role, SplitBy } from '../../../generated/body.js';
import { baseName } from '../../../jobs/paths.ts';
import { count, counted } from '../../../jobs/words.ts';
import { commandButton } from '../../../studio/button.ts';
import { requires } from '../../../studio/command.ts';
import { picker } from '../../../studio/controls/fields.ts';
import { menuButton } from '../../../studio/controls/menu.ts';
import { section } from '../../../studio/controls/section.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithBody } from '../state.ts';
import { decided } from '../why.ts';
import { act, change } from './act.ts';
import { attach } from './importing.ts';
import { MODES, optionsOf, SLOTS } from './names.ts';

const ROLES: Record<Role, string> = { body: 'Body', garment: 'Garment', other: 'Other' };
const FITS: Record<Fit, string> = { auto: 'Let Auto decide', finished: 'Finished', clipping: 'Clipping' };
const LAYERS = ['0, never hidden', '1, innermost', ...'23456789', '10, outermost'];

export function itemPanel(studio: Studio, state: WithBody, selected: ItemState): TemplateResult {
  const { item, guess, meshes, source, triangles, hidden, decision, file } = selected;
  const field = <Key extends keyof Item>(
    key: Key,
    label: string,
    help: string,
    options: [Item[Key], string][],
  ): TemplateResult => {
    const set = (value: Item[Key]): void => change(studio, { type: 'setItem', item: { ...item, [key]: value } });
    return picker({
      label,
      help,
      options,
      value: item[key],
      change: set,
      changed: item[key] !== guess[key],
      reset: () => set(guess[key]),
    });
  };
  const ofGarment = (): TemplateResult[] => [
    field(
      'slot',
      'Slot',
      'Putting this on takes off any other garment in the same slot and on the same layer.',
      optionsOf(SLOTS),
    ),
    field('layer', 'Layer', 'A garment hides those on lower layers. Equal layers leave each other alone.', [
      ...LAYERS.entries(),
    ]),
    field('mode', 'Body culling', 'How it hides the body. It hides lower layers whatever this says.', optionsOf(MODES)),
    field(
      'fit',
      'Fit at rest',
      'Finished: nothing that shows at rest is hidden. Clipping: what pokes through at rest is.',
      optionsOf(FITS),
    ),
    grouping(studio, state, selected),
  ];
  const paint = (): void => {
    act(studio, {
      type: 'openPainter',
      scope: { tab: 'body', garment: item.node, target: undefined, mesh: undefined },
    });
    act(studio, { type: 'setTool', tool: 'paint' });
  };
  const isIgnored = state.body.ignoredSlots.includes(item.slot);
  const painter = {
    label: 'Open painter',
    icon: Brush,
    help: 'Paint what this garment hides',
    refusal: requires(() => !isIgnored, 'Its slot is ignored'),
    run: paint,
  };
  return html`${field('role', 'Role', 'Garments hide the body and lower layers. Other meshes, such as props, are left alone.', optionsOf(ROLES))}
    ${item.role === 'garment' ? ofGarment() : nothing}
    <p class="note">
      ${counted(triangles, 'triangle')}${meshes.length > 1 ? ` in ${meshes.join(', ')}` : ''}${source === undefined ? '' : ` of the mesh ${source}`}, ${item.worn ? `${count(hidden)} hidden` : 'taken off'}.
      ${decision ? decided('it', decision) : ''}
      ${item.role === 'garment' && isIgnored ? 'Its slot is ignored, so it takes no part in masking.' : ''}
    </p>
    ${item.role === 'garment' ? commandButton(studio, painter, 'outlined') : nothing}
    ${splitting(studio, state, selected)}
    ${file === undefined ? nothing : binding(studio, state, state.body.files[file])}`;
}

function splitting(studio: Studio, { body: { selected } }: WithBody, { item, materials }: ItemState): TemplateResult {
  const split = (by: SplitBy, label: string, help: string, canSplit: boolean): TemplateResult => {
    const run = (): void => act(studio, { type: 'split', node: selected ?? item.node, by });
    return commandButton(
      studio,
      { label, help, refusal: requires(() => canSplit, 'It has only one material'), run },
      'plain',
    );
  };
  const role = 'which can each have a role. The file keeps its one mesh';
  return html`<div class="spread" role="group" aria-label="Split by"><span>Split by</span><div class="segments">
    ${split('material', 'Material', `Make a part of each material, ${role}`, materials > 1 || item.parts.length > 0)}
    ${split('piece', 'Piece', `Make a part of each connected piece, ${role}`, true)}
  </div></div>`;
}

function grouping(studio: Studio, { body }: WithBody, { item }: ItemState): TemplateResult {
  const others = body.items.filter((other) => other.item.role === 'garment' && other.item !== item);
  const joining = menuButton(
    'Join to',
    'Meshes that are parts of one garment are worn and masked together',
    others.map((other) => [other.name, () => change(studio, { type: 'join', node: item.node, into: other.item.node })]),
  );
  const separate = {
    label: 'Separate',
    help: 'Make each of its meshes a garment again',
    refusal: requires(() => item.parts.length > 0, 'It is one mesh'),
    run: () => change(studio, { type: 'separate', node: item.node }),
  };
  return html`<div class="pair">${joining}${commandButton(studio, separate, 'outlined')}</div>`;
}

/** How the file that the item came in is bound to the body. */
function binding(studio: Studio, state: WithBody, { path, corrections, bones }: FileState): TemplateResult {
  const correct = (name: string, match: string | undefined): void => {
    const corrected = corrections.filter(([own]) => own !== name);
    if (match !== undefined) corrected.push([name, match]);
    void attach(studio, 'Binding', { added: { wardrobe: [{ path, bones: Object.fromEntries(corrected) }] } });
  };
  const options = state.body.bones.map((name): [string, string] => [name, name]);
  const row = ({ name, matched, follows }: BoneMatch): TemplateResult =>
    picker({
      label: name,
      help: `The body's bone that ${name} is. With none, it follows its nearest matched parent.`,
      value: matched ?? '',
      options: [['', matched || !follows ? 'None' : `Follows ${follows}`], ...options],
      change: (match) => correct(name, match),
      changed: corrections.some(([own]) => own === name),
      reset: () => correct(name, undefined),
    });
  const remove = {
    label: 'Remove file',
    help: `Take ${baseName(path)} out of the project, with its masks`,
    run: () => attach(studio, 'Removing', { removed: [path] }),
  };
  const matched = bones.filter((bone) => bone.matched !== undefined).length;
  return html`${section(`Bones: ${matched} of ${bones.length} matched`, bones.map(row), 'folded')}
    ${commandButton(studio, remove, 'outlined')}`;
}

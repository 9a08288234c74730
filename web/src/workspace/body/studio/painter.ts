// The painter's floating panel.
import { html, nothing, type TemplateResult } from 'lit/html.js';
import { GripHorizontal, X } from 'lucide';
import type { BodyState, ItemState, PainterSettings, Scope, Symmetry, Tab } from '../../../generated/body.js';
import { count, counted } from '../../../jobs/words.ts';
import { commandButton } from '../../../studio/button.ts';
import type { Command } from '../../../studio/command.ts';
import { dragPanel } from '../../../studio/controls/draggable.ts';
import { picker, toggle } from '../../../studio/controls/fields.ts';
import { fieldsOf, form } from '../../../studio/controls/form.ts';
import { icon, iconButton } from '../../../studio/controls/icon.ts';
import type { Studio } from '../../../studio/studio.ts';
import { totals, type WithBody } from '../state.ts';
import { act } from './act.ts';
import { commands } from './commands.ts';
import { SLOTS } from './names.ts';

const TABS: [Tab, string, string][] = [
  ['body', 'On the body', 'Paint what is hidden on the body'],
  ['equipment', 'On garments', 'Paint what is hidden on a garment of a lower layer'],
];
const SYMMETRIES: [Symmetry, string, string][] = [
  ['none', 'None', 'Strokes are not mirrored'],
  ['horizontal', 'Horizontal', 'Mirror strokes between left and right'],
  ['vertical', 'Vertical', 'Mirror strokes between top and bottom'],
];

const slotted = ({ item, name }: ItemState): string =>
  item.role === 'garment' ? `[${SLOTS[item.slot]}] ${name}` : name;

export function painterPanel(studio: Studio, { body }: WithBody): TemplateResult {
  const { open, scope, symmetry, hidden, settings } = body.painter;
  if (!open) return html``;
  const garment = body.items.find(({ item }) => item.node === scope.garment);
  const close = (): void => act(studio, { type: 'closePainter' });
  const segment = (label: string, help: string, on: boolean, run: () => void): TemplateResult =>
    commandButton(studio, { label, help, active: () => on, run }, 'plain');
  const tabs = TABS.map(([tab, label, help]) =>
    segment(label, help, tab === scope.tab, () => rescope(studio, scope, { tab, target: undefined })),
  );
  const mirrors = SYMMETRIES.map(([each, label, help]) =>
    segment(label, help, each === symmetry, () => act(studio, { type: 'setSymmetry', symmetry: each })),
  );
  const rows = (...keys: (keyof PainterSettings | false)[]): TemplateResult[] =>
    form(
      fieldsOf('painter').filter(({ key }) => keys.includes(key as keyof PainterSettings)),
      settings,
      (settings) => act(studio, { type: 'setPainter', settings }),
    );
  const ghosts =
    scope.tab === 'body'
      ? rows('ghostEquipment', settings.ghostEquipment && 'ghostOpacity')
      : rows(
          'ghostOccluder',
          settings.ghostOccluder && 'occluderOpacity',
          'ghostTarget',
          settings.ghostTarget && 'targetOpacity',
        );
  const title = `Mask: ${garment ? slotted(garment) : 'whole outfit'}`;

  return html`<section class="hotbar float" aria-label="Painter">
    <header tabindex="0" title="${title}. Drag, or use the arrow keys, to move this" @pointerdown=${dragPanel} @keydown=${dragPanel}>
      ${icon(GripHorizontal)}<h2 class="name">${title}</h2>${iconButton(X, 'Close', close)}
    </header>
    <div class="content scroller">
      ${garment?.item.layer === 0 ? html`<p class="note">On layer 0, it hides no other garment.</p>` : html`<div class="segments">${tabs}</div>`}
      ${pickers(studio, body)}
      <div class="spread">
        ${commandButton(studio, startOrStop(body), 'outlined')}
        <output title="Hidden by this mask">${counted(hidden, 'triangle')}</output>
      </div>
      ${countNote(body, garment)}
      <div class="segments">${[commands.grow, commands.shrink, commands.invert, commands.clear].map((each) => commandButton(studio, each, 'plain'))}</div>
      ${rows('radius')}
      <div class="spread" role="group" aria-label="Symmetry"><span>Symmetry</span><div class="segments">${mirrors}</div></div>
      ${rows('paintThrough', 'drawMaskOverlay')}${preview(studio, body)}${ghosts}
      <p class="note" role="status">${body.hint}</p>
      ${commandButton(studio, { label: 'Close painter', run: close }, 'outlined')}
    </div>
  </section>`;
}

/** Says why the painter's count is not the status bar's. */
function countNote(body: BodyState, garment: ItemState | undefined): unknown {
  const all = totals(body).hidden;
  if (garment?.item.worn === false) return html`<p class="note">They are hidden once ${garment.name} is put on.</p>`;
  return all === body.painter.hidden
    ? nothing
    : html`<p class="note">In this mask, of ${count(all)} hidden in all.</p>`;
}

function rescope(studio: Studio, scope: Scope, change: Partial<Scope>): void {
  act(studio, { type: 'openPainter', scope: { ...scope, mesh: undefined, ...change } });
}

function startOrStop({ tool }: BodyState): Command<WithBody> {
  const painting = tool !== 'select';
  return {
    label: painting ? 'Stop painting' : 'Start painting',
    active: () => painting,
    run: (studio) => act(studio, { type: 'setTool', tool: painting ? 'select' : 'paint' }),
  };
}

function preview(studio: Studio, { view }: BodyState): TemplateResult {
  const change = (on: boolean): void => act(studio, { type: 'setView', view: on ? 'result' : 'mask' });
  const help = 'Show the model with its masks applied. Painting waits until this is off again.';
  return toggle({
    label: 'Preview culled result',
    help,
    value: view === 'result',
    change,
    changed: view === 'result',
    reset: () => change(false),
  });
}

function pickers(studio: Studio, { items, ignoredSlots, painter: { scope, choices } }: BodyState): unknown[] {
  type Option = [number | undefined, string];
  const pick = (key: 'garment' | 'target' | 'mesh', label: string, help: string, options: Option[]): TemplateResult => {
    const change = (node: number | undefined): void => rescope(studio, scope, { [key]: node });
    const changed = scope[key] !== undefined && options[0]?.[0] === undefined;
    return picker({ label, help, value: scope[key], options, change, changed, reset: () => change(undefined) });
  };
  const option = (each: ItemState, name: string): Option => [each.item.node, each.item.worn ? name : `${name} (off)`];
  const garments = items.filter(({ item }) => item.role === 'garment' && !ignoredSlots.includes(item.slot));
  const targets = items.filter(({ item }) => choices.includes(item.node));
  const target =
    targets.find(({ item }) => item.node === scope.target) ?? (targets.length === 1 ? targets[0] : undefined);
  const onBody = scope.tab === 'body';
  const targetOptions = targets.map((each) =>
    option(each, onBody ? each.name : `[L${each.item.layer}] ${slotted(each)}`),
  );
  const meshes = target
    ? [target.item.node, ...target.item.parts].map((node, index): Option => [node, target.meshes[index]])
    : [];
  return [
    pick('garment', 'Hidden by', 'Whose mask it is. It applies while that garment is worn.', [
      [undefined, 'Whole outfit'],
      ...garments.map((each) => option(each, each.name)),
    ]),
    onBody && targets.length < 2
      ? nothing
      : pick(
          'target',
          'Target',
          'What the brush works on',
          onBody ? [[undefined, 'Whole body'], ...targetOptions] : targetOptions,
        ),
    meshes.length < 2 ? nothing : pick('mesh', 'Mesh', 'Which of its meshes', [[undefined, 'All'], ...meshes]),
  ];
}

import { guard } from 'lit/directives/guard.js';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import { Scale, Swords } from 'lucide';
import type {
  DetailEdit,
  DetailListing,
  DetailRow,
  DetailState,
  DetailTopic,
  Force,
  Viewer,
} from '../../../generated/detail.js';
import { count } from '../../../jobs/words.ts';
import { icon } from '../../../studio/controls/icon.ts';
import { menuButton } from '../../../studio/controls/menu.ts';
import { rowList } from '../../../studio/controls/row-list.ts';
import type { Studio } from '../../../studio/studio.ts';
import { detailEditor, type WithDetail } from '../state.ts';
import { act, edit, open } from './act.ts';
import { RANKS } from './words.ts';

const MAX_MODELS = 200;
const ADDITIONS: [DetailEdit, string][] = [
  [{ type: 'addPlayer' }, 'A player, with this view'],
  [{ type: 'addArea' }, 'An area'],
  ...RANKS.map(([rank]): [DetailEdit, string] => [
    { type: 'addForce', rank },
    `${rank === 'party' ? 'A' : 'An'} ${rank}`,
  ]),
];

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export function outliner(studio: Studio, { detail: state, version }: WithDetail): unknown {
  const { players, player, areas, forces, topic, selected, verdictGeneration } = state;
  const search = studio.search.trim().toLowerCase();
  const row = (own: DetailTopic, name: string, aside: unknown): unknown =>
    name.toLowerCase().includes(search) ? topicRow(studio, state, own, name, aside) : nothing;
  const playerRow = ({ name, mode, rank }: Viewer, index: number): unknown => {
    const choose = (): void => {
      act(studio, { type: 'setPlayer', player: index });
      open(studio, { type: 'player' });
    };
    return name.toLowerCase().includes(search)
      ? html`<li><button class="row" title="Show what this player's client draws" aria-pressed=${index === player} @click=${choose}>
          <span class="name">${name}</span><small>${[rank !== 'individual' && rank, mode === 'rts' && 'RTS'].filter(Boolean).join(', ')}</small>
        </button></li>`
      : nothing;
  };
  const areaRow = ([{ name }, conflict]: (typeof areas)[number], index: number): unknown =>
    row(
      { type: 'area', index },
      name,
      html`<small class=${conflict === 'peace' ? nothing : 'removed'}>${conflict}</small>`,
    );
  const forceRow = ({ name, count: units, attacking }: Force, index: number): unknown =>
    row(
      { type: 'force', index },
      name,
      html`${attacking ? html`<span class="removed" title="Attacking">${icon(Swords)}</span>` : nothing}<small>${count(units)}</small>`,
    );
  const adding = menuButton(
    'Add',
    'Add a player, an area or a force',
    ADDITIONS.map(([addition, label]) => [label, () => edit(studio, addition)]),
  );
  // The state changes with every move of the camera, and these lists far less often.
  const inputs = [studio.viewport.project, version, verdictGeneration, search, JSON.stringify([topic, selected])];
  return html`<div class="chooser">
      <button class="button outlined-look" title="Edit the rules that choose each LOD" aria-pressed=${topic.type === 'policy'} @click=${() => open(studio, { type: 'policy' })}>${icon(Scale)}LOD policy</button>${adding}
    </div>
    ${rowList('Players', players.length, players.map(playerRow), 'open')}
    ${rowList('Areas', areas.length, areas.map(areaRow), 'open')}
    ${forces.length > 0 ? rowList('Forces', forces.length, forces.map(forceRow), forces.length > 4 && !search ? 'folded' : 'open') : nothing}
    ${guard(inputs, () => lists(studio, state, search))}`;
}

function topicRow(
  studio: Studio,
  { topic }: DetailState,
  own: DetailTopic,
  name: string,
  aside: unknown,
): TemplateResult {
  const choose = (): void => {
    open(studio, own);
    studio.act({ type: 'reveal' });
  };
  return html`<li><button class="row" title=${name} aria-pressed=${isSame(own, topic)} @click=${choose}>
    <span class="name">${name}</span>${aside}
  </button></li>`;
}

function lists(studio: Studio, state: DetailState, search: string): unknown {
  const { project } = studio.viewport;
  if (!project) return nothing;
  const { models, objects, more } = detailEditor(project.editor).listObjects(search);
  const modelRow = ([name, role, copies]: DetailListing['models'][number]): TemplateResult =>
    topicRow(
      studio,
      state,
      { type: 'model', name },
      name,
      html`<small>${role}${copies > 1 ? ` ×${count(copies)}` : ''}</small>`,
    );
  const objectRow = ({ target, name, verdict, drawn }: DetailRow): TemplateResult => {
    const choose = (): void => {
      act(studio, { type: 'select', target });
      studio.act({ type: 'reveal' });
      studio.reveal('inspector');
    };
    return html`<li><button class="row two-line" aria-pressed=${isSame(target, state.selected)} @click=${choose} @dblclick=${() => studio.act({ type: 'frame' })}>
      <span class="name"><span>${name}</span><small class=${drawn ? nothing : 'removed'}>${verdict}</small></span>
    </button></li>`;
  };
  return html`${rowList('Models', models.length, models.slice(0, MAX_MODELS).map(modelRow), 'open')}
    ${rowList(objects.every(({ target }) => 'group' in target) && objects.length > 0 ? 'Groups' : 'Objects', objects.length + more, objects.map(objectRow), studio.search.trim() ? 'open' : 'folded')}`;
}

import { html, nothing, type TemplateResult } from 'lit/html.js';
import { X } from 'lucide';
import type { ItemRow, PieceRow, PlayerState } from '../../../generated/furniture.js';
import { count } from '../../../jobs/words.ts';
import { commandButton } from '../../../studio/button.ts';
import { iconButton } from '../../../studio/controls/icon.ts';
import { rowList } from '../../../studio/controls/row-list.ts';
import type { Studio } from '../../../studio/studio.ts';
import { furnitureEditor, type WithFurniture } from '../state.ts';
import { REASONS } from '../why.ts';
import { act } from './act.ts';
import { commands } from './commands.ts';
import { findings } from './findings.ts';
import { swatch } from './swatch.ts';

export function outliner(studio: Studio, state: WithFurniture): unknown {
  const { project } = studio.viewport;
  if (!project) return nothing;
  const listing = furnitureEditor(project.editor).list(studio.search);
  const { players, player, item } = state.furniture;
  const playerRow = ({ number, world, hidden }: PlayerState, index: number): TemplateResult => html`<li>
    <button class="row" title="Show what this player is sent" aria-pressed=${index === player} @click=${() => act(studio, { type: 'setPlayer', player: index })}>
      <span class="name">Player ${number} <small>${world}</small></span><span class="removed" title="Hidden from them">${count(hidden)}</span>
    </button>
    ${index === player && players.length > 1 ? iconButton(X, `Remove player ${number}`, () => act(studio, { type: 'removePlayer' })) : nothing}
  </li>`;
  const itemRow = ({ id, pieces, hidden }: ItemRow): TemplateResult => html`<li>
    <button class="row" title="${id}: ${count(hidden)} of ${count(pieces)} hidden" aria-pressed=${id === item?.id}
      @click=${() => act(studio, { type: 'holdItem', item: id })} @dblclick=${() => act(studio, { type: 'selectSameItem' })}>
      <span class="name">${id}</span>${pieces > 0 ? html`<small>${count(hidden)} / ${count(pieces)}</small>` : nothing}
    </button>
  </li>`;
  const choose = (piece: string, { shiftKey, ctrlKey, metaKey }: MouseEvent): void => {
    act(studio, { type: 'select', piece, add: shiftKey || ctrlKey || metaKey });
    studio.act({ type: 'reveal' });
  };
  const pieceRow = ({ id, reason, selected }: PieceRow): TemplateResult => html`<li>
    <button class="row" title=${id} aria-pressed=${selected} @dblclick=${() => studio.act({ type: 'frame' })}
      @click=${(event: MouseEvent) => choose(id, event)}>
      ${swatch(reason)}<span class="name">${id}</span><small>${reason && REASONS[reason].label}</small>
    </button>
  </li>`;
  const add = html`<div class="drop-zone">${commandButton(studio, commands.addPlayer, 'outlined')}</div>`;
  return html`${findings(studio, state)}
    ${rowList('Players', players.length, players.map(playerRow), 'open')}${add}
    ${rowList('Items', listing.itemCount, listing.items.map(itemRow), 'open')}
    ${rowList('Pieces', listing.pieceCount, listing.pieces.map(pieceRow), studio.search.trim() ? 'open' : 'folded')}`;
}

import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { FurnitureState, ItemDetails, PieceDetails } from '../../../generated/furniture.js';
import { counted } from '../../../jobs/words.ts';
import { commandButton, segments } from '../../../studio/button.ts';
import { select, slider, textField, toggle, vector, withAxis } from '../../../studio/controls/fields.ts';
import { fieldsOf, form } from '../../../studio/controls/form.ts';
import { section } from '../../../studio/controls/section.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithFurniture } from '../state.ts';
import { act, edit } from './act.ts';
import { commands } from './commands.ts';
import { propertyFields } from './properties.ts';
import { cullingFields, settingFields } from './settings.ts';
import { why } from './why.ts';

/** A block that occludes, and the kinds that rays pass. */
const HANDY_BLOCKS = ['stone', 'glass', 'oak_leaves', 'barrier'];

export function inspector(studio: Studio, { furniture: state }: WithFurniture): TemplateResult {
  const { piece, item, tool, unknownBlocks } = state;
  const unselected = html`<p class="note">Click a piece to learn why it is shown or hidden, and to edit it.</p>`;
  return html`${
    tool === 'scatter'
      ? section(
          'Scatter',
          form(fieldsOf('scatter'), state.scatter, (settings) => act(studio, { type: 'setScatter', settings })),
        )
      : nothing
  }
    ${tool === 'build' ? section('Block', blockFields(studio, state)) : nothing}
    ${section('Why?', piece ? why(state, piece) : unselected)}
    ${piece ? section('Piece', pieceFields(studio, state, piece)) : nothing}
    ${section('Culling settings', cullingFields(studio, state))}
    ${item ? section(`Item: ${item.id}`, itemFields(studio, item)) : nothing}
    ${section('Default properties', propertyFields(studio, undefined, state.defaults), 'folded')}
    ${section('Player', playerFields(studio, state), 'folded')}
    ${section(
      'Client',
      form(fieldsOf('client'), state.client, (settings) => act(studio, { type: 'setClient', settings })),
      'folded',
    )}
    ${unknownBlocks.length > 0 ? section('Unknown blocks that occlude', unknownFields(studio, state), 'folded') : nothing}
    ${section(
      'Display',
      form(fieldsOf('showing'), state.overlays, (settings) => act(studio, { type: 'setOverlays', settings })),
      'folded',
    )}
    ${section('Assumptions', settingFields(studio, state, 'trackingRange', 'sixthIsClear'), 'folded')}`;
}

function blockFields(studio: Studio, { heldBlock }: FurnitureState): TemplateResult {
  const hold = (state: string): void => act(studio, { type: 'holdBlock', state });
  const handy = HANDY_BLOCKS.map((block) => ({
    label: block.replace('oak_', ''),
    active: () => heldBlock.split('[')[0] === block,
    run: () => hold(block),
  }));
  return html`${textField('Kind', 'Any block of the game, as glass or oak_slab[type=top]', heldBlock, hold)}${segments(studio, ...handy)}`;
}

function pieceFields(
  studio: Studio,
  { selected }: FurnitureState,
  { position, inWorld, yaw, world }: PieceDetails,
): TemplateResult {
  const turn = (yaw: number, done = true): void => edit(studio, { type: 'place', position, yaw }, done);
  return html`${selected > 1 ? html`<p class="note">${counted(selected - 1, 'other')} selected too, and moved along.</p>` : nothing}
    ${vector('Position', 'blocks', position, (axis, value) => edit(studio, { type: 'place', position: withAxis(position, axis, value), yaw }))}
    ${inWorld ? html`<p class="note">In the game, it is at ${inWorld.join(' ')}.</p>` : nothing}
    ${slider({ label: 'Yaw', help: 'At 0 it faces +z, and at 90 it faces −x', unit: '°', min: 0, max: 359.5, step: 0.5, value: yaw, changed: yaw !== 0, change: turn, reset: () => turn(0) })}
    ${textField('World', 'Only players in this world are sent it', world, (world) => edit(studio, { type: 'world', world }))}
    ${segments(studio, commands.duplicate, commands.delete)}`;
}

function itemFields(studio: Studio, { id, file, hitboxes, elements, layers }: ItemDetails): TemplateResult {
  const boxes = ['no hitbox', 'one hitbox'][hitboxes] ?? `${hitboxes} hitboxes`;
  const model = elements > 0 ? `a model of ${counted(elements, 'element')}` : 'no model, so its box stands in for one';
  return html`<p class="note">From ${file}, with ${boxes} and ${model}.</p>
    ${propertyFields(studio, id, layers)}${commandButton(studio, commands.selectSameItem, 'outlined')}`;
}

function playerFields(studio: Studio, { players, player, worlds, foot }: FurnitureState): TemplateResult {
  const world = select({
    label: 'World',
    help: 'The world that this player is in. All have the same blocks',
    value: players[player].world,
    options: worlds.map((name): [string, string] => [name, name]),
    change: (world) => act(studio, { type: 'setWorld', world }),
  });
  return html`<div class="field"><label><span class="name">World</span>${world}</label></div>
    ${vector('Feet', 'blocks', foot, (axis, value) => act(studio, { type: 'teleport', to: withAxis(foot, axis, value) }))}`;
}

function unknownFields(studio: Studio, { unknownBlocks }: FurnitureState): TemplateResult[] {
  return unknownBlocks.map(([name, value]) => {
    const change = (occludes: boolean): void => edit(studio, { type: 'occlude', name, occludes });
    return toggle({
      label: name,
      help: `Whether ${name} is a full, opaque cube`,
      value,
      changed: value,
      change,
      reset: () => change(false),
    });
  });
}

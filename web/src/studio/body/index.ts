import { html } from 'lit/html.js';
import { Shirt } from 'lucide';
import { commandButton } from '../controls/button.ts';
import { count, counted, share } from '../words.ts';
import type { Workspace } from '../workspace.ts';
import { commands } from './commands.ts';
import { inspector } from './inspector.ts';
import { outliner } from './outliner.ts';
import { totals } from './totals.ts';

const { auto, original, mask, result, xray, select, paint, erase } = commands;

export const bodyWorkspace: Workspace = {
  id: 'body',
  label: 'Body',
  icon: Shirt,
  commands: Object.values(commands),
  gestures: [
    ['Erase while painting', 'Shift drag'],
    ['Orbit while painting', 'Alt or middle drag'],
  ],
  exporter: commands.export,
  tools: [select, paint, erase],
  outliner,
  inspector,

  toolbar: (studio) => html`<div class="float">${commandButton(studio, auto, 'primary')}</div>
    <div class="float">${[original, mask, result].map((view) => commandButton(studio, view, 'plain'))}</div>
    <div class="float">${commandButton(studio, xray, 'plain')}</div>`,

  hint: (_, { body }) => html`<p class="hint">${body.hint}</p>
    <ul class="legend" aria-label="Legend" ?hidden=${body.view !== 'mask'}>
      <li><i class="swatch hidden-here"></i>Hidden</li>
      <li ?hidden=${body.garment === undefined}><i class="swatch hidden-by-others"></i>Hidden by other garments</li>
    </ul>`,

  counts(_, { body }) {
    const { triangles, removed } = totals(body);
    return html`<span>${counted(triangles, 'triangle')}</span>
      <span class="removed">${count(removed)} hidden (${share(removed, triangles)})</span>
      <span>${count(triangles - removed)} left</span>`;
  },

  find: ({ body }, subjects) => body.items.find(({ name }) => subjects.includes(name))?.item.node,
};

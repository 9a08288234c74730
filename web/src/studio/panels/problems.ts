import { html, type TemplateResult } from 'lit/html.js';
import { CircleAlert, type IconNode, Info, TriangleAlert } from 'lucide';
import type { Problem, Severity, State } from '../../generated/engine.js';
import { commandButton } from '../controls/button.ts';
import { icon } from '../controls/icon.ts';
import { section } from '../controls/section.ts';
import type { Studio } from '../studio.ts';

const ICONS: Record<Severity, IconNode> = { error: CircleAlert, warning: TriangleAlert, notice: Info };

export function problems(studio: Studio, state: State): TemplateResult {
  const row = ({ code, severity, subjects, message }: Problem): TemplateResult => {
    const node = studio.workspace.find(state, subjects);
    const fix = studio.workspace.fixes[code];
    const flyThere = (): void => {
      studio.act({ type: 'select', node });
      studio.act({ type: 'frame' });
    };
    const text =
      node === undefined
        ? html`<p>${message}</p>`
        : html`<button title="Show it" @click=${flyThere}>${message}</button>`;
    return html`<li class=${severity}><span role="img" aria-label=${severity}>${icon(ICONS[severity])}</span>
      <div>${text}${fix && commandButton(studio, fix, 'outlined')}</div></li>`;
  };
  return html`<div class="problems scroller" ?hidden=${state.problems.length === 0}>
    ${section(`Problems (${state.problems.length})`, html`<ul>${state.problems.map(row)}</ul>`)}
  </div>`;
}

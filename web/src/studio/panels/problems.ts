import { html, type TemplateResult } from 'lit/html.js';
import { CircleAlert, type IconNode, Info, TriangleAlert } from 'lucide';
import type { State } from '../../element/editor.ts';
import type { Problem, Severity } from '../../generated/files.js';
import { capital, count } from '../../jobs/words.ts';
import { commandButton } from '../button.ts';
import { icon } from '../controls/icon.ts';
import { section } from '../controls/section.ts';
import type { Studio } from '../studio.ts';
import { chooseTexture, MISSING_TEXTURE } from '../textures.ts';

const ICONS: Record<Severity, IconNode> = { error: CircleAlert, warning: TriangleAlert, notice: Info };

const unlisted = ({ unlisted }: State): string | undefined =>
  unlisted > 0 ? `And ${count(unlisted)} more, which are listed as these are fixed.` : undefined;

export function problems(studio: Studio, state: State): TemplateResult {
  const row = (problem: Problem, index: number): TemplateResult => {
    const { severity, message, code, subjects } = problem;
    const usualFix = code === MISSING_TEXTURE ? chooseTexture(subjects[0]) : undefined;
    const { show, fix = usualFix } = studio.workspace.lead(studio, state, problem, index);
    const text = show ? html`<button title="Show it" @click=${show}>${message}</button>` : html`<p>${message}</p>`;
    return html`<li class=${severity}><span role="img" aria-label=${severity} title=${capital(severity)} data-code=${code}>${icon(ICONS[severity])}</span>
      <div>${text}${fix && commandButton(studio, fix, 'outlined')}</div></li>`;
  };
  const note = studio.workspace.aboutProblems?.(state) ?? unlisted(state);
  return html`<div class="problems scroller" ?hidden=${state.problems.length === 0 && !note}>
    ${section(`Problems (${state.problems.length})`, html`<ul>${state.problems.map(row)}</ul>${note && html`<p class="note">${note}</p>`}`)}
  </div>`;
}

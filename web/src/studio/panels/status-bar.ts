import { html, nothing, type TemplateResult } from 'lit/html.js';
import { Check, type IconNode, Loader, TriangleAlert, X } from 'lucide';
import { counted } from '../../jobs/words.ts';
import type { Activity } from '../activities.ts';
import type { Status } from '../autosave/autosave.ts';
import { icon, iconButton } from '../controls/icon.ts';
import type { Studio } from '../studio.ts';

const AUTOSAVE: Record<Status, [IconNode, string] | undefined> = {
  none: undefined,
  writing: [Loader, 'Autosaving'],
  kept: [Check, 'Autosaved'],
  failed: [TriangleAlert, 'Not autosaved'],
};

export function statusBar(studio: Studio): TemplateResult {
  const { state, workspace, activities, session, layout } = studio;
  const autosave = AUTOSAVE[session.autosave?.status ?? 'none'];
  const unseen = layout.outliner ? 0 : (state?.problems.length ?? 0);
  const problems = html`<button class="button plain-look" @click=${() => studio.arrange({ outliner: true })}>
    ${icon(TriangleAlert)}${counted(unseen, 'problem')}
  </button>`;
  return html`<footer class="status-bar">
    <p class="counts">${state && workspace.counts(studio, state)}</p>
    ${unseen > 0 ? problems : nothing}${[...activities.running.values()].map(progress)}
    <p class="file-name">
      <span>${session.name}</span>
      ${session.unsaved ? html`<i role="img" aria-label="Unsaved" title="Your work is not in a project file"></i>` : nothing}
    </p>
    ${autosave && html`<p class="autosave" title="Autosaves stay in this browser">${icon(autosave[0])}${autosave[1]}</p>`}
  </footer>`;
}

function progress({ label, done, controller }: Activity): TemplateResult {
  return html`<p class="activity">
    <span role="status">${label}</span><progress aria-label=${label} value=${done ?? nothing}></progress>
    ${iconButton(X, 'Cancel', () => controller.abort())}
  </p>`;
}

import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import { Search } from 'lucide';
import { commandButton } from '../button.ts';
import { commands } from '../commands.ts';
import { icon } from '../controls/icon.ts';
import type { Panel } from '../definition.ts';
import type { Studio } from '../studio.ts';
import { messageList } from './message-list.ts';
import { problems } from './problems.ts';
import { statusBar } from './status-bar.ts';
import { topBar } from './top-bar.ts';

/** The whole page. */
export function shell(studio: Studio): TemplateResult {
  const { state, workspace, layout, activities } = studio;
  // While a clip plays this runs every frame, and the state stays the same object.
  const show = (panel: Panel): unknown => guard([state, studio.search], () => (state ? panel(studio, state) : nothing));
  const search = (event: Event): void => {
    studio.search = (event.target as HTMLInputElement).value;
    studio.refresh();
  };
  const opening = activities.running.get('open');

  return html`${topBar(studio)}
    <aside class="panel outliner" aria-label="Outliner" ?hidden=${!layout.outliner}>
      <label class="search">
        ${icon(Search)}<input type="search" placeholder="Search" aria-label="Search by name" .value=${studio.search} @input=${search} />
      </label>
      <div class="scroller">${keyed(workspace, show(workspace.outliner))}</div>
      ${show(problems)}
    </aside>
    <main class=${workspace.id}>
      ${studio.viewer}
      ${state ? overlays(studio, show) : opening && html`<p class="waiting">${opening.label}…</p>`}
      ${messageList(studio)}
    </main>
    <aside class="panel inspector scroller" aria-label="Inspector" ?hidden=${!layout.inspector}>
      ${show(workspace.inspector)}
    </aside>
    ${statusBar(studio)}
    <div class="drop-target"><p>${workspace.dropHint}</p></div>`;
}

function overlays(studio: Studio, show: (panel: Panel) => unknown): TemplateResult {
  const { workspace } = studio;
  return html`<div class="overlay top" role="toolbar" aria-label="View">${show(workspace.toolbar)}</div>
    <div class="overlay rail float" role="toolbar" aria-label="Tools" aria-orientation="vertical">
      ${workspace.tools.map((tool) => commandButton(studio, tool))}
      <hr />
      ${commandButton(studio, commands.frame)}${commandButton(studio, commands.fly)}
    </div>
    <div class="overlay floating">${workspace.floating && show(workspace.floating)}</div>
    ${studio.state && workspace.live?.(studio, studio.state)}
    <div class="overlay bottom">${show(workspace.hint)}${studio.state && workspace.footer?.(studio, studio.state)}</div>`;
}

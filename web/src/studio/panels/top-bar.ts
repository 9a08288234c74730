import { html, nothing, type TemplateResult } from 'lit/html.js';
import { ChevronDown } from 'lucide';
import { commands } from '../commands.ts';
import { commandButton } from '../controls/button.ts';
import { icon } from '../controls/icon.ts';
import { menu } from '../controls/menu.ts';
import type { Studio } from '../studio.ts';
import { openMenu } from './open-menu.ts';

export function topBar(studio: Studio): TemplateResult {
  const { workspace, session } = studio;
  const { save, undo, redo, outliner, inspector, theme, shortcuts } = commands;
  return html`<header class="top-bar">
    <h1><img src="icon.svg" alt="" /><span>Cullery</span></h1>
    <nav aria-label="Workspaces">
      ${studio.workspaces.map(
        (each) =>
          html`<a href="#${each.id}" aria-label=${each.label} aria-current=${each === workspace ? 'page' : nothing}>${icon(each.icon)}<span>${each.label}</span></a>`,
      )}
    </nav>
    <div class="group">
      ${openMenu(studio)}${commandButton(studio, save, 'plain')}${[undo, redo].map((step) => commandButton(studio, step))}
    </div>
    <p class="file-name">
      <span>${session.name}</span>
      ${session.unsaved ? html`<i role="img" aria-label="Unsaved" title="Your work is not in a project file"></i>` : nothing}
    </p>
    <div class="group">${[outliner, inspector, theme, shortcuts].map((command) => commandButton(studio, command))}</div>
    <div class="split">
      ${commandButton(studio, workspace.exporter, 'primary')}
      <button class="button primary-look" popovertarget="export-menu" title="More exports" aria-label="More exports">${icon(ChevronDown)}</button>
      ${menu(
        'export-menu',
        workspace.exports.map((command) => commandButton(studio, command, 'plain')),
      )}
    </div>
  </header>`;
}

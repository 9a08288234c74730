import { html, nothing, type TemplateResult } from 'lit/html.js';
import { BookOpen, ChevronDown, Share2 } from 'lucide';
import { commandButton, commandButtons } from '../button.ts';
import type { Command } from '../command.ts';
import { commands } from '../commands.ts';
import { icon } from '../controls/icon.ts';
import { menu } from '../controls/menu.ts';
import { shareCommands } from '../share/commands.ts';
import type { Studio } from '../studio.ts';
import { openMenu } from './open-menu.ts';

export function topBar(studio: Studio): TemplateResult {
  const { workspace } = studio;
  const { save, undo, redo, outliner, inspector, theme, shortcuts } = commands;
  return html`<header class="top-bar">
    <h1><img src="icon.svg" alt="" /><span>Cullery</span></h1>
    <nav aria-label="Workspaces">
      ${studio.workspaces.map(
        (each) =>
          html`<a href="#${each.id}" aria-label=${[each.game, each.label].join(' ').trim()} title=${each.about} aria-current=${each === workspace ? 'page' : nothing}>${icon(each.icon)}<span>${each.game && html`<small>${each.game}</small> `}${each.label}</span></a>`,
      )}
    </nav>
    <div class="group">
      ${openMenu(studio)}${commandButton(studio, save, 'plain')}${[undo, redo].map((step) => commandButton(studio, step))}
    </div>
    <div class="group far">${[outliner, inspector, theme, shortcuts].map((command) => commandButton(studio, command))}
      <a class="button icon-look" href="manual/${workspace.id}.html" target="_blank" title="The manual" aria-label="The manual">${icon(BookOpen)}</a>
      <button class="button plain-look" popovertarget="share-menu" title="Embed it, link to it or save a picture" aria-label="Share">${icon(Share2)}<span>Share</span></button>
      ${menu('share-menu', commandButtons(studio, 'plain', ...Object.values<Command>(shareCommands)))}
    </div>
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

import { html, nothing, render, type TemplateResult } from 'lit/html.js';
import { ChevronDown, FolderOpen, Trash2 } from 'lucide';
import { type Entry, entries, forget } from '../autosave/store.ts';
import { commandButton } from '../button.ts';
import { commands } from '../commands.ts';
import { ask } from '../controls/dialog.ts';
import { icon, iconButton } from '../controls/icon.ts';
import { menu } from '../controls/menu.ts';
import type { Studio } from '../studio.ts';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function openMenu(studio: Studio): TemplateResult {
  // The store is read when the menu opens, since other tabs write to it too.
  const fill = async (popover: HTMLElement): Promise<void> => {
    const others = (await entries().catch(() => [])).filter(({ id }) => !studio.session.hasOpen(id));
    render(autosaves(studio, others), popover.lastElementChild as HTMLElement);
  };
  const { open, openFolder, openSample } = commands;
  const choices = [open, openFolder, openSample, ...studio.workspace.imports].map((command) =>
    commandButton(studio, command, 'plain'),
  );
  return html`<button class="button plain-look" popovertarget="open-menu" title="Open a model, a project or an autosave">
      ${icon(FolderOpen)}<span>Open</span>${icon(ChevronDown)}
    </button>
    ${menu('open-menu', html`${choices}<div></div>`, fill)}`;
}

function autosaves(studio: Studio, others: Entry[]): unknown {
  const row = (entry: Entry): TemplateResult => html`<li>
    <button class="button plain-look" @click=${() => studio.session.openAutosave(entry)}>
      <span>${entry.name}</span><small>${WHEN.format(entry.time)}${entry.unsaved ? ' · unsaved work' : ''}</small>
    </button>
    ${iconButton(Trash2, `Delete the autosave of ${entry.name}`, () => remove(studio, entry))}
  </li>`;
  return others.length > 0 ? html`<h2>Autosaved in this browser</h2><ul>${others.map(row)}</ul>` : nothing;
}

async function remove({ messages }: Studio, { id, name, unsaved }: Entry): Promise<void> {
  const confirm = (): Promise<boolean | undefined> =>
    ask(`Delete the autosave of ${name}?`, 'Its work is in no project file.', [{ label: 'Delete', value: true }]);
  if (unsaved && !(await confirm())) return;
  if (await forget(id)) messages.done(`Deleted the autosave of ${name}.`);
  else messages.fail(`${name} is open in another tab. Close that tab, then delete it.`);
}

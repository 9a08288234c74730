import { repeat } from 'lit/directives/repeat.js';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import { Eye, EyeOff, X } from 'lucide';
import type { ItemState, Role } from '../../../generated/body.js';
import { baseName } from '../../../jobs/paths.ts';
import { count, counted, share } from '../../../jobs/words.ts';
import { commandButton } from '../../../studio/button.ts';
import { iconButton } from '../../../studio/controls/icon.ts';
import { section } from '../../../studio/controls/section.ts';
import { dropped } from '../../../studio/incoming.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithBody } from '../state.ts';
import { change } from './act.ts';
import { commands } from './commands.ts';
import { findings } from './findings.ts';
import { addClips, addGarments, attach } from './importing.ts';
import { SLOTS } from './names.ts';

const GROUPS: [Role, string][] = [
  ['body', 'Body'],
  ['garment', 'Garments'],
  ['other', 'Other'],
];

export function outliner(studio: Studio, state: WithBody): TemplateResult {
  const wanted = studio.search.trim().toLowerCase();
  const found = state.body.items.filter(({ meshes }) => meshes.some((name) => name.toLowerCase().includes(wanted)));
  const none = html`<p class="note">${wanted ? 'No mesh has that name.' : 'The model has no meshes.'}</p>`;
  const groups = GROUPS.map(([role, title]) => {
    const members = found.filter(({ item }) => item.role === role);
    if (role === 'garment') members.sort((a, b) => a.item.layer - b.item.layer);
    const rows = repeat(
      members,
      ({ item }) => item.node,
      (member) => row(studio, member, [member.item.node, ...member.item.parts].includes(state.body.selected ?? -1)),
    );
    return members.length > 0 ? section(title, html`<ul class="rows" aria-label=${title}>${rows}</ul>`) : nothing;
  });
  const drop = (event: DragEvent): Promise<void> => addGarments(studio, dropped(event));
  return html`${findings(studio, state)}${found.length > 0 ? groups : none}
    <div class="drop-zone" @drop=${drop}>${commandButton(studio, commands.addGarment, 'outlined')}</div>
    ${clipFiles(studio, state)}`;
}

function clipFiles(studio: Studio, { body }: WithBody): TemplateResult {
  const file = (path: string): TemplateResult => {
    const remove = (): unknown => attach(studio, 'Removing', { removed: [path] });
    return html`<li><span class="row"><span class="name">${baseName(path)}</span></span>${iconButton(X, `Remove ${baseName(path)}`, remove)}</li>`;
  };
  const list = html`<ul class="rows" aria-label="Animation files">${body.clipFiles.map(file)}</ul>`;
  const drop = (event: DragEvent): Promise<void> => addClips(studio, dropped(event));
  return html`${body.clipFiles.length > 0 ? section('Animation files', list) : nothing}
    <div class="drop-zone" @drop=${drop}>${commandButton(studio, commands.addClips, 'outlined')}</div>`;
}

function row(studio: Studio, { item, name, triangles, hidden }: ItemState, selected: boolean): TemplateResult {
  const choose = (): void => {
    studio.act({ type: 'select', node: item.node });
    studio.act({ type: 'reveal' });
  };
  const wear = (): void => change(studio, { type: 'wear', node: item.node, worn: !item.worn });
  return html`<li class=${item.worn ? nothing : 'taken-off'}>
    <button
      class="row"
      aria-pressed=${selected}
      title="${name}: ${counted(triangles, 'triangle')}, ${item.worn ? `${count(hidden)} hidden` : 'taken off'}"
      @click=${choose}
      @dblclick=${() => studio.act({ type: 'frame' })}
    >
      ${item.role === 'garment' ? html`<span class="chip" title="Layer ${item.layer}">${item.layer}</span>` : nothing}
      <span class="name"><span>${name}</span> <small>${item.role === 'garment' && SLOTS[item.slot] !== name ? SLOTS[item.slot] : ''}</small></span>
      ${hidden > 0 ? html`<span class="removed">${share(hidden, triangles)}</span>` : nothing}
    </button>
    ${iconButton(item.worn ? Eye : EyeOff, item.worn ? `Take off ${name}` : `Put on ${name}`, wear)}
  </li>`;
}

import { html, nothing, type TemplateResult } from 'lit/html.js';
import { Copy } from 'lucide';
import { EXTRAS } from '../../element/controls.ts';
import { controlNames } from '../../element/definition.ts';
import type { Project } from '../../element/project.ts';
import { stem } from '../../jobs/paths.ts';
import type { Source } from '../../jobs/types.ts';
import { capital } from '../../jobs/words.ts';
import { confirmation, showDialog, showLiveDialog } from '../controls/dialog.ts';
import { icon } from '../controls/icon.ts';
import { download } from '../download.ts';
import { hasWork, makeLink, SAFE_LINK_LENGTH } from '../link.ts';
import type { Studio } from '../studio.ts';
import { type Embedding, folderFor, frameSnippet, pack, publicFiles, snippet } from './embedding.ts';

const editsNote = ({ hasImports }: Project): string =>
  `It holds your edits too${hasImports ? ', with all that you imported' : ''}.`;

function copyable(label: string, text: string, rows: number): TemplateResult {
  const copy = async (event: Event): Promise<void> => {
    const button = event.currentTarget as HTMLElement;
    button.closest('.copyable')?.querySelector('textarea')?.select();
    const isCopied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    (button.lastElementChild as HTMLElement).textContent = isCopied ? 'Copied' : 'Press Ctrl+C';
  };
  return html`<div class="copyable">
    <h3>${label}</h3>
    <button type="button" class="button plain-look" @click=${copy}>${icon(Copy)}<span aria-live="polite">Copy</span></button>
    <textarea readonly aria-label=${label} rows=${rows} .value=${text}></textarea>
  </div>`;
}

function caveatFor({ workspace }: Studio, { state }: Project): unknown {
  const unshared = workspace.unshared?.(state).filter((each) => each !== false) ?? [];
  return unshared.length > 0
    ? html`<p>Readers will not see ${new Intl.ListFormat('en').format(unshared)}.</p>`
    : nothing;
}

export async function showLink(studio: Studio, project: Project): Promise<void> {
  const { recipe } = project;
  if (!recipe) return;
  const caveat = caveatFor(studio, project);
  const url = await studio.activities.run('export', 'Making the link', (task) => makeLink(project, recipe, task));
  if (!url) return;
  const length = url.length > SAFE_LINK_LENGTH ? ' It is so long that a chat or mail program may cut it short.' : '';
  const text = `It opens this sample with your camera and settings.${hasWork(project) ? ` ${editsNote(project)}` : ''}${length}`;
  await showDialog(
    'Link to this view',
    html`<p>${text}</p>${caveat}${copyable('Link', url, 4)}<footer><button class="button outlined-look">Close</button></footer>`,
  );
}

const SIZE = new Intl.NumberFormat('en', { notation: 'compact', style: 'unit', unit: 'byte', unitDisplay: 'narrow' });

function disclosure(files: Source[]): TemplateResult {
  if (files.length === 0) return html`<p>This is a built-in sample, so the folder holds none of your models.</p>`;
  // Added files lie in numbered folders of Cullery's own, each with its own copy of a shared texture.
  const sizes = new Map(files.map(({ path, blob }) => [path.replace(/^\.\w+\/\d+\//, ''), blob.size]));
  const row = ([path, size]: [string, number]): TemplateResult =>
    html`<li><span>${path}</span><span>${SIZE.format(size)}</span></li>`;
  return html`<p class="caution">The demo is made from these files. They are not in the folder themselves, but anyone who
      can see it can extract their shapes and textures, so check your licences.</p>
    <ul class="public-files" aria-label="Files that it is made from" tabindex="0">${[...sizes].map(row)}</ul>`;
}

export async function showEmbed(studio: Studio, project: Project): Promise<void> {
  const { viewport, activities, messages } = studio;
  const { definition, state } = project;
  const caveat = caveatFor(studio, project);
  const poster = await viewport.screenshot();
  const files = await publicFiles(project);
  const isUseful = (name: string): boolean => definition.settings[name]?.isUseful?.(state) ?? true;
  const embedding: Embedding = {
    folder: folderFor(project),
    alt: stem(state.model),
    controls: definition.controls.filter(isUseful),
  };
  const offered = [...controlNames(definition), ...EXTRAS].filter(isUseful);

  const answer = await showLiveDialog('Embed in a page', (again) => {
    const describe = (event: Event): void => {
      embedding.alt = (event.target as HTMLInputElement).value;
      again();
    };
    const option = (name: string): TemplateResult => {
      const flip = (): void => {
        embedding.controls = offered.filter((each) => (each === name) !== embedding.controls.includes(each));
        again();
      };
      const { label = capital(name), help } = definition.settings[name] ?? {};
      return html`<label title=${help ?? nothing}><input type="checkbox" .checked=${embedding.controls.includes(name)} @change=${flip} />${name === 'brush-size' ? 'Brush size' : label}</label>`;
    };
    return html`<div class="embed">
        ${disclosure(files)}${caveat}
        ${files.length > 0 && studio.workspace.disclosure ? html`<p>${studio.workspace.disclosure(state)}</p>` : nothing}
        ${hasWork(project) ? html`<p>${editsNote(project)}</p>` : nothing}
        <label class="description">Description<input type="text" .value=${embedding.alt} @input=${describe} title="What the picture shows, for a screen reader" /></label>
        <fieldset><legend>Controls for the reader</legend>${offered.map(option)}</fieldset>
        ${copyable(`Unzip ${embedding.folder} beside your page, and paste this`, snippet(project, embedding, `${embedding.folder}/`), 7)}
        ${copyable('Or this, where scripts are not allowed', frameSnippet(embedding), 2)}
      </div>
      ${confirmation('Download the folder')}`;
  });
  if (answer !== 'ok' || viewport.project !== project) return;
  const name = `${embedding.folder}.zip`;
  const zip = await activities.run('export', `Packing ${name}`, (task) => pack(project, embedding, poster, task));
  if (!zip) return;
  download(name, zip);
  messages.done(`Saved ${name}. A browser runs it only from a web server, and not from a disk.`);
}

// A folder that shows the open project in anyone's page.
import type { Project } from '../../element/project.ts';
import { viewOf } from '../../element/view.ts';
import { inWorker, type Task } from '../../jobs/client.ts';
import { stem } from '../../jobs/paths.ts';
import type { Source } from '../../jobs/types.ts';
import { hasWork } from '../link.ts';

export interface Embedding {
  folder: string;
  alt: string;
  /** The value of the `controls` attribute. */
  controls: string[];
}

const PROJECT = 'project.cullery';
const POSTER = 'poster.png';

/** An untouched sample with no parameters is made in the reader's browser, and needs no file. */
const needsFile = (project: Project): boolean =>
  !project.recipe || Object.keys(project.recipe).length > 1 || hasWork(project);

export const folderFor = ({ state }: Project): string =>
  stem(state.model)
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '') || 'demo';

/** Those of the user's files that the project holds. */
export async function publicFiles(project: Project): Promise<Source[]> {
  if (project.recipe) return [];
  const parcel = project.snapshot();
  const sources = await project.sources();
  const { model, sideFiles } = await inWorker(project.workspace, {}, (jobs) => jobs.usedSources(parcel, sources));
  return [model, ...sideFiles];
}

const escaped = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** For a page that finds the folder's files under `path`. */
export function snippet(project: Project, { alt, controls }: Embedding, path: string): string {
  const attributes = {
    workspace: project.workspace,
    ...(needsFile(project) && { src: path + PROJECT }),
    poster: path + POSTER,
    alt,
    controls: controls.join(' ') || 'none',
    ...viewOf(project),
  };
  const lines = Object.entries(attributes).map(([name, value]) => `  ${name}="${escaped(value)}"`);
  return `<script type="module" src="${path}element.js"></script>\n<cullery-viewer\n${lines.join('\n')}\n></cullery-viewer>`;
}

export const frameSnippet = ({ folder, alt }: Embedding): string =>
  `<iframe src="${folder}/index.html" title="${escaped(alt)}" width="100%" height="440" loading="lazy" style="border: 0"></iframe>`;

function page(project: Project, embedding: Embedding): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(embedding.alt)}</title>
<link rel="stylesheet" href="embed.css">
${snippet(project, embedding, '')}
</html>
`;
}

async function ownFile(path: string, { signal }: Task): Promise<Source> {
  const response = await fetch(new URL(path, import.meta.url), { signal });
  if (!response.ok) throw new Error(`Cullery's ${path} could not be loaded (HTTP ${response.status}).`);
  return { path, blob: await response.blob() };
}

/** The zip of the runtime, the project, the poster and a page. */
export async function pack(project: Project, embedding: Embedding, poster: Blob, task: Task): Promise<Blob> {
  const index = page(project, embedding);
  const saved = needsFile(project) ? [{ path: PROJECT, blob: await project.save(task) }] : [];
  // All of it, since the first script on a page serves every demo there.
  const paths: string[] = JSON.parse(await (await ownFile('runtime.json', task)).blob.text());
  const files = [
    { path: 'index.html', blob: new Blob([index]) },
    { path: POSTER, blob: poster },
    ...saved,
    ...(await Promise.all(paths.map((path) => ownFile(path, task)))),
  ];
  return inWorker(project.workspace, task, (jobs) =>
    jobs.zip(files.map(({ path, blob }) => ({ path: `${embedding.folder}/${path}`, blob }))),
  );
}

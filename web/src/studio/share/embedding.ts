// A folder that shows the open project in anyone's page.
import { writeBaked } from '../../element/baked.ts';
import type { Project } from '../../element/project.ts';
import { viewOf } from '../../element/view.ts';
import { RELEASE } from '../../generated/release.ts';
import { inWorker, type Task } from '../../jobs/client.ts';
import { isModel, stem } from '../../jobs/paths.ts';
import { fetchOwn, ofThisRelease, UPDATED } from '../../jobs/release.ts';
import type { Source, Sourced } from '../../jobs/types.ts';

export interface Embedding {
  folder: string;
  alt: string;
  /** The value of the `controls` attribute. */
  controls: string[];
}

const BAKED = 'scene.baked';
const POSTER = 'poster.png';
/** No file with a mesh in it is this small. */
const MAX_EMPTY_MODEL_BYTES = 100;

export const folderFor = ({ state }: Project): string =>
  stem(state.model)
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '') || 'demo';

/** Those of the user's files that the baked scene is made from. */
export async function publicFiles(project: Project): Promise<Source[]> {
  if (project.recipe) return [];
  const parcel = project.snapshot();
  const sources = await project.sources();
  const { model, sideFiles } = await inWorker(project.workspace, {}, (jobs) => jobs.usedSources(parcel, sources));
  // A folder's models stand beside an empty one, which is not the user's.
  return isModel(model.path) && model.blob.size <= MAX_EMPTY_MODEL_BYTES ? sideFiles : [model, ...sideFiles];
}

const escaped = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** For a page that finds the folder's files under `path`. */
export function snippet(project: Project, { alt, controls }: Embedding, path: string): string {
  const attributes = {
    workspace: project.workspace,
    src: path + BAKED,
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

/** This release's viewer for one workspace. */
async function viewerFiles({ workspace }: Project): Promise<Source[]> {
  const own = (path: string): URL => new URL(path, import.meta.url);
  const response = await fetch(ofThisRelease(own('runtime.json')));
  if (!response.ok) throw new Error(`Cullery's runtime.json could not be loaded (HTTP ${response.status}).`);
  const { release, files } = await response.json();
  if (release !== RELEASE) throw new Error(UPDATED);
  const copy = async ([path, hash]: [string, string]): Promise<Source> => ({
    path: path === 'folder.js' ? 'element.js' : path,
    blob: await (await fetchOwn(own(path), hash)).blob(),
  });
  return Promise.all(Object.entries<string>(files[workspace]).map(copy));
}

/** The open document may still hold what was added and then undone, so one with the user's files is read afresh. */
async function bake(project: Project, task: Task): Promise<Blob> {
  const { workspace } = project;
  if (project.recipe) return writeBaked(workspace, project.snapshot());
  const saved = { path: 'project.cullery', blob: await project.save(task) };
  const opened = await inWorker<unknown>(workspace, task, (jobs, report) => jobs.openFiles(saved, [], {}, report));
  return writeBaked(workspace, (opened as Sourced).parcel);
}

/** The zip of the viewer, the baked scene, the poster and a page. */
export async function pack(project: Project, embedding: Embedding, poster: Blob, task: Task): Promise<Blob> {
  const index = page(project, embedding);
  const [baked, viewer] = await Promise.all([bake(project, task), viewerFiles(project)]);
  const files = [
    { path: 'index.html', blob: new Blob([index]) },
    { path: POSTER, blob: poster },
    { path: BAKED, blob: baked },
    ...viewer,
  ];
  return inWorker(project.workspace, task, (jobs) =>
    jobs.zip(files.map(({ path, blob }) => ({ path: `${embedding.folder}/${path}`, blob }))),
  );
}

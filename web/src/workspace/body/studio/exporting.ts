import { html } from 'lit/html.js';
import type { Export, TexelRule, Textures } from '../../../generated/body-jobs.js';
import { inWorker } from '../../../jobs/client.ts';
import { stem } from '../../../jobs/paths.ts';
import { count, counted } from '../../../jobs/words.ts';
import { confirmation, option, showDialog } from '../../../studio/controls/dialog.ts';
import { select } from '../../../studio/controls/fields.ts';
import { download, exportFile } from '../../../studio/download.ts';
import { announce } from '../../../studio/messages.ts';
import type { Studio } from '../../../studio/studio.ts';
import { totals, type WithBody } from '../state.ts';

/** The problems that make an export other than it seems. */
const CAVEATS = [
  'auto-stale',
  'imported-stale',
  'misfit',
  'missing-texture',
  'morphs-not-exported',
  'same-slot',
  'unbound',
];
const RULES: [TexelRule, string, string][] = [
  ['all', 'All corners', 'Avatar Optimizer, MetaHuman hidden-face maps'],
  ['any', 'Any corner', 'Modular Avatar Mesh Cutter, by default'],
  ['centroid', 'Centroid', 'Mesh Cutter’s centroid option; the most exact'],
];
const SIDES = [512, 1024, 2048, 4096];

const textureChoice: { rule: TexelRule; side: number } = { rule: 'all', side: 2048 };

export async function exportModel(
  studio: Studio,
  { model, body, problems }: WithBody,
  kind: 'culled' | 'swappable',
): Promise<void> {
  const { triangles, hidden, takenOff, removed } = totals(body);
  if (kind === 'culled' && triangles > 0 && removed === triangles) {
    studio.messages.fail('Nothing would be left to export. Put a mesh on, or clear its mask.');
    return;
  }
  const name = `${stem(model)}.${kind}.${/\.vrm$/i.test(model) ? 'vrm' : 'glb'}`;
  if (!(await exportFile(studio, name, { type: kind } satisfies Export))) return;
  const culled = removed > 0 ? `${count(removed)} of ${counted(triangles, 'triangle')} removed` : 'nothing removed yet';
  const off = body.items.filter(({ item }) => !item.worn).map(({ name }) => name);
  const apart =
    takenOff > 0 ? `: ${count(hidden)} hidden, and ${count(takenOff)} taken off with ${off.join(', ')}` : '';
  const outcome = kind === 'culled' ? culled + apart : 'every garment and the table of what each hides';
  announce(
    studio,
    `Exported ${name}, with ${outcome}.`,
    problems.filter(({ code }) => CAVEATS.includes(code)),
  );
}

export async function exportMaskJson(studio: Studio, { model }: WithBody): Promise<void> {
  const name = `${stem(model)}.masks.json`;
  if (await exportFile(studio, name, { type: 'maskJson' } satisfies Export)) studio.messages.done(`Exported ${name}.`);
}

export async function exportTextures(studio: Studio, { model }: WithBody): Promise<void> {
  const parcel = (await askForTextures()) && studio.viewport.project?.snapshot();
  if (!parcel) return;
  const name = `${stem(model)}.masks.zip`;
  const kind: Export = { type: 'maskTextures', ...textureChoice };
  const made = await studio.activities.run('export', `Exporting ${name}`, async (task) => {
    const { blob, report } = await inWorker('body', task, (jobs, report) => jobs.export(parcel, kind, report));
    const { textures, problems } = report as Textures;
    if (textures.length === 0) throw new Error('No garment hides anything yet. Press Auto, or paint a mask.');
    if (textures.every(({ hidden, left }) => left.length === hidden)) throw new Error(problems[0].message);
    return { blob, textures, problems };
  });
  if (!made) return;
  download(name, made.blob);
  announce(studio, `Exported ${name}, with ${counted(made.textures.length, 'texture')}.`, made.problems);
}

async function askForTextures(): Promise<boolean> {
  const choose = (change: Partial<typeof textureChoice>): unknown => Object.assign(textureChoice, change);
  const rules = RULES.map(([rule, label, help]) =>
    option({ group: 'rule', label, help, checked: rule === textureChoice.rule, choose: () => choose({ rule }) }),
  );
  const side = select({
    label: 'Size',
    help: 'The side of each texture',
    value: textureChoice.side,
    options: SIDES.map((side): [number, string] => [side, `${side} × ${side}`]),
    change: (side) => choose({ side }),
  });
  const answer = await showDialog(
    'Export mask textures',
    html`<p>One black-and-white PNG for each garment and each material under it. When does your tool take a triangle to be black?</p>
      ${rules}<label class="spread">Size${side}</label>${confirmation('Export')}`,
  );
  return answer === 'ok';
}

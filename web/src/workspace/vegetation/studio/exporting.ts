import { html, nothing } from 'lit/html.js';
import type { Export, ExportReport, Target } from '../../../generated/vegetation-jobs.js';
import { inWorker } from '../../../jobs/client.ts';
import { counted } from '../../../jobs/words.ts';
import { confirmation, option, showLiveDialog } from '../../../studio/controls/dialog.ts';
import { picker, textField, toggle } from '../../../studio/controls/fields.ts';
import { download } from '../../../studio/download.ts';
import { announce } from '../../../studio/messages.ts';
import type { Studio } from '../../../studio/studio.ts';

type Offer = [target: Target, label: string, help: string];

export const PLANTS: Offer[] = [
  [
    'godot',
    'Godot scene',
    'The terrain and the plants with their LODs, in one file. Grass is only painted on the ground',
  ],
  ['unity-bundle', 'Unity bundle', "The terrain, the plants and their models, for Cullery's Unity package"],
  ['unreal-bundle', 'Unreal bundle', "The same, for Cullery's Unreal script"],
  ['instanced-glb', 'GLB, instanced', "For three.js, Unity's glTFast, Blender 4 and the Godot add-on"],
  ['plain-glb', 'GLB, a node for each plant', 'For importers without instancing, up to 300,000 plants'],
  ['csv', 'CSV', 'Metres, with Y up'],
  ['geojson', 'GeoJSON', "Points in the terrain's own coordinates, for a GIS"],
  ['gis-csv', 'CSV for a GIS', 'The same as a table'],
  ['unity', 'CSV for Unity', "Terrain trees, from 0 to 1 of the R16's size"],
  ['unreal', 'CSV for Unreal', 'A DataTable in centimetres, with Z up'],
];
export const GROUND: Offer[] = [
  ['r16', 'R16', 'The heights, with the river beds dug'],
  ['terrain-glb', 'GLB', 'The triangles that the plants stand on'],
  ['maps', 'Maps', "A zip of 16-bit PNGs, and each species' weights in 8 bits"],
  ['gis-maps', 'Maps as GeoTIFFs', 'The same in their own units, for a terrain that is on a map'],
];
/** The samples a side that Unity's terrains take, and then Unreal's. */
const SIDES = [513, 1025, 2049, 4097, 505, 1009, 2017, 4033];

/** The choices stay from one export to the next, so that all of them line up. */
const choices: Export = { target: 'instanced-glb', origin: 'centre' };
/** What each dialog was left on. */
const lastTargets = new Map<Offer[], Target>([[PLANTS, choices.target]]);

export async function askAndExport(studio: Studio, title: string, offers: Offer[]): Promise<void> {
  choices.target = lastTargets.get(offers) ?? offers[0][0];
  const answer = await showLiveDialog(title, (again) => {
    const { target, origin, meshPath = '', colliders = false, side } = choices;
    const set = (change: Partial<Export>): void => {
      Object.assign(choices, change);
      again();
    };
    const offer = ([value, label, help]: Offer): unknown =>
      option({ group: 'target', label, help, checked: value === target, choose: () => set({ target: value }) });
    const sides = [undefined, ...SIDES].map((each): [number | undefined, string] => [
      each,
      each ? `${each}, for ${(each - 1) % 512 === 0 ? 'Unity' : 'Unreal'}` : 'Its own',
    ]);
    const isRaster = target === 'r16' || target === 'maps';
    return html`${offers.map(offer)}
      ${isRaster ? picker({ label: 'Resolution', help: 'Engines take only some sizes', value: side, options: sides, change: (side) => set({ side }) }) : nothing}
      ${
        isRaster || target === 'unity' || target === 'gis-maps'
          ? nothing
          : picker<Export['origin']>({
              label: 'Origin',
              help: 'Where x and z are zero',
              value: origin,
              options: [
                ['centre', 'Centre'],
                ['corner', 'North-west corner'],
              ],
              change: (origin) => set({ origin }),
            })
      }
      ${target === 'godot' ? textField('Own meshes', 'Leave it empty for a scene that needs no other file. For the plants alone with meshes of yours, type their path', meshPath, (meshPath) => set({ meshPath }), { placeholder: 'res://plants/{model}.res' }) : nothing}
      ${target === 'godot' && !meshPath ? toggle({ label: 'Colliders', help: 'Static bodies for the terrain, the trees and the rocks', value: colliders, changed: false, change: (colliders) => set({ colliders }) }) : nothing}
      ${confirmation('Export')}`;
  });
  lastTargets.set(offers, choices.target);
  if (answer) await exportAs(studio, choices.target);
}

export async function exportAs(studio: Studio, target: Target): Promise<void> {
  const parcel = studio.viewport.project?.snapshot();
  if (!parcel) return;
  const side = target.endsWith('-bundle') ? undefined : choices.side;
  // Unlike `project.export`, this does not read the source files again. No export of a terrain needs them.
  const exported = await studio.activities.run('export', 'Exporting', (task) =>
    inWorker('vegetation', task, (jobs, report) => jobs.export(parcel, { ...choices, target, side }, report)),
  );
  if (!exported) return;
  const { name, advice, species, problems } = exported.report as ExportReport;
  download(name, exported.blob);
  const plants = counted(
    species.reduce((sum, { plants }) => sum + plants, 0),
    'plant',
  );
  const summary = `Exported ${name}${PLANTS.some(([each]) => each === target) ? `, with ${plants}` : ''}.`;
  announce(studio, summary, [
    ...(advice ? [{ message: advice }] : []),
    ...problems.filter(({ code }) => code.startsWith('missing')),
  ]);
}

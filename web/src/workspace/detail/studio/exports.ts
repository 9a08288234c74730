import { html } from 'lit/html.js';
import type { ChainOutput, DetailExport, LodLayout, Problem } from '../../../generated/detail-jobs.js';
import { stem } from '../../../jobs/paths.ts';
import { confirmation, option, showDialog } from '../../../studio/controls/dialog.ts';
import { exportFile } from '../../../studio/download.ts';
import { announce } from '../../../studio/messages.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithDetail } from '../state.ts';

const LAYOUTS: [LodLayout, string, string][] = [
  ['msft-lod', 'MSFT_lod', 'A viewer that cannot switch LODs draws LOD 0 alone'],
  ['siblings', 'Siblings named _LOD0 and on', 'For tools that go by names. A viewer draws them all at once.'],
];
const EXTRAS: ['impostors' | 'compress' | 'asOneScene', string, string][] = [
  ['asOneScene', 'One GLB for the whole scene', 'With the models where they stand here, and without their animations'],
  ['impostors', 'Impostors', 'Baked views on crossed cards, as the last LOD of trees and props'],
  ['compress', 'Compress', 'With EXT_meshopt_compression, which the engine must support'],
];
/** The problems that make an export other than it seems. */
const CAVEATS = ['clips-left-out', 'larger-output', 'missing-texture', 'no-impostor'];

/** What was chosen last, which Export uses too. */
let choices: Required<ChainOutput> & { asOneScene: boolean } = {
  layout: 'msft-lod',
  impostors: false,
  compress: false,
  asOneScene: false,
};

export async function exportAs(
  studio: Studio,
  { model }: WithDetail,
  ending: string,
  kind: DetailExport,
): Promise<void> {
  const name = `${stem(model).replace(/\.gltf$/i, '')}.${ending}`;
  const exported = await exportFile<Problem[]>(studio, name, kind);
  if (exported)
    announce(
      studio,
      `Exported ${name}.`,
      exported.report.filter(({ code }) => CAVEATS.includes(code)),
    );
}

const hasSeveralFiles = ({ detail }: WithDetail): boolean => detail.files.length > 0;

export function exportChains(studio: Studio, state: WithDetail): Promise<void> {
  const { asOneScene, ...output } = choices;
  return asOneScene || !hasSeveralFiles(state)
    ? exportAs(studio, state, 'lods.glb', { type: 'chains', output })
    : exportAs(studio, state, 'lods.zip', { type: 'chainsByFile', output });
}

export async function exportChainsAsAsked(studio: Studio, state: WithDetail): Promise<void> {
  const chosen = { ...choices };
  const layouts = LAYOUTS.map(([layout, label, help]) =>
    option({
      group: 'layout',
      label,
      help,
      checked: layout === chosen.layout,
      choose: () => Object.assign(chosen, { layout }),
    }),
  );
  const extras = EXTRAS.filter(([key]) => key !== 'asOneScene' || hasSeveralFiles(state)).map(([key, label, help]) =>
    option({ label, help, checked: chosen[key], choose: () => Object.assign(chosen, { [key]: !chosen[key] }) }),
  );
  if ((await showDialog('Export models with LODs', html`${layouts}${extras}${confirmation('Export')}`)) !== 'ok')
    return;
  choices = chosen;
  await exportChains(studio, state);
}

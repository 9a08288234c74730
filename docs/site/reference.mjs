// Tables that are made from the definitions in the code.
import { readFileSync } from 'node:fs';
import { build } from 'esbuild';

/** @typedef {Record<keyof typeof import('../../web/src/generated/forms.json'), import('../../web/src/generated/body-jobs.js').Field[]>} Forms */
/** @typedef {import('../../web/src/generated/body-jobs.js').Control} Control */

/** @type {Record<keyof Forms, [workspace: string, title: string]>} */
const GROUPS = {
  sweep: ['Body', 'Pose-safe Auto'],
  probes: ['Body', 'Probes'],
  rebuild: ['Body', 'Rebuilding'],
  painter: ['Body', 'The painter'],
  rooms: ['Rooms', 'The level'],
  roomGenerator: ['Rooms', 'Generating'],
  display: ['Rooms', 'Display'],
  snapping: ['Rooms', 'Snapping'],
  culling: ['Furniture', 'Culling'],
  client: ['Furniture', 'The client'],
  sight: ['Furniture', 'Check'],
  scatter: ['Furniture', 'Scatter'],
  showing: ['Furniture', 'What is shown'],
  species: ['Vegetation', 'A species'],
  patches: ['Vegetation', 'Patches'],
  grass: ['Vegetation', 'Grass'],
  geology: ['Vegetation', 'Geology'],
  climate: ['Vegetation', 'Climate'],
  generator: ['Vegetation', 'A generated valley'],
  brush: ['Vegetation', 'The brush'],
  weather: ['Vegetation', 'Weather'],
  render: ['Vegetation', 'Rendering'],
  options: ['Detail', "A player's client"],
  weights: ['Detail', 'Weights'],
  thresholds: ['Detail', 'Thresholds'],
  damage: ['Detail', 'Damage'],
  chain: ['Detail', 'LODs'],
  stage: ['Detail', 'Staging'],
  load: ['Detail', 'A simulated load'],
  systems: ['Detail', 'Systems'],
};

/** @type {(value: number) => string} */
const number = (value) => value.toLocaleString('en', { maximumSignificantDigits: 6 }).replace('-', '−');
/** @type {(control: Control) => string} */
const range = (control) =>
  control.kind === 'toggle' ? 'on or off' : `${number(control.min)} to ${number(control.max)} ${control.unit}`;
/** @type {(heads: string[], rows: string[][]) => string} */
const table = (heads, rows) =>
  [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

/** @returns {Promise<string>} */
export async function studioSettings() {
  /** @type {Forms} */
  const forms = JSON.parse(readFileSync('web/src/generated/forms.json', 'utf8'));
  const sections = Object.entries(GROUPS).map(([group, [workspace, title]], index, all) => {
    const rows = forms[/** @type {keyof Forms} */ (group)].map(({ key, label, help, control }) => {
      const usual = control.kind === 'toggle' ? (control.default ? 'on' : 'off') : number(control.default);
      return [`${label}<br>\`${key}\``, usual, range(control), help];
    });
    const heading = all[index - 1]?.[1][0] === workspace ? '' : `## ${workspace}\n\n`;
    return `${heading}### ${title}\n\n${table(['Setting', 'Default', 'Range', 'Meaning'], rows)}`;
  });
  return sections.join('\n\n');
}

/** @returns {Promise<string>} */
export async function elementSettings() {
  const { outputFiles } = await build({
    entryPoints: ['web/src/registry/viewers.ts'],
    bundle: true,
    format: 'esm',
    write: false,
  });
  /** @type {typeof import('../../web/src/registry/viewers.ts')} */
  const { DEFINITIONS } = await import(
    `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`
  );
  const sections = Object.entries(DEFINITIONS).map(async ([workspace, load]) => {
    const { settings, controls } = (await load()).viewer;
    const rows = Object.entries(settings).map(([name, { control, help, isOverlay, isViewOnly }]) => [
      `\`${name}\``,
      'about' in control ? control.about : range(control),
      `${help}${isOverlay ? ' An overlay.' : ''}${isViewOnly ? ' It has no control.' : ''}`,
    ]);
    const usual = `The usual controls are \`${controls.join(' ')}\`.`;
    return `## ${workspace.replace(/^./, (letter) => letter.toUpperCase())}\n\n${usual}\n\n${table(['Setting', 'Values', 'Meaning'], rows)}`;
  });
  return (await Promise.all(sections)).join('\n\n');
}

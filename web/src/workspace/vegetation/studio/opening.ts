// Asks what a heightmap does not say of itself, and what a new valley is to be like.
import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { GeneratorSettings } from '../../../generated/vegetation.js';
import type { Encoding, OpenOptions, Probe, Reading } from '../../../generated/vegetation-jobs.js';
import { inWorker, type Task } from '../../../jobs/client.ts';
import { baseName } from '../../../jobs/paths.ts';
import type { Source } from '../../../jobs/types.ts';
import { count, measure } from '../../../jobs/words.ts';
import { confirmation, showLiveDialog } from '../../../studio/controls/dialog.ts';
import { numberBox, numberField, picker } from '../../../studio/controls/fields.ts';
import { fieldsOf, form } from '../../../studio/controls/form.ts';
import type { OwnJobs } from '../worker.ts';
import { type Crop, cropBox, cropFields } from './cropping.ts';

const ENCODINGS: [Encoding, string][] = [
  ['terrarium', 'Terrarium'],
  ['terrain-rgb', 'Terrain-RGB'],
  ['grey', 'Grey, from red'],
];

/** What a heightmap says of itself, if it is read so. `tiles` are the paths among `all` of those to join to it. */
export function probe(file: Source, tiles: string[], all: Source[], reading: Reading, task: Task): Promise<Probe> {
  return inWorker<Probe, OwnJobs>('vegetation', task, (jobs) => jobs.probeTerrain(file, tiles, all, reading));
}

/** Undefined for Cancel. A file that says it all, and fits, is opened at once. */
export async function askAbout(
  file: Source,
  tiles: string[],
  all: Source[],
  task: Task,
): Promise<OpenOptions | undefined> {
  const probeWith = (reading: Reading): Promise<Probe> => probe(file, tiles, all, reading, task);
  let probed = await probeWith({});
  if (probed.error && !probed.bits) throw new Error(probed.error);
  const isPlain = probed.found?.summary.size && !probed.found.likelyRelief && !probed.likelyEncoding;
  if (isPlain && probed.found?.stride === 1) return {};

  let crop: Crop | undefined;
  let reading: Reading = { encoding: probed.likelyEncoding, bits: probed.bits };
  const given: Pick<OpenOptions, 'size' | 'heights'> = {};
  const share = (): number => (crop && probed.found ? crop[2] / probed.found.summary.width : 1);
  const size = (): number => given.size ?? Math.ceil((probed.found?.likelySize ?? 1) * share());
  const heights = (): [number, number] => given.heights ?? [0, probed.found?.likelyRelief ?? 0];
  const preview = Object.assign(document.createElement('canvas'), { className: 'relief', ariaLabel: 'Its relief' });

  const answer = await showLiveDialog(`Open ${baseName(file.path)}`, (again) => {
    const { found, error } = probed;
    const reread = async (change: Reading): Promise<void> => {
      const asked = { ...reading, ...change };
      reading = asked;
      const result = await probeWith(asked);
      if (asked === reading) probed = result;
      crop = undefined;
      again();
    };
    const give = (change: OpenOptions): void => {
      Object.assign(given, change);
      again();
    };
    const setCrop = (to: Crop | undefined): void => {
      crop = to;
      again();
    };
    if (found) {
      const image = new ImageData(new Uint8ClampedArray(found.preview), found.previewWidth);
      Object.assign(preview, { width: image.width, height: image.height }).getContext('2d')?.putImageData(image, 0, 0);
    }
    const [low, high] = heights();
    return html`${found ? html`<figure>${found.stride > 1 ? cropBox(preview, found.summary, crop, setCrop) : preview}<figcaption>${count(found.summary.width)} × ${count(found.summary.height)} samples, from ${measure(found.summary.min)} to ${measure(found.summary.max, found.likelyRelief ? '' : 'm')}</figcaption></figure>` : html`<p class="error" role="alert">${error?.replace(/ \(in the command, [^)]*\)/, '')}</p>`}
      ${found && found.stride > 1 ? cropFields(found.summary, crop, setCrop) : nothing}
      ${readingFields(probed, reading, reread)}
      ${found && !found.summary.size ? numberField('Size', 'From its west edge to its east edge', size(), 'm', (size) => give({ size })) : nothing}
      ${found?.likelyRelief ? [numberField('Min height', 'What the lowest value stands for', low, 'm', (low) => give({ heights: [low, high] })), numberField('Max height', 'What the highest value stands for', high, 'm', (high) => give({ heights: [low, high] }))] : nothing}
      <p>The size and the heights can be changed later.</p>${confirmation('Open', !found)}`;
  });
  if (!answer || !probed.found) return undefined;
  return {
    reading: { ...reading, crop },
    size: probed.found.summary.size ? undefined : size(),
    heights: probed.found.likelyRelief ? heights() : undefined,
  };
}

function readingFields(
  { likelyEncoding, bits, found }: Probe,
  reading: Reading,
  change: (reading: Reading) => void,
): TemplateResult[] {
  if (likelyEncoding) {
    return [
      picker({
        label: 'Encoding',
        help: 'How its colours stand for heights',
        value: reading.encoding,
        options: ENCODINGS,
        change: (encoding) => change({ encoding }),
      }),
    ];
  }
  if (!bits) return [];
  const order = reading.byteOrder ?? (found && 'little');
  const width = numberBox(
    'Width',
    String(reading.width ?? found?.summary.width ?? ''),
    '',
    false,
    (width) => change({ width: Math.min(Math.max(Math.round(width), 0), 1e6) }),
    { means: 'square', change: () => change({ width: undefined }) },
  );
  return [
    picker({
      label: 'Bit depth',
      help: 'The kind of number that each height is',
      value: reading.bits,
      options: [
        [8, '8-bit'],
        [16, '16-bit'],
        [32, '32-bit float'],
      ],
      change: (bits) => change({ bits }),
    }),
    picker<Reading['byteOrder']>({
      label: 'Byte order',
      help: 'Unity calls these Windows and Mac',
      value: order,
      options: [
        ...(order ? [] : [[undefined, 'Choose…'] as [undefined, string]]),
        ['little', 'Little (Windows)'],
        ['big', 'Big (Mac)'],
      ],
      change: (byteOrder) => change({ byteOrder }),
    }),
    html`<div class="field" title="How many samples a row has"><label><span class="name">Width</span>${width}</label></div>`,
  ];
}

let valley: GeneratorSettings | undefined;

/** Undefined for Cancel. Each time, it suggests the next seed. */
export async function askForValley(): Promise<GeneratorSettings | undefined> {
  const fields = fieldsOf('generator');
  const last =
    valley ??
    (Object.fromEntries(fields.map(({ key, control }) => [key, control.default])) as unknown as GeneratorSettings);
  let settings = { ...last, seed: last.seed + 1 };
  const answer = await showLiveDialog('Generate a valley', (again) => {
    const change = (changed: GeneratorSettings): void => {
      settings = changed;
      again();
    };
    return html`${form(fields, settings, change, { isWide: true })}${confirmation('Generate')}`;
  });
  if (answer) valley = settings;
  return answer ? settings : undefined;
}

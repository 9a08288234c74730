// The fields of one layer of properties: an item's own, or the default ones.
import { html, type TemplateResult } from 'lit/html.js';
import type { Cullable, Layers, Properties } from '../../../generated/furniture.js';
import { picker, slider } from '../../../studio/controls/fields.ts';
import type { Studio } from '../../../studio/studio.ts';
import { edit } from './act.ts';

const STATES: [Cullable, string][] = [
  ['NOT_SET', 'Not set'],
  ['TRUE', 'True'],
  ['FALSE', 'False'],
];

const sizeHelp = (side: string): string =>
  `The ${side} of the box that rays are cast at. At 0 the hitbox gives it. A display size also turns on the client's own culling.`;

const NUMBERS = [
  { key: 'displayWidth', label: 'Display width', help: sizeHelp('width'), unit: 'blocks', min: 0, max: 8, unset: 0 },
  { key: 'displayHeight', label: 'Display height', help: sizeHelp('height'), unit: 'blocks', min: 0, max: 8, unset: 0 },
  {
    key: 'viewRange',
    label: 'View range',
    help: 'What is restored when a piece is shown again. The client draws it up to 64 times this far.',
    unit: '×',
    min: 0.05,
    max: 4,
    unset: 1,
  },
] as const;

/** A reset goes back to what Nexo's files say. */
export function propertyFields(studio: Studio, item: string | undefined, { own, below }: Layers): TemplateResult {
  const layered = <Key extends keyof Properties>(key: Key) => {
    const change = (value: Properties[Key], done = true): void =>
      edit(studio, { type: 'properties', item, properties: { ...own, [key]: value } }, done);
    return { changed: own[key] !== undefined, change, reset: (): void => change(undefined) };
  };
  const cullable = picker<Cullable>({
    label: 'Cullable',
    help: 'Whether it may be hidden. If it is not set, force_culling decides.',
    value: own.cullable ?? below.cullable ?? 'NOT_SET',
    options: STATES,
    ...layered('cullable'),
  });
  const numbers = NUMBERS.map(({ key, unset, ...field }) =>
    slider({ ...field, step: 0.05, value: own[key] ?? below[key] ?? unset, ...layered(key) }),
  );
  return html`${cullable}${numbers}`;
}

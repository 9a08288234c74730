import type { Channel, Form } from '../../../generated/vegetation.js';
import { options } from '../../../studio/words.ts';

export const CHANNELS = options<Channel>(['red', 'green', 'blue', 'alpha']);
export const FORMS = options<Form>([
  'conifer',
  'broadleaf',
  'birch',
  'bush',
  'fern',
  'reed',
  'tussock',
  'flower',
  'cactus',
  'rock',
]);

export const hex = (color: number[]): string => `#${color.map((part) => part.toString(16).padStart(2, '0')).join('')}`;

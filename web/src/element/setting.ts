// Ways to declare a setting.

import type { Field } from '../generated/files.js';
import { tidy } from '../jobs/words.ts';
import type { Setting, Value } from './definition.ts';
import type { Action, State } from './editor.ts';

type Actions = Action | Action[];

export function toggle<Own extends State>(
  label: string,
  help: string,
  get: (state: Own) => boolean,
  set: (on: boolean, state: Own) => Actions,
): Setting<Own> {
  const control = { kind: 'toggle', default: false } as const;
  return { label, help, get, control, set: (on, state) => [set(on as boolean, state)].flat() };
}

export function choice<Own extends State, Word extends string>(
  label: string,
  help: string,
  words: Word[] | { about: string; choices: (state: Own) => Word[] },
  get: (state: Own) => Word,
  set: (word: Word, state: Own) => Actions,
): Setting<Own> {
  const listed = Array.isArray(words) ? { about: words.join(', '), choices: (): Word[] => words } : words;
  const control = { kind: 'choice', ...listed } as const;
  return { label, help, get, control, set: (word, state) => [set(word as Word, state)].flat() };
}

export function text<Own extends State>(
  help: string,
  about: string,
  get: Setting<Own>['get'],
  set: (text: string, state: Own) => Actions,
): Setting<Own> {
  const control = { kind: 'text', about } as const;
  return viewOnly({ label: '', help, get, control, set: (value, state) => [set(value as string, state)].flat() });
}

/** Numbers by name, written as “Smile=0.5, Blink=1”. */
export function namedNumbers<Own extends State>(
  help: string,
  example: string,
  get: (state: Own) => [name: string | number, value: number][],
  set: (numbers: Map<string, number>, state: Own) => Actions,
): Setting<Own> {
  const pair = /\s*(.+?)\s*=\s*(-?[\d.]+(?:e-?\d+)?)\s*(?:,|$)/gy;
  return text(
    help,
    `a list, as "${example}"`,
    (state) =>
      get(state)
        .map(([name, value]) => `${name}=${tidy(value)}`)
        .join(', '),
    (list, state) => {
      if (list.replace(pair, '')) throw new Error(`“${list}” must be written as "${example}".`);
      return set(new Map([...list.matchAll(pair)].map(([, name, value]) => [name, Number(value)])), state);
    },
  );
}

/** Makes settings of the `fields` of a group that Rust declares. */
export function declared<Own extends State, Group extends object>(
  fields: object[],
  get: (state: Own) => Group,
  set: (group: Group, state: Own) => Action,
): (key: keyof Group & string, wording?: Partial<Pick<Setting, 'label' | 'help'>>) => Setting<Own> {
  return (key, wording) => {
    const { label, help, control } = (fields as Field[]).find((field) => field.key === key) as Field;
    return {
      label,
      help,
      ...wording,
      control,
      get: (state) => get(state)[key] as Value,
      set: (value, state) => [set({ ...get(state), [key]: value }, state)],
    };
  };
}

export const overlay = <Own extends State>(setting: Setting<Own>): Setting<Own> => ({ ...setting, isOverlay: true });

export const viewOnly = <Own extends State>(setting: Setting<Own>): Setting<Own> => ({ ...setting, isViewOnly: true });

export const usefulIf = <Own extends State>(
  isUseful: (state: Own) => boolean,
  setting: Setting<Own>,
): Setting<Own> => ({
  ...setting,
  isUseful,
});

export const playing = (help: string): Setting =>
  toggle(
    'Play',
    help,
    (state) => state.playing,
    (playing) => ({ type: 'setPlaying', playing }),
  );

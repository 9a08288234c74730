// How a project is being looked at, to and from the attributes that say so. A link to the studio uses the same.

import { explain } from '../jobs/errors.ts';
import { parseNumber } from '../jobs/numbers.ts';
import { tidy } from '../jobs/words.ts';
import type { CulleryView } from './api.d.ts';
import { type Aim, aimsOf, formatOrbit, formatPlayer, formatTarget, parseAim, parsePlayer } from './camera.ts';
import { CUSTOM, called, controlNames, type Setting, type Value } from './definition.ts';
import type { State } from './editor.ts';
import type { Project } from './project.ts';
import { asName, namesIn, pairsIn, quote } from './syntax.ts';
import { prefersReducedMotion, type Viewport } from './viewport.ts';

export type Attributes = CulleryView & { overlays?: string };

const SWITCHES = new Map([
  ...['on', 'true', 'yes', '1'].map((word) => [word, true] as const),
  ...['off', 'false', 'no', '0'].map((word) => [word, false] as const),
]);

export function settingOf({ definition: { settings }, workspace }: Project, name: string): Setting {
  if (Object.hasOwn(settings, asName(name))) return settings[asName(name)];
  throw new Error(`The ${workspace} workspace has no setting “${name}”. Use ${Object.keys(settings).join(', ')}.`);
}

export function currentValue(setting: Setting, { state, editor }: Project): Value {
  const value = setting.get(state, editor);
  return typeof value === 'number' ? tidy(value) : value;
}

function parseValue(name: string, { control }: Setting, state: State, given: Value): Value {
  const text = String(given).trim();
  const refuse = (wanted: string): never => {
    throw new Error(`${name} cannot be “${text}”. It is ${wanted}.`);
  };
  if (control.kind === 'toggle') return SWITCHES.get(text.toLowerCase()) ?? refuse('on or off');
  if (control.kind === 'text') return text;
  if (control.kind === 'choice')
    return (
      called(String(given), control.choices(state), String) ??
      called(text, control.choices(state), String) ??
      refuse(`one of ${control.choices(state).join(', ')}`)
    );
  const [min, max] = [control.min, control.max].map(tidy);
  const number = parseNumber(text, control.unit) ?? Number.NaN;
  return number >= min && number <= max ? number : refuse(`from ${min} to ${max} ${control.unit}`.trim());
}

/** Throws if there is no such setting or value, or if the editor refuses it. `done` is false for a slider that is still held. */
export function change(viewport: Viewport, project: Project, name: string, given: Value, done = true): void {
  const setting = settingOf(project, name);
  const { state } = project;
  const value = parseValue(name, setting, state, given);
  try {
    if (value !== currentValue(setting, project)) for (const action of setting.set(value, state)) project.act(action);
  } finally {
    if (done) project.act({ type: 'endGesture' });
    viewport.noteChange();
  }
}

/** Where each project's camera was before any attribute moved it. */
const homes = new WeakMap<Project, Aim>();

/** Applies what is given, and gives a notice for each part that cannot be. `isOpening` is true for a new project. */
export function applyView(viewport: Viewport, project: Project, view: Attributes, isOpening: boolean): void {
  const attempt = (step: () => void): void => {
    try {
      step();
    } catch (error) {
      viewport.notice(explain(error));
    }
  };
  const {
    settings = '',
    overlays,
    selected,
    'player-view': player,
    'camera-orbit': orbit,
    'camera-target': target,
  } = view;
  const pairs = pairsIn(settings).filter(([name]) => !(name === 'play' && isOpening && prefersReducedMotion()));
  const set = ([name, value]: [string, Value]): void => attempt(() => change(viewport, project, name, value));
  // What is frozen is the player's view, and freezing may turn an overlay on.
  const turnOf = (name: string): number =>
    name === 'freeze' ? 1 : project.definition.settings[name]?.isOverlay ? 2 : 0;
  const setInTurn = (turn: number): void => pairs.filter(([name]) => turnOf(name) === turn).forEach(set);
  setInTurn(0);
  if (player) attempt(() => viewport.act({ type: 'aim', aim: parsePlayer(player), player: true }));
  setInTurn(1);
  if (overlays !== undefined) attempt(() => showOverlays(project, namesIn(overlays), set));
  setInTurn(2);
  if (isOpening) homes.set(project, aimsOf(project).view);
  // Selecting may move the camera.
  if (selected !== undefined) attempt(() => select(viewport, project, selected.trim()));
  const home = homes.get(project);
  if (home && (orbit !== undefined || target !== undefined)) {
    attempt(() => viewport.act({ type: 'aim', aim: parseAim(orbit ?? '', target ?? '', home), player: false }));
  }
}

function showOverlays({ definition, workspace }: Project, names: string[], set: (pair: [string, Value]) => void): void {
  const known = Object.keys(definition.settings).filter((name) => definition.settings[name].isOverlay);
  for (const name of known) set([name, names.includes(name)]);
  const unknown = names.find((name) => name !== 'none' && !known.includes(name));
  if (unknown)
    throw new Error(`The ${workspace} workspace has no overlay “${unknown}”. Use ${known.join(', ')} or none.`);
}

/** No name selects nothing. In the studio that puts the tool down too, but a reader may have no way to take it up again. */
export function select(viewport: Viewport, project: Project, name: string): void {
  const { definition, state, editor } = project;
  const action = name ? definition.select(name, state, editor) : undefined;
  const before = controlNames(definition).map((key) => [key, currentValue(definition.settings[key], project)] as const);
  viewport.act(action ?? { type: 'select', node: undefined });
  for (const [key, value] of before) change(viewport, project, key, value);
  if (name && !action) throw new Error(`${state.model} has nothing called “${name}” to select.`);
}

/**
 * The attributes that would show what is shown now: in a new viewer or, if `isWhole`, in any. Whether it plays is left
 * to each reader's own preference, unless its setting must be given.
 */
export function viewOf(project: Project, isWhole = false): CulleryView {
  const { definition, state, editor, initial } = project;
  const { view, player } = aimsOf(project);
  const hasChanged = (name: string): boolean => definition.settings[name]?.get(state, editor) !== initial.get(name);
  const isWorthSaying = ([name, setting]: [string, Setting]): boolean =>
    (name !== 'play' || setting.isAlwaysGiven?.(state) === true) &&
    !(
      setting.control.kind === 'choice' &&
      setting.get(state, editor) === CUSTOM &&
      !setting.control.choices(state).includes(CUSTOM)
    ) &&
    (isWhole ||
      hasChanged(name) ||
      name in (definition.opening ?? {}) ||
      setting.isAlwaysGiven?.(state) ||
      (setting.isOverlay === true && hasChanged('freeze')));
  const say = ([name, setting]: [string, Setting]): string => {
    const value = currentValue(setting, project);
    return `${name}: ${typeof value === 'boolean' ? (value ? 'on' : 'off') : quote(String(value))}`;
  };
  const name = definition.why(state)?.name;
  const all = {
    settings: Object.entries(definition.settings).filter(isWorthSaying).map(say).join('; '),
    'player-view': `${view}` === `${player}` ? '' : formatPlayer(player),
    'camera-orbit': formatOrbit(view),
    'camera-target': formatTarget(view),
    selected: name && definition.select(name, state, editor) ? name : '',
  };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value || isWhole));
}

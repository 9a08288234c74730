import { html, type TemplateResult } from 'lit/html.js';
import { type Command, keyName } from './command.ts';
import { showDialog } from './controls/dialog.ts';
import type { StudioDefinition } from './definition.ts';

type Line = [what: string, how: string];

const CAMERA: Line[] = [
  ['Orbit', 'Drag, or arrow keys'],
  ['Pan', 'Right drag, or two fingers'],
  ['Zoom', 'Wheel, pinch, + and −'],
  ['Fly', 'W A S D'],
  ['Down and up', 'Q and E'],
  ['Faster', 'Hold Shift'],
];
const BLENDER: Line[] = [
  ['Orbit', 'Middle drag'],
  ['Pan', 'Shift + middle drag'],
  ['Zoom', 'Ctrl + middle drag'],
  ['Front, right, top', 'Numpad 1, 3, 7'],
  ['Opposite side', 'Numpad 9'],
  ['Frame', 'Numpad .'],
];
const MAYA: Line[] = [
  ['Orbit', 'Alt + left drag'],
  ['Pan', 'Alt + middle drag'],
  ['Zoom', 'Alt + right drag'],
];

export function showShortcuts(general: Command[], workspace: StudioDefinition): void {
  const keyed = (commands: Command[]): TemplateResult[] =>
    commands.flatMap(({ label, keys }) =>
      keys ? html`<dt>${label}</dt><dd>${keys.map((chord) => html`<kbd>${keyName(chord)}</kbd>`)}</dd>` : [],
    );
  const described = (lines: Line[]): TemplateResult[] =>
    lines.map(([what, how]) => html`<dt>${what}</dt><dd>${how}</dd>`);
  const own = workspace.commands.flatMap(({ keys = [] }) => keys);
  const shared = general.filter(({ keys }) => !keys?.some((chord) => own.includes(chord)));
  void showDialog(
    'Shortcuts',
    html`<div class="shortcuts">
        <section><h3>${workspace.label}</h3><dl>${keyed(workspace.commands)}${described(workspace.gestures)}</dl></section>
        <section><h3>Everywhere</h3><dl>${keyed(shared)}</dl></section>
        <section><h3>Camera</h3><dl>${described(CAMERA)}</dl>
          <h3>As in Blender</h3><dl>${described(BLENDER)}</dl>
          <h3>As in Maya</h3><dl>${described(MAYA)}</dl></section>
      </div>
      <footer><button class="button outlined-look">Close</button></footer>`,
  );
}

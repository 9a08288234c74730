import { isCameraKey } from '../element/keys.ts';
import type { Command } from './command.ts';
import { commands } from './commands.ts';
import type { Studio } from './studio.ts';

/** The key that was pressed, written as a command lists it. */
function chord(event: KeyboardEvent): string {
  // On a Cyrillic or Greek layout, letters go by their place.
  const key = /^\P{ASCII}$/u.test(event.key) ? event.code.replace('Key', '') : event.key;
  // Many layouts need Shift or AltGr to type a sign at all, so only letters take modifiers.
  if (!/^[a-z]$/i.test(key)) return (event.ctrlKey && !event.altKey) || event.metaKey ? '' : key.replace(' ', 'Space');
  const held = [(event.ctrlKey || event.metaKey) && 'Ctrl', event.altKey && 'Alt', event.shiftKey && 'Shift'];
  return [...held.filter(Boolean), key.toUpperCase()].join('+');
}

/** Whether the control that has focus needs this key for itself. */
function isTaken(keys: string, focus: Element): boolean {
  if (focus.matches('[type=search], [type=text]')) return !/^Ctrl\+[^ZY]$/.test(keys);
  if (focus.matches('.number input')) return !keys.startsWith('Ctrl+');
  return keys === 'Space' && focus.matches('button, summary, [type=checkbox], [type=radio]');
}

/** Shortcuts and camera keys work wherever the focus is, unless a control or a dialog wants them. */
export function listenToKeys(studio: Studio): void {
  const { keys: camera } = studio.viewport;

  addEventListener('keydown', (event) => {
    const keys = chord(event);
    const focus = event.target as Element;
    if (event.defaultPrevented || isTaken(keys, focus) || document.querySelector('dialog, :popover-open')) return;
    const command = [...studio.workspace.commands, ...Object.values<Command>(commands)].find((command) =>
      command.keys?.includes(keys),
    );
    if (command && !isCameraKey(event)) {
      event.preventDefault();
      if (command.repeats || !event.repeat) studio.run(command);
    } else if (focus === document.body || !keys.startsWith('Arrow')) {
      camera.press(event);
    }
  });
  addEventListener('keyup', (event) => camera.release(event));
  addEventListener('blur', () => camera.releaseAll());
}

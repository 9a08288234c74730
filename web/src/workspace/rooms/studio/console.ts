import { html, nothing } from 'lit/html.js';
import type { Studio } from '../../../studio/studio.ts';
import type { WithRooms } from '../state.ts';
import { act } from './act.ts';

let isOpen = false;
let lastLine = '';

export function toggleConsole(studio: Studio): void {
  isOpen = !isOpen;
  studio.refresh();
  queueMicrotask(() => document.querySelector<HTMLElement>('.console input')?.focus());
}

export function consolePanel(studio: Studio, { rooms }: WithRooms): unknown {
  const press = (event: KeyboardEvent): void => {
    const input = event.target as HTMLInputElement;
    if (event.key === 'Enter') {
      lastLine = input.value || lastLine;
      act(studio, { type: 'console', line: input.value });
      input.value = '';
    } else if (event.key === 'ArrowUp') input.value = lastLine;
    else if (event.key === 'Escape' || event.code === 'Backquote') toggleConsole(studio);
    else return;
    event.preventDefault();
  };
  if (!isOpen) return nothing;
  return html`<div class="overlay console"><div class="float">
    <div role="log">${rooms.console.map((line) => html`<p>${line}</p>`)}</div>
    <input type="text" aria-label="Console" placeholder="mbc, tcl, tfc, coc ROOM, drop, help" autocomplete="off" spellcheck="false" @keydown=${press} />
  </div></div>`;
}

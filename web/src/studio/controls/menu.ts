import { html, type TemplateResult } from 'lit/html.js';
import { ChevronDown } from 'lucide';
import { icon } from './icon.ts';

export type MenuItem = [label: string, run: () => unknown];

const GAP = 4;

/** Below its button, or above if there is more room there. */
function place(popover: HTMLElement): void {
  const { left, top, bottom } = (popover.previousElementSibling as Element).getBoundingClientRect();
  const opensUp = top > innerHeight - bottom;
  popover.style.setProperty('--left', `${left}px`);
  Object.assign(popover.style, {
    top: opensUp ? 'auto' : `${bottom + GAP}px`,
    bottom: opensUp ? `${innerHeight - top + GAP}px` : 'auto',
    maxHeight: `${Math.max(top, innerHeight - bottom) - 3 * GAP}px`,
  });
}

/** The arrow keys move the focus, and run nothing. */
function moveFocus(event: KeyboardEvent): void {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  const items = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>('button:enabled')];
  items.at((items.indexOf(event.target as HTMLElement) + by) % items.length)?.focus();
}

/** The popover of the button just before it. `opening` may fill in what must be fresh. */
export function menu(id: string, content: unknown, opening?: (menu: HTMLElement) => unknown): TemplateResult {
  const prepare = ({ target, newState }: ToggleEvent): void => {
    if (newState !== 'open') return;
    place(target as HTMLElement);
    opening?.(target as HTMLElement);
  };
  const close = (event: Event): void => (event.currentTarget as HTMLElement).hidePopover();
  return html`<div id=${id} class="menu" popover tabindex="-1" autofocus @beforetoggle=${prepare} @keydown=${moveFocus} @click=${close}>${content}</div>`;
}

/** A list of things to do. A `<select>` would do the next of them at each arrow key. */
export function menuButton(label: string, help: string, items: MenuItem[]): TemplateResult {
  const id = `menu-${label.replace(/\W+/g, '-')}`;
  const item = ([text, run]: MenuItem): TemplateResult =>
    html`<button class="button plain-look" title=${text} @click=${run}><span>${text}</span></button>`;
  return html`<button class="button outlined-look" popovertarget=${id} title=${items.length > 0 ? help : 'There is nothing to choose from'} ?disabled=${items.length === 0}>
      <span>${label}</span>${icon(ChevronDown)}
    </button>${menu(id, items.map(item))}`;
}

import { html, type TemplateResult } from 'lit/html.js';

/** The popover of the button just before it. `opening` may fill in what must be fresh. */
export function menu(id: string, content: unknown, opening?: (menu: HTMLElement) => unknown): TemplateResult {
  const place = (event: ToggleEvent): void => {
    const popover = event.target as HTMLElement;
    if (event.newState !== 'open') return;
    popover.style.setProperty('--left', `${popover.previousElementSibling?.getBoundingClientRect().left}px`);
    opening?.(popover);
  };
  const close = (event: Event): void => (event.currentTarget as HTMLElement).hidePopover();
  return html`<div id=${id} class="menu" popover @beforetoggle=${place} @click=${close}>${content}</div>`;
}

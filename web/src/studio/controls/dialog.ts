import { html, nothing, render, type TemplateResult } from 'lit/html.js';

export interface Choice<Value> {
  label: string;
  value: Value;
  primary?: boolean;
}

const dismiss = (event: Event): void => (event.target as Element).closest('dialog')?.close();
/** It submits nothing, or Enter in a field would press it. */
export const cancel = html`<button type="button" class="button plain-look" @click=${dismiss}>Cancel</button>`;

/** Shows `content` until a button in it or Escape closes it, and gives that button's value. */
export function showDialog(title: string, content: TemplateResult): Promise<string> {
  const dialog = document.body.appendChild(document.createElement('dialog'));
  dialog.ariaLabel = title;
  render(html`<form method="dialog"><h2>${title}</h2>${content}</form>`, dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/** A dialog whose content changes: `draw` is given the function that draws it again. */
export function showLiveDialog(title: string, draw: (again: () => void) => TemplateResult): Promise<string> {
  const body = Object.assign(document.createElement('div'), { className: 'fields' });
  const again = (): void => void render(draw(again), body);
  again();
  return showDialog(title, html`${body}`);
}

/** Cancel, and the button that goes on. Its value is `ok`. */
export function confirmation(label: string, disabled = false): TemplateResult {
  return html`<footer>${cancel}<button class="button primary-look" value="ok" ?disabled=${disabled} autofocus>${label}</button></footer>`;
}

/** Gives the value chosen, or undefined for Cancel. */
export async function ask<const Value>(
  title: string,
  text: string,
  choices: Choice<Value>[],
  arrangement: 'row' | 'list' = 'row',
): Promise<Value | undefined> {
  const buttons = choices.map(({ label, primary }, index) => {
    const look = primary ? 'primary' : 'outlined';
    return html`<button class="button ${look}-look" value=${index} ?autofocus=${primary}><span>${label}</span></button>`;
  });
  const answers =
    arrangement === 'row'
      ? html`<footer>${cancel}${buttons}</footer>`
      : html`<div class="choices">${buttons}</div><footer>${cancel}</footer>`;
  const index = await showDialog(title, html`<p>${text}</p>${answers}`);
  return index === '' ? undefined : choices[Number(index)].value;
}

interface Option {
  /** The name that it shares with the other radio buttons. Without one, it is a check box. */
  group?: string;
  label: string;
  help: string;
  checked: boolean;
  choose(): unknown;
}

/** A row of a dialog, with a line of help under its label. */
export function option({ group, label, help, checked, choose }: Option): TemplateResult {
  return html`<label class="option">
    <input type=${group ? 'radio' : 'checkbox'} name=${group ?? nothing} .checked=${checked} @change=${choose} />
    <span>${label}<small>${help}</small></span>
  </label>`;
}

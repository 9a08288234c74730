import { html, type TemplateResult } from 'lit/html.js';
import { CircleAlert, CircleCheck, X } from 'lucide';
import { icon, iconButton } from '../controls/icon.ts';
import type { Message } from '../messages.ts';
import type { Studio } from '../studio.ts';

export function messageList({ messages }: Studio): TemplateResult {
  const card = (message: Message): TemplateResult => {
    const failed = message.kind !== 'done';
    return html`<div class="message float ${message.kind}" role=${failed ? 'alert' : 'status'}>
      ${icon(failed ? CircleAlert : CircleCheck)}<p>${message.text}</p>
      ${iconButton(X, 'Dismiss', () => messages.dismiss(message))}
    </div>`;
  };
  return html`<div class="overlay messages">${messages.shown.map(card)}</div>`;
}

import { html } from 'lit/html.js';

/** Shows each `[key]` in one of Cullery's own sentences as a key cap. */
export function withKeys(text: string): unknown[] {
  return text.split(/\[(\w+)\]/).map((part, index) => (index % 2 === 1 ? html`<kbd>${part}</kbd>` : part));
}

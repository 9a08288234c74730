import { html, nothing, type TemplateResult } from 'lit/html.js';
import { count } from '../../jobs/words.ts';
import { section } from './section.ts';

/** A section of the outliner that shows the first `rows` of `total`, with something `above` them. */
export function rowList(
  title: string,
  total: number,
  rows: unknown[],
  start: 'open' | 'folded',
  above: unknown = nothing,
): TemplateResult {
  const rest =
    total > rows.length
      ? html`<p class="note">And ${count(total - rows.length)} more. Search to find one.</p>`
      : nothing;
  return section(
    `${title} (${count(total)})`,
    html`${above}<ul class="rows" aria-label=${title}>${rows}</ul>${rest}`,
    start,
  );
}

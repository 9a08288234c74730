// How each reason is put to the user.
import { html, type TemplateResult } from 'lit/html.js';
import type { Reason } from '../../generated/engine.js';

/** With the step of Nexo's check that gives it, from 1. A check that is switched off takes no step. */
export const REASONS: Record<Reason, { label: string; step: number }> = {
  invalid: { label: 'No such item', step: 1 },
  'other-world': { label: 'Other world', step: 1 },
  untracked: { label: 'Untracked', step: 1 },
  disabled: { label: 'Culling is off', step: 0 },
  'not-cullable': { label: 'Not cullable', step: 2 },
  'no-size': { label: 'No size', step: 4 },
  'too-small': { label: 'Too small', step: 5 },
  'too-near': { label: 'Too near', step: 6 },
  'too-far': { label: 'Too far', step: 6 },
  'ray-clear': { label: 'A ray is clear', step: 8 },
  occluded: { label: 'Hidden', step: 8 },
};

/** The colour that the viewport gives a reason. */
export function swatch(reason: Reason | 'left-out' | undefined): TemplateResult {
  return html`<i class="reason ${reason}"></i>`;
}

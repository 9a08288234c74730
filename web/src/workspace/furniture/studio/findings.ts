// What the check found, and what it recommends.
import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { CheckState, ItemChangeState, MisCullState, PlanState } from '../../../generated/furniture.js';
import type { Job } from '../../../generated/furniture-jobs.js';
import { count, counted, share } from '../../../jobs/words.ts';
import { commandButton } from '../../../studio/button.ts';
import { type Command, requires } from '../../../studio/command.ts';
import { fieldsOf, form } from '../../../studio/controls/form.ts';
import { findingsSection, runCheck } from '../../../studio/findings.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithFurniture } from '../state.ts';
import { describeCoverage } from '../why.ts';
import { describeEffect } from '../words.ts';
import { act, edit } from './act.ts';
import { curve, paddingText } from './curve.ts';

const MAX_NAMED = 3;

/** Looks for pieces that are hidden while in sight. */
export const check = (studio: Studio, overWalk: boolean): Promise<void> =>
  runCheck<Job>(studio, { type: 'check', overWalk }, 'build');

export function findings(studio: Studio, { furniture }: WithFurniture): unknown {
  const { check: found, piece, settings } = furniture;
  if (!found) return nothing;
  const again = (): Promise<void> => check(studio, found.overWalk);
  const pad = ([paddingWidth, paddingHeight]: [number, number]): void =>
    edit(studio, { type: 'settings', settings: { ...settings, paddingWidth, paddingHeight } });
  const otherReading: Command = {
    label: 'Count those rays as clear',
    help: 'Turn on Sixth block is clear, under Assumptions, and check again',
    run() {
      edit(studio, { type: 'settings', settings: { ...settings, sixthIsClear: true } });
      return again();
    },
  };
  const plan = (each: PlanState, index: number): TemplateResult => {
    const apply = (): Promise<void> => {
      edit(studio, { type: 'plan', plan: index });
      return again();
    };
    return html`<li>
      <span title=${each.items.map(describeChange).join('\n')}>${describe(each)}<small>${describeEffect(found.now.misCulls, each.misCulls, each.moreSent)} ${each.hidden === 0 ? 'Nothing is culled any more' : `Keeps ${Math.min(Math.round((100 * each.hidden) / found.now.hidden), 100)}% of the culling`}.</small></span>
      ${commandButton(studio, { label: 'Apply', help: 'Change the settings, and check again', refusal: requires(() => !found.stale, 'The check is out of date. Check again first'), run: apply }, 'outlined')}
    </li>`;
  };
  const row = (each: MisCullState, finding: number): TemplateResult => html`<li>
    <button class="row two-line" title="Stand where most of it is in sight" aria-pressed=${each.piece === piece?.id} @click=${() => act(studio, { type: 'showMisCull', finding })}>
      <span class="name">${each.piece}<small>from ${counted(each.places, 'place')} · up to ${share(each.share, 1)} in sight</small></span>
    </button>
  </li>`;
  const rest = found.count - found.misCulls.length;
  return findingsSection(
    studio,
    found,
    summary(found),
    again,
    html`${found.sixthBlock ? html`<p class="note">${found.sixthBlock}</p><p class="note">${commandButton(studio, otherReading, 'outlined')}</p>` : nothing}
      ${found.now.misCulls > 0 ? curve(found, pad) : nothing}
      <ul class="plans" aria-label="Recommended settings">${found.plans.map(plan)}</ul>
      <div class="threshold">${form(fieldsOf('sight'), furniture.checkSettings, (settings) => act(studio, { type: 'setCheckSettings', settings }))}</div>
      <ul class="rows" aria-label="Mis-culls">${found.misCulls.map(row)}</ul>
      ${rest > 0 ? html`<p class="note">And ${count(rest)} more.</p>` : nothing}`,
  );
}

function summary({ count: pieces, overWalk, coverage, failure }: CheckState): string {
  const what = pieces === 0 ? 'No piece is' : pieces === 1 ? 'One piece is' : `${count(pieces)} pieces are`;
  return failure ?? `${what} hidden while in sight. ${describeCoverage(coverage, overWalk)}`;
}

const describeSize = (size: number[]): string => size.map((side) => Number(side.toFixed(2))).join(' × ');

function describeChange({ item, size }: ItemChangeState): string {
  return size ? `${item}: ${describeSize(size)}` : `${item}: never culled`;
}

function describe({ padding, items }: PlanState): string {
  if (padding) return `Pad ${paddingText(padding)}`;
  const describeItem = ({ item, size }: ItemChangeState): string => (size ? `${item} to ${describeSize(size)}` : item);
  const named = (changes: ItemChangeState[]): string =>
    changes.length > MAX_NAMED ? counted(changes.length, 'item') : changes.map(describeItem).join(', ');
  const resized = named(items.filter(({ size }) => size));
  const exempt = named(items.filter(({ size }) => !size));
  if (!resized) return `Never cull ${exempt}`;
  return `Resize ${resized}${exempt && `, and never cull ${exempt}`}`;
}

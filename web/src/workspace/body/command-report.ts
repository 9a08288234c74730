// What `cullery mask` prints.

import { type OutputOptions, print } from '../../cli/output.ts';
import type { Description, FindingsState, Item, ItemState } from '../../generated/body-jobs.js';
import type { Problem } from '../../generated/files.js';
import { count } from '../../jobs/words.ts';
import { type Totals, totals } from './state.ts';
import { area, atRest, coverage, describeFinding, percent, pokedAtRest } from './why.ts';

const MAX_FINDINGS_PRINTED = 10;

export interface ReportOptions extends OutputOptions {
  output: string;
  swappable?: boolean;
}

/** The errors that fail a check. `maxChange` is in percent. */
export function judge({ compared, changed }: FindingsState, maxChange: number): Problem[] {
  const error = (code: string, message: string): Problem[] => [{ severity: 'error', code, subjects: [], message }];
  if (compared === 0) return error('nothing-checked', 'The check saw nothing: no body or garment is worn and opaque.');
  if (changed * 100 <= maxChange) return [];
  const message = `The masks change ${percent(changed)} of the rest pose, and --max-change allows ${maxChange}%.`;
  return error('changed-at-rest', `${message} Add --picture FILE.png to see where.`);
}

interface MeshReport extends Pick<Item, 'role' | 'layer' | 'worn'>, Omit<Totals, 'takenOff'> {
  name: string;
  partOf: string | null;
  slot: Item['slot'] | null;
  fit: 'clipping' | 'finished' | null;
}

function describeItem(each: ItemState): MeshReport {
  const { name, source = null, item, triangles, decision } = each;
  const { hidden, removed } = totals({ items: [each] });
  const slot = item.role === 'garment' ? item.slot : null;
  const fit = decision === undefined ? null : decision.clips ? 'clipping' : 'finished';
  return {
    name,
    partOf: source,
    role: item.role,
    slot,
    layer: item.layer,
    worn: item.worn,
    fit,
    triangles,
    hidden,
    removed,
  };
}

export function printReport(
  { items, problems }: Description,
  findings: FindingsState | undefined,
  more: Problem[],
  fields: { picture?: string | null; [name: string]: unknown },
  options: ReportOptions,
): void {
  const meshes = items.map(describeItem);
  const width = meshes.reduce((widest, mesh) => Math.max(widest, mesh.name.length), 0);
  const rows = meshes.map(({ name, role, layer, worn, fit, triangles, hidden }) => {
    const part = role === 'garment' ? `layer ${layer}` : role;
    const amount = `${(worn ? count(hidden) : 'taken off').padStart(9)} ${worn ? 'of' : ' '} ${count(triangles)}`;
    return `${name.padEnd(width)}  ${part.padEnd(8)}  ${amount}${fit === 'clipping' ? '  clips at rest' : ''}`;
  });

  const counts = totals({ items });
  const { triangles, hidden, takenOff, removed } = counts;
  const outcome = options.swappable
    ? `${count(hidden)} of ${count(triangles)} triangles hidden in the outfit as it is worn`
    : `${count(removed)} of ${count(triangles)} triangles removed`;
  const apart = takenOff > 0 && !options.swappable ? ` (${count(hidden)} hidden, ${count(takenOff)} taken off)` : '';
  const picture = fields.picture === null ? ['No picture was written, since no patch changed at rest.'] : [];
  const lines = [...rows, ...findingLines(findings), ...picture, `Wrote ${options.output}, with ${outcome}${apart}.`];

  const rest = findings && { changedPercent: findings.changed * 100, fixedPercent: findings.fixed * 100 };
  const faults = findings?.list.map(({ kind, mesh, garment = null, area, clip = null, time }) => ({
    kind,
    mesh,
    garment,
    area,
    clip,
    time,
  }));
  print({ ...fields, ...counts, meshes, atRest: rest, faults, problems: [...problems, ...more] }, lines, options);
}

function findingLines(findings: FindingsState | undefined): string[] {
  if (!findings) return [];
  const worst = findings.list.slice(0, MAX_FINDINGS_PRINTED).map((finding) => {
    const when = finding.clip === undefined ? 'at rest' : `${finding.time.toFixed(2)} s into ${finding.clip}`;
    return `  ${area(finding.area)}: ${describeFinding(finding)}, ${when}`;
  });
  const poked = pokedAtRest(findings);
  const advice =
    poked === undefined
      ? []
      : [`If what stands out of ${poked} at rest is not meant to show, add --fit ${poked}=clipping.`];
  return [coverage(findings), atRest(findings), `Findings: ${count(findings.count)}`, ...worst, ...advice];
}

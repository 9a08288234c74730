// The steps by which the command and the API mask a character.
import { type Description, describe, type Method, type SplitBy } from '../../generated/body-jobs.js';
import type { Problem } from '../../generated/files.js';
import type { Origin } from '../../jobs/origins.ts';
import type { Parcel } from '../../jobs/parcel.ts';
import type { Report } from '../../jobs/types.ts';
import { attach, type Character, runner } from './jobs.ts';
import { corrections, itemsNamed, named, type OutfitOptions } from './outfit.ts';

interface ArrangeOptions extends OutfitOptions {
  garments: Origin[];
  clips: Origin[];
  /** The meshes to split into parts, which the other options can then name. */
  split?: [name: string, by: SplitBy][];
  method?: Method;
  /** The morphs through whose range the masks must hold. */
  vary?: string[];
}

export const describeCharacter = (parcel: Parcel): Promise<Description> => runner.use(parcel, describe);

/** Adds garments and clips, splits meshes, corrects the outfit and sets how Auto runs, in that order. */
export async function arrange(opened: Character, options: ArrangeOptions, report: Report): Promise<Character> {
  const { garments, clips, vary = [] } = options;
  const hasNewFiles = garments.length + clips.length > 0;
  const attached = hasNewFiles ? await attach(opened, { type: 'attach' }, { garments, clips }, report) : opened;
  let { parcel } = attached;
  for (const [name, by] of options.split ?? []) {
    const [{ item, meshes }] = itemsNamed(await describeCharacter(parcel), name);
    const node = [item.node, ...item.parts][Math.max(meshes.indexOf(name), 0)];
    parcel = await runner.run(parcel, { type: 'split', node, by }, report);
  }

  const description = await describeCharacter(parcel);
  const items = corrections(description, options);
  const { auto } = description;
  const morphs = description.morphs.map(({ name }) => name);
  const variedMorphs = [...auto.variedMorphs, ...vary.flatMap((name) => named(morphs, (own) => [own], name, 'morph'))];
  const settings = { ...auto, method: options.method ?? auto.method, variedMorphs };
  return { parcel: await runner.run(parcel, { type: 'arrange', items, settings }, report), sources: attached.sources };
}

/** Runs Auto, unless that would replace imported masks and no `method` asks for it. */
export async function autoUnlessImported(
  parcel: Parcel,
  method: Method | undefined,
  report: Report,
): Promise<{ parcel: Parcel; notices: Problem[] }> {
  const notice = (code: string, message: string): Problem[] => [{ severity: 'notice', code, subjects: [], message }];
  const { imported } = await describeCharacter(parcel);
  if (imported && method === undefined) {
    const message = 'The project has imported masks, so Auto was not run. Name a method to run it.';
    return { parcel, notices: notice('imported-kept', message) };
  }
  const masked = await runner.run(parcel, { type: 'auto' }, report);
  const message = 'Auto has replaced the imported masks. Keep marks stay, and so does paint, which a PNG becomes.';
  return { parcel: masked, notices: imported ? notice('imported-replaced', message) : [] };
}

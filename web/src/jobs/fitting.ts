import initBody, { type BodyAction, Editor, type Method, type SplitBy } from '../generated/body.js';
import { attachmentsOf, type WithBody } from './body-state.ts';
import * as engine from './engine.ts';
import { dress, type Problem } from './files.ts';
import { starter } from './modules.ts';
import type { Origin } from './origins.ts';
import { corrections, itemsNamed, named, type OutfitOptions } from './outfit.ts';
import { startEngine } from './start.ts';
import type { Report, Sourced, Sources } from './types.ts';

const startBody = starter('body', initBody);

export interface FittingOptions extends OutfitOptions {
  garments: Origin[];
  clips: Origin[];
  /** The meshes to split into parts, which the other options can then name. */
  split?: [name: string, by: SplitBy][];
  method?: Method;
  /** The morphs through whose range the masks must hold. */
  vary?: string[];
}

/** A character that is masked on this thread, with no viewer. */
export class Fitting {
  readonly editor: Editor;
  sources: Sources;
  #state: WithBody | undefined;

  private constructor({ document, sources }: Sourced) {
    this.editor = new Editor(document);
    this.sources = sources;
  }

  static async of(opened: Sourced): Promise<Fitting> {
    await Promise.all([startBody(), startEngine()]);
    return new Fitting(opened);
  }

  get state(): WithBody {
    this.#state = (this.editor.newState() as WithBody | undefined) ?? this.#state;
    return this.#state as WithBody;
  }

  async arrange(options: FittingOptions, report: Report): Promise<void> {
    const act = (action: BodyAction): void => this.editor.act({ type: 'body', action });
    const { garments, clips, vary = [] } = options;
    if (garments.length + clips.length > 0) {
      const { document, sources } = await dress(this.sources, attachmentsOf(this.state), { garments, clips }, report);
      this.editor.changeWardrobe(document);
      this.sources = sources;
    }
    for (const [name, by] of options.split ?? []) {
      const [{ item, meshes }] = itemsNamed(this.state.body, name);
      act({ type: 'split', node: [item.node, ...item.parts][Math.max(meshes.indexOf(name), 0)], by });
    }
    for (const item of corrections(this.state.body, options))
      act({ type: 'wardrobe', change: { type: 'setItem', item } });
    const { auto } = this.state.body;
    const morphs = this.state.morphs.map(({ name }) => name);
    const variedMorphs = [
      ...auto.variedMorphs,
      ...vary.flatMap((name) => named(morphs, (own) => [own], name, 'morph')),
    ];
    act({ type: 'setAuto', settings: { ...auto, method: options.method ?? auto.method, variedMorphs } });
  }

  async auto(report: Report): Promise<void> {
    this.editor.finishAuto(await engine.auto(this.editor.beginAuto(0, false), report), 0);
  }

  /** Runs Auto, unless that would replace imported masks and no `method` asks for it. Gives what there is to say. */
  async autoUnlessImported(method: Method | undefined, report: Report): Promise<Problem[]> {
    const notice = (code: string, message: string): Problem[] => [{ severity: 'notice', code, subjects: [], message }];
    const { imported } = this.state.body;
    if (imported && method === undefined) {
      return notice('imported-kept', 'The project has imported masks, so Auto was not run. Name a method to run it.');
    }
    await this.auto(report);
    const message = 'Auto has replaced the imported masks. Keep marks stay, and so does paint, which a PNG becomes.';
    return imported ? notice('imported-replaced', message) : [];
  }

  async check(report: Report): Promise<void> {
    this.editor.finishCheck(await engine.check(this.editor.snapshot(), report));
  }
}

import type { Task } from '../jobs/client.ts';
import { explain } from '../jobs/errors.ts';
import { WORKSPACES } from '../jobs/types.ts';
import type { CulleryProgress, CulleryViewerElement } from './api.d.ts';
import { Project } from './project.ts';
import { Viewport } from './viewport.ts';

const STYLE = `
  :host { display: block; position: relative; height: 24rem; contain: strict; }
  :host([hidden]) { display: none; }
  canvas { display: block; width: 100%; height: 100%; outline-offset: -2px; touch-action: pan-y; }
  canvas:focus { touch-action: none; }
  p { position: absolute; inset: auto 0 1em; width: fit-content; max-width: 80%; margin: auto; padding: 0.5em 0.9em;
      border-radius: 0.5em; background: #1c2026e6; color: #fff; font: 0.875rem/1.4 system-ui, sans-serif; }
  p:empty { padding: 0; }
`;

/** A server that renders pages has no DOM, and must still be able to import this. */
const Base = globalThis.HTMLElement ?? class {};

/** For the studio: `viewer[ADOPT]()`, before the viewer joins the page, takes over loading and messages. */
export const ADOPT = Symbol();

export class CulleryViewer extends Base implements Pick<CulleryViewerElement, 'src' | 'workspace'> {
  static readonly observedAttributes = ['src', 'workspace'];

  readonly #viewport = new Viewport();
  readonly #status = document.createElement('p');
  #adopted = false;
  #loading: AbortController | undefined;

  constructor() {
    super();
    const { canvas, listeners } = this.#viewport;
    const root = this.attachShadow({ mode: 'open' });
    // A constructed sheet needs nothing from the page's content security policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    root.adoptedStyleSheets = [sheet];
    root.append(canvas, this.#status);
    canvas.role = 'application';
    canvas.ariaLabel = '3D view. The arrow keys turn it, plus and minus zoom, and F fits it.';
    this.#status.role = 'status';
    listeners.add({
      loaded: () => this.dispatchEvent(new Event('load')),
      changed: () => this.dispatchEvent(new Event('change')),
      failed: (error) => this.#fail(error),
    });
  }

  get src(): string {
    return this.getAttribute('src') ?? '';
  }

  set src(url: string) {
    this.setAttribute('src', url);
  }

  get workspace(): string {
    return this.getAttribute('workspace') || WORKSPACES[0];
  }

  set workspace(name: string) {
    this.setAttribute('workspace', name);
  }

  [ADOPT](): Viewport {
    this.#adopted = true;
    this.#viewport.ownsScrolling = true;
    Object.assign(this.#viewport.canvas.style, { touchAction: 'none', outline: 'none' });
    return this.#viewport;
  }

  connectedCallback(): void {
    this.#viewport.attach();
    if (!this.#loading) void this.#load();
  }

  disconnectedCallback(): void {
    this.#viewport.detach();
    // A viewer that is only being moved is back before this runs.
    queueMicrotask(() => {
      if (this.isConnected || this.#adopted) return;
      this.#loading?.abort();
      this.#loading = undefined;
      this.#viewport.show(undefined);
    });
  }

  attributeChangedCallback(_name: string, before: string | null, now: string | null): void {
    if (this.#loading && now !== before) void this.#load();
  }

  async #load(): Promise<void> {
    if (this.#adopted) return;
    this.#loading?.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    const task = { signal, report: (stage: string, done: number) => this.#progress({ stage, done }) };
    try {
      // Lets the script that made the viewer set its other attributes and add its listeners.
      await Promise.resolve();
      signal.throwIfAborted();
      this.#viewport.show(await this.#open(task));
      this.#viewport.act({ type: 'body', action: { type: 'setView', view: 'result' } });
      this.#status.textContent = '';
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  #open(task: Task): Promise<Project> {
    const purpose = WORKSPACES.find((id) => id === this.workspace.toLowerCase());
    if (!purpose) {
      throw new Error(`There is no workspace “${this.workspace}”. Use ${WORKSPACES.join(', ')}.`);
    }
    task.report?.('Loading', 0);
    return this.src
      ? Project.fromUrl(new URL(this.src, document.baseURI).href, { purpose }, task)
      : Project.sample(purpose, task);
  }

  #progress(detail: CulleryProgress): void {
    if (this.#status.textContent !== `${detail.stage}…`) this.#status.textContent = `${detail.stage}…`;
    this.dispatchEvent(new CustomEvent('progress', { detail }));
  }

  #fail(error: unknown): void {
    const message = explain(error);
    if (!this.#adopted) this.#status.textContent = message;
    this.dispatchEvent(new ErrorEvent('error', { message, error }));
  }
}

// All that a page downloads before a viewer comes into view.
import { DEFAULT_WORKSPACE } from '../jobs/workspaces.ts';
import type { CulleryValue, CulleryView, CulleryViewerElement, CulleryWhy } from './api.d.ts';
import type { Live } from './live.ts';
import { ATTRIBUTES, type Attribute } from './names.ts';
import { runtimeFor } from './runtimes.ts';
import { addStyle } from './sheet.ts';
import style from './viewer.shadow.css';
import type { Viewport } from './viewport.ts';

/** A server that renders pages has no DOM, and must still be able to import this. */
const Base = globalThis.HTMLElement ?? class {};

/** For the studio: `viewer[ADOPT](viewport)`, before the viewer joins the page, takes over loading and messages. */
export const ADOPT = Symbol();

type Scripted = Pick<CulleryViewerElement, 'loaded' | 'why' | 'get' | 'set' | 'undo' | 'getView' | 'toBlob' | 'save'>;

const propertyOf = (name: Attribute): string => name.replace(/-(.)/, (_, letter) => letter.toUpperCase());

function part<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, name: string): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.part.add(name);
  return element;
}

export class CulleryViewer extends Base implements Scripted {
  static readonly observedAttributes = ATTRIBUTES;

  static {
    for (const name of ATTRIBUTES) {
      Object.defineProperty(CulleryViewer.prototype, propertyOf(name), {
        get(this: HTMLElement): string {
          return this.getAttribute(name) || (name === 'workspace' ? DEFAULT_WORKSPACE : '');
        },
        set(this: HTMLElement, value: string | null | undefined): void {
          if (value === null || value === undefined) this.removeAttribute(name);
          else this.setAttribute(name, value);
        },
      });
    }
  }

  readonly #frame = Object.assign(document.createElement('div'), { className: 'frame' });
  readonly #poster = Object.assign(part('img', 'poster'), { loading: 'lazy', hidden: true });
  readonly #status = Object.assign(part('p', 'status'), { role: 'status' });
  readonly #crossings = new IntersectionObserver((entries) => {
    if (entries.some(({ isIntersecting }) => isIntersecting)) void this.#wake();
  });
  #live: Live | undefined;
  #adopted: Viewport | undefined;

  constructor() {
    super();
    const root = this.attachShadow({ mode: 'open' });
    addStyle(root, style);
    root.append(this.#frame);
    this.#frame.append(this.#poster, this.#status);
  }

  get loaded(): boolean {
    return this.#live?.isLoaded ?? false;
  }

  get why(): CulleryWhy | undefined {
    return this.#live?.why;
  }

  get(name: string): CulleryValue {
    return this.#ready.get(name);
  }

  set(name: string, value: CulleryValue): void {
    this.#ready.set(name, value);
  }

  undo(): boolean {
    return this.#ready.undo();
  }

  getView(): CulleryView {
    return this.#ready.getView();
  }

  async toBlob(): Promise<Blob> {
    return this.#ready.viewport.screenshot();
  }

  async save(): Promise<Blob> {
    return this.#ready.save();
  }

  get #ready(): Live {
    if (!this.#live?.isLoaded) throw new Error('The viewer shows nothing yet. Wait for its load event.');
    return this.#live;
  }

  [ADOPT](viewport: Viewport): this {
    this.#adopted = viewport;
    viewport.ownsScrolling = true;
    viewport.listeners.add({ loaded: () => this.dispatchEvent(new Event('load')) });
    Object.assign(viewport.canvas.style, { touchAction: 'none', outline: 'none' });
    this.#frame.replaceChildren(viewport.canvas);
    return this;
  }

  connectedCallback(): void {
    // A property that was set before the element was defined hides the accessor.
    for (const property of ATTRIBUTES.map(propertyOf).filter((property) => Object.hasOwn(this, property))) {
      const value = Reflect.get(this, property);
      Reflect.deleteProperty(this, property);
      Reflect.set(this, property, value);
    }
    const viewport = this.#adopted ?? this.#live?.viewport;
    if (viewport) viewport.attach();
    else if (this.#isEager) void this.#wake();
    else this.#crossings.observe(this);
  }

  disconnectedCallback(): void {
    this.#crossings.disconnect();
    (this.#adopted ?? this.#live?.viewport)?.detach();
    // A viewer that is only being moved is back before this runs.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#live?.close();
      this.#live = undefined;
      this.#showPoster();
    });
  }

  attributeChangedCallback(name: Attribute, before: string | null, now: string | null): void {
    if (name === 'poster' && now) this.#poster.src = now;
    if (name === 'loading' && this.#isEager && this.isConnected) void this.#wake();
    this.#live?.follow(name, now !== before);
    this.#showPoster();
  }

  get #isEager(): boolean {
    return this.getAttribute('loading')?.toLowerCase() === 'eager';
  }

  #showPoster(): void {
    this.#poster.alt = this.getAttribute('alt') ?? '';
    this.#poster.hidden = this.loaded || !this.getAttribute('poster');
  }

  async #wake(): Promise<void> {
    this.#crossings.disconnect();
    try {
      const { Live } = await (await runtimeFor(this.getAttribute('src') ?? '')).loadLive();
      if (this.isConnected) this.#live ??= new Live(this, this.#frame, this.#status, () => this.#showPoster());
    } catch (error) {
      const message = `Cullery could not be loaded (${(error as Error).message}).`;
      this.#status.textContent = message;
      this.dispatchEvent(new ErrorEvent('error', { message, error }));
    }
  }
}

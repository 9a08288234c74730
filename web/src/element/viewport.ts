import type { Action } from './editor.ts';
import { CameraKeys } from './keys.ts';
import { listenToPointers, listenToWheel } from './pointers.ts';
import type { Project } from './project.ts';
import { Screen, type Watcher } from './screen.ts';
import type { Size } from './targets.ts';

/** After a stall, motion goes on from where it was. In seconds. */
const LONGEST_STEP = 0.25;
/** One tick of a game server. */
const PULSE_MILLISECONDS = 50;
export const CAMERA_HELP = 'The arrow keys turn it, plus and minus zoom, and F fits it.';
const CAMERA_ACTIONS: Action['type'][] = ['zoom', 'turn', 'fly', 'frame', 'look'];

/** How often the context had been lost when each project was last drawn. */
const lossesSeen = new WeakMap<Project, number>();

export interface ViewportListener {
  /** A project's first whole frame is on screen. */
  loaded?(): void;
  /** A gesture has changed the work. */
  changed?(): void;
  /** Anything at all may have changed. At most once a frame. */
  refreshed?(): void;
  /** The project's clock has run, which may have left all else as it was. */
  pulsed?(): void;
  failed?(error: unknown): void;
  /** The project's wasm has trapped, and it can no longer be drawn or changed. */
  broke?(): void;
  /** Something is amiss, and the rest goes on. */
  noticed?(message: string): void;
}

/** A canvas that shows one project and takes input for it. It draws only when something has changed or moves. */
export class Viewport implements Watcher {
  readonly canvas = document.createElement('canvas');
  /** For a second, smaller image. It is drawn on while it is laid out in the page. */
  readonly inset = document.createElement('canvas');
  readonly keys = new CameraKeys((action) => this.#input(action));
  readonly listeners = new Set<ViewportListener>();
  /** Whether the wheel and swipes are ours before the canvas has focus. In a document, they scroll it. */
  ownsScrolling = false;
  /** When the last frame began, by `performance.now()`. Undefined if it was not drawn. */
  lastFrameAt: number | undefined;

  readonly #resizes = new ResizeObserver(() => this.invalidate());
  readonly #crossings = new IntersectionObserver((entries) => {
    this.#inView = entries[entries.length - 1].isIntersecting;
    this.invalidate();
  });
  #inView = true;
  #isLocked = false;
  #project: Project | undefined;
  #drawn = false;
  #version = 0;
  #requested = 0;
  #clock: ReturnType<typeof setInterval> | undefined;
  /** When the last frame was drawn, if things were moving then. */
  #movedAt: number | undefined;

  constructor() {
    const { canvas } = this;
    const act = (action: Action): void => this.#input(action);
    canvas.tabIndex = 0;
    canvas.role = 'application';
    canvas.ariaLabel = `3D view. ${CAMERA_HELP}`;
    listenToPointers(canvas, () => this.#project?.definition.hovers ?? false, act);
    const isZoom = ({ ctrlKey }: WheelEvent): boolean => ctrlKey || this.ownsScrolling || canvas.matches(':focus');
    listenToWheel(canvas, (event) => !this.isLocked && isZoom(event), act);
    canvas.addEventListener('keydown', (event) => this.isLocked || this.keys.press(event));
    canvas.addEventListener('keyup', (event) => this.keys.release(event));
    canvas.addEventListener('blur', () => this.keys.releaseAll());
  }

  get project(): Project | undefined {
    return this.#project;
  }

  /** Whether the user's input leaves the camera where it is. */
  get isLocked(): boolean {
    return this.#isLocked;
  }

  set isLocked(locked: boolean) {
    if (locked === this.#isLocked) return;
    this.keys.releaseAll();
    this.#isLocked = locked;
    this.act({ type: 'lockCamera', locked });
  }

  /** Call when the canvas joins a page. */
  attach(): void {
    this.#resizes.observe(this.canvas);
    this.#resizes.observe(this.inset);
    this.#crossings.observe(this.canvas);
  }

  detach(): void {
    this.#resizes.disconnect();
    this.#crossings.disconnect();
  }

  /** Takes over `project`, and closes the one before. */
  show(project: Project | undefined): void {
    if (!project && !this.#project) return;
    const screen = Screen.shared;
    if (project) lossesSeen.set(project, screen.losses);
    this.exchange(project)?.close();
    screen.dropUnused();
    const moves = project?.definition.autoplays?.(project.state, screen.isSoftware) ?? false;
    this.act({ type: 'lockCamera', locked: this.#isLocked });
    this.act({ type: 'setPlaying', playing: moves && !prefersReducedMotion() && screen.losses === 0 });
  }

  /** Shows `next` as it is, unless it is broken, and hands back the one before. */
  exchange(next: Project | undefined): Project | undefined {
    const before = this.#project;
    const project = next?.isBroken() ? undefined : next;
    // Letting go of the keys is an action, which a broken project would fail on.
    if (before?.isBroken()) this.#project = undefined;
    if (project !== next) for (const listener of this.listeners) listener.broke?.();
    if (!project && !before) return undefined;
    this.keys.releaseAll();
    this.#project = project;
    this.#drawn = false;
    this.#version = project?.state.version ?? 0;
    this.#movedAt = undefined;
    if (project) Screen.shared.watchers.add(this);
    else Screen.shared.watchers.delete(this);
    if (!project) this.canvas.width = 0;
    Screen.shared.dropUnused();
    this.#startClock();
    if (project) this.#fit(project);
    this.invalidate();
    return before;
  }

  act(action: Action): void {
    try {
      this.#project?.act(action);
    } catch (error) {
      this.fail(error);
    }
    // Hovering aside, this is told at once: the page may be closed before the next frame.
    if (action.type !== 'pointer' || action.phase !== 'move') this.noteChange();
    else this.invalidate();
  }

  #input(action: Action): void {
    if (!(this.#isLocked && CAMERA_ACTIONS.includes(action.type))) this.act(action);
  }

  /** Draws again, and tells the listeners if a finished gesture, or a job, has changed the work. */
  noteChange(): void {
    this.invalidate();
    const state = this.#project?.state;
    if (!state || state.inGesture || state.version === this.#version) return;
    this.#version = state.version;
    for (const listener of this.listeners) listener.changed?.();
  }

  invalidate(): void {
    this.#requested ||= requestAnimationFrame((now) => {
      this.#requested = 0;
      this.lastFrameAt = undefined;
      try {
        if (this.#inView || !this.#drawn) this.#frame(now, true);
        else this.#movedAt = undefined;
      } catch (error) {
        this.fail(error);
      }
      for (const listener of this.listeners) listener.refreshed?.();
    });
  }

  fail(error: unknown): void {
    if (!this.#project?.isBroken()) for (const listener of this.listeners) listener.failed?.(error);
    else {
      console.error(error);
      this.exchange(this.#project);
    }
  }

  notice(message: string): void {
    for (const listener of this.listeners) listener.noticed?.(message);
  }

  /** The image as a PNG. It is drawn afresh, since it may be out of view. */
  async screenshot(): Promise<Blob> {
    this.#frame(performance.now(), false);
    const file = this.#drawn && (await new Promise<Blob | null>((take) => this.canvas.toBlob(take)));
    if (!file) throw new Error('Nothing has been drawn yet.');
    return file;
  }

  /** A server ticks, plants are placed and a siege goes on while it is in view and with no need of frames. */
  #startClock(): void {
    clearInterval(this.#clock);
    const project = this.#project;
    if (!project?.definition.hasClock) return;
    let last = performance.now();
    this.#clock = setInterval(() => {
      const before = last;
      last = performance.now();
      if (!this.#inView || document.hidden) return;
      try {
        if (project.editor.pulse((last - before) / 1000)) this.invalidate();
        for (const listener of this.listeners) listener.pulsed?.();
      } catch (error) {
        this.fail(error);
      }
    }, PULSE_MILLISECONDS);
  }

  /** If it `maySkip`, the last image stays while shaders compile. */
  #frame(now: number, maySkip: boolean): void {
    const project = this.#project;
    const interval = now - (this.#movedAt ?? now);
    const began = performance.now();
    this.#movedAt = undefined;
    if (!project) return;

    const screen = Screen.shared;
    const { editor, definition } = project;
    if ((lossesSeen.get(project) ?? 0) < screen.losses) {
      lossesSeen.set(project, screen.losses);
      project.act({ type: 'setPlaying', playing: false });
      if (definition.safeMode) project.act(definition.safeMode);
    }
    const pixels = this.#fit(project);
    const moving = editor.advance(Math.min(interval / 1000, LONGEST_STEP));
    // The inset may be drawn in a corner of this canvas, which the frame must then cover.
    const hasInset = this.inset.clientWidth > 0;
    const insetCoversFrame = hasInset && this.#drawn && screen.drawInset(project, this.inset);
    if (!screen.draw(project, this.canvas, pixels, this, maySkip && !insetCoversFrame)) return;
    this.lastFrameAt = began;
    if (hasInset && !this.#drawn) this.invalidate();
    if (interval > 0) editor.timed(interval, performance.now() - began);
    if (!this.#drawn && !screen.isDecodingFor(project)) {
      this.#drawn = true;
      for (const listener of this.listeners) listener.loaded?.();
    }
    if (moving) {
      this.#movedAt = now;
      this.invalidate();
    }
  }

  /** Tells the editor how large the canvas is, and gives the same in device pixels. */
  #fit(project: Project): Size {
    const pixels = Screen.shared.pixelsFor(project, this.canvas);
    project.act({ type: 'resize', size: [this.canvas.clientWidth || 1, this.canvas.clientHeight || 1], pixels });
    return pixels;
  }
}

export const prefersReducedMotion = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

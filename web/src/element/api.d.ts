/** What a viewer is doing while it loads. */
export interface CulleryProgress {
  /** A word for the user, such as “Downloading”. */
  stage: string;
  /** The share of that stage which is done, from 0 to 1. */
  done: number;
}

/** The verdict on what is selected. Its sentences are for people, and their wording may change. */
export interface CulleryWhy {
  /** Of what is selected. */
  name: string;
  hidden: boolean;
  verdict: string;
  reasons: string[];
}

/** The value of a setting. */
export type CulleryValue = boolean | number | string;

/** Attributes, by name, that bring a view back. */
export type CulleryView = Partial<
  Record<'settings' | 'player-view' | 'camera-orbit' | 'camera-target' | 'selected', string>
>;

export interface CulleryViewerEventMap extends Omit<HTMLElementEventMap, 'progress' | 'error'> {
  progress: CustomEvent<CulleryProgress>;
  load: Event;
  change: Event;
  'why-change': Event;
  notice: CustomEvent<{ message: string }>;
  error: ErrorEvent;
}

/**
 * A live view of what a game will hide. Importing `cullery/element` defines it.
 *
 * @tag cullery-viewer
 *
 * @fires {CustomEvent<CulleryProgress>} progress - While it loads.
 * @fires {Event} load - The model is on screen, with its textures.
 * @fires {Event} change - The work has changed. One gesture fires it once.
 * @fires {Event} why-change - `why` has changed.
 * @fires {CustomEvent<{ message: string }>} notice - An attribute or a texture cannot be used, and the rest goes on.
 * @fires {ErrorEvent} error - `message` says what went wrong. Whatever was shown before stays.
 *
 * @csspart canvas - The image.
 * @csspart poster - What stands in for it until it is drawn.
 * @csspart status - Progress, notices and errors.
 * @csspart why - The “Why?” panel.
 * @csspart bar - The strip of controls.
 * @csspart control - Each control in it.
 * @csspart counts - The figures at its end.
 *
 * @cssprop --cullery-panel - The background of the bar and the panels.
 * @cssprop --cullery-text - Their text.
 * @cssprop --cullery-accent - Controls that are on, and the focus ring.
 * @cssprop --cullery-line - Borders.
 * @cssprop --cullery-radius - The corners of panels and controls.
 * @cssprop --cullery-font - The `font` of all text.
 */
declare class CulleryViewerElement extends HTMLElement {
  /**
   * The URL of a model, a plugin, a build, a heightmap or a `.cullery` project. Empty shows the built-in sample.
   * @attr src
   */
  src: string;
  /**
   * `body`, which is the default, `rooms`, `furniture`, `vegetation` or `detail`. Any file but a model opens in its own.
   * @attr workspace
   */
  workspace: string;
  /**
   * What the image shows, for a screen reader.
   * @attr alt
   */
  alt: string;
  /**
   * The URL of an image to show until the model is drawn, and where it cannot be.
   * @attr poster
   */
  poster: string;
  /**
   * `eager` loads at once. Otherwise a viewer loads when it scrolls into view.
   * @attr loading
   */
  loading: string;
  /**
   * Which controls show: names of settings, `why`, `counts` and `undo`, or `none`. Empty shows the workspace's usual few.
   * @attr controls
   */
  controls: string;
  /**
   * `none` keeps the reader from moving the camera.
   * @attr camera-controls
   */
  cameraControls: string;
  /**
   * The angle round from +Z, the angle down from +Y, and the distance, as `30deg 75deg 4m`. Each may be `auto`.
   * @attr camera-orbit
   */
  cameraOrbit: string;
  /**
   * The point that the camera looks at, as `0m 1m 0m`.
   * @attr camera-target
   */
  cameraTarget: string;
  /**
   * The eye that decides the verdicts, and a point that it looks at, as `0 1.6 0, 4 1.6 0`.
   * @attr player-view
   */
  playerView: string;
  /**
   * The overlays to show, or `none`. The others are switched off.
   * @attr overlays
   */
  overlays: string;
  /**
   * Settings of the workspace, as `wind: 8; verdicts: on`.
   * @attr settings
   */
  settings: string;
  /**
   * The name of what is selected or, on a terrain, the x and z of a place.
   * @attr selected
   */
  selected: string;

  /** Whether a model is on screen. The methods throw until one is. */
  readonly loaded: boolean;
  /** The verdict on what is selected now, by the attribute or by the reader. */
  readonly why: CulleryWhy | undefined;

  /** The value that a setting has now. */
  get(name: string): CulleryValue;
  /** Changes a setting. An unknown name or value throws, and the message lists those that would do. */
  set(name: string, value: CulleryValue): void;
  /** Takes back the last change to the work. Gives whether there was one. */
  undo(): boolean;
  /** The attributes that would bring this view back. */
  getView(): CulleryView;
  /** The image, as a PNG. */
  toBlob(): Promise<Blob>;
  /** The work with its source files, as a `.cullery` project. */
  save(): Promise<Blob>;

  /** @internal */
  addEventListener<Type extends keyof CulleryViewerEventMap>(
    type: Type,
    listener: (this: CulleryViewerElement, event: CulleryViewerEventMap[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  /** @internal */
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

export type { CulleryViewerElement };

declare global {
  interface HTMLElementTagNameMap {
    'cullery-viewer': CulleryViewerElement;
  }
}

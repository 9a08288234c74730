/** What a viewer is doing while it loads. */
export interface CulleryProgress {
  /** A word for the user, such as “Downloading”. */
  stage: string;
  /** The share of that stage which is done, from 0 to 1. */
  done: number;
}

export interface CulleryViewerEventMap extends Omit<HTMLElementEventMap, 'progress' | 'error'> {
  progress: CustomEvent<CulleryProgress>;
  /** The model is on screen, with its textures. */
  load: Event;
  /** The work has changed. One gesture fires it once. */
  change: Event;
  /** `message` says what went wrong. Whatever was shown before stays. */
  error: ErrorEvent;
}

/** `<cullery-viewer>`. Importing this module defines it. */
export interface CulleryViewerElement extends HTMLElement {
  /** The URL of a .glb, .gltf, .vrm, .esp, .schem or .cullery file, or of a heightmap. Empty shows the built-in sample. */
  src: string;
  /** The workspace to show: `body`, which is the default, `rooms`, `furniture`, `vegetation` or `detail`. Any file but a model opens in its own. */
  workspace: string;

  addEventListener<Type extends keyof CulleryViewerEventMap>(
    type: Type,
    listener: (this: CulleryViewerElement, event: CulleryViewerEventMap[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

declare global {
  interface HTMLElementTagNameMap {
    'cullery-viewer': CulleryViewerElement;
  }
}

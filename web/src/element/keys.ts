import type { Action } from './editor.ts';

type Velocity = [right: number, up: number, forward: number];

/** By place on the keyboard, so that the hand sits the same on every layout. */
const FLIGHT: Record<string, Velocity> = {
  KeyW: [0, 0, 1],
  KeyS: [0, 0, -1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyQ: [0, -1, 0],
  KeyE: [0, 1, 0],
};
const SPRINT = 3;

const STEPS: Record<string, Action> = {
  ArrowLeft: { type: 'turn', x: 24, y: 0 },
  ArrowRight: { type: 'turn', x: -24, y: 0 },
  ArrowUp: { type: 'turn', x: 0, y: 24 },
  ArrowDown: { type: 'turn', x: 0, y: -24 },
  '+': { type: 'zoom', factor: 0.85 },
  '=': { type: 'zoom', factor: 0.85 },
  '-': { type: 'zoom', factor: 1 / 0.85 },
  f: { type: 'frame' },
  F: { type: 'frame' },
};

/** As in Blender. */
const NUMPAD: Record<string, Action> = {
  Numpad1: { type: 'look', from: 'front' },
  Numpad3: { type: 'look', from: 'right' },
  Numpad7: { type: 'look', from: 'top' },
  Numpad9: { type: 'look', from: 'opposite' },
  NumpadDecimal: { type: 'frame' },
};

/** These go by a key's place, and so come before a command whose letter or digit is on the same key. */
export const isCameraKey = (event: KeyboardEvent): boolean =>
  (event.code in FLIGHT || event.code in NUMPAD) && !(event.ctrlKey || event.metaKey || event.altKey);

/** The keys that move the camera. */
export class CameraKeys {
  readonly #held = new Set<string>();
  readonly #act: (action: Action) => void;

  constructor(act: (action: Action) => void) {
    this.#act = act;
  }

  press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) {
      // macOS sends no keyup while Command is down.
      this.releaseAll();
      return;
    }
    if (event.code in FLIGHT) this.#held.add(event.code);
    else if (event.code in NUMPAD) this.#act(NUMPAD[event.code]);
    else if (event.key in STEPS) this.#act(STEPS[event.key]);
    else if (event.key !== 'Shift') return;
    event.preventDefault();
    this.#fly(event.shiftKey);
  }

  release(event: KeyboardEvent): void {
    if (this.#held.delete(event.code) || this.#held.size > 0) this.#fly(event.shiftKey);
  }

  releaseAll(): void {
    this.#held.clear();
    this.#fly(false);
  }

  #fly(sprinting: boolean): void {
    const along = (axis: number): number =>
      [...this.#held].reduce((sum, code) => sum + FLIGHT[code][axis], 0) * (sprinting ? SPRINT : 1);
    this.#act({ type: 'fly', velocity: [along(0), along(1), along(2)] });
  }
}

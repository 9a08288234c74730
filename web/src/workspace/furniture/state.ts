import type { Editor, State } from '../../element/editor.ts';
import type * as wasm from '../../generated/furniture.js';

export type WithFurniture = State & { furniture: wasm.FurnitureState };

/** An open build's editor, with the methods that only this workspace has. */
export const furnitureEditor = (editor: Editor): wasm.Editor => editor as wasm.Editor;

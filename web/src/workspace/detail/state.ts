import type { Editor, State } from '../../element/editor.ts';
import type { Editor as DetailEditor, DetailState } from '../../generated/detail.js';

export type WithDetail = State & { detail: DetailState };

/** The editor of a project of this workspace, with the methods that only it has. */
export const detailEditor = (editor: Editor): DetailEditor => editor as unknown as DetailEditor;

import type { Editor, State } from '../../element/editor.ts';
import type { Editor as DetailEditor, DetailState, System } from '../../generated/detail.js';

export type WithDetail = State & { detail: DetailState };

/** The editor of a project of this workspace, with the methods that only it has. */
export const detailEditor = (editor: Editor): DetailEditor => editor as unknown as DetailEditor;

/** Whether the scene holds anything that a system could cull. */
export const hasSystem =
  (system: System) =>
  ({ detail }: WithDetail): boolean =>
    detail.savings.some(([each]) => each === system);

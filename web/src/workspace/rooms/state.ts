import type { Editor as AnyEditor, State } from '../../element/editor.ts';
import type { Editor, RoomsState } from '../../generated/rooms.js';

export type WithRooms = State & { rooms: RoomsState };

/** The editor of a project that is open in Rooms, with this workspace's own methods. */
export function roomsEditor(editor: AnyEditor): Editor {
  return editor as Editor;
}

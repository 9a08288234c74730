import type { RoomsExport } from '../../../generated/rooms-jobs.js';
import { stem } from '../../../jobs/paths.ts';
import { counted } from '../../../jobs/words.ts';
import { exportFile } from '../../../studio/download.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithRooms } from '../state.ts';

/** Makes the function that downloads one kind of export, under the name of the model with an `ending`. */
const exporter =
  (type: RoomsExport['type'], ending: string) =>
  async (studio: Studio, { model, problems, rooms }: WithRooms): Promise<void> => {
    const name = `${stem(model).replace(/\.rooms$/, '')}.${ending}`;
    if (!(await exportFile(studio, name, { type }))) return;
    const errors = rooms.analysed ? problems.filter(({ severity }) => severity === 'error').length : 0;
    if (errors > 0) studio.messages.warn(`Exported ${name}. The level still has ${counted(errors, 'error')}.`, true);
    else studio.messages.done(`Exported ${name}.`);
  };

export const exportLevel = exporter('level', 'rooms.glb');
export const exportVisibility = exporter('visibility', 'visibility.json');
export const exportSidecar = exporter('exportedSidecar', 'culling');
export const exportChanges = exporter('changes', 'changes.csv');

import type { Writing } from '../../element/project.ts';
import { stem } from '../../jobs/paths.ts';
import { counted } from '../../jobs/words.ts';
import { exportFile } from '../download.ts';
import type { Studio } from '../studio.ts';
import type { WithRooms } from './act.ts';

const exporting =
  (job: Writing, ending: string) =>
  async (studio: Studio, { model, problems, rooms }: WithRooms): Promise<void> => {
    const name = `${stem(model).replace(/\.rooms$/, '')}.${ending}`;
    if (!(await exportFile(studio, name, job))) return;
    const errors = rooms.surveyed ? problems.filter(({ severity }) => severity === 'error').length : 0;
    if (errors > 0) studio.messages.warn(`Exported ${name}. The level still has ${counted(errors, 'error')}.`, true);
    else studio.messages.done(`Exported ${name}.`);
  };

export const exportLevel = exporting('exportLevel', 'rooms.glb');
export const exportVisibility = exporting('exportVisibility', 'visibility.json');
export const exportChanges = exporting('exportChanges', 'changes.csv');

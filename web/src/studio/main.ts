import '../element/index.ts';
import { bodyWorkspace } from './body/index.ts';
import { listenToDrops } from './incoming.ts';
import { listenToKeys } from './keyboard.ts';
import { shell } from './shell.ts';
import { Studio } from './studio.ts';

const studio = new Studio(bodyWorkspace, shell);
history.replaceState(null, '', `#${studio.workspace.id}`);
listenToKeys(studio);
listenToDrops((gather) => studio.session.openFiles(gather));
void studio.session.resume();

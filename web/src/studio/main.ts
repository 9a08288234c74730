import '../element/index.ts';
import { bodyWorkspace } from './body/index.ts';
import { listenToFiles } from './incoming.ts';
import { listenToKeys } from './keyboard.ts';
import { shell } from './shell.ts';
import { Studio } from './studio.ts';

const studio = new Studio(bodyWorkspace, shell);
history.replaceState(null, '', `#${studio.workspace.id}`);
listenToKeys(studio);
listenToFiles((gather) => studio.session.openFiles(gather));
studio.workspace.start(studio);
void studio.session.resume();

// report.html: the samples on the visitor's own GPU.
import { loaders } from '../element/loaders.ts';
import { explain } from '../jobs/errors.ts';
import { capital } from '../jobs/words.ts';
import { WORKSPACES } from '../jobs/workspaces.ts';
import { DEFINITIONS, FULL } from '../registry/viewers.ts';
import { describeDevice } from '../report/device.ts';
import { runScenes, type Scene } from '../report/run.ts';
import { CLOSE_UPS } from '../workspace/vegetation/report.ts';

Object.assign(loaders, { definitions: DEFINITIONS, full: FULL });

const SCENES: Scene[] = WORKSPACES.flatMap((workspace) => [
  { name: capital(workspace), workspace },
  ...CLOSE_UPS.filter((scene) => scene.workspace === workspace),
]);

const find = <Found extends HTMLElement>(selector: string): Found => document.querySelector(selector) as Found;
const start = find<HTMLButtonElement>('#start');
const status = find('[role=status]');
const report = find<HTMLTextAreaElement>('textarea');

function printDevice(): void {
  try {
    report.value = `${describeDevice().join('\n')}\n\n`;
  } catch (error) {
    report.value = `${navigator.userAgent}\n${explain(error)}`;
    start.disabled = true;
  }
}

start.addEventListener('click', async () => {
  start.disabled = true;
  printDevice();
  const print = (line: string): void => {
    report.value += `${line}\n`;
  };
  await runScenes(SCENES, find('#stage'), print, (name) => status.replaceChildren(`Testing ${name}…`));
  status.replaceChildren('Done.');
  start.disabled = false;
});

find('#copy').addEventListener('click', async () => {
  report.select();
  const isCopied = await navigator.clipboard?.writeText(report.value).then(
    () => true,
    () => false,
  );
  status.replaceChildren(isCopied ? 'Copied.' : 'Press Ctrl+C.');
});

printDevice();
